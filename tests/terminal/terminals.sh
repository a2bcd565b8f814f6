#!/usr/bin/env bash
# Sizes, locales, colours and kinds of terminal.
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"

# with VARIABLES [ARGUMENTS]: starts at P=27 in that environment.
with() {
    launch 80 24 "$1 \"\$GROKSCOPE\" -P 27 ${2:-}"
    await on_screen 'mends [0-9]+ of' >&2
}
ascii_only() { ! screen | LC_ALL=C grep '[^ -~]'; }
has_braille() { screen | LC_ALL=C grep -q $'\xe2[\xa0-\xa3]'; }
no_braille() { ! has_braille; }

# The distinct parameters of the screen's colour and attribute sequences.
attributes() { coloured_screen | grep -o $'\e\\[[0-9;]*m' | tr -d '\033[m' | sort -u; }
colour_before() { coloured_screen | tr -d '\n' | sed -n "s/$1.*//p" | grep -o '38;5;[0-9]*' | tail -1; }

start 80 24 -P 12
for size in '1 1' '2 60' '200 1' '23 9' '30 8' '300 100'; do
    # shellcheck disable=SC2086
    resize $size
    press Space
done
resize 30 6
sees "a small window says so" 'Too small'
resize 80 24
sees "the run survives resizing during play" 'P = (1[2-9]|[23][0-9]) '
sees "the bottom line follows the size" '^ space play.*q quit$'
press :
sees "the prompt is open" '^ :'
resize 10 3
await on_screen small
press q
exits "q quits when too small, whatever is open" 0

launch 1 1 "$GROKSCOPE"
await taken_over
press q
exits "it starts and quits at 1x1" 0

with TERM=xterm-256color
check "UTF-8 gets braille" has_braille
like "k has its hat" "$(screen)" 'k̂'
check "true and junk differ in colour" test "$(colour_before ■)" != "$(colour_before ◇)"
check "the background is left alone" test "$(attributes | grep -Ec '^4[0-7]$')" = 0

# WCAG's contrast against black and against white, for colours of the 6x6x6 cube and the greys.
legible() {
    awk -F';' 'function light(v) { v /= 255; return v < 0.04 ? v / 12.92 : ((v + 0.055) / 1.055) ^ 2.4 }
        function level(i) { return light(i ? 55 + 40 * i : 0) }
        $1 == 38 { c = $3 - 16; n++
            y = 0.2126 * level(int(c / 36)) + 0.7152 * level(int(c / 6) % 6) + 0.0722 * level(c % 6)
            if (c >= 216) y = light(8 + 10 * (c - 216))
            if (c < 0 || (y + 0.05) / 0.05 < 3 || 1.05 / (y + 0.05) < 3) { print $3; bad = 1 } }
        END { exit bad || n < 6 }' <(attributes)
}
check "every colour is legible on black and on white" legible
plain=$(final_screen)
press P
await off_screen 'train 100%'
check "presenting leaves no faint text" test "$(attributes | grep -c '38;5;245')" = 0

with 'TERM=xterm-256color NO_COLOR=1'
check "NO_COLOR sends no colour" test "$(attributes | grep -Ec '(^|;)[34][0-8](;|$)')" = 0
like "without colour the selection is reversed" "$(attributes)" '(^|;)7($|;)'
check "and the screen says the same" await same_screen "$plain"

for type in xterm screen; do
    with TERM=$type
    check "TERM=$type shows the same" await same_screen "$plain"
    is "TERM=$type uses colours that suit any background" \
        "$(attributes | tr ';' '\n' | grep -E '^3[0-8]$' | sort -u | xargs)" '31 35'
done

for type in linux vt100; do
    with TERM=$type
    check "TERM=$type gets ASCII" ascii_only
    press Right NPage Left Left
    sees "TERM=$type obeys the arrows" 'P = 26 '
    press Home
    sees "TERM=$type obeys Home" 'P = 1 '
    press q
    exits "TERM=$type quits" 0
    lacks "TERM=$type leaves the last line to the shell" 'q quit'
done

for locale in C xx_XX.UTF-8; do
    with LC_ALL=$locale
    check "LC_ALL=$locale gets ASCII" ascii_only
    like "LC_ALL=$locale spells k^" "$(screen)" 'k\^'
done
with LC_ALL=C '--glyphs braille'
check "--glyphs overrides the locale" has_braille
enter 'set glyphs block'
check "block glyphs need no braille" await no_braille
enter 'set glyphs ascii'
check "nor does ASCII need UTF-8" await ascii_only

for type in dumb no-such-terminal ''; do
    launch 200 10 "TERM=$type $GROKSCOPE"
    exits "TERM=$type is refused" 2
    sees "TERM=$type points to train" 'needs a terminal.*grokscope train'
done
refuses "so is having no terminal" 'needs a terminal.*grokscope train'

"$GROKSCOPE" sample -n 64 -P 30 >words
cp words $'\e]2;owned\a\e[2J'
launch 100 30 "$GROKSCOPE --samples ?]2*"
sees "an escape sequence in a file's name is shown as text" '\\x1b\]2;owned'
check "and is not obeyed" test "$(t display -p '#{pane_title}')" != owned

launch 80 24 "$GROKSCOPE --samples - <words"
sees "patterns come from standard input" 'n=64'
press Right Right
sees "while keys come from the terminal" 'P = 3 '

finish
