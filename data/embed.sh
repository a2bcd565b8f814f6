#!/bin/sh
# embed.sh DIRECTORY FILE...: prints C source that holds the files, named relative to DIRECTORY.
# The program so carries its lessons and codes wherever it is installed.
set -eu
cd "$1"
shift
echo '#include "io/bundle.h"'
echo 'const BundledFile bundled_files[] = {'
for file; do
    echo "{\"$file\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'
