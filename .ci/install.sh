#!/usr/bin/env bash
# From a fresh clone: installs under a prefix and through DESTDIR, runs from elsewhere with the
# sources gone, and uninstalls. (distcheck does the same from the tarball.) Also proves that a
# failing test of each kind fails the build.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone -q "file://$(cd "$(dirname "$0")/.." && pwd)" "$scratch/clone"
cd "$scratch/clone"
autoreconf --install 2>/dev/null
./configure -q --prefix="$scratch/prefix" --without-cairo CFLAGS='-O0 -Werror'
make -s -j "$(getconf _NPROCESSORS_ONLN)" install >/dev/null
make -s install DESTDIR="$scratch/stage" >/dev/null
diff -r "$scratch/prefix" "$scratch/stage$scratch/prefix"

printf '#!/bin/sh\necho 1..1; echo not ok 1\n' | tee broken >broken.sh
chmod +x broken
for test in broken broken.sh; do
    if make -s check TESTS=$test check_PROGRAMS= >check.out 2>&1 || ! grep -q '^FAIL' check.out; then
        echo "a failing $test did not fail the build"
        exit 1
    fi
done

mv "$scratch/clone" "$scratch/moved"
cd /
"$scratch/prefix/bin/grokscope" info --code hamming-7-4 2>/dev/null | grep -q '^7,3,3,4,'
"$scratch/prefix/bin/grokscope" lesson tour --check >/dev/null
mv "$scratch/moved" "$scratch/clone"

make -s -C "$scratch/clone" uninstall >/dev/null
[ -z "$(find "$scratch/prefix" -type f)" ]
