// CUDA's qualifiers and predefined macros, and the few tools that the other headers share.
#pragma once
#pragma clang system_header

#include <stddef.h>

#define __CUDACC__ 1
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#endif
#define __CUDACC_VER_BUILD__ 0

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__ __inline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __maxnreg__(count)

// The other arguments only guide NVIDIA's register allocator.
#define __launch_bounds__(threads, ...) __attribute__((launch_bounds(threads)))

#define __YOKE_DEVICE __device__ __forceinline__
#define __YOKE_ANYWHERE __host__ __device__ __forceinline__

// Declares __yoke_cl_NAME__SUFFIX, which becomes OpenCL's NAME. The suffix keeps overloads apart,
// and one that starts with `s` passes integers as signed.
#define __YOKE_OPENCL extern "C" __device__ __attribute__((const))

template <bool Condition, class T = void> struct __yoke_enable_if {};
template <class T> struct __yoke_enable_if<true, T> { typedef T type; };

// Keeps a parameter out of template deduction, so that its argument converts.
template <class T> struct __yoke_identity { typedef T type; };
