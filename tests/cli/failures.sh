#!/usr/bin/env bash
# Full disks, closed pipes, interruptions and too little memory.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

# outcome COMMAND...: its exit status and what it said.
outcome() {
    local message status=0
    message=$("$@" 2>&1) || status=$?
    echo "exit $status: $message"
}
to_full_device() { "$GROKSCOPE" "$@" >/dev/full; }
with_limit() (ulimit "$1" "$2" && exec "$GROKSCOPE" "${@:3}")

if [ -w /dev/full ]; then
    for command in train "sample -P 9000" code --help; do
        # shellcheck disable=SC2086 # several words
        like "a full disk: $command" "$(outcome to_full_device $command)" "^exit 1: .*No space"
    done
fi

mkdir out
echo precious >out/words.txt
like "a write that fails half-way says so" "$(outcome with_limit -f 8 sample -P 9000 -o out/words.txt)" \
    "^exit 1: .*words.txt"
refuses "bad input with -o" "--hide" sample --hide 999 -o out/words.txt
like "a folder that is not there" "$(outcome "$GROKSCOPE" train -o nowhere/x.csv)" "^exit [12]: .*nowhere"

for signal in INT TERM; do
    interruptible train -n 2000 -a 0.5 -P 64 -o out/words.txt &
    for _ in $(seq 500); do
        [ "$(find out -type f | wc -l)" -gt 1 ] && break
        sleep 0.01
    done
    kill -s $signal $!
    wait $! 2>/dev/null
    is "SIG$signal ends it as usual" "$(kill -l $?)" $signal
done 2>/dev/null
is "after all that the old file stands, alone" "$(ls -A out) $(cat out/words.txt)" "words.txt precious"

is "a closed pipe is met with silence" \
    "$({ "$GROKSCOPE" sample -P 90000 | head -1 >/dev/null; } 2>&1 | grep -v 'Broken pipe')" ""

if [ -n "${SANITIZED:-}" ] || ! (ulimit -v 300000) 2>/dev/null; then
    skip "little memory" "the address space cannot be limited here"
else
    for command in "train -n 100000" "sample -n 10000 -P 700000" "checks -n 1000 -P 10" \
        "info --code 3,6 -n 99996" "train --samples /dev/zero"; do
        # shellcheck disable=SC2086 # several words
        like "little memory: $command" "$(outcome with_limit -v 300000 $command -o /dev/null)" \
            "^exit [12]: .*(memory|binary|text)"
    done
fi
finish
