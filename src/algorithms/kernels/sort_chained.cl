/* Passes that read their keys once. Tiles find their places as those of scan_chained.cl do, with a
 * post for each digit.
 *
 * The board starts as zeros: a ticket counter for each pass, a row for each pass that says where
 * each digit starts, and a row of posts for each tile. A post has its state in the low byte. Each
 * pass has states of its own, above those of the one before, so the board is never cleared. The
 * first tile posts only its running count, which has all keys of lower digits. */
#define OWN_COUNT(pass) (2 * (pass) + 1)
#define RUNNING_COUNT(pass) (2 * (pass) + 2)
#define POSTS_AT_ONCE 3
#define STARTS(pass) ((GLOBAL ulong *)board + BOARD_LINE + (pass)*DIGITS)
#define POST(number) (STARTS(PASSES) + (number)*DIGITS + THREAD)

/* For one warp: each digit's count becomes that of all lower ones. */
FUNCTION void count_lower(LOCAL uint *counts)
{
    LOCAL uint *own = counts + LANE * (DIGITS / 32);
    uint total = 0;
    EACH (i, DIGITS / 32)
        total += own[i];
    uint lower = scan_warp(total, counts) - total;
    EACH (i, DIGITS / 32) {
        uint more = own[i];
        own[i] = lower;
        lower += more;
    }
}

KERNEL sort_count_all(SORT_PARAMETERS)
{
    SHARED uint counts[PASSES * DIGITS];
    APPLY_OFFSETS();
    count_chunk(counts, (GLOBAL const KEY *)keys, count, chunk, 0, PASSES);
    if (WARP < PASSES)
        count_lower(counts + WARP * DIGITS);
    BARRIER();
    for (uint i = THREAD; i < PASSES * DIGITS; i += THREADS)
        add_to_wide_count(STARTS(0) + i, counts[i]);
}

/* Where the first key of this thread's digit goes. Several posts are on their way at once. */
FUNCTION ulong look_back(GLOBAL void *board, uint earlier, uint pass)
{
    ulong place = 0;
    while (earlier > 0) {
        ulong posts[POSTS_AT_ONCE];
        EACH (back, POSTS_AT_ONCE)
            posts[back] = back < earlier ? read_board(POST((ulong)(earlier - 1 - back))) : 0;
        bool goes_on = true;
        EACH (back, POSTS_AT_ONCE) {
            goes_on = goes_on && earlier > 0 && (uchar)posts[back] >= OWN_COUNT(pass);
            if (goes_on) {
                place += posts[back] >> 8;
                earlier = (uchar)posts[back] == RUNNING_COUNT(pass) ? 0 : earlier - 1;
            }
        }
    }
    return place;
}

KERNEL sort_chained(SORT_PARAMETERS)
{
    SHARED tile_memory memory;
    SHARED uint ticket;
    APPLY_OFFSETS();
    uint taken = ask_for_ticket((GLOBAL uint *)board + pass);
    prefetch_tile(keys, sizeof(KEY), GROUP + TILES_AHEAD, count);
    if (HAS_VALUES)
        prefetch_tile(values, sizeof(value), GROUP, count);
    ulong number = share_ticket(taken, &ticket), place = 0;
    tile own;
    load_tile(&own, keys, number * TILE, count);
    count_tile(&own, pass, &memory);
    if (THREAD < DIGITS && number > 0)
        write_board(POST(number), (ulong)own.digit_count << 8 | OWN_COUNT(pass));
    order_tile(&own, pass, &memory);
    load_values(&own, values, number * TILE); /* which arrive during the look back */
    if (THREAD < DIGITS) {
        place = number > 0 ? look_back(board, (uint)number, pass) : STARTS(pass)[THREAD];
        write_board(POST(number), (place + own.digit_count) << 8 | RUNNING_COUNT(pass));
    }
    store_tile(&own, place, &memory, pass, sorted_keys, sorted_values);
}
