# shellcheck shell=bash
# What this folder's scripts share. Each is run as SCRIPT CHECK BUILD_FOLDER, with CC and CMAKE
# set, and works in a scratch folder.
set -euo pipefail
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*"
    exit 77
}

require() {
    for program; do
        command -v "$program" >/dev/null || skip "there is no $program"
    done
}

require_translator() {
    [[ -e $build/bin/yoke-translate ]] || skip "yoke-translate is not built"
}

# Sets prefix and libdir. Naming components keeps the install_manifest.txt of a real installation.
install_and_move() {
    for component in runtime development tool translator; do
        DESTDIR=$scratch/staged "$CMAKE" --install "$build" --component yoke_$component \
            --prefix "/first place" >/dev/null
    done
    prefix="$scratch/second place"
    mv "staged/first place" "$prefix"
    libdir=$(dirname "$(find "$prefix" -name libyoke.a)")
    export PKG_CONFIG_PATH=$libdir/pkgconfig
}

# write_first_program ENDING: first.c and its kernel, saxpy.cl or saxpy.cu.
write_first_program() {
    sed "s/saxpy\.cl/saxpy.$1/" "$root/examples/first.c" >first.c
    cp "$root/examples/saxpy.$1" .
}

# check_first_program PROGRAM [FOLDER]: it prints 12 24 36 48, and links no vendor library. It
# links libyoke.so from FOLDER, or not at all.
check_first_program() {
    ldd "$1" >libraries
    if grep -Ei 'opencl|cuda|nvrtc|pocl|llvm' <(awk '{ print $1 }' libraries); then
        fail "$1 links a vendor library"
    fi
    if (($# == 2)); then
        grep libyoke libraries | grep -qF "=> $2/" || fail "$1 links: $(<libraries)"
    elif grep libyoke libraries; then
        fail "$1 links the shared library"
    fi
    "$root/tests/examples/run.sh" "$scratch/$1" "$root/examples/first.expected"
}
