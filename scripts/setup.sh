# shellcheck shell=bash
# What scripts/demo, scripts/test and .ci/run share: finding what is missing, installing it, and
# building. They source this file, which leaves the working folder alone.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build
cores=$(nproc)
missing=()

say() {
    printf 'yoke: %s\n' "$*" >&2
}

die() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

has_header() {
    "${CC:-cc}" -E -include "$1" -x c /dev/null
}

has_library() {
    PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep -F "$1"
}

# need PACKAGE CHECK...: the Debian package is missing if the check fails. A check may fail only
# because its own tool is missing, so dpkg has the last word.
need() {
    local package=$1
    shift
    "$@" >/dev/null 2>&1 && return
    # shellcheck disable=SC2016
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] && return
    missing+=("$package")
}

need_build_packages() {
    need gcc has "${CC:-cc}"
    need libc6-dev has_header stdio.h
    need cmake has cmake
    has ninja || need make has make
    need pkg-config has pkg-config
    need libffi-dev pkg-config --exists libffi
    need libjansson-dev pkg-config --exists jansson
    need libxxhash-dev pkg-config --exists libxxhash
    need libpng-dev pkg-config --exists libpng
    need opencl-c-headers has_header CL/cl.h
    need ocl-icd-libopencl1 has_library libOpenCL.so.1
}

# The translator is optional, so a system that lacks its packages goes on without it.
install_translator_packages() {
    need g++ has "${CXX:-c++}"
    need llvm-19-dev has llvm-config-19
    need libclang-19-dev test -e "$(llvm-config-19 --includedir 2>/dev/null)/clang-c/Index.h"
    (install_missing) || say "going on without the translator: kernels will run only on their own back end"
    missing=()
}

need_test_packages() {
    need libcmocka-dev pkg-config --exists cmocka
    need g++ has "${CXX:-c++}"
    need clang-19 has clang-19
    need oclgrind has oclgrind
    need libdlpack-dev has_header dlpack/dlpack.h
    need libclblast-dev pkg-config --exists clblast
    need libopenmpi-dev pkg-config --exists ompi-c
    need openmpi-bin has mpirun
    need python3-numpy /usr/bin/python3 -c 'import numpy'
    need libegl-dev pkg-config --exists egl
    need libgl-dev pkg-config --exists gl
    need libegl-mesa0 has_library libEGL_mesa.so.0
    need libgl1-mesa-dri compgen -G '/usr/lib*/*/dri/swrast_dri.so'
    need locales test -e /usr/share/i18n/locales/de_DE
    need git has git
    need abigail-tools has abidiff
    need groff-base has groff
    need bash-completion test -e /usr/share/bash-completion/bash_completion
    if has dpkg; then
        need dpkg-dev has dpkg-shlibdeps
        need file has file
    fi
}

install_missing() {
    ((${#missing[@]})) || return 0
    has apt-get || die "install these, given by their Debian names, and run again: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if ((EUID != 0)); then
        has sudo || die "as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || say "some package lists could not be updated"
    "${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}" >/dev/null ||
        die "that failed. As root, run: apt-get install ${missing[*]}"
    missing=()
}

# configure FOLDER CMAKE_OPTION...
configure() {
    if has ninja; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
    cmake --log-level=WARNING -S "$root" -B "$@" >/dev/null
}

# compile FOLDER TARGET...
compile() {
    say "building in $1"
    cmake --build "$1" --parallel "$cores" --target "${@:2}" >&2
}

# has_device BACKEND: only the built library can tell, since a driver may have no hardware.
has_device() {
    [[ $("$build/bin/yoke" info) != *$'\n'"$1: no device"* ]]
}

need_opencl_device() {
    has_device opencl && return
    need pocl-opencl-icd false
    ((${#missing[@]})) || die "PoCL is installed, yet OpenCL has no device: see $build/bin/yoke info"
    say "OpenCL has no device, so PoCL will run the kernels on the CPU"
    install_missing
}

# run_tests FOLDER CTEST_OPTION...: a test that hangs fails after the time limit.
run_tests() {
    (cd "$1" && ctest --parallel "$cores" --output-on-failure --no-tests=error --timeout 600 "${@:2}")
}
