#!/usr/bin/env bash
# bare_root.sh packages|readme BUILD_FOLDER: follows the manual in a Debian root that debootstrap
# makes. It needs root, the network and minutes, so CTest leaves it out. SUITE names the release.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"
[[ $1 == packages || $1 == readme ]] || fail "the checks are packages and readme"
((EUID == 0)) || fail "debootstrap needs root"

# inside USER FOLDER: runs the commands of its input. The mounts end with their namespace.
inside() {
    cat >bare/commands
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child bash -euc '
        mount -t proc proc bare/proc
        mount -t sysfs -o ro sysfs bare/sys
        mount -t tmpfs tmpfs bare/dev/shm
        mount -t devpts -o ptmxmode=666 devpts bare/dev/pts
        env -i "$(command -v chroot)" bare /bin/su - "$0" -c "cd $1 && bash -eux -o pipefail /commands"' \
        "$@" </dev/null
}

make_root() {
    debootstrap --variant minbase "${SUITE:-bookworm}" bare >log || fail "$(<log)"
    cp /etc/hosts bare/etc
}

check_packages() {
    cpack --config "$build/CPackConfig.cmake" -B "$scratch"
    make_root
    mkdir bare/try
    cp -r ./*.deb "$root"/examples/{first.c,first.expected,saxpy.cl,saxpy.cu} "$root/tests/install/consumer" bare/try
    inside root /try <<'END'
get() { DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null; }
runs() { for program; do "./$program" | diff first.expected -; done; }
says() { if "./$1" 2>message; then false; fi; grep "$2" message; }
apt-get update -qq

get ./libyoke[0-9]*.deb ./yoke_*.deb
yoke info | grep "No device was found"

get ./libyoke-dev_*.deb gcc pkg-config
if dpkg-query -W | grep -E 'llvm|clang|cmocka|libpng-dev'; then false; fi
sed s/saxpy.cl/saxpy.cu/ first.c >cuda.c
for name in first cuda; do
    cc $name.c $(pkg-config --cflags --libs yoke) -o $name
    cc $name.c $(pkg-config --static --cflags --libs yoke | sed s/-lyoke/-l:libyoke.a/) -o $name-static
done
says first "no .*device"

get ocl-icd-libopencl1 pocl-opencl-icd
runs first first-static
says cuda "install the package yoke-translate"

get ./yoke-translate_*.deb
runs cuda cuda-static
yoke build saxpy.cl --for cuda
printf '#include <%s>\n' stdio.h vector | cat - saxpy.cu >whole.cu
echo 'int main() { std::vector<int> v; printf("%zu", v.size()); }' >>whole.cu
yoke build whole.cu --for opencl

get cmake make man-db
PATH=/bin:$PATH cmake -S consumer -B built -DSOURCE=/try/cuda.c
cmake --build built
runs built/first-shared built/first-static
man yoke | grep SYNOPSIS

apt-get purge -qq -y 'libyoke*' yoke yoke-translate >/dev/null
if find /usr -name '*yoke*' | grep .; then false; fi
END
}

# The last commit, as a user who has sudo and nothing else.
check_readme() {
    make_root
    inside root / <<'END'
apt-get update -qq
apt-get install -qq -y sudo >/dev/null
useradd --create-home --shell /bin/bash user
echo 'user ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/user
END
    git -C "$root" archive HEAD >bare/yoke.tar
    inside user . <<'END'
mkdir 'my yoke' && cd 'my yoke' && tar -xf /yoke.tar
scripts/demo
test -s demo.png
sudo cmake --install build >/dev/null && sudo ldconfig
(
    cd examples
    for ending in cl cu; do
        sed s/saxpy.cl/saxpy.$ending/ first.c >~/first.c
        cc ~/first.c $(pkg-config --cflags --libs yoke) -o ~/first
        YOKE_DEVICE=opencl ~/first | diff first.expected -
    done
)
scripts/test
END
}

"check_$1"
