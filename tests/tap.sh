# shellcheck shell=bash
# TAP for shell tests. Source it, call the checks, and end with `finish`.
# Gives $GROKSCOPE (the program), $TESTS (this folder) and an empty working directory.
set -u
TESTS=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
GROKSCOPE=${GROKSCOPE:-$TESTS/../build/grokscope}
SCRATCH=$(mktemp -d)
cd "$SCRATCH" || exit 1
tap_count=0

# A test that starts something redefines this to stop it.
cleanup() { :; }
trap 'cleanup; cd /; rm -rf "$SCRATCH"' EXIT

skip_all() { echo "1..0 # SKIP $1"; exit 0; }
skip() { echo "ok $((++tap_count)) - $1 # SKIP $2"; }
finish() { echo "1..$tap_count"; }

# interruptible ARGUMENTS... &: becomes the program, with SIGINT not ignored as in background jobs.
interruptible() { exec perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' "$GROKSCOPE" "$@"; }

# check NAME COMMAND...: passes if the command does. Its output is shown when it fails.
check() {
    local name=$1
    shift
    if "$@" >"$SCRATCH/.check" 2>&1; then
        echo "ok $((++tap_count)) - $name"
    else
        echo "not ok $((++tap_count)) - $name"
        sed 's/^/# /' "$SCRATCH/.check"
    fi
}

# is NAME GOT WANTED
is() { check "$1" diff <(printf '%s\n' "$3") <(printf '%s\n' "$2"); }

# like NAME TEXT REGEX: some line of the text matches the extended expression.
like() { check "$1" matches "$2" "$3"; }
matches() { grep -Eq -- "$2" <<<"$1" || { printf 'no /%s/ in:\n%s\n' "$2" "$1"; false; }; }

# refuses NAME REGEX ARGUMENTS...: the program exits 2 with a matching message.
refuses() {
    local message status=0
    message=$("$GROKSCOPE" "${@:3}" 2>&1 >/dev/null </dev/null) || status=$?
    like "$1" "exit $status: ${message//$'\n'/ }" "^exit 2: .*$2"
}
