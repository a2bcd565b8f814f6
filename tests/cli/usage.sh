#!/usr/bin/env bash
# Options, and what is said when they are wrong.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

like "--version" "$("$GROKSCOPE" --version)" '^grokscope [0-9]+\.[0-9]+$'
like "--help has examples" "$("$GROKSCOPE" --help)" '^  grokscope train '
like "a subcommand has its own help" "$("$GROKSCOPE" checks -h)" '^Usage: grokscope checks'
is "options may be joined, abbreviated or come first" \
    "$("$GROKSCOPE" -n80 train -m4 --thresh=.50 -P 9)" "$("$GROKSCOPE" train -n 80 -a 0.5 -P 9)"
is "-P takes ranges, steps and any order" \
    "$("$GROKSCOPE" train -n 16 -P 9,1..2,20..30:5,2 | cut -d, -f1 | xargs)" "P 1 2 9 20 25 30"

refuses "an unknown option" "--colour is unknown" train --colour
refuses "an unknown letter" "no option -z" train -z
refuses "a missing value" "-n needs a value" train -n
refuses "an unknown subcommand" "'trian' is neither a subcommand" trian
refuses "a stray operand" "'x.txt' is not expected" train x.txt
refuses "an order out of range" "--order: '33' .* from 2 to 32" train -m 33
refuses "a threshold above 1" "--threshold: '1.5' .* from 0 to 1" train -a 1.5
refuses "a threshold that is no number" "--threshold: 'nan'" train -a nan
refuses "a decimal comma" "--threshold: '0,2' .* such as 0.2" train -a 0,2
refuses "a threshold too fine to hold exactly" "six decimal places" train -a 0.1234567
refuses "a negative seed" "--seed: '-1'" train --seed -1
refuses "a wrong choice" "--weights: 'odd' is none of auto, parity, all" train --weights odd
refuses "a wrong girth" "--girth: '5' is none of 4, 6, 8" train --girth 5
refuses "a wrong size" "--memory: 'lots'" train --memory lots
refuses "degrees the wrong way round" "--code: .*below the check weight" train --code 4,3
refuses "an impossible length names one that works" "(100|104)" train -n 102
refuses "a length past the limit" "--bits: .* 100000" train -n 100004
refuses "P of zero" "--patterns: '0'" train -P 0
refuses "a backward range" "--patterns: '3' .* from 9" train -P 9..3
refuses "a list where one P is needed" "--patterns takes one number" checks -P 1..3
refuses "a bit that the code lacks" "--hide: .* from 1 to 16" train -n 16 --girth 4 --hide 17
refuses "more flips than bits" "--flip: .* up to 16" descend -n 16 -P 2 --flip 17
refuses "a holdout without a file" "--holdout needs" train --holdout 5
refuses "another subcommand's option" "--trials is an option of .grokscope sweep" train --trials 3
refuses "a format that the subcommand cannot write" "-o: train writes .csv" train -o x.png
refuses "work that cannot fit" "--memory" train -n 10000 --memory 1M
refuses "more survivors than can be listed" "(--memory|too many)" checks -n 4000 -P 3
refuses "no unseen codeword is left" "no unseen codeword" descend --code hamming-7-4 -P 200
refuses "an escape sequence is shown as text" 'x1b\[2J' train --samples $'\e[2J'
finish
