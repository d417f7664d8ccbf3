#include "precompiled.h"

#include "base/file.h"
#include "runtime/includes.h"

/* Each brings nearly all of yoke_host/streams.h. */
static const char *const streams[] = {"iostream", "fstream", "sstream", "istream", "ostream"};

static bool names_a_stream(const char *whole, char before, char after)
{
    bool found = false;
    for (size_t i = 0; whole && i < YK_COUNT_OF(streams); i++)
        found |= strstr(whole, text("%c%s%c", before, streams[i], after)) != NULL;
    return found;
}

bool lists_a_stream(const char *listing)
{
    return names_a_stream(listing, '/', '\n');
}

/* Any other option might bear on the headers, as -DNDEBUG does. */
static bool read_folders(const list *options, list *folders)
{
    for (size_t i = 0; i < options->count; i++) {
        if (strcmp(options->items[i], "-I") == 0 && i + 1 < options->count)
            list_add(folders, options->items[++i]);
        else if (strcmp(options->items[i], "-w") != 0)
            return false;
    }
    return true;
}

/* A guess, since no #if is evaluated. The C++ library's settings would come too late. */
static bool seems_to_use_streams(const char *path, const list *folders)
{
    yk_program_options options = {.name = path,
                                  .language = YK_LANGUAGE_CUDA,
                                  .include_folders = (const char *const *)folders->items};
    yk_file_info file;
    yk_bytes source;
    yk_includes found;
    if (!yk_file_describe(path, &file) || !file.is_regular ||
        yk_file_read(path, SIZE_MAX / 2, &source) != YK_OK ||
        yk_includes_gather(path, source.data, &options, &found) != YK_OK)
        return false;
    bool uses_streams = false;
    for (size_t i = 0; i <= found.header_count; i++) {
        const char *one = i ? found.headers[i - 1].text : found.text;
        if (strstr(one, "define _GLIBCXX"))
            return false;
        uses_streams |= names_a_stream(one, '<', '>');
    }
    return uses_streams;
}

prelude choose_prelude(const request *wanted)
{
    list folders = {0};
    yk_file_info file;
    if (!read_folders(&wanted->options, &folders) ||
        !yk_file_describe(precompiled_path(BASIC_PRELUDE), &file))
        return PARSED_PRELUDE;
    return seems_to_use_streams(wanted->path, &folders) ? STREAMS_PRELUDE : BASIC_PRELUDE;
}

const char *precompiled_path(prelude which)
{
    return data_path(which == STREAMS_PRELUDE ? "precompiled/streams.pch"
                                              : "precompiled/basic.pch");
}

/* Our headers are known by their place in the data folder, which may move. Each header, the
 * system's too, must have its old size and either its old time or its old contents. */
static void add_checks(list *command)
{
    list_add_all(command, YK_LIST("-Xclang", "-isysroot", "-Xclang", data_path(""), "-Xclang",
                                  "-fmodules-validate-system-headers",
                                  "-fpch-validate-input-files-content"));
}

void add_precompiled_options(list *command, prelude which)
{
    add_checks(command);
    list_add_all(command, YK_LIST("-include-pch", precompiled_path(which)));
}

void add_precompiling_options(list *command, prelude which)
{
    add_checks(command);
    if (which == STREAMS_PRELUDE)
        list_add_all(command, YK_LIST("-include", data_path("cuda/yoke_host/streams.h")));
    list_add_all(command, YK_LIST("-Xclang", "-emit-pch", "-Xclang", "-relocatable-pch", "-Xclang",
                                  "-fpch-instantiate-templates", "-o", precompiled_path(which),
                                  data_path("cuda/cuda_runtime.h")));
}

void add_listing_options(list *command, const char *listing)
{
    list_add_all(command, YK_LIST("-Xclang", "-header-include-file", "-Xclang", listing, "-Xclang",
                                  "-sys-header-deps", "-fshow-skipped-includes"));
}
