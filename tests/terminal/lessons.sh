#!/usr/bin/env bash
# The lesson list and the lesson pane.
# shellcheck disable=SC2016 # the backquotes are Markdown
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"

start 80 24 --glyphs ascii
press l
sees "l offers the tour first" '>tour +Start here'
press Enter
sees "Enter opens it" 'Welcome.*0 min, plan 1 +1/9'
lacks "in place of the caption" 'Press Space'
press NPage NPage
sees "PageDown moves the text" 'After 20 examples the model accepts 100%'
sees "and the view" 'P = 20 +MEMORIZING'
sees "and says that an answer follows" 'PgDn reveal'
question=$(final_screen)
check "the user's glyphs survive" eval '! screen | LC_ALL=C grep "[^ -~]"'
press R 3 Right Right
sees "the script can be left" 'Backspace return to the script'
sees "which brings the caption back" 'Bit 1 is in'
press BSpace
check "and resumed" await same_screen "$question"
press NPage
sees "the answer plays" 'P = 2[1-9]'
press b
enter 'set n 64'
press PPage
check "going back gives the same screen" await same_screen "$question"
press l Down Down Enter
sees "the list jumps to a step" 'Watch a rule die.*plan 4 +6/9'
press X
lacks "X closes the lesson" 'Watch a rule die'
sees "and keeps its scene" 'P = 18'
press NPage
sees "after which there is no page to turn" 'no lesson is open'

start 160 45 lesson checks
sees "a wide window has the text beside the view" 'LEARNED ╭ Parity checks by hand'
press P
await on_screen 'examples P'
click 'Each row'
sees "a click turns the page" 'Data with a secret · Answer'
sees "the question stays above its answer" 'Predict: one rule'
sees "presenter mode survives" 'examples P'

{
    printf '## Long\n\n'
    printf 'w%s ' {1..300}
    printf '\n\n- %s\n\n## Next \033[31m\n\nred \033[2J\n' "$(printf 'x%.0s' {1..100})end"
} >long.md
start 80 24 lesson long.md
await on_screen 'w1 w2'
seen=
while page=$(screen) && seen+=$page && [[ $page == *'PgDn more'* ]]; do
    press NPage
    await eval '! same_screen "$page"' || break
    await steady
done
is "a clicker reaches every word" "$(grep -Eo '\bw[0-9]+' <<<"$seen" | xargs)" "$(echo w{1..300})"
like "even one that is wider than the pane" "$seen" 'xend'
press NPage
sees "escape sequences stay text" 'red \\x1b\[2J'
press PPage
sees "PageUp returns to the last page" 'xend'
press l
for size in '1 1' '24 7' '30 9' '120 17' '300 100'; do
    # shellcheck disable=SC2086 # two words
    resize $size && press Down
done
resize 80 24
await on_screen 'Enter open' && press l
press NPage NPage NPage NPage NPage NPage
sees "the pane survives any size" 'Next .* 2/2'

printf '## One\n\n```\ngoto 3\nexpect junk = 0\n```\n' >wrong.md
enter 'lesson wrong.md'
sees "a mistake is shown with its line" 'wrong.md:5: expected junk = 0'
lacks "and the lesson does not start" 'PgDn|1/1'

printf '## Slow\n\n```\nset n=1000 a=0.2\ngoto end\n```\n' >slow.md
enter 'lesson slow.md'
await on_screen 'Slow'
press 3
sees "keys work while a step is being worked out" 'around bit'
press q
exits "and so does quitting" 0

finish
