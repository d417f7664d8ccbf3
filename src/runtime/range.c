#include "runtime/range.h"

yk_range yk_range_make(unsigned dimensions, size_t x, size_t y, size_t z)
{
    return yk_range_inline(dimensions, x, y, z);
}

/* The one with fewer dimensions is 1 in the others. */
yk_range yk_range_group(yk_range range, yk_range group)
{
    for (unsigned d = 0; d < 3; d++) {
        range.items[d] = d < range.dimensions ? range.items[d] : 1;
        range.group[d] = d < group.dimensions ? group.items[d] : group.items[0] != 0;
    }
    if (group.dimensions > range.dimensions)
        range.dimensions = group.dimensions;
    return range;
}

yk_range yk_range_round_up(yk_range range)
{
    range.round_up = true;
    return range;
}

yk_range yk_range_shared(yk_range range, size_t bytes)
{
    range.shared_bytes = bytes;
    return range;
}

yk_range yk_range_grid(yk_range grid, yk_range block)
{
    yk_range range = yk_range_group(grid, block);
    range.counts_groups = true;
    return range;
}

static const char axes[] = "xyz";

static yk_status check_features(const yk_range *range, yk_language language)
{
    if (range->dimensions < 1 || range->dimensions > 3)
        return yk_fail(YK_ERROR_RANGE, "a range has 1 to 3 dimensions, not %u", range->dimensions);
    if (language != YK_LANGUAGE_CUDA && range->shared_bytes)
        return yk_fail(
            YK_ERROR_RANGE,
            "OpenCL C has no dynamic shared memory: pass yk_arg_local for a __local parameter");
    for (unsigned d = 0; d < range->dimensions; d++)
        if (language == YK_LANGUAGE_CUDA && range->offset[d])
            return yk_fail(YK_ERROR_RANGE, "CUDA C++ has no global offset");
    return YK_OK;
}

static yk_status check_group(const size_t *group, const yk_kernel *kernel)
{
    const yk_device_info *device = &kernel->context->device->driver.info;
    const yk_kernel_info *info = &kernel->function->info;
    const size_t *required = info->required_group;
    for (unsigned d = 0; d < 3; d++)
        if (group[d] == 0 || group[d] > device->max_group[d])
            return yk_fail(YK_ERROR_RANGE, "a group of %zu in %c is outside %s's 1 to %zu",
                           group[d], axes[d], device->selector, device->max_group[d]);
    size_t most = kernel->function->group_size_to_try;
    most = most > info->max_group_size ? most : info->max_group_size;
    if (group[0] * group[1] * group[2] > most)
        return yk_fail(YK_ERROR_RANGE,
                       "a group of %zu work-items is more than the %zu that it allows on %s",
                       group[0] * group[1] * group[2], most, device->selector);
    if (required[0] && memcmp(group, required, sizeof info->required_group) != 0)
        return yk_fail(YK_ERROR_RANGE, "it requires groups of %zu,%zu,%zu, not %zu,%zu,%zu",
                       required[0], required[1], required[2], group[0], group[1], group[2]);
    return YK_OK;
}

static yk_status count_items(yk_range *range, unsigned d, size_t *group_count)
{
    size_t items = range->items[d], group = range->group[d], groups = items, end;
    if (!range->counts_groups) {
        groups = items / group + (items % group != 0);
        if (items % group != 0 && !range->round_up)
            return yk_fail(YK_ERROR_RANGE,
                           "groups of %zu do not divide the %zu work-items in %c; round the range "
                           "up if the kernel checks its bounds",
                           group, items, axes[d]);
    }
    if (__builtin_mul_overflow(groups, group, &range->items[d]))
        return yk_fail(YK_ERROR_OVERFLOW, "%zu groups of %zu in %c overflow", groups, group,
                       axes[d]);
    *group_count = groups;
    if (__builtin_add_overflow(range->items[d], range->offset[d], &end))
        return yk_fail(YK_ERROR_OVERFLOW, "the offset plus the work-items in %c overflows",
                       axes[d]);
    return YK_OK;
}

