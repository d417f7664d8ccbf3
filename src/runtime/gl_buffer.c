/* Buffers that are shared with OpenGL. */
#include "backend/gl/buffer.h"
#include "host/type.h"
#include "runtime/buffer.h"
#include "runtime/gl.h"
#include "runtime/transfer.h"
#include "runtime/wait.h"
#include "runtime/window.h"

typedef struct buffer_share {
    yk_gl_share base;
    yk_buffer *buffer; /* the program's, which owns this */
    yk_buffer *store;  /* the same memory, which commands never refuse; NULL with a resource */
    void *mapping;     /* where the store lies, if it is YK_GL_MAPPED */
} buffer_share;

static yk_status check(const yk_gl_share *share, const yk_gl_current *gl)
{
    const buffer_share *self = (const buffer_share *)share;
    yk_gl_storage now;
    YK_TRY(yk_gl_buffer_inspect(gl, share->info.name, &now));
    if (now.bytes != share->bytes)
        return yk_fail(YK_ERROR_STATE, "OpenGL's buffer %u has %zu bytes, and was shared with %zu",
                       share->info.name, now.bytes, share->bytes);
    if (self->mapping && now.mapping != self->mapping)
        return yk_fail(YK_ERROR_STATE,
                       "OpenGL's buffer %u has lost the mapping that it was shared with",
                       share->info.name);
    return YK_OK;
}

static yk_status transfer(yk_buffer *store, void *host, bool to_host)
{
    return yk_transfer_submit(
        store->context->service,
        &(yk_transfer){store, host, store->bytes, .to_host = to_host, .wait = true}, NULL);
}

static yk_status upload(void *host, void *store)
{
    return transfer(store, host, false);
}

static yk_status download(void *host, void *store)
{
    return transfer(store, host, true);
}

static yk_status copy(yk_gl_share *share, const yk_gl_current *gl, bool to_gl)
{
    const buffer_share *self = (buffer_share *)share;
    if (self->mapping)
        return transfer(self->store, self->mapping, to_gl);
    return yk_gl_buffer_visit(gl, share->info.name, to_gl, to_gl ? download : upload, self->store);
}

static void place(yk_gl_share *share, yk_memory memory)
{
    yk_buffer *buffer = ((buffer_share *)share)->buffer;
    if (memory.address != buffer->window.address)
        yk_buffer_move(buffer, memory.address);
}

static void destroy(yk_gl_share *share)
{
    yk_drop(((buffer_share *)share)->store);
}

static const yk_gl_share_class buffer_class = {.bytes = sizeof(buffer_share),
                                               .check = check,
                                               .copy = copy,
                                               .place = place,
                                               .destroy = destroy};

static bool can_work_in(const buffer_share *self, const void *mapping, size_t alignment)
{
    const yk_device *device = self->base.link->context->device;
    return mapping && (uintptr_t)mapping % alignment == 0 && !self->base.always_copies &&
           device->driver.info.type == YK_DEVICE_CPU && device->ops->gl->memory_adopt;
}

static yk_status make_mapped_store(buffer_share *self, void *mapping)
{
    yk_context *context = self->base.link->context;
    YK_TRY(yk_buffer_over(context, (yk_memory){0}, YK_UCHAR, self->base.bytes, NULL, &self->store));
    yk_buffer *store = self->store;
    YK_TRY(context->ops->gl->memory_adopt(context->driver, mapping, store->bytes,
                                          &store->block->memory));
    store->source = YK_FROM_NATIVE;
    store->window = store->block->memory;
    self->mapping = mapping;
    self->base.info.sharing = YK_GL_MAPPED;
    return YK_OK;
}

static yk_status make_copied_store(buffer_share *self)
{
    yk_context *context = self->base.link->context;
    YK_TRY(yk_buffer_new(context, YK_UCHAR, self->base.bytes, &self->store));
    /* The program's buffer has a usage of its own, which knows nothing of the pool's last user. */
    yk_work_await(context, self->store->block->usage.stale, YK_NO_DEADLINE);
    yk_windows_free(context, self->store->block);
    return YK_OK;
}

static yk_status share_buffer(buffer_share *self, const yk_gl_current *gl, yk_type type)
{
    const yk_type_info *element;
    yk_gl_storage storage;
    YK_TRY(yk_type_check(type, &element));
    YK_TRY(yk_gl_buffer_inspect(gl, self->base.info.name, &storage));
    if (storage.bytes % element->size != 0)
        return yk_fail(YK_ERROR_TYPE, "%zu bytes are not a whole number of %s, which has %zu",
                       storage.bytes, element->name, element->size);
    self->base.bytes = storage.bytes;
    self->base.is_persistent = storage.is_persistent;

    yk_memory memory;
    if (!yk_gl_share_link(&self->base, gl, &memory)) {
        YK_TRY(can_work_in(self, storage.mapping, element->alignment)
                   ? make_mapped_store(self, storage.mapping)
                   : make_copied_store(self));
        memory = self->store->window;
    }
    YK_TRY(yk_buffer_over(self->base.link->context, memory, type, storage.bytes / element->size,
                          self, &self->buffer));
    self->buffer->block->can_move = !self->store && !memory.handle;
    self->base.usage = &self->buffer->block->usage;
    self->base.usage->refusal = YK_GL_NOT_ACQUIRED;
    return YK_OK;
}

yk_buffer *yk_gl_buffer(yk_context *context, unsigned name, yk_type type,
                        const yk_gl_options *options)
{
    yk_gl_current gl;
    yk_gl_share *share;
    yk_status status =
        yk_gl_share_new(&buffer_class, context, YK_GL_OBJECT_BUFFER, name, options, &gl, &share);
    if (status == YK_OK)
        status = share_buffer((buffer_share *)share, &gl, type);
    yk_buffer *buffer = share ? ((buffer_share *)share)->buffer : NULL;
    yk_drop(share);
    return yk_publish_in(yk_as_context(context), __func__, status, buffer);
}
