#include "translate.h"

#include "program.h"

#include <llvm-c/BitReader.h>

static LLVMModuleRef read_module(const char *bitcode)
{
    LLVMMemoryBufferRef code;
    LLVMModuleRef module;
    char *problem = "it is not LLVM 19's";
    if (LLVMCreateMemoryBufferWithContentsOfFile(bitcode, &code, &problem) ||
        LLVMParseBitcode2(code, &module))
        die(EXIT_FAILURE, "error: cannot read clang's output: %s", problem);
    return module;
}

void print_translation(const request *wanted, const char *bitcode, FILE *out)
{
    const list *options = &wanted->options;
    program whole = {.target = wanted->target,
                     .fast_math = wanted->fast_math,
                     .fuses_freely = wanted->fast_math ||
                                     list_has_text(options, "-cl-mad-enable") ||
                                     list_has_text(options, "-cl-unsafe-math-optimizations"),
                     .flushes_denormals = list_has_text(options, "-cl-denorms-are-zero"),
                     .module = read_module(bitcode),
                     .declarations = draft_open()};
    use_layout_of(whole.module);
    find_kernels(&whole, wanted);
    find_variables(&whole);
    optimize(&whole);
    for (size_t i = 0; i < whole.kernels.count; i++)
        translate_kernel(&whole, whole.kernels.items[i]);
    print_program(&whole, out);
}
