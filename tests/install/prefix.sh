#!/usr/bin/env bash
# Installs Yoke, moves the tree, and uses it from there as a user would.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"
install_and_move

# global_symbols NM_ARGUMENT...
global_symbols() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 && $2 != "A" { print $3 }' | sort -u
}

declared_functions() {
    "$CC" -E -P -I "$prefix/include" "$prefix"/include/yoke/*.h | tr '\n;' ' \n' |
        sed -n 's/.*visibility("default")))\( *__attribute__(([^)]*))\)*[^(]*\b\(yk_[a-z0-9_]*\)(.*/\2/p' | sort -u
}

# read_flags PKG_CONFIG_OPTION...
read_flags() {
    # shellcheck disable=SC2162 # pkg-config puts a backslash before a space in a path.
    read -a flags < <(pkg-config "$@" --cflags --libs yoke)
}

build_consumer() {
    "$CMAKE" -S "$root/tests/install/consumer" -B consumer -DCMAKE_PREFIX_PATH="$prefix" \
        -DSOURCE="$scratch/first.c"
    "$CMAKE" --build consumer
}

check_symbols() {
    declared_functions >declared
    grep -qx yk_launch declared || fail "found no declarations in the headers"
    global_symbols -D "$libdir/libyoke.so" >exported
    if grep -v '@YOKE_[0-9.]*$' exported; then
        fail "the shared library exports names with no version"
    fi
    diff declared <(cut -d @ -f 1 exported | sort -u) ||
        fail "the headers declare (<) other functions than src/yoke.map exports (>)"
    if global_symbols "$libdir/libyoke.a" | grep -v '^yk_'; then
        fail "the static library has global names that do not begin with yk_"
    fi
    local version
    version=$(pkg-config --modversion yoke)
    readelf -d "$libdir/libyoke.so" | grep SONAME | grep -F "[libyoke.so.${version%%.*}]"
}

# compile_headers COMPILER
compile_headers() {
    require "$1"
    diff <(ls "$root/include/yoke") <(ls "$prefix/include/yoke")
    for header in "$prefix"/include/yoke/*.h; do
        # Twice, to try its guard.
        printf '#include <yoke/%s>\n' "${header##*/}"{,} >"${header##*/}.c"
    done
    local flags=(-fsyntax-only -I "$prefix/include" -Werror -Wall -Wextra -Wpedantic -Wshadow
        -Wconversion -Wsign-conversion -Wcast-qual -Wundef -Wredundant-decls)
    "$1" -x c -std=c11 "${flags[@]}" -Wstrict-prototypes ./*.h.c
    "$1" -x c++ -std=c++17 "${flags[@]}" ./*.h.c
}

check_headers_gcc() {
    compile_headers gcc
}

check_headers_clang() {
    compile_headers "$(command -v clang-19 || echo clang)"
}

check_tool() {
    ldd "$prefix/bin/yoke" | grep "libyoke.* => $prefix/" || fail "the tool misses its library"
    "$prefix/bin/yoke" --version | grep -F "$(pkg-config --modversion yoke)"
    cmp "$root/LICENSE" "$(find "$prefix" -name LICENSE)"
}

check_pkg_config() {
    write_first_program cl
    read_flags
    "$CC" first.c "${flags[@]}" -o first
    LD_LIBRARY_PATH=$libdir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} check_first_program first "$prefix"
}

# Links every function, since the first program alone would not need every dependency.
check_pkg_config_static() {
    rm "$libdir"/libyoke.so*
    write_first_program cl
    declared_functions | sed 's/^/-Wl,-u,/' >everything
    read_flags --static
    "$CC" first.c @everything "${flags[@]}" -o first
    check_first_program first
}

# By a link to the library's folder, as /lib is one to /usr/lib.
check_find_package() {
    write_first_program cl
    mkdir linked
    ln -s "$libdir" linked/lib
    prefix=$scratch/linked build_consumer
    check_first_program consumer/first-shared "$prefix"
    check_first_program consumer/first-static
}

# The first program with saxpy.cu on OpenCL, linked in every way.
check_translator() {
    require_translator
    diff -r -x precompiled "$root/translate/share" "$prefix/share/yoke/translate"
    write_first_program cu
    build_consumer
    check_first_program consumer/first-shared "$prefix"
    check_first_program consumer/first-static

    read_flags --static
    "$CC" first.c "${flags[@]/#-lyoke/-l:libyoke.a}" -o first
    check_first_program first

    # Another installation may have one.
    rm "$prefix/bin/yoke-translate"
    command -v yoke-translate && return
    if "$prefix/bin/yoke" build saxpy.cu --for opencl 2>message; then
        fail "the tool translates with no translator"
    fi
    grep "install the package yoke-translate" message
}

# As on a machine that has clang in another place than the one that built the translator.
check_clang_headers() {
    require_translator
    require clang-19 unshare
    unshare --map-root-user --mount mount -t tmpfs none "$scratch" || skip "no folder can be hidden"
    local resources
    resources=$(clang-19 -print-resource-dir)
    mkdir -p other/bin other/lib/clang/19
    cp -RL "$resources/include" other/lib/clang/19
    cp "$(type -P true)" other/bin/clang-19
    # shellcheck disable=SC2016
    local build_hidden=(unshare --map-root-user --mount sh -c 'mount -t tmpfs none "$0" && "$@"'
        "${resources%/lib/clang/*}" "$prefix/bin/yoke" build "$root/examples/saxpy.cl" --for cuda)
    if "${build_hidden[@]}" 2>message; then
        fail "the translator has no need of clang's headers"
    fi
    grep "install libclang-common-19-dev" message
    PATH=$scratch/other/bin:$PATH "${build_hidden[@]}" | grep saxpy
}

"check_$1"
