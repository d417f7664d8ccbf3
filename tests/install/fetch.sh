#!/usr/bin/env bash
# A user's project gets Yoke by FetchContent: the library alone, and then with the translator.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# Compiling Yoke again takes half a minute.
[[ ${YOKE_TEST_LARGE-} ]] || launcher="$root/tests/install/reuse_object.sh;$build"

# The working tree, whether or not it is committed.
make_repository() {
    local git=(git --git-dir "$scratch/yoke.git" --work-tree "$root" -C "$root")
    git init --quiet --bare --initial-branch main yoke.git
    "${git[@]}" add CMakeLists.txt LICENSE cmake include src translate
    "${git[@]}" -c user.name=test -c user.email= commit --quiet --message test
}

# build_consumer CMAKE_OPTION...: only the user's own targets are asked for.
build_consumer() {
    "$CMAKE" -S "$root/tests/install/consumer" -B "build folder" -DURL="file://$scratch/yoke.git" \
        -DSOURCE="$scratch/first.c" -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_C_COMPILER_LAUNCHER="${launcher-}" "$@"
    "$CMAKE" --build "build folder" --target first-shared first-static >log || fail "$(<log)"
}

# check_both FOLDER
check_both() {
    check_first_program "$1/first-shared" "$scratch/$1"
    check_first_program "$1/first-static"
}

check_fetch_content() {
    require git
    export GIT_CONFIG_GLOBAL=/dev/null
    make_repository

    mkdir only
    for package in jansson libffi libxxhash; do
        ln -s "$(pkg-config --variable pcfiledir $package)/$package.pc" only
    done
    write_first_program cl
    PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$scratch/only build_consumer -DYOKE_BUILD_TRANSLATOR=OFF
    if grep -E '^(YOKE_LLVM|CMOCKA|CMAKE_BUILD_TYPE.*=.)' "build folder/CMakeCache.txt"; then
        fail "the library alone looks for more than it needs, or sets the user's build type"
    fi
    check_both "build folder"

    require_translator
    write_first_program cu
    build_consumer -UYOKE_BUILD_TRANSLATOR -DCMAKE_BUILD_TYPE=Debug -DCMAKE_DEBUG_POSTFIX=d \
        -DCMAKE_CXX_FLAGS="-D_GLIBCXX_DEBUG -D_GLIBCXX_USE_CXX11_ABI=0"
    check_both "build folder"

    "$CMAKE" --install "build folder" --prefix installed >/dev/null
    rm -r "build folder"
    check_both installed/bin
    if readelf -d installed/bin/* | grep -F "build folder"; then
        fail "an installed program has the build folder in its run path"
    fi
}

"check_$1"
