// Takes the place of <algorithm>, whose clamp could be chosen over a source's own.
#ifndef __YOKE_ALGORITHM
#define __YOKE_ALGORITHM

namespace std
{
template <class T> __device__ constexpr const T &clamp(const T &value, const T &low, const T &high)
{
    return value < low ? low : high < value ? high : value;
}
} // namespace std

#endif
