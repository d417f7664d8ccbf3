/* Each group reduces a share of the tiles, and one more reduces their parts. */
#if HAS_POSITION
typedef struct {
    TOTAL value;
    ulong position;
} part;

#define PART_OF(value, position) part_of(value, position)

FUNCTION part part_of(TOTAL value, ulong position)
{
    part made = {value, position};
    return made;
}

FUNCTION part join(part a, part b)
{
    TOTAL best = COMBINE(a.value, b.value);
    bool a_has_it = a.value == best, b_has_it = b.value == best;
    return (a_has_it == b_has_it ? a.position < b.position : a_has_it) ? a : b;
}
#else
typedef TOTAL part;
#define PART_OF(value, position) (value)
#define join COMBINE
#endif

#define NO_PART PART_OF(IDENTITY, ~0ul)
#define STRIDE (THREADS * LANES)
#define TILE (ROWS * STRIDE)

typedef PACK_OF(INPUT) input_pack;

/* What is read only once should not push other data out of the cache. */
FUNCTION input_pack load_once(GLOBAL const INPUT *place)
{
#if HAS_PTX && !HAS_POSITION
    union {
        input_pack pack;
        uint words[4];
    } loaded;
    PTX("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];"
        : "=r"(loaded.words[0]), "=r"(loaded.words[1]), "=r"(loaded.words[2]), "=r"(loaded.words[3])
        : "l"(place));
    return loaded.pack;
#else
    return *(GLOBAL const input_pack *)place;
#endif
}

/* Only the first thread's result counts. */
FUNCTION part join_group(part own, LOCAL part *all)
{
    for (uint gap = THREADS / 2; gap > 0; gap /= 2) {
        if (THREAD >= gap && THREAD < 2 * gap)
            all[THREAD] = own;
        BARRIER();
        if (THREAD < gap)
            own = join(own, all[THREAD + gap]);
    }
    return own;
}

FUNCTION void store_result(part found, GLOBAL void *result, GLOBAL ulong *position)
{
#if HAS_POSITION
    *(GLOBAL TOTAL *)result = found.value;
    *position = found.position == ~0ul ? 0 : found.position;
#else
    *(GLOBAL TOTAL *)result = found;
#endif
}

KERNEL reduce_chunks(GLOBAL const void *given, ulong count, ulong chunk, GLOBAL void *parts,
                     GLOBAL void *result, GLOBAL void *position OPERANDS)
{
    SHARED part all[THREADS];
    GLOBAL const INPUT *input = (GLOBAL const INPUT *)given;
    part sums[LANES];
    EACH (lane, LANES)
        sums[lane] = NO_PART;

    /* A core streams through a chunk. A GPU's groups take turns, and so stay within a few pages. */
    ulong i = THREADS == 1 ? CHUNK_START : GROUP * TILE + THREAD * LANES;
    ulong end = THREADS == 1 ? CHUNK_END : count, step = (THREADS == 1 ? 1 : (ulong)GROUPS) * TILE;

    /* Both loops combine in the same order. */
    for (; FITS_PACKS(input, INPUT) && i + (ROWS - 1) * STRIDE + LANES <= end; i += step) {
        input_pack packs[ROWS];
        EACH (row, ROWS)
            packs[row] = load_once(input + i + row * STRIDE);
        EACH (row, ROWS) {
            EACH (lane, LANES) {
                ulong at = i + row * STRIDE + lane;
                sums[lane] = join(sums[lane], PART_OF(MAP(packs[row].lanes[lane], at), at));
            }
        }
    }
    for (; i < end; i += step) {
        for (ulong at = i; at < LESSER(i + TILE, end); at += STRIDE) {
            EACH (lane, LANES)
                if (at + lane < end)
                    sums[lane] =
                        join(sums[lane], PART_OF(MAP(input[at + lane], at + lane), at + lane));
        }
    }

    part own = sums[0];
    EACH (lane, LANES - 1)
        own = join(own, sums[lane + 1]);
    own = join_group(own, all);
    if (THREAD == 0 && GROUPS == 1)
        store_result(own, result, (GLOBAL ulong *)position);
    else if (THREAD == 0)
        ((GLOBAL part *)parts)[GROUP] = own;
}

KERNEL reduce_parts(GLOBAL const void *parts, uint count, GLOBAL void *result,
                    GLOBAL void *position)
{
    SHARED part all[THREADS];
    part own = NO_PART;
    for (uint i = THREAD; i < count; i += THREADS)
        own = join(own, ((GLOBAL const part *)parts)[i]);
    own = join_group(own, all);
    if (THREAD == 0)
        store_result(own, result, (GLOBAL ulong *)position);
}
