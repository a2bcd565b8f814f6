# shellcheck shell=bash
# Bash completion for grokscope. The words come from the program's own help and listings.
_grokscope() {
    local program=$1 word=$2 previous=$3 subcommand='' subcommands each words
    subcommands=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $subcommand ]] && grep -qxF -- "$each" <<<"$subcommands"; then
            subcommand=$each
        fi
    done
    case $previous in
    --weights) words='parity all' ;;
    --visit) words='random sequential' ;;
    --start) words='unseen seen random' ;;
    --girth) words='4 6 8' ;;
    --glyphs) words='braille block ascii' ;;
    --simd) words='portable avx2 avx512' ;;
    figure | lesson) words=$("$program" "$previous" | awk '/^  [a-z0-9]/ { print $1 }') ;;
    -*) words='' ;;
    *) [[ -n $subcommand ]] || words=$subcommands ;;
    esac
    if [[ $word == -* ]]; then
        words=$("$program" ${subcommand:+"$subcommand"} --help |
            sed -n 's/^ \{2,6\}\(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    fi
    # shellcheck disable=SC2207 # no word holds a space, and bash 3 has no mapfile
    COMPREPLY=($(compgen -W "${words:-}" -- "$word"))
}
complete -o default -F _grokscope grokscope
