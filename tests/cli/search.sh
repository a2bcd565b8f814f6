#!/usr/bin/env bash
# Real codes, learned by the random search. $SHARED/codes holds the published files.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

codes=${SHARED:-}/codes
[ -f "$codes/MANIFEST.tsv" ] || skip_all "SHARED names no folder of published codes"

# rows CODE: its checks, one a line, as `checks` prints their bits.
rows() {
    "$GROKSCOPE" code --code "$1" -o rows.mtx 2>/dev/null
    grep -v '^%' rows.mtx | tail -n +2 | sort -n -k1,1 -k2,2 |
        awk '{ row[$1] = row[$1] " " $2 } END { for (i in row) print substr(row[i], 2) }' | sort
}

# learns NAME ROWS CODE ARGUMENTS...: `checks` lists every one of the code's rows.
learns() {
    "$GROKSCOPE" checks "${@:4}" 2>/dev/null | cut -d, -f1 | sort >learned
    is "$1" "$(rows "$3" | comm -12 - learned | grep -c .)" "$2"
}

learns "PEGReg504x1008 from its 500 words" 504 "$codes/ereiss_PEGReg504x1008.alist" \
    --samples "$codes/words_ereiss_PEGReg504x1008_data.enc" -m 8 --weights all
learns "WiFi 648 from its 300 words" 324 "$codes/yairmz_N648_R12.qc" \
    --samples "$codes/words_yairmz_encoded_N648_R12.csv" -n 648 -m 8
ethernet=$codes/aff3ct_10GBPS-ETHERNET_1723_2048.alist
learns "10GBASE-T at order 32" 384 "$ethernet" --code "$ethernet" -P 1800 -m 32
if [ -n "${SANITIZED:-}" ]; then
    skip "MacKay 4000x8000" "too slow under sanitizers"
else
    mackay=$codes/aff3ct_MACKAY_4000_8000.alist
    learns "MacKay 4000x8000 from 1,000 words" 4000 "$mackay" --code "$mackay" -P 1000
fi
finish
