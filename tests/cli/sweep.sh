#!/usr/bin/env bash
# Sweeps and figures: the same bytes however the work is divided.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

sweep() { "$GROKSCOPE" sweep "$@"; }
joined() { awk 'NR == 1 || !/^trial/'; }

for study in "-n 80" "-n 40 -a 0.5,1 -P 10..60:25 --descend --flip 0,2" "-n 64,128 --summary --fresh-code"; do
    read -ra options <<<"$study"
    sweep "${options[@]}" --trials 9 --threads 1 >whole.csv
    is "threads change nothing: $study" "$(sweep "${options[@]}" --trials 9 --threads 4)" "$(cat whole.csv)"
    is "nor does splitting: $study" \
        "$(for part in 1..1 2..6 7..9; do sweep "${options[@]}" --trials $part; done | joined)" \
        "$(cat whole.csv)"
done
if command -v parallel >/dev/null; then
    is "GNU parallel spreads a study" \
        "$(HOME=$PWD parallel --will-cite -k "$GROKSCOPE" sweep -n 80 --trials {} ::: 1..4 5..8 | joined)" \
        "$(sweep -n 80 --trials 8)"
else
    skip "GNU parallel spreads a study" "not installed"
fi

is "counts" "$(sweep -n 16 --trials 1 | sed -n 1p)" "trial,P,k_hat,couplings,junk"
is "descents, with the lists echoed" "$(sweep -n 16,20 --noise 0,0.1 -a 1 --trials 1 --descend | sed -n 1p)" \
    "trial,P,f_flip,f_new,flips,energy,violated,verdict,n,noise"
is "trial 1 is the single run" "$(sweep --trials 1 | tail -n +2 | cut -d, -f2-)" \
    "$("$GROKSCOPE" train | tail -n +2 | cut -d, -f1-3,5)"
is "the summary agrees with that run" "$(sweep --trials 1 --summary | tail -1)" \
    "$("$GROKSCOPE" train | awk -F, 'NR > 1 && $8 != "memorizing" && !onset { onset = $1 }
        NR > 1 && 2 * $2 >= $1 + 128 && !half { half = $1 } $5 > 0 { last = $1 }
        END { print 1 "," onset "," half "," last }')"
check "trials differ" test "$(sweep --trials 5 -P 20 | cut -d, -f4 | sort -u | wc -l)" -eq 6
refuses "a bad item in a list" "--threshold: '2'" sweep -a 0.5,2
refuses "a backward range of trials" "--trials takes N or A..B" sweep --trials 5..3

# interrupt PATTERN: waits until such a file has some lines, then interrupts the last job.
interrupt() {
    for _ in $(seq 1000); do
        [ "$(find . -name "$1" -exec cat {} + | wc -l)" -gt 100 ] && break
        sleep 0.01
    done
    kill -INT $!
    wait $!
}
whole_trials() { awk -F, 'NR > 1 && NF == 5 { rows++ } END { exit !(rows == NR - 1 && rows > 0 && rows % 30 == 0) }' "$1"; }
{
    interruptible sweep -n 256 -P 1..30 --trials 100000 >cut.csv &
    interrupt cut.csv
    echo precious >kept.csv
    interruptible sweep -n 256 -P 1..30 --trials 100000 -o kept.csv &
    interrupt '.grokscope-*'
} 2>/dev/null
check "an interrupted sweep leaves whole trials" whole_trials cut.csv
check "with -o they are kept beside the file" whole_trials kept.csv.partial
is "which is untouched" "$(cat kept.csv)" precious

cairo=yes
"$GROKSCOPE" figure 1 -o x.png 2>/dev/null || cairo=no
for name in $("$GROKSCOPE" figure | awk '{ print $1 }'); do
    rm -f one.csv three.csv
    small=(--trials 2 -n 24)
    [ "$name" = 4 ] && small=()
    [ "$name" = scaling ] && small=(--trials 2 -n 128)
    "$GROKSCOPE" figure "$name" "${small[@]}" --threads 1 -o one.csv
    "$GROKSCOPE" figure "$name" "${small[@]}" --threads 3 -o three.csv
    check "figure $name has data, whatever the threads" \
        test "$(cat one.csv)" = "$(cat three.csv)" -a "$(wc -l <one.csv)" -gt 2
    check "figure $name draws as text" test "$(LC_ALL=C "$GROKSCOPE" figure "$name" "${small[@]}" | grep -c .)" -gt 10
done
like "options override a figure's settings" "$("$GROKSCOPE" figure 2 -m 3 -n 30 --trials 7)" "n = 30.* 7 trials"
if [ $cairo = yes ]; then
    for format in png:PNG svg:'<svg' pdf:%PDF; do
        "$GROKSCOPE" figure 2 --trials 3 -o "x.${format%:*}"
        check "a figure as ${format%:*}" grep -aq "${format#*:}" "x.${format%:*}"
    done
fi
refuses "damage without descents" "add --descend" sweep --flip 0,3
refuses "a fresh code that is not drawn" "--fresh-code needs" sweep --code hamming-7-4 --fresh-code
refuses "an unknown figure" "name a figure: 1 2 3 4 grokking" figure 9
finish
