/* How clang reads each language. */
#include "base/file.h"
#include "base/installation.h"
#include "precompiled.h"
#include "runtime/includes.h"

/* clang-format off */
static const char *const common_options[] = {
    /* An installed toolkit or configuration must change nothing. */
    "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent", "--no-default-config",
    /* The front end's view of optimised code, with none of the passes. */
    "-O2", "-Xclang", "-disable-llvm-passes",
    /* Signatures and the places of refusals come from these. */
    "-g", "-Xclang", "-debug-info-kind=standalone",
    "-fno-discard-value-names", "-fdebug-compilation-dir=.",
    "-fno-color-diagnostics", "-fno-crash-diagnostics", "-emit-llvm", "-c", NULL};

static const char *const cuda_options[] = {
    "-x", "cuda", "--cuda-device-only", "--cuda-gpu-arch=sm_80", "-std=c++17",
    "-ffp-contract=on", "-fno-math-errno", "--cuda-noopt-device-debug",
    /* Else printf's arguments would be packed into a block of bytes. */
    "-fno-builtin-printf", "-Xclang", "-fcuda-allow-variadic-functions", NULL};

static const char extensions[] =
    "-cl-ext=-all,+cl_khr_fp16,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_subgroups,"
    "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
    "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
    "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_khr_3d_image_writes,"
    "+__opencl_c_fp64,+__opencl_c_images,+__opencl_c_3d_image_writes,+__opencl_c_read_write_images,"
    "+__opencl_c_generic_address_space,+__opencl_c_program_scope_global_variables,"
    "+__opencl_c_atomic_order_acq_rel,+__opencl_c_atomic_order_seq_cst,+__opencl_c_subgroups";

static const char *const opencl_options[] = {
    "-x", "cl", "--target=nvptx64-nvidia-nvcl", "-Xclang", extensions,
    "-Wno-unused-command-line-argument", "-Wno-ignored-pragmas", "-fno-builtin",
    /* Clang's own header, which comes before device.h, tests these. */
    "-Dcl_khr_subgroups=1", "-D__opencl_c_atomic_scope_all_devices=1", NULL};
/* clang-format on */

static bool has_clangs_headers(const char *folder)
{
    yk_file_info file;
    return yk_file_describe(text("%s/include/opencl-c-base.h", folder), &file);
}

/* Clang's own headers are where the build found them, or else with a clang-19, as in PATH. */
static const char *resource_folder(void)
{
    static const char *folder = YOKE_CLANG_RESOURCES;
    if (has_clangs_headers(folder))
        return folder;
    char *clang;
    check(yk_installation_find("clang-19", &clang));
    if (clang)
        folder = text("%.*s../lib/clang/19", yk_folder_length(clang), clang);
    if (!has_clangs_headers(folder))
        die(EXIT_NO_CLANG, "error: clang's headers are not in " YOKE_CLANG_RESOURCES
                           " (package libclang-common-19-dev)");
    return folder;
}

void add_clang_options(list *command, const request *wanted, prelude ahead)
{
    bool is_cuda = wanted->target == &to_opencl;
    list_add_all(command, common_options);
    list_add_all(command, YK_LIST("-resource-dir", resource_folder()));
    list_add_all(command, is_cuda ? cuda_options : opencl_options);
    if (wanted->fast_math)
        list_add(command, is_cuda ? "-D__USE_FAST_MATH__" : "-cl-fast-relaxed-math");
    /* Without optimisation clang records no types for built-in functions. */
    for (size_t i = 0; i < wanted->options.count; i++)
        if (strcmp(wanted->options.items[i], "-cl-opt-disable") != 0)
            list_add(command, wanted->options.items[i]);
    list_add_all(command, YK_LIST("-isystem", data_path(is_cuda ? "cuda" : "builtins"), "-O2"));
    if (ahead == PARSED_PRELUDE)
        list_add_all(command, YK_LIST("-include", data_path(is_cuda ? "cuda/yoke_cuda.h"
                                                                    : "builtins/device.h")));
    else
        add_precompiled_options(command, ahead);
}
