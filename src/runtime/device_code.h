/* CUDA C++ without the host code that NVRTC refuses. */
#ifndef YOKE_RUNTIME_DEVICE_CODE_H
#define YOKE_RUNTIME_DEVICE_CODE_H

#include "backend/compiled.h"

/* Starts zeroed, and needs freeing after a failure too. */
typedef struct yk_device_code {
    yk_compile_input input; /* borrows from the whole source's */
    yk_bytes texts, notes;  /* from the translator */
    yk_header *headers;
    const char **launched;
} yk_device_code;

/* The thread's last error is NVRTC's refusal of `whole`. */
yk_status yk_device_code_extract(const yk_compile_input *whole, const yk_host_code_sign *sign,
                                 yk_device_code *self);
yk_status yk_device_code_add_notes(const yk_device_code *self, yk_compiled *code);
void yk_device_code_free(const yk_device_code *self);

#endif
