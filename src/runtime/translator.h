/* Running yoke-translate, which turns source in either language into a translated file. */
#ifndef YOKE_RUNTIME_TRANSLATOR_H
#define YOKE_RUNTIME_TRANSLATOR_H

#include "backend/compiled.h"

#include <stdio.h>

/* Prints what tells this translator and its data from any other, and starts no process. */
yk_status yk_translator_identify(const yk_compile_input *input, yk_language language, FILE *out);

/* Stores the translated file and the warnings, which need freeing after a failure too. */
yk_status yk_translator_run(const yk_compile_input *input, yk_language language, yk_bytes *text,
                            yk_bytes *log);

/* The same for CUDA C++ that NVRTC refused, which loses its host code and is not translated. */
yk_status yk_translator_run_for_nvrtc(const yk_compile_input *input, const yk_host_code_sign *sign,
                                      yk_bytes *texts, yk_bytes *log);

#endif