static yk_status settle_group(yk_range *range, const yk_kernel *kernel)
{
    const size_t *required = kernel->function->info.required_group;
    bool is_given = false;
    for (unsigned d = 0; d < range->dimensions; d++)
        is_given |= range->group[d] != 0;
    for (unsigned d = range->dimensions; d < 3; d++) {
        range->items[d] = range->group[d] = 1;
        range->offset[d] = 0;
    }
    if (is_given)
        return check_group(range->group, kernel);
    if (required[0]) {
        memcpy(range->group, required, sizeof range->group);
        unsigned needed = required[2] > 1 ? 3 : required[1] > 1 ? 2 : 1;
        range->dimensions = range->dimensions < needed ? needed : range->dimensions;
        /* No driver has seen this requirement. */
        if (kernel->from_opencl.code)
            return check_group(range->group, kernel);
    } else if (range->counts_groups) {
        return yk_fail(YK_ERROR_RANGE, "a grid needs the size of its blocks");
    } else if (range->items[0] && range->items[1] && range->items[2]) {
        yk_group_choose(range, kernel);
    } else {
        range->group[0] = range->group[1] = range->group[2] = 1;
    }
    return YK_OK;
}

static yk_status settle(yk_range *range, const yk_kernel *kernel)
{
    const yk_device_info *device = &kernel->context->device->driver.info;
    YK_TRY(check_features(range, kernel->language));
    YK_TRY(settle_group(range, kernel));
    bool is_empty = !range->items[0] || !range->items[1] || !range->items[2];
    range->round_up |= is_empty;
    size_t total = 1, groups[3];
    for (unsigned d = 0; d < range->dimensions; d++) {
        YK_TRY(count_items(range, d, &groups[d]));
        if (__builtin_mul_overflow(total, range->items[d], &total))
            return yk_fail(YK_ERROR_OVERFLOW, "the number of work-items overflows");
    }
    bool may_be_split = kernel->from_opencl.code;
    for (unsigned d = 0; d < range->dimensions; d++)
        if (!is_empty && !may_be_split && groups[d] > device->max_group_count[d])
            return yk_fail(YK_ERROR_RANGE,
                           "%zu groups of %zu in %c are more than %s's limit of %zu", groups[d],
                           range->group[d], axes[d], device->selector, device->max_group_count[d]);
    range->round_up = range->counts_groups = false;
    return yk_kernel_check_local(kernel, range->shared_bytes);
}

yk_status yk_kernel_check_local(const yk_kernel *kernel, size_t bytes)
{
    const yk_device_info *device = &kernel->context->device->driver.info;
    size_t fixed = kernel->function->info.local_bytes;
    if (fixed > device->local_bytes || bytes > device->local_bytes - fixed)
        return yk_fail(YK_ERROR_LIMIT,
                       "%zu bytes of local (shared) memory and its own %zu are more than %s's %zu",
                       bytes, fixed, device->selector, device->local_bytes);
    return YK_OK;
}

typedef struct known_range {
    uint64_t kernel;
    yk_range given, settled;
} known_range;

static bool are_equal(const yk_range *a, const yk_range *b)
{
    size_t difference = a->shared_bytes ^ b->shared_bytes;
    for (unsigned d = 0; d < 3; d++)
        difference |= (a->items[d] ^ b->items[d]) | (a->group[d] ^ b->group[d]) |
                      (a->offset[d] ^ b->offset[d]);
    return !difference && a->dimensions == b->dimensions && a->round_up == b->round_up &&
           a->counts_groups == b->counts_groups;
}

YK_APART static yk_status learn(known_range *known, yk_range *range, const yk_kernel *kernel)
{
    yk_range given = *range;
    yk_status status = settle(range, kernel);
    if (status == YK_OK)
        *known = (known_range){kernel->number, given, *range};
    else
        yk_error_prefix("kernel %s", kernel->signature->name);
    return status;
}

/* Settling costs as much as the rest of a launch's checks, and programs repeat their ranges. */
YK_HOT yk_status yk_range_settle(yk_range *range, const yk_kernel *kernel)
{
    static _Thread_local known_range recent[16];
    known_range *known = &recent[kernel->number % YK_COUNT_OF(recent)];
    __asm__("" : "+r"(known)); /* or each use would look up the thread's memory again */
    if (known->kernel != kernel->number || !are_equal(&known->given, range))
        return learn(known, range, kernel);
    *range = known->settled;
    return YK_OK;
}

static yk_status resolve(yk_range *range, const yk_kernel *kernel)
{
    YK_TRY(yk_object_check(kernel, &yk_kernel_class));
    if (!range)
        return yk_fail(YK_ERROR_INVALID, "the range is NULL");
    yk_range settled = *range;
    YK_TRY(yk_range_settle(&settled, kernel));
    *range = settled;
    return YK_OK;
}

yk_status yk_range_resolve(yk_range *range, const yk_kernel *kernel)
{
    return yk_blame_in(yk_kernel_owner(kernel), __func__, resolve(range, kernel));
}
