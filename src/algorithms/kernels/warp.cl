/* A group works as warps of 32 lanes. NVIDIA's are real, and other devices go through local memory,
 * so there all threads of a group must call these together. */
#define WARPS (THREADS / 32)
#define WARP (THREAD / 32)
#define LANE (THREAD % 32)

#if HAS_WARPS && defined __CUDACC__
#define WARP_SYNC() __syncwarp()
#define SHUFFLE(word, lane) __shfl_sync(~0u, word, lane)
#define BALLOT(vote) __ballot_sync(~0u, vote)
#elif HAS_WARPS
#define WARP_SYNC() PTX("bar.warp.sync -1;" ::: "memory")

FUNCTION uint SHUFFLE(uint word, uint lane)
{
    PTX("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lane));
    return word;
}

FUNCTION uint BALLOT(uint vote)
{
    PTX("{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.ballot.b32 %0, p, -1; }" : "+r"(vote));
    return vote;
}
#else
#define WARP_SYNC() BARRIER()
#endif

#define TOTAL_WORDS ((sizeof(TOTAL) + 3) / 4)

typedef union {
    TOTAL value;
    uint words[TOTAL_WORDS];
} total_words;

FUNCTION total_words words_of(TOTAL value)
{
    total_words bits;
    bits.words[0] = 0;
    bits.value = value;
    return bits;
}

/* `passing` has PASSING_SIZE elements. */
#define PASSING_SIZE (HAS_WARPS ? 1 : THREADS)

FUNCTION TOTAL from_lane(TOTAL own, uint lane, LOCAL TOTAL *passing)
{
#if HAS_WARPS
    total_words bits = words_of(own);
    EACH (word, TOTAL_WORDS)
        bits.words[word] = SHUFFLE(bits.words[word], lane % 32);
    return bits.value;
#else
    passing[THREAD] = own;
    BARRIER();
    TOTAL taken = passing[WARP * 32 + lane % 32];
    BARRIER();
    return taken;
#endif
}

/* Combines the lanes up to and with this one. */
FUNCTION TOTAL scan_warp(TOTAL own, LOCAL TOTAL *passing)
{
    EACH (step, 5) {
        TOTAL earlier = from_lane(own, LANE - (1u << step), passing);
        own = LANE >= 1u << step ? COMBINE(earlier, own) : own;
    }
    return own;
}
