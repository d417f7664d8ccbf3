/* A scan that reads its input once. Each tile posts its own total on a board, looks back over the
 * earlier posts for one that has all before it too, and then posts the same.
 *
 * The board starts as zeros, with the tickets' counter first. Each 64-bit word of a post has its
 * state above 32 bits of the total, so that no fence is needed. A post has a cache line to itself,
 * or the reads of all waiting groups would queue up at a few lines. */
#define NOTHING_YET 0u
#define OWN_TOTAL 1u
#define RUNNING_TOTAL 2u
#define FURTHEST_LOOK 256
#define POST(board, number) ((GLOBAL ulong *)(board) + ((number) + 1) * BOARD_LINE)

FUNCTION void post(GLOBAL void *board, ulong number, uint state, TOTAL total)
{
    total_words bits = words_of(total);
    EACH (word, TOTAL_WORDS)
        write_board(POST(board, number) + word, (ulong)state << 32 | bits.words[word]);
}

FUNCTION uint read_post(GLOBAL void *board, ulong number, TOTAL *total)
{
    total_words bits;
    uint state = NOTHING_YET;
    EACH (word, TOTAL_WORDS) {
        ulong posted = read_board(POST(board, number) + word);
        bits.words[word] = (uint)posted;
        state = word == 0 || posted >> 32 == state ? (uint)(posted >> 32) : NOTHING_YET;
    }
    *total = bits.value;
    return state;
}

/* For the first warp. The totals are combined from the furthest on, so that floats come out the
 * same wherever the look ends. */
FUNCTION TOTAL look_back(GLOBAL void *board, ulong number, LOCAL TOTAL *seen)
{
    uint depth = 0;
    for (bool is_found = false; !is_found;) {
        TOTAL total = IDENTITY;
        uint back = depth + LANE + 1;
        uint state = back > number ? RUNNING_TOTAL : read_post(board, number - back, &total);
        uint running = BALLOT(state == RUNNING_TOTAL), needed = running ^ (running - 1);
        if (BALLOT(state == NOTHING_YET) & needed)
            continue;
        seen[depth + LANE] = total;
        is_found = running != 0;
        if (is_found || depth + 32 < FURTHEST_LOOK)
            depth += POPCOUNT(needed);
    }
    WARP_SYNC();
    TOTAL before = seen[--depth];
#pragma unroll 8
    while (depth > 0)
        before = COMBINE(before, seen[--depth]);
    return before;
}

KERNEL scan_chained(SCAN_PARAMETERS, ulong chunk, GLOBAL void *board OPERANDS)
{
    SHARED tile_memory memory;
    SHARED TOTAL seen[FURTHEST_LOOK], before_tile;
    SHARED uint ticket;
    uint taken = ask_for_ticket((GLOBAL uint *)board);
    prefetch_tile(given, sizeof(INPUT), GROUP + TILES_AHEAD, count);
    ulong number = share_ticket(taken, &ticket);
    tile own;
    load_tile(&own, number * TILE, given, output, chosen, count OPERAND_NAMES);
    scan_tile(&own, &memory);
    if (WARP == 0) {
        if (LANE == 0)
            post(board, number, OWN_TOTAL, own.total);
        TOTAL before = look_back(board, number, seen);
        if (LANE == 0) {
            post(board, number, RUNNING_TOTAL, COMBINE(before, own.total));
            before_tile = before;
        }
    }
    BARRIER();
    store_tile(&own, before_tile, number * TILE, given, output, chosen, count);
}
