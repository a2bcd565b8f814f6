#!/usr/bin/env bash
# A seeded storm of keys, clicks and resizes. STORM_SEED and STORM_ROUNDS make another.
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"

# Every key but q, and e, which would write files.
keys=({a..d} {f..p} {r..z} F L O P R {1..6} {1..6} : '?' / ',' . '<' '>' '[' ']' + - Space Tab BTab Enter
    Escape Escape Escape Left Right Right Up Down Home End PPage NPage BSpace DC C-w C-l é 符)
state=${STORM_SEED:-1}

# draw N: sets `drawn` to a number below N. $RANDOM differs from one bash to the next.
draw() { state=$(((state * 1103515245 + 12345) % 2147483648)) drawn=$((state / 65536 % $1)); }

# Heights are odd and clicks fall on even rows, so that none hits "q quit" on the bottom line, even
# of a frame that a resize has yet to replace.
gust() {
    local width height burst button column
    draw 160 && width=$((drawn + 1))
    draw 25 && height=$((2 * drawn + 1))
    resize "$width" "$height"
    for _ in {1..4}; do
        burst=()
        for _ in {1..6}; do
            draw ${#keys[@]} && burst+=("${keys[drawn]}")
        done
        press "${burst[@]}"
        draw 4 && button=$((drawn < 2 ? 0 : 62 + drawn))
        draw "$width" && column=$((drawn + 1))
        draw "$height" && mouse "$button" "$column" $((drawn / 2 * 2 + 2))
    done
}

calm() { press Escape Escape Escape && write $':scenario default n=64\r' && on_screen 'n=64 .*P = 1 '; }

launch 80 25 "$GROKSCOPE -n 64 --memory 200M 2>errors"
await on_screen 'q quit'
for ((round = 0; round < ${STORM_ROUNDS:-40}; round++)); do
    gust
done
resize 80 24
check "it is still running" test ! -e status
check "it still obeys" await calm
enter quit
exits "it quits cleanly" 0
is "it reported nothing" "$(cat errors)" ''

finish
