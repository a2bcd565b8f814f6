#!/usr/bin/env bash
# The bundled lessons, users' lessons, and their mistakes.
# shellcheck disable=SC2016 # the backquotes are Markdown
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

names=$("$GROKSCOPE" lesson | awk '/^  [a-z]/ { print $1 }')
is "every file in data/lessons is listed" "$(sort <<<"$names")" \
    "$(cd "$TESTS/../data/lessons" && basename -s .md -- *.md | sort)"
for name in $names; do
    check "the claims of $name hold" "$GROKSCOPE" lesson "$name" --check -o "$name.txt"
done
is "no value is left unfilled" "$(cat -- *.txt | grep '{')" ""
minutes() { awk -F'[()]' '/^## / { sum += $(NF - 1) } END { printf "%.1f", sum }' "$1"; }
is "the lecture takes 50 minutes" "$(minutes lecture.txt)" 50.0
is "and the tour 5" "$(minutes tour.txt)" 5.0
step() { awk -v title="## $2" '/^## / { on = index($0, title) == 1; next } on && !/^```/ && /[A-Z0-9]/' "$1"; }
like "a step has the run's numbers" "$(step grokking.txt 'The leap')" 'goes \*\*25, 41'
is "a borrowed step has the same" "$(step lecture.txt 'Why just then')" \
    "$(step grokking.txt 'Why just then')"

# lesson COMMANDS PROSE: the commands begin on line 6 of my.md, and the prose follows them.
lesson() { printf '# Mine\n\n## One\n\n```\n%b\n```\n%b\n' "$1" "${2:-}" >my.md; }
prose() { "$GROKSCOPE" lesson my.md --check | sed -n 5p; }

lesson 'set n=128 seed=5\n:goto 17\n# a comment' '{P},{k_hat},{couplings},{true_checks},{junk}'
is "values are those of train" "$(prose | tr -d ,)" \
    "$("$GROKSCOPE" train -n 128 --seed 5 -P 17 | sed 1d | cut -d, -f1-5 | tr -d ,)"
lesson 'goto 20' '{P} {k_hat@3} {P@end} {P} 2^{k} {{k}} {1, 2} {test} {phase}'
is "values at other times, powers and braces" "$(prose)" '20 3 33 20 2¹²⁸ {k} {1, 2} 0% memorizing'
lesson 'goto 20\nexpect P = 20\nexpect P != 21\nexpect P<=20\nexpect P >= 20\nexpect junk > junk@21
expect train = 100%\nexpect phase != learned\ngoto 21\nexpect P > 20' fine
is "claims are settled where they stand" "$(prose)" fine

# mistake NAME COMMANDS PROSE REGEX
mistake() { lesson "$2" "$3" && refuses "$1" "my.md:$4" lesson my.md --check; }
mistake "an unknown command" 'goto 3\n\ngotoo 4' '' "8: there is no command 'gotoo'"
mistake "a missing argument" 'goto' '' '6: goto needs an argument'
mistake "an unknown setting" 'set size 3' '' "6: .*no setting named 'size'"
mistake "a bad value of a setting" 'goto 2\nset a 7' '' '7: .*--threshold'
mistake "a setting that cannot run" 'set n 81\ngoto 3' '' '6: .*80'
mistake "a run that is out of reach" 'set n=4000 m=8 a=0.5\ngoto 50' '' '7: .*out of reach'
mistake "a missing file" 'set samples nowhere.txt' '' '6: .*nowhere.txt'
mistake "a bit that is not there" 'bit 513' '' '6: '
mistake "an unknown value in prose" 'goto 3' 'One\ntwo {junks}' "9: there is no value named 'junks'"
mistake "an unknown value in a claim" 'expect khat = 1' '' "6: there is no value named 'khat'"
mistake "a value that the scene lacks" 'goto 3' '{check}' '8: check has no value'
mistake "a bad time" 'goto 3' '{junk@soon}' '8: junk@soon: '
mistake "a false claim" 'goto 3\nexpect phase = grokking' '' \
    '7: expected phase = grokking, but phase is memorizing'
mistake "a false comparison" 'expect k_hat > k' '' '6: .*k_hat is 1 and k is 128'
for sign in '<' '>' '!='; do
    mistake "1 $sign 1" "expect P $sign 1" '' '6: expected'
done
mistake "a claim without a comparison" 'expect grokking' '' '6: expect compares'
mistake "a word for a number" 'expect junk = lots' '' "6: 'lots' is neither"
mistake "an order of words" 'expect phase < learned' '' '6: words compare only'
mistake "a step that is not there" '' '## [x](grokking.md#nope)' "8: .*no step 'nope'"
mistake "a link to another file" '' '## [x](my.md#one)' '8: .*only to a step of a bundled lesson'
mistake "commands in a list" '' '- a\n  ```\n  goto 2\n  ```' '8: .*block of commands'
mistake "another encoding" '' 'caf\xe9' '8: this is not UTF-8'
mistake "a second title" '' '# Two' '8: only the title'
printf '# Mine\n\n### Answer\n' >my.md
refuses "an answer without a step" 'my.md:3: an answer' lesson my.md --check
printf '# Mine\n\nWords.\n' >my.md
refuses "no steps" 'my.md: it has no steps' lesson my.md --check
lesson 'gotoo 3'
refuses "a mistake is found before the terminal is opened" 'my.md:6: ' lesson my.md
refuses "an unknown lesson" 'bundled lessons: tour, checks' lesson grok
refuses "an option that the lesson would override" '--seed: a lesson chooses' lesson tour --seed 2

for command in 'save out.scene' 'export out.csv' quit 'lesson tour' 'page next' prompt settings help; do
    mistake "$command is forbidden" "$command" '' '6: a lesson can only drive the view'
done
check "and nothing was written" test ! -e out.scene -a ! -e out.csv
for command in 'presenter on' 'set threads 1' 'set memory=64G' 'scenario hand glyphs=ascii'; do
    mistake "$command is not the lesson's to say" "$command" '' "6: .*the user's to choose"
done

lesson 'goto 20\nexpect k_hat = 20' 'k̂ is {k_hat}.\n\n### Answer\n\nYes.'
plain=$("$GROKSCOPE" lesson my.md --check)
awk '{ printf "%s\r\n", $0 }' my.md >crlf.md
{ printf '\xef\xbb\xbf' && cat crlf.md; } >notepad.md
{ printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE crlf.md; } >utf16.md
for file in crlf.md notepad.md utf16.md; do
    is "$file reads the same" "$("$GROKSCOPE" lesson "$file" --check)" "$plain"
done
sed 's/= 20/= 21/' notepad.md >wrong.md
refuses "and has the same lines" 'wrong.md:7: expected k_hat = 21, but' lesson wrong.md --check

lesson '' 'a \033[2J b'
is "escape sequences stay text" "$(prose)" 'a \x1b[2J b'

mkdir course
"$GROKSCOPE" sample -n 64 -P 40 -o course/words.txt
lesson 'set samples words.txt\ngoto end' '{P} of {n}' && mv my.md course
is "data is found beside the lesson" "$("$GROKSCOPE" lesson course/my.md --check | sed -n 5p)" '40 of 64'

finish
