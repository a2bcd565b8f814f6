#!/usr/bin/env bash
# Commands whose answers were found by brute force: see tests/cases/cases.tsv.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

# agrees EXPECTED ARGUMENTS...: compares the expected file's columns by name, energies to 9 digits.
agrees() {
    (cd "$TESTS/cases" && "$GROKSCOPE" "${@:2}") >got.csv || return
    awk -F, '
        { sub(/\r$/, "") }
        NR == FNR { for (i = 1; i <= NF; i++) want[FNR, i] = $i; rows = FNR; columns = NF; next }
        FNR == 1 { for (i = 1; i <= NF; i++) place[$i] = i; next }
        {
            for (i = 1; i <= columns; i++) {
                got = $place[want[1, i]]; wanted = want[FNR, i]
                near = want[1, i] == "energy" && (got - wanted) ^ 2 <= 1e-18 * wanted ^ 2 + 1e-12
                if (got "" != wanted "" && !near) {
                    print "row " FNR ", " want[1, i] ": " got ", not " wanted; bad = 1
                }
            }
        }
        END { if (FNR != rows) print FNR " rows, not " rows; exit bad || FNR != rows }
    ' "$TESTS/cases/expected/$1.csv" got.csv
}

# The thread count and instruction set change from case to case, and may change nothing else.
paths=(avx512 portable avx2)
turn=0
while IFS=$'\t' read -r _ name line; do
    read -ra arguments <<<"$line"
    check "$name" agrees "$name" "${arguments[@]}" --threads $((turn % 4 + 1)) --simd "${paths[turn % 3]}"
    turn=$((turn + 1))
done <"$TESTS/cases/cases.tsv"
finish
