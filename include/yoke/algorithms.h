/* Reduce, scan, select, histogram, transform and sort. They are commands like any other: they do
 * not wait, can be recorded in a graph, and work on views. An algorithm's first use with given
 * types and expressions builds its kernels, which the context then keeps. On NVIDIA's GPUs, sorts
 * of up to a few thousand keys have kernels of their own.
 *
 * Elements are integers of 8 to 64 bits, float or double. An output may not overlap an input,
 * except where it says so. `done` is the event of the algorithm's last kernel.
 *
 * An expression is compiled as the device's own language, so keep to what OpenCL C and CUDA C++
 * share: C's operators and casts, uchar, ushort, uint and ulong, and min, max and the math library.
 * It knows the element's index as `i`, an input's element as `x`, and the operands. */
#ifndef YOKE_ALGORITHMS_H
#define YOKE_ALGORITHMS_H

#include <yoke/launch.h>

YK_BEGIN_DECLARATIONS

/* A name in an expression: for a scalar, which may change from call to call with no new build, or
 * for element i of a buffer as long as the input. */
typedef struct yk_operand {
    const char *name;
    yk_arg value;
} yk_operand;

enum {
    YK_MAX_OPERANDS = 16
};

/* YK_OPERANDS(YK_OPERAND("a", 2.0f), YK_OPERAND("y", buffer)) */
#define YK_OPERAND(name, value) ((yk_operand){name, YK_ARG(value)})
#define YK_OPERANDS(...) \
    ((const yk_operand[]){__VA_ARGS__, {NULL, {YK_ARG_VALUE, YK_NO_TYPE, NULL, 0}}})

/* Integer sums wrap. The minimum and the maximum pass over NaN, so that of only NaN is NaN. Of no
 * elements they are NaN, or the integer type's largest and smallest value. */
typedef enum yk_operator {
    YK_SUM,
    YK_MINIMUM,
    YK_MAXIMUM,
} yk_operator;

typedef struct yk_reduce_options {
    size_t size;
    yk_operator operation;
    /* The caller's own operator instead: an expression in `a` and `b`, such as "a ^ b", that is
     * associative and commutative, and the constant that changes nothing, such as "0". */
    const char *combine, *identity;
    const char *map;            /* what to reduce. Default: "x" */
    const yk_operand *operands; /* of the map; ends with a NULL name */
    /* One YK_ULONG that gets the index of the first minimum or maximum, or 0 if there is none. */
    yk_buffer *position;
} yk_reduce_options;

#define YK_REDUCE_OPTIONS(...) YK_OPTIONS(yk_reduce_options, __VA_ARGS__)

/* `result` has one element. Its type is the accumulator's, so a wider one gives a wider sum. Floats
 * are combined in an order that depends only on the count and the device. */
YK_API yk_status yk_reduce(yk_queue *queue, yk_buffer *result, yk_buffer *input,
                           const yk_reduce_options *options, yk_event **done);

/* The sum of x[i] * y[i], computed in the result's type. */
YK_API yk_status yk_dot(yk_queue *queue, yk_buffer *result, yk_buffer *x, yk_buffer *y,
                        yk_event **done);

typedef struct yk_scan_options {
    size_t size;
    yk_operator operation;
    const char *combine, *identity; /* as for yk_reduce, but it need not be commutative */
    const char *map;
    const yk_operand *operands;
    bool exclusive; /* output[i] leaves out input[i], and output[0] is the identity */
} yk_scan_options;

#define YK_SCAN_OPTIONS(...) YK_OPTIONS(yk_scan_options, __VA_ARGS__)

/* output[i] combines input[0] to input[i], in the output's type, and is the same from run to run.
 * The output may be the input itself, or an operand. */
YK_API yk_status yk_scan(yk_queue *queue, yk_buffer *output, yk_buffer *input,
                         const yk_scan_options *options, yk_event **done);

/* Copies the elements for which the predicate holds to the start of `output`, in their order, and
 * their number to `count`, one YK_ULONG. The output is like the input in type and length. */
YK_API yk_status yk_select(yk_queue *queue, yk_buffer *output, yk_buffer *count, yk_buffer *input,
                           const char *predicate, const yk_operand *operands, yk_event **done);

typedef struct yk_histogram_options {
    size_t size;
    /* The bins split low <= x < high evenly, computed in double if the device has it. Default:
     * bin k has k <= x < k + 1. */
    double low, high;
    const char *map; /* what to count. Default: "x" */
    const yk_operand *operands;
} yk_histogram_options;

#define YK_HISTOGRAM_OPTIONS(...) YK_OPTIONS(yk_histogram_options, __VA_ARGS__)

/* Sets each of `counts`, which are YK_UINT or YK_ULONG, to the number of elements in its bin.
 * Elements in no bin, and NaN, are not counted. */
YK_API yk_status yk_histogram(yk_queue *queue, yk_buffer *counts, yk_buffer *input,
                              const yk_histogram_options *options, yk_event **done);

/* output[i] = expression, which has no `x` unless an operand is so named. The output may be one of
 * the operands. */
YK_API yk_status yk_transform(yk_queue *queue, yk_buffer *output, const char *expression,
                              const yk_operand *operands, yk_event **done);

typedef struct yk_sort_options {
    size_t size;
    yk_buffer *values; /* moved with their keys: as many, of any type of at most 16 bytes */
    bool descending;
} yk_sort_options;

#define YK_SORT_OPTIONS(...) YK_OPTIONS(yk_sort_options, __VA_ARGS__)

/* Sorts in place. Equal keys keep their order, in either direction. Floats ascend in IEEE 754's
 * total order: NaN with its sign bit set, -infinity, negative numbers, -0, +0, positive numbers,
 * +infinity, other NaN. */
YK_API yk_status yk_sort(yk_queue *queue, yk_buffer *keys, const yk_sort_options *options,
                         yk_event **done);

YK_END_DECLARATIONS

#endif
