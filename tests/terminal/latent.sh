#!/usr/bin/env bash
# The Latent view, from the offer of an example to the completed model.
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"

start 80 24
press 5
sees "with nothing hidden, an example is offered" 'Press Enter for an example'
press Enter
sees "it opens at the bound of Eq. 28" 'sees 132 examples of 295 bits'
sees "with the truth withheld" 'remaining +\?'

press .
sees "the short checks" 'It learns 224 short checks'
press .
sees "the long ones" 'It finds 9 checks of 8 bits'
press .
sees "a shadow: long checks over their sets" '\(A\).*■ A\+B.*\(B\)'
press .
sees "they fold around a hollow node" '○ h1'
sees "whose column is not known yet" 'h1 \? \? \?'
press .
sees "the column is a sum" '= h1( [01]){20}'
appended=$(final_screen)
press .
sees "relearning" 'it finds 3 short checks on h1'
press ,
check "a step back gives the same screen" await same_screen "$appended"
enter "move 11"
sees "a move by number" 'on to round 2'

press '>'
sees "the end, with its reason" 'no shadow remains'
sees "the rounds as a tree" '3 +○h5'
press v
sees "the truth: none remain" 'remaining +0'
sees "and none is spurious" 'spurious +0'
press Down
sees "a hidden bit is explained" 'Bit [0-9]+ is found in round [1-3], as h[1-5]'

enter "goto 30"
sees "with too few examples, so is its absence" 'but was not found. Too few examples'
enter "inspect none"
sees "against the bound" 'P < 132 \(Eq. 28\)'
press Enter
sees "Enter restores enough" 'sees 132 examples'

enter "speed 7"
press Space
sees "playing runs to the last move" 'move 29 of 29'
press 3
sees "after which the other views have the latents" '5 latent'
enter "complete off"
sees "until they are put away" '5 hidden'

enter "set shadow 2"
press 5
enter "move end"
enter "reveal on"
sees "invents latents" 'spurious +[1-9]'

stuck=$TESTS/latent/r34_n200_stuck
start 80 24 --code "$stuck/code.alist" --samples "$stuck/samples.txt" --hide "$(<"$stuck/hidden.txt")"
press 5 End
sees "a file's examples" 'sees 91 examples of 188 bits'
enter "inspect 36"
sees "a bit that cannot be found says why" 'Bit 36 cannot be found: other hidden bits, such as 158'
sees "and shows the bit that blocks it" '^│[^│]*\b158\b[^│]*││'
resize 48 14
enter "move 3"
sees "a small window still shows the shadow" 'A\+B'
finish
