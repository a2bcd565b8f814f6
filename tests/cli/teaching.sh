#!/usr/bin/env bash
# The example lesson and the assignment of docs/teaching.md, run as they are printed there.
# shellcheck disable=SC2016 # the backquotes are Markdown
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

guide=$TESTS/../docs/teaching.md
grokscope() { "$GROKSCOPE" "$@"; }

# block REGEX: the shell block that matches.
block() {
    awk -v wanted="$1" '/^```$/ { if (on && text ~ wanted) printf "%s", text; on = 0 }
        on { text = text $0 "\n" } /^```sh$/ { on = 1; text = "" }' "$guide"
}

sed -n '/^````markdown/,/^````$/p' "$guide" | sed '1d;$d' >halving.md
like "the example lesson runs" "$(eval "$(block halving.md)")" '^About half: \*\*[0-9]+\*\* of [0-9]+\.'

echo 1042 >students.txt
od() { echo ' 9182736455463728191'; } # the same secret every time
make_key() { (set -e && eval "$(block urandom)"); }
check "the instructor's commands run" make_key
answers=$(cat key/1042/answers.txt)
like "the answers follow from the student's seed" "$answers" '^20,20,5849,390,5459,'
like "for the transition too" "$answers" '^2. n=512: leaps at 26, learned at 33$'
printf '## x\n```\nset seed=1042 n=128\n```\n{k_hat@20} {k_hat@21} {phase@24} {phase@25}\n' >screen.md
is "the visualizer's numbers at n=128" "$(grokscope lesson screen.md --check | sed -n 5p)" \
    '20 29 grokking learned'
like "agree with the key" "$answers" '^2. n=128: leaps at 21, learned at 25$'
like "which also has the thresholds" "$answers" '^4. a=0.3: learned at 233$'
like "and for the descent" "$answers" '^1,40,0,.*,returned'
is "no handout holds the secret" "$(grep -rlf key/1042/secret handout)" ""

# A student's way through the mysteries: the least order that shows any structure.
mkdir -p handed-in/1042
for m in 4 5 6; do
    grokscope checks --samples handout/1042/mystery.txt -m $m -o handed-in/1042/rules.csv 2>/dev/null
    (($(wc -l <handed-in/1042/rules.csv) > 30)) && break
done
is "the rules can be recovered from the file alone" "$(eval "$(block handed-in)")" '1042 right'
grokscope checks --seed 1042 --code "3,$m" -n 120 -P 100 -o handed-in/1042/rules.csv
is "but not from the student's seed" "$(eval "$(block handed-in)")" '1042 wrong'
is "the latents can be recovered too" \
    "$(grokscope latent --samples handout/1042/hidden.txt -m 5 2>/dev/null | cut -d, -f1,2)" \
    "$(sed '1,/^7\.$/d' <<<"$answers" | cut -d, -f1,2)"

finish
