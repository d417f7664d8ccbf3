#!/usr/bin/env bash
# Builds the Debian packages and runs what they hold. bare_root.sh really installs them.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# expect_depends PACKAGE PATTERN...
expect_depends() {
    dpkg-deb --field "$1"_*.deb Depends | sed 's/, /\n/g' >depends
    for pattern in "${@:2}"; do
        grep -q "^$pattern" depends || fail "$1 does not depend on $pattern: $(<depends)"
    done
}

check_packages() {
    require dpkg-deb dpkg-shlibdeps file
    require_translator
    # dpkg-shlibdeps takes seconds, so it gets only the hard case, which links another package.
    # CPack would first run Make in the build folder, but knows not to run Ninja.
    "${CMAKE%cmake}cpack" --config "$build/CPackConfig.cmake" -B "$scratch" \
        -D CPACK_DEBIAN_COMPRESSION_TYPE=none -D CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF \
        -D CPACK_DEBIAN_YOKE_TOOL_PACKAGE_SHLIBDEPS=ON -D CPACK_CMAKE_GENERATOR=Ninja
    local version runtime
    version=$(dpkg-deb --field yoke_*.deb Version)
    runtime=libyoke${version%%.*}

    if dpkg-deb --field "$runtime"_*.deb Depends Recommends | grep -E 'llvm|clang|pocl|-dev'; then
        fail "the library alone brings too much"
    fi
    [[ $(dpkg-deb --info "$runtime"_*.deb shlibs) == "libyoke ${version%%.*} $runtime (>= $version)" ]] ||
        fail "the library's package does not say what its users depend on"
    expect_depends libyoke-dev "$runtime (= $version)" lib{ffi,jansson,xxhash}-dev
    expect_depends yoke "$runtime (= $version)" libpng
    expect_depends yoke-translate "$runtime (= $version)" libclang{-common-19-dev,1-19} libc6-dev libstdc++

    for package in *.deb; do
        dpkg-deb --vextract "$package" unpacked | grep -v '/$'
        cmp "$root/LICENSE" "unpacked/usr/share/doc/${package%%_*}/copyright"
    done >files
    if sort files | uniq -d | grep .; then
        fail "two packages have the same file"
    fi
    # A file with no component would be in no package.
    if grep -rF --include cmake_install.cmake --exclude-dir 'sanitize-*' Unspecified "$build"; then
        fail "an install rule has no component"
    fi

    write_first_program cu
    "$CMAKE" -S "$root/tests/install/consumer" -B consumer -DCMAKE_PREFIX_PATH="$scratch/unpacked/usr" \
        -DSOURCE="$scratch/first.c"
    "$CMAKE" --build consumer --target first-shared
    check_first_program consumer/first-shared "$scratch/unpacked"
}

"check_$1"
