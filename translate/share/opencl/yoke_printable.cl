/* For a %s that is no literal. NVIDIA's printf reads it through a generic address. */
static constant char *yoke_printable(constant char *string)
{
#ifdef __NV_CL_C_VERSION
    __asm__("cvta.const.u64 %0, %0;" : "+l"(string));
#endif
    return string;
}
