#!/usr/bin/env bash
# The bottom line, the mouse, the help, the prompt and the form.
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"

start 80 24
sees "the bottom line has hints" '^ space play .* step .*s settings.*\? help  q quit$'
resize 40 24
sees "a narrow one keeps help and quit" '^ space play .*\? help  q quit$'
resize 260 24
await on_screen '^.{250,}q quit$'
click '? help'
sees "a click works past column 223" 'Keys and commands'
resize 80 24

sees "the help lists keys, meanings and commands" 'space +play or pause +:play'
mouse 65 10 10
lacks "the wheel scrolls it" 'play or pause'
press End Home NPage PPage C-l
sees "so do the keys, and Ctrl-L leaves it open" 'play or pause'
press Escape
lacks "Esc closes it" 'Keys and commands'
press '?' Right
sees "another key closes it and acts" 'P = 2 '

write $'\e[1;5C\e[15~\e[[A\e[200~\eOP'
press Right
sees "unknown sequences are not taken for commands" 'P = 4 '
like "so the view is the same" "$(screen)" 'around bit'
click 's settings'
sees "a click on a hint presses its key" Scenarios
press s
lacks "which closes the form again" Scenarios
click '3 Graph'
lacks "a click on a tab chooses the view" 'descent from'
t send-keys -H 1b 5b 4d 20 25 22 1b 5b 4d 23 25 22
sees "so does one in the old encoding" 'descent from'

write :sce && press Tab
sees "Tab completes a command" '^ :scenario$'
sees "the prompt explains it" 'scenario NAME.*: '
write pa && press Tab Tab
sees "Tab goes round the choices" '^ :scenario pairs$'
press BTab Enter
sees "Enter runs the line" 'n=80 '
enter 'goto 9'
press : Up Up
sees "Up recalls earlier lines" '^ :scenario paper$'
press Down Down
write 'oto 1符é' && press BSpace BSpace Home g End 7
sees "the line can be edited" '^ :goto 17$'
press Enter
sees "and runs as edited" 'P = 17 '

enter 'nonsense'
sees "an error is shown" "✗ there is no command 'nonsense'"
press Escape
lacks "until the next key" nonsense
long=$(printf 'word%d ' {1..900})
write ":set seed $long"
sees "a long line scrolls" '^ :….* word900$'
press C-w C-w
sees "Ctrl-W takes words back" ' word898$'
press C-u BSpace
sees "Backspace closes an empty prompt" 'q quit$'

enter 'set seed=123456789012345678 noise=0.0125 probes=17 visit=sequential flip=3% start=random'
press c
sees "a long command line is wrapped" '^grokscope .*\\$'
is "so that a shell can read it" \
    "$(bash -c "grokscope() { echo \$#; }; $(screen | sed -n '/^grokscope /,/-P 17$/p')")" 16
is "and the mouse can select it" "$(t display -p '#{mouse_any_flag}')" 0
enter 'scenario default'

press s
sees "the form shows what auto came to" 'bits +n +512 \(auto\)'
press Down Left
sees "an arrow changes a setting, and the run follows beside it" 'n=256 .*Settings'
press 1 2 8 Enter
sees "a value can be typed" 'n=128 '
press 1 Enter
sees "a bad one is explained in place" "│ .*'1' is not"
press 3 0 Enter
sees "so is one that only the run can refuse" 'not changed'
sees "and the last good one stays" 'bits +n +. 128 '
press BSpace
sees "Backspace restores the default" 'n=512 '
click random
sees "a click loads a scenario" 'n=100 '
press Escape
lacks "Esc closes the form" Scenarios

enter 'scenario default n=1000 a=0.5 threads=1'
enter 'goto 60'
sees "long work shows its progress" 'Esc cancels'
press '?'
sees "keys answer meanwhile" 'Keys and commands'
press '?'
await on_screen 'Esc cancels'
press Escape
lacks "Esc cancels it" 'Esc cancels'
click 'q quit'
exits "a click on quit quits" 0

finish
