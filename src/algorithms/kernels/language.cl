/* The kernels are in what OpenCL C and CUDA C++ share, with these macros for the rest. */
#ifdef __CUDACC__
#define KERNEL extern "C" __global__ __launch_bounds__(THREADS, RESIDENT_GROUPS) void
#define FUNCTION static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define SHARED __shared__
#define THREAD threadIdx.x
#define GROUP ((ulong)blockIdx.x)
#define GROUPS gridDim.x
#define BARRIER() __syncthreads()
#define ATOMIC_ADD atomicAdd
#define POPCOUNT __popc
#define PTX asm volatile
#define ALIGNED(bytes) __align__(bytes)
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL global
#define LOCAL local
#define SHARED local
#define THREAD (THREADS == 1 ? 0 : (uint)get_local_id(0))
#define GROUP ((ulong)get_group_id(0))
#define GROUPS ((uint)get_num_groups(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define ATOMIC_ADD atomic_add
#define POPCOUNT popcount
#define PTX __asm__ volatile
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

/* Not where CUDA C++ goes through the translator. */
#if HAS_WARPS && (defined __CUDACC_RTC__ || defined __NV_CL_C_VERSION)
#define HAS_PTX 1
#else
#define HAS_PTX 0
#endif

#if THREADS == 1
#undef BARRIER
#define BARRIER() ((void)0)
#define COUNT_ONE(counter) (++*(counter))
#else
#define COUNT_ONE(counter) ATOMIC_ADD(counter, 1u)
#endif

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define UNROLLED _Pragma("unroll")
#define EACH(index, count) UNROLLED for (uint index = 0; index < (count); index++)

/* Each group has `chunk` elements, and the last what is left. */
#define CHUNK_START (GROUP * chunk)
#define CHUNK_END LESSER(CHUNK_START + chunk, count)

/* LANES elements that a GPU moves in one access. A view need not be aligned for it. */
#if THREADS == 1
#define PACK_ALIGNMENT(type) sizeof(type)
#else
#define PACK_ALIGNMENT(type) LESSER(LANES * sizeof(type), 16)
#endif
#define PACK_OF(type)                      \
    struct ALIGNED(PACK_ALIGNMENT(type)) { \
        type lanes[LANES];                 \
    }
#define FITS_PACKS(pointer, type) ((ulong)(pointer) % PACK_ALIGNMENT(type) == 0)

/* With a carry, since not every device has atomics of 64 bits. */
FUNCTION void add_to_wide_count(GLOBAL ulong *count, uint more)
{
    if (more && ATOMIC_ADD((GLOBAL uint *)count, more) > ~more)
        ATOMIC_ADD((GLOBAL uint *)count + 1, 1u);
}
