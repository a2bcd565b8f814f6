#!/usr/bin/env bash
# Users' own codes and patterns, from the command line.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

quietly() { "$GROKSCOPE" "$@" 2>/dev/null; }
remarks() { { "$GROKSCOPE" "$@" >/dev/null; } 2>&1; }
facts() { quietly info "$@" | sed 1d; }

is "a bundled code" "$(facts --code hamming-7-4)" "7,3,3,4,4,1:3 2:3 3:1,4:3"
refuses "an unknown name lists the bundled codes" "nope: .*hamming-7-4" info --code nope
echo 11 >hamming-8-4
like "a file comes before a bundled code" "$(facts --code hamming-8-4)" "^2,1,1,1,"

alist=$(quietly code --code 3,6 -n 60 --girth 6)
for extension in alist mtx txt; do
    quietly code --code 3,6 -n 60 --girth 6 -o "h.$extension"
    cp "h.$extension" lying.qc
    is "a .$extension reads back, whatever it is called" "$(quietly code --code lying.qc)" "$alist"
done
like "a code on standard input" "$(facts --code - <h.mtx)" "^60,30,.*,6,3:60,6:30$"
like "the order of an alist is told" "$(remarks info --code h.alist)" "bits first.*--transpose"
like "--transpose" "$(facts --code h.alist --transpose)" "^30,60,.*,6:30,3:60$"
head -n 70 h.alist >cut.alist
refuses "a truncated code" "cut.alist:70: truncated" info --code cut.alist

quietly sample --code h.alist -P 50 -o words.txt
words=$(cat words.txt)
like "patterns are written" "$(grep -cE '^[01]{60}$' words.txt)" "^50$"
{
    printf '\xef\xbb\xbfMy words\r\n,%s\r\n' "$(seq 0 59 | paste -sd, -)"
    sed 's/./,&/g' words.txt | awk '{ printf "%d%s\r\n", NR - 1, $0 }'
} >pandas.csv
is "a table from pandas, on Windows" "$(quietly sample --samples pandas.csv)" "$words"
is "its title, header and index are reported" "$(remarks sample --samples pandas.csv | grep -c skipped)" 3
is "spins on standard input" \
    "$(sed 's/1/-1 /g; s/0/+1 /g' words.txt | quietly sample --samples -)" "$words"
tr -d '\n' <words.txt >stream.txt
is "a stream, cut by -n" "$(quietly sample --samples stream.txt -n 60)" "$words"
is "a stream, cut by the code" "$(quietly sample --samples stream.txt --code h.mtx)" "$words"
refuses "a stream that does not divide" "stream.txt:1: .*left over" sample --samples stream.txt -n 64
sed '7s/.$//' words.txt >ragged.txt
refuses "a ragged file" "ragged.txt:7: ragged" train --samples ragged.txt
sed '9s/^./2/' words.txt >ternary.txt
refuses "a file that is not binary" "ternary.txt:9: not binary" train --samples ternary.txt
refuses "empty standard input" "standard input:1: .*empty" train --samples -
refuses "a directory" "directory" train --samples .
printf '01\n1\033[2J\n' >$'bad\033name'
refuses "escapes are shown as text" 'bad\\x1bname:2: .*\\x1b\[2J' train --samples $'bad\033name'

quietly sample --code hand-10-6 -P 40 | quietly checks --samples - -o learned.alist
like "a learned code reads back" "$(facts --code learned.alist)" "^10,4,4,6,"
quietly checks --code random -n 12 -P 60 -o none.alist
like "even one with no checks" "$(facts --code none.alist)" "^12,0,0,12,"

echo before >log
quietly sample --samples words.txt -P 1 -o /dev/stdout >>log
is "-o /dev/stdout appends where the shell does" "$(cat log)" "before"$'\n'"$(head -n 1 words.txt)"
finish
