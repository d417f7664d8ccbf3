// What nvcc gives a whole file unasked, as far as NVRTC's device code can have it.
#include <cmath>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Older files have this word, which means nothing and which C++17 forbids.
#define register

namespace std
{
template <class T> __device__ constexpr const T &min(const T &a, const T &b)
{
    return b < a ? b : a;
}
template <class T> __device__ constexpr const T &max(const T &a, const T &b)
{
    return a < b ? b : a;
}
} // namespace std
