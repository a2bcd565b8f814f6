# shellcheck shell=bash
# Drives the visualizer under a private tmux server. Source it in place of tap.sh.
# The checks poll until they hold or PATIENCE seconds pass.

# shellcheck source=tap.sh
. "$(dirname "${BASH_SOURCE[0]}")/tap.sh"
command -v tmux >/dev/null || skip_all "tmux is not installed"

PATIENCE=${PATIENCE:-20}
LC_ALL=$(locale -a | grep -iEm1 '^(C|en_US)\.utf-?8$') || skip_all "there is no UTF-8 locale"
export LC_ALL
unset TMUX NO_COLOR COLORFGBG LINES COLUMNS
launches=0

t() { tmux -S "$SCRATCH/socket$launches" -f /dev/null -u "$@"; }
cleanup() { t kill-server 2>/dev/null; }

# launch WIDTH HEIGHT SCRIPT: runs a line of bash in a fresh window that stays open afterwards.
# The script's exit status goes to the file `status`.
launch() {
    cleanup
    rm -f status
    ((++launches))
    GROKSCOPE=$GROKSCOPE t set -g status off \; set -g default-terminal screen-256color \; \
        set -s escape-time 0 \; new-session -d -x "$1" -y "$2" \
        bash -c "$3"$'\n''echo $? >status.new; mv status.new status; exec cat'
}

# start WIDTH HEIGHT [ARGUMENTS...]: launches the program and waits for its first frame.
start() {
    launch "$1" "$2" "$(printf '%q ' "$GROKSCOPE" "${@:3}")"
    await on_screen 'q quit' >&2
}

screen() { t capture-pane -p; }
coloured_screen() { t capture-pane -p -e; }

# press KEY...: by tmux's names, such as Right, Space, Enter, Escape, BTab, NPage, C-z or q.
press() { t send-keys -- "$@"; }
write() { t send-keys -l -- "$1"; }

# enter LINE: runs a command at the prompt.
enter() { write ":$1" && press Enter; }
resize() { t resize-window -x "$1" -y "$2"; }

# mouse BUTTON COLUMN ROW, counting cells from 1. Button 0 clicks; 64 and 65 turn the wheel.
mouse() {
    write $'\e'"[<$1;$2;$3M"
    (($1 >= 64)) || write $'\e'"[<$1;$2;$3m"
}

# click TEXT: on the first character of the first place where the screen shows it.
click() {
    local row=0 line before
    while IFS= read -r line; do
        ((++row))
        [[ $line == *"$1"* ]] || continue
        before=${line%%"$1"*}
        before=${before//$'\xcc\x82'/} # the hat of k̂ takes no column
        mouse 0 $((${#before} + 1)) "$row"
        return
    done < <(screen)
    echo "no '$1' to click on" >&2
    false
}

# await COMMAND...: repeats it until it succeeds. On giving up, shows what it last printed.
await() {
    local deadline=$((SECONDS + PATIENCE))
    until "$@" >"$SCRATCH/.await" 2>&1; do
        ((SECONDS < deadline)) || { cat "$SCRATCH/.await"; return 1; }
        sleep 0.01
    done
}

on_screen() { matches "$(screen)" "$1"; }
off_screen() { ! screen | grep -E -- "$1"; }
same_screen() { diff <(printf '%s\n' "$1") <(screen); }

# sees NAME REGEX, and lacks NAME REGEX: the screen comes to match, or not to.
sees() { check "$1" await on_screen "$2"; }
lacks() { check "$1" await off_screen "$2"; }

# exits NAME STATUS
exits() { check "$1" await grep -x "$2" status; }

# The terminal is as a shell needs it: main screen, cursor shown, mouse off.
restored() { matches "$(t display -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag}')" '^0 1 0$'; }
taken_over() { matches "$(t display -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag}')" '^1 0 1$'; }

# For `await`: no work is in hand, and the screen is the same on two looks. They are further apart
# than the quarter second after which work shows its progress.
steady() {
    local first
    first=$(screen)
    sleep 0.4
    same_screen "$first" && off_screen 'Esc cancels'
}

# The screen, once it is steady: one to compare with later.
final_screen() { await steady >&2 && screen; }
