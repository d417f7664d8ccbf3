/* A product or a sum that is rounded by itself. Most compilers fuse only within an expression, but
 * NVIDIA's does wherever the instructions name no rounding. */
#ifdef __NV_CL_C_VERSION
#define YOKE_UNFUSED(type, suffix, place)                                                      \
    static __attribute__((overloadable)) type yoke_unfused(type x, type y, uint is_product)    \
    {                                                                                          \
        type result;                                                                           \
        if (is_product)                                                                        \
            __asm__("mul.rn." suffix " %0, %1, %2;" : "=" place(result) : place(x), place(y)); \
        else                                                                                   \
            __asm__("add.rn." suffix " %0, %1, %2;" : "=" place(result) : place(x), place(y)); \
        return result;                                                                         \
    }
#ifdef __yoke_flushes_denormals
YOKE_UNFUSED(float, "ftz.f32", "f")
#else
YOKE_UNFUSED(float, "f32", "f")
#endif
YOKE_UNFUSED(double, "f64", "d")
#else
#define yoke_unfused(x, y, is_product) (is_product ? (x) * (y) : (x) + (y))
#endif
