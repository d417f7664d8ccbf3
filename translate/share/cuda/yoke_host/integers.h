// NVRTC's 64-bit integers are long long where the C library's are long. A launch of k<int64_t> must
// name the instance that NVRTC means by it.
#pragma once

#define _BITS_STDINT_INTN_H 1
#define _BITS_STDINT_UINTN_H 1

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t;
