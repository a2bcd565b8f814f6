#!/usr/bin/env bash
# The latent subcommand. Each folder of tests/latent has a code, full-length samples, the bits to
# hide, and "bit round" for each one that can be discovered.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

field() { tail -n +2 "$1" | cut -d, -f"$2"; }

for case in "$TESTS"/latent/*; do
    name=${case##*/} hidden=$(<"$case/hidden.txt")
    known=(--code "$case/code.alist" --samples "$case/samples.txt" --hide "$hidden")
    "$GROKSCOPE" latent "${known[@]}" >known.csv 2>"$name.notes"
    is "$name: the expected bits and rounds, none spurious" \
        "$(field known.csv 2,4 | awk -F, '{ print $2, $1 }' | sort -n)" "$(<"$case/expected.txt")"

    order=${name:2:1}
    awk -v hidden=",$hidden," '{
        for (i = 1; i <= length($0); i++) if (!index(hidden, "," i ",")) printf "%s", substr($0, i, 1)
        print ""
    }' "$case/samples.txt" >absent.txt
    "$GROKSCOPE" latent --samples absent.txt -m "$order" >absent.csv 2>/dev/null
    is "$name: the same rounds with the columns absent, and no match claimed" \
        "$(field absent.csv 1,2,4)" "$(field known.csv 1,2 | sed 's/$/,/')"
done

is "the header" "$(head -1 known.csv)" latent,round,sets,matches
like "a deep latent's sets hold an earlier one" "$(<known.csv)" \
    '^h10,3,([0-9h]+ ){4}[0-9h]+(\|([0-9h]+ ){4}[0-9h]+){2},302$'
like "it says why it stopped" "$(<r34_n200_stuck.notes)" '2 checks of 6 bits remain unexplained'
like "and what was left" "$(<r34_n200_stuck.notes)" '10 of 12 hidden bits found, 2 remaining, 0 spur'
like "and why" "$(<r34_n200_stuck.notes)" 'Bit 36 cannot be found: other hidden bits, such as 158,'

tr 01 10 <absent.txt | sed 's/^0/x/; s/^1/0/; s/^x/1/' >coset.txt
"$GROKSCOPE" latent --samples coset.txt -m "$order" >coset.csv 2>/dev/null
is "odd checks serve as well as even ones" "$(field coset.csv 2)" "$(field known.csv 2)"

ready=(--code "4,5" -n 300 --hide depth:3)
"$GROKSCOPE" latent "${ready[@]}" -o whole.alist 2>/dev/null
is "the completed code is the true one in all but numbering" \
    "$("$GROKSCOPE" info --code whole.alist 2>/dev/null)" \
    "$("$GROKSCOPE" info --code 4,5 -n 300 --girth 6)"
is "threads and instruction sets change nothing" \
    "$("$GROKSCOPE" latent "${ready[@]}" --threads 1 --simd portable 2>&1)" \
    "$("$GROKSCOPE" latent "${ready[@]}" --threads 3 2>&1)"
like "2-shadows invent latents" "$("$GROKSCOPE" latent "${ready[@]}" --shadow 2 2>&1)" ',spurious$'
like "too few examples are named, with the bound" \
    "$("$GROKSCOPE" latent "${ready[@]}" -P 30 2>&1)" 'Too few examples.*Eq. 28 asks for P = 132'
like "a small code gets a warning and a length" \
    "$("$GROKSCOPE" latent --code 4,5 -n 100 --hide 3 2>&1)" 'too small.*Try n = [0-9]+'
like "noise" "$("$GROKSCOPE" latent -n 200 --hide 17 --noise 0.02 2>&1)" '^h1,1,.*,17$'
like "a threshold too high for long checks is pointed out" \
    "$("$GROKSCOPE" latent -n 200 --hide 17 --noise 0.05 -a 0.6 2>&1)" 'near T = 0.53, so a = 0.6 cuts'

refuses "a scan that is too large names a size" 'About [0-9]+ bits would fit' \
    latent -n 2000 --hide 5% --noise 0.01
refuses "depth needs four checks a bit" '4 checks or more' latent -n 200 --hide depth:2
refuses "a tree that cannot fit" 'no such tree' latent --code 6,8 -n 400 --hide depth:9
refuses "no code is written from a flood" 'Too few examples' latent "${ready[@]}" -P 5 -o x.alist
finish
