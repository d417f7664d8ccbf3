/* What groups that wait for earlier ones share. Each takes its tile by a ticket, so all that it
 * waits for are running. */

/* Brings a later group's tile into the L2 cache, so that memory stays busy while groups wait. */
FUNCTION void prefetch_tile(GLOBAL const void *elements, uint size, ulong number, ulong count)
{
#if HAS_PTX
    const uint line = 128;
    GLOBAL const uchar *start = (GLOBAL const uchar *)elements + number * TILE * size;
    if ((number + 1) * TILE <= count)
        for (uint at = THREAD * line; at < TILE * size; at += THREADS * line)
            PTX("prefetch.global.L2 [%0];" ::"l"(start + at));
#endif
}

/* In two steps, so that other work can go on while the ticket is on its way. */
FUNCTION uint ask_for_ticket(GLOBAL uint *counter)
{
    return THREAD == 0 ? ATOMIC_ADD(counter, 1u) : 0;
}

FUNCTION ulong share_ticket(uint taken, LOCAL uint *shared)
{
    if (THREAD == 0)
        *shared = taken;
    BARRIER();
    return *shared;
}

/* Volatile has the scope of the whole system, which is slower. */
#if HAS_PTX && __CUDA_ARCH__ >= 700
FUNCTION ulong read_board(GLOBAL const ulong *place)
{
    ulong word;
    PTX("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(place) : "memory");
    return word;
}

FUNCTION void write_board(GLOBAL ulong *place, ulong word)
{
    PTX("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(place), "l"(word) : "memory");
}
#else
#define read_board(place) (*(volatile GLOBAL ulong *)(place))
#define write_board(place, word) (*(volatile GLOBAL ulong *)(place) = (word))
#endif
