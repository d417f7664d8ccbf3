#!/usr/bin/env bash
# check.sh CHECK BUILD_FOLDER: holds the README and docs/ against the product.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(readlink -f "$here/../..")
build=$2
pages=("$root/README.md" "$root"/docs/*.md)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export YOKE_CACHE_DIR=$scratch/cache PATH=$build/bin:$PATH

fail() {
    echo "$*" >&2
    exit 1
}

# extract PAGE: writes each fenced block to PAGE-LINE.LANGUAGE, or to the name after its language.
extract() {
    awk -v page="$(basename "$1" .md)" '
        /^```/ && file { close(file); file = ""; next }
        /^```/ { file = $2 ? $2 : sprintf("%s-%04d.%s", page, NR + 1, substr($1, 4)); next }
        file { print >file }' "$1"
}

# A fragment's static functions stay at file scope, and what follows them becomes a function.
complete() {
    local definitions=0
    if grep -q '^static ' "$1"; then
        definitions=$(grep -n '^}$' "$1" | tail -n 1 | cut -d : -f 1)
    fi
    echo '#include "given.h"'
    head -n "$definitions" "$1"
    echo 'void fragment(void) {'
    tail -n "+$((definitions + 1))" "$1"
    echo '}'
}

check_code() {
    for page in "${pages[@]}"; do
        extract "$page"
    done
    for block in *.c; do
        if ! grep -q '^int main' "$block"; then
            complete "$block" >completed
            mv completed "$block"
        fi
    done
    "$CC" -std=c11 -fsyntax-only -Wall -Wpedantic -Werror -Wno-unused-variable \
        -I "$root/include" -I "$here" ./*.c
    for block in *.opencl; do
        mv "$block" "$block.cl"
        yoke build "$block.cl"
    done
}

# Types the page's commands, and requires the output that it shows.
check_tutorial() {
    if [[ ! -e $build/bin/yoke-translate ]]; then
        echo "SKIP: the tutorial needs yoke-translate"
        exit 77
    fi
    extract "$root/docs/tutorial.md"
    # The page's commands would split a path that has a space.
    ln -s "$root/include" "$build/lib" .
    printf '%s\n' 'Name: yoke' 'Description: The build folder' 'Version: 0' \
        'Cflags: -Iinclude' 'Libs: -Llib -lyoke' >yoke.pc
    cat ./*.console >transcript
    sed -n 's/^\$ //p' transcript >commands
    PKG_CONFIG_PATH=$scratch LD_LIBRARY_PATH=$build/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
        bash -e commands >output
    diff <(grep -v '^\$ ' transcript) output || fail "the tutorial shows (<), but Yoke gives (>)"
}

# A name that ends in _ begins a family of them.
check_names() {
    "$CC" -E -dD -I "$root/include" "$root"/include/yoke/*.h >declared
    grep -rIohE '\b(yk|YK|YOKE)_\w+' declared "$root"/{CMakeLists.txt,cmake,src,translate,tool} \
        "$root"/{bench,examples,scripts,tests} | sort -u >known
    local unknown=()
    while read -r name; do
        [[ $name == *_ ]] && pattern=^$name || pattern=^$name$
        grep -q "$pattern" known || unknown+=("$name")
    done < <(grep -ohE '\b(yk|YK|YOKE)_\w+' "${pages[@]}" | sort -u)
    ((${#unknown[@]} == 0)) || fail "the manual has names that Yoke lacks: ${unknown[*]}"
}

anchors_of() {
    sed -n 's/^##* //p' "$1" | tr -d -c '[:alnum:] \n_-' | tr '[:upper:] ' '[:lower:]-'
}

check_links() {
    local broken=()
    for page in "${pages[@]}"; do
        while IFS='#' read -r file anchor; do
            local target=$page
            [[ -z $file ]] || target=$(dirname "$page")/$file
            if [[ ! -e $target ]] || { [[ $anchor ]] && ! grep -qx "$anchor" <(anchors_of "$target"); }; then
                broken+=("${page##*/}: $file#$anchor")
            fi
        done < <(grep -oP '\]\(\K(?!https:)[^) ]+(?=\))' "$page")
        [[ $page == */README.md ]] || grep -qF "(docs/${page##*/})" "$root/README.md" ||
            broken+=("README.md does not list ${page##*/}")
    done
    ((${#broken[@]} == 0)) || fail "$(printf '%s\n' "${broken[@]}")"
}

"check_$1"
