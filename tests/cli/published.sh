#!/usr/bin/env bash
# Published codes and codewords, which are not ours to distribute. $SHARED/codes holds them, with a
# MANIFEST.tsv whose columns are: file, read|refuse|samples, n, rank, k, check weights, quirks.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

codes=${SHARED:-}/codes
if [ -z "${SHARED:-}" ] || [ ! -f "$codes/MANIFEST.tsv" ]; then
    skip_all "SHARED names no folder of published codes"
fi

cause_of() {
    case $1 in
    *non-binary*) echo "not binary.*GF" ;;
    *"lists are missing"*) echo "truncated" ;;
    *"no degree lines"*) echo "degrees are missing" ;;
    *) echo "a cause that this test should learn" ;;
    esac
}

# satisfied CODE WORDS: how many words read, and how many of them satisfy every check.
satisfied() {
    "$GROKSCOPE" code --code "$1" -o h.mtx
    "$GROKSCOPE" sample --code "$1" --samples "$2" | awk '
        NR == FNR { if (FNR > 2) { row[++ones] = $1; bit[ones] = $2 }; next }
        {
            split("", odd); broken = 0
            for (i = 1; i <= ones; i++) odd[row[i]] += substr($0, bit[i], 1)
            for (r in odd) broken += odd[r] % 2
            good += !broken
        }
        END { print FNR, good }' h.mtx -
} 2>/dev/null

while IFS='|' read -r file expect n rank k weights quirks _; do
    case $expect in
    read)
        is "$file" "$("$GROKSCOPE" info --code "$codes/$file" 2>/dev/null | sed 1d | cut -d, -f1,3,4,7)" \
            "$n,$rank,$k,${weights//,/ }"
        ;;
    refuse)
        refuses "$file is refused" "$file:[0-9]+: .*$(cause_of "$quirks")" info --code "$codes/$file"
        ;;
    samples)
        [[ $quirks =~ ([0-9]+)\ satisfy\ ([^\;]+) ]]
        count=${BASH_REMATCH[1]} code=${BASH_REMATCH[2]}
        is "$file satisfies $code" "$(satisfied "$codes/$code" "$codes/$file")" "$count $count"
        ;;
    esac
done < <(tr '\t' '|' <"$codes/MANIFEST.tsv")

is "both orders of an alist give one code" \
    "$("$GROKSCOPE" code --code "$codes/ereiss_neal_PEGReg504x1008.alist" 2>/dev/null)" \
    "$("$GROKSCOPE" code --code "$codes/ereiss_PEGReg504x1008.alist" 2>/dev/null | grep .  || echo unread)"
finish
