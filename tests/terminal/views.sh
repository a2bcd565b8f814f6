#!/usr/bin/env bash
# The Overview, Learning, Graph and Descent views, driven by keys and mouse.
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"

# Everything has been worked out, and no descent is playing.
at_rest() { on_screen 'mends [0-9]+ of' && off_screen '… |working|flip [0-9]+ +│'; }

start 80 24
sees "it opens paused and says what to press" 'Press Space.*tour'
enter 'goto 2'
sees "before the transition the probe falls into an example" 'fell into example [12]'
enter 'goto 20'
sees "a memorizing run says so" 'P = 20 +MEMORIZING'
await at_rest >&2
twenty=$(final_screen)
press + + + Space
sees "play ends at learned" 'LEARNED'
sees "k̂ reaches k" '128 of 128'
sees "the surplus of true checks is explained" '384 checks \+ [0-9]+ sums'
sees "the default probe is mended" '✓ back at the codeword'
sees "and so are most others" 'mends (2[4-9]|3[0-2]) of 32'
press - - -
enter 'goto 21'
press Left
check "stepping back gives the identical screen" await same_screen "$twenty"

press End p R End
sees "a pinned run is drawn beside the next" '[│┤].*seed 1'
press p
enter 'set seed 1'

press b
sees "blind mode hides k" 'k=\?'
lacks "and the marks" 'true|junk'
press b P
sees "presenter mode has large digits" 'examples P +dimension k̂ +train +test'
press P

press x
sees "a panel explains itself" 'Eq\. 18'
press o
sees "and so does the next" 'spurious features'
press Escape
lacks "Esc closes the explanation" 'spurious features'
press z
lacks "a zoomed panel is alone" 'around bit'
press z

click 'Learning'
sees "a click on a tab opens its view" 'histogram of T'
enter 'goto 6'
press , ,
sees "the cursor reads exact values" 'At P=4: memorizing, k̂=4, [0-9]{3},[0-9]{3},[0-9]{3} checks'

press 3
enter 'goto 24'
sees "the graph shows a check dying" '✗.*[●○] [0-9]+|[0-9]+ [●○].*✗'
press k
sees "a killed check names its killer" 'killed by 24'
press End Escape
sees "the learned graph has no junk" '3 true, 0 junk'
press Down
sees "Down selects a check" 'even in every example'
read -r _ next _ < <(screen | grep -oE 'sum of bits [0-9 ]+' | cut -d' ' -f4-)
press Enter
sees "Enter walks along it" "around bit $next "
press z
lacks "the graph can fill the screen" 'its checks'
far=$(screen | grep -oEm1 '[●○] [0-9]{3}' | cut -d' ' -f2)
click "$far"
sees "a click walks too" "around bit $far "
press z
write '/17'
press Enter
sees "a bit can be typed" 'around bit 17 '
press h
lacks "two hops take the whole view" 'its checks'

press 4 '<'
sees "a descent rewinds to its damaged probe" '5 wrong'
press .
sees "one flip is explained" 'why bit [0-9]+ flipped'
sees "by its checks" '■ [0-9 ]+ +✓ mended'
press Down f
sees "a bit can be flipped by hand" 'with 6 bits flipped'
press d
sees "and is mended too" '6 → 0 wrong'
press u
sees "a descent can start from an example" 'descent from a seen example'

start 100 30 -n 40 -a 0.5
press 2
enter 'goto 40'
survivors() { "$GROKSCOPE" train -n 40 -a "$1" -P 40 | tail -1 | cut -d, -f3; }
sees "the histogram shows the threshold" '[│┤].*a=0\.5'
sees "and counts what passes it" " $(survivors 0.5) pass"
press ']'
lacks "moving the threshold moves the line" 'a=0\.5\b'
sees "and changes the count" " $(survivors 0.6) pass"
finish
