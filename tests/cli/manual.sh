#!/usr/bin/env bash
# Every subcommand, option and figure is in the manual, and bash completes them.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"
page=$TESTS/../man/grokscope.1

# missing PREFIX WORD...: those that no line of the manual has after the prefix.
missing() {
    for word in "${@:2}"; do
        grep -Eq -- "$1$word( |\$)" "$page" || echo "$word"
    done
}

read -ra subcommands <<<"$("$GROKSCOPE" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | xargs)"
check "the help lists subcommands" test ${#subcommands[@]} -ge 10
is "each is in the manual" "$(missing '^\.It Cm ' "${subcommands[@]}")" ""
for subcommand in "${subcommands[@]}"; do
    read -ra options <<<"$("$GROKSCOPE" "$subcommand" --help | sed -n 's/^ \{2,6\}\(-., \)\{0,1\}--\([a-z-]*\).*/\2/p' | xargs)"
    is "so are the ${#options[@]} options of $subcommand" "$(missing '^\.It Fl (. , )?-' "${options[@]}")" ""
done
read -ra figures <<<"$("$GROKSCOPE" figure | awk '{ print $1 }' | xargs)"
is "and the figures" "$(missing '^\.Cm (.* )?' "${figures[@]}")" ""

if command -v mandoc >/dev/null; then
    is "the pages are clean under mandoc" \
        "$(mandoc -T lint "$TESTS"/../man/*.[15] | grep -v 'referenced manual not found')" ""
else
    skip "the pages are clean under mandoc" "not installed"
fi

# completions WORD...: what is offered for the last word.
completions() {
    COMP_WORDS=("$GROKSCOPE" "$@") COMP_CWORD=$#
    _grokscope "$GROKSCOPE" "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
    echo "${COMPREPLY[*]:-}"
}
# shellcheck source=../../data/grokscope.bash
. "$TESTS/../data/grokscope.bash"
is "bash completes a subcommand" "$(completions s)" "sweep sample"
is "its own options" "$(completions sweep --su)" "--summary"
is "a value" "$(completions train --weights p)" "parity"
is "a figure" "$(completions figure gr)" "grokking"
is "a lesson" "$(completions lesson to)" "tour"
finish
