#!/usr/bin/env bash
# However the program ends or pauses, the terminal is fit to use.
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"
ulimit -c 0

cat >run <<'END'
echo $$ >pid
exec "$GROKSCOPE" "$@"
END

# watched [PRELUDE]: starts the program, noting its process and the terminal's modes around it.
watched() {
    launch 80 24 "trap : INT; ${1:-:}; stty -g >before; sh run; s=\$?; stty -g >after; (exit \$s)"
    await on_screen 'mends [0-9]+ of' >&2
}
gone() { ! ps -o stat= -p "$(cat pid)" | grep -v Z; }
record() { : >output && t pipe-pane "cat >>'$SCRATCH/output'"; }

ends() {
    exits "$1 ends it" "$2"
    check "$1 restores the screen" await restored
    check "$1 restores the modes" cmp before after
}

watched
check "it takes over the terminal" taken_over
press q
ends q 0

watched
press Space C-c
ends Ctrl-C 130

for signal in TERM HUP ABRT; do
    watched
    kill -$signal "$(cat pid)"
    ends SIG$signal $((128 + $(kill -l $signal)))
done

watched "trap '' HUP"
cleanup
check "a hang-up ends it, even with SIGHUP ignored" await gone

launch 80 24 "PS1='ready ' HISTFILE= bash --norc -i"
await on_screen '^ready'
write 'sh run -P 20' && press Enter
await on_screen 'mends [0-9]+ of'
before=$(final_screen)
for round in first second; do
    press C-z
    sees "Ctrl-Z gives the shell back, the $round time" 'Stopped'
    check "Ctrl-Z restores the screen, the $round time" await restored
    write 'clear; fg' && press Enter
    check "fg repaints it, the $round time" await same_screen "$before"
    check "fg takes the mouse again, the $round time" await taken_over
done
press Right
sees "keys work after fg" 'P = 21 '

# ThreadSanitizer has a thread of its own that never rests.
wakeups() { [ -n "${SANITIZED:-}" ] || cat /proc/"$(cat pid)"/task/*/status | grep ctxt_switches; }

# That nothing happens can only be seen by waiting.
rests() {
    local before
    record
    before=$(wakeups 2>/dev/null)
    sleep 0.4
    [ ! -s output ] && [ "$before" = "$(wakeups 2>/dev/null)" ]
}
check "paused, it neither writes nor wakes" await rests

record
enter 'speed 7'
press Space
sees "it plays" LEARNED
check "play writes to the terminal" await test -s output
check "play never clears the screen" test "$(grep -Ec $'\e\\[(H\e\\[J|2J)' output)" = 0

finish
