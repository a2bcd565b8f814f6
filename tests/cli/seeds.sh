#!/usr/bin/env bash
# Homework depends on seeds, so what a seed draws may never change. Each line is the cksum of a
# command's output, and the command.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

while read -r sum line; do
    read -ra arguments <<<"$line"
    is "$line" "$("$GROKSCOPE" "${arguments[@]}" 2>/dev/null | cksum | cut -d' ' -f1)" "$sum"
done <<'END'
2709774139 code --seed 7
3577027746 code --code 4,5 -n 300 --girth 6 --seed 2027
543912899 sample -P 100 --seed 7
3071533475 sample --code random -n 50 -P 70
4029159034 sample --code hamming-7-4 -P 20 --noise 0.1
1362001043 sample --code 4,5 -n 300 --hide depth:3 -P 3
2009714508 sample -n 400 --hide 5% -P 3
1672182760 train --seed 7
1287138963 descend -P 20 --flip 1%
180432088 descend -n 80 -a 0.2 -P 150 --start random
2463695749 sweep -n 128 --trials 5..7 --fresh-code --descend -P 10,20
END
finish
