#!/usr/bin/env bash
# What the subcommands say about whole runs.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

# column NAME: that column of the CSV on standard input, without its header.
column() { awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next } { print $at }'; }
quietly() { "$GROKSCOPE" "$@" 2>/dev/null; }
said() { { "$GROKSCOPE" "$@" >/dev/null; } 2>&1; }

"$GROKSCOPE" train >default.csv
is "the default run goes through the three phases" \
    "$(column phase <default.csv | uniq | xargs)" "memorizing grokking learned"
is "it stops at the first P without junk" "$(column junk <default.csv | grep -c '^0$')" 1
is "it ends at the true dimension" "$(column k_hat <default.csv | tail -1)" \
    "$("$GROKSCOPE" info | column k)"
is "test accuracy goes from 0 to 1" "$(column test_accuracy <default.csv | sed -n '1p;$p' | xargs)" "0 1"
is "training examples are always minima" "$(column train_accuracy <default.csv | uniq)" 1
is "one P alone gives the same row" "$("$GROKSCOPE" train -P 26 | tail -1)" "$(grep '^26,' default.csv)"
is "threads change nothing" "$("$GROKSCOPE" train --threads 5)" "$(cat default.csv)"

"$GROKSCOPE" code -n 80 --seed 7 -o code.alist
"$GROKSCOPE" sample -n 80 --seed 7 -P 60 -o words.txt
is "a written code and its samples give the same counts as the drawn ones" \
    "$(quietly train --code code.alist --samples words.txt -P 1..60 | cut -d, -f1-5)" \
    "$("$GROKSCOPE" train -n 80 --seed 7 -P 1..60 | cut -d, -f1-5)"
is "more samples leave the earlier ones alone, noise included" \
    "$(quietly sample -n 16 -P 5000 --noise 0.1 | sed -n 1,70p)" "$(quietly sample -n 16 -P 70 --noise 0.1)"
is "hidden bits are left out of the same samples" \
    "$("$GROKSCOPE" sample -n 80 --seed 7 --girth 4 -P 60 --hide 1,80)" "$(cut -c2-79 words.txt)"
flips=$(cmp -l <(quietly sample -n 100 -P 1000) <(quietly sample -n 100 -P 1000 --noise 0.03) | wc -l)
check "noise flips its share of 100,000 bits" test "$flips" -gt 2780 -a "$flips" -lt 3220
is "a typed example takes its place" \
    "$(quietly sample --code hamming-7-4 -P 3 --typed 2:1010101 | sed -n 2p)" 1010101

quietly checks --samples words.txt -o learned.alist
is "the learned code has the true rank" "$(quietly info --code learned.alist | column rank)" \
    "$(quietly info --code code.alist | column rank)"
is "and the examples obey it" "$(said train --code learned.alist --samples words.txt -P 60 | grep -c break)" 0
is "checks lists what train counts" "$("$GROKSCOPE" checks -P 25 | column kind | sort | uniq -c | xargs)" \
    "$(awk -F, '$1 == 25 { print $5, "junk", $4, "true" }' default.csv)"

is "without the truth, those cells are empty" \
    "$(quietly train --samples - -P 60 <words.txt | cut -d, -f4-7 | tail -1)" ",,,"
like "structure is announced" "$(said train --samples words.txt)" "has parity structure"
like "and so is having too few examples" "$(said train --samples words.txt -P 5)" "too few examples"
"$GROKSCOPE" sample --code random -n 60 -P 80 -o random.txt
for subcommand in train checks info; do
    like "$subcommand finds nothing in random bits" "$(said $subcommand --samples random.txt)" \
        "no parity structure at this order"
done
like "and says what to try" "$(said train --samples random.txt)" "no check survives.*larger m"
like "a learned code is judged too" "$(said checks --samples words.txt --holdout 10 -o learned.alist | xargs)" \
    "independent checks.*chance would leave none.*refute 0"
refuses "noise that no threshold survives" "no threshold" train -n 16 --noise 0.5
refuses "results in place of the patterns" "would replace words.txt" train --samples words.txt -o ./words.txt
refuses "a code in place of patterns" "goes after --code" train --samples code.alist
refuses "samples as a picture" "sample writes .txt" sample -o x.png
like "descend gives a verdict without a code" "$(said descend --samples words.txt)" "verdict"
is "the holdout confirms the true checks and refutes the junk" \
    "$(quietly checks --code code.alist --samples words.txt --holdout 40 -P 16 | cut -d, -f4,5 | sort -u | xargs)" \
    "junk,refuted kind,holdout true,confirmed"
is "the holdout supplies the probes" \
    "$(quietly train --samples words.txt --holdout 10 -P 2,50 | column test_accuracy | xargs)" "0 1"
refuses "a P past the end of the file" "past the end: there are 50" train --samples words.txt --holdout 10 -P 51
sed 's/^\(.\)\(.*\)$/\1\2\10/' random.txt >odd.txt
like "a constant column is pointed out" "$(said info --samples odd.txt)" "1 column is constant: 62"
like "and so is a duplicate" "$(said info --samples odd.txt)" "duplicates another: 61 = 1"
awk 'NR == 3 { $0 = (1 - substr($0, 1, 1)) substr($0, 2) } NR <= 4' words.txt >broken.txt
like "a pattern that breaks the code is named" "$(said train --code code.alist --samples broken.txt)" \
    "1 pattern breaks the code's checks: 3"

like "with noise, a threshold is picked" "$(said train -n 40 --noise 0.02 -P 5)" "the threshold is a = 0\.[0-9]"
is "and the code is learned with it" "$(quietly train -n 40 --noise 0.02 | column phase | tail -1)" learned
like "a threshold too high for the noise is explained" "$(said train -n 40 --noise 0.1 -a 0.9 -P 5)" "code is lost"
is "too low an order ends incomplete" "$("$GROKSCOPE" train --code 3,6 -n 60 -m 4 | column phase | tail -1)" incomplete

is "the default probe is mended once the code is learned" \
    "$(quietly descend --flip 1% | column f_flip | tail -1)" 0
is "and falls into the example at P=1" "$(quietly descend -P 1 | column f_new | tail -1)" 0
finish
