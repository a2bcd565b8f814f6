#!/usr/bin/env bash
# Saving a scene and exporting a view.
# shellcheck source=../tmux.sh
. "$(dirname "$0")/../tmux.sh"

start 80 24 -n 128 -P 20
await on_screen 'mends [0-9]+ of'
before=$(final_screen)
enter save
sees "save suggests a name" '^ +overview-P20.scene$'
press Enter
sees "and says how to come back" 'grokscope overview-P20.scene'
start 80 24 overview-P20.scene
check "the saved scene reopens the same screen" await same_screen "$before"

echo precious >taken.csv
enter 'export taken.csv'
sees "export asks before it replaces a file" 'Replace it\?'
press Enter
sees "Enter is no consent" 'Export this view'
press Escape
lacks "Esc gives up" 'Export this view'
is "and the file is untouched" "$(cat taken.csv)" precious
enter 'export taken.csv'
press y
sees "y replaces it" 'Wrote taken.csv'
is "with the numbers so far" "$(cut -d, -f1 taken.csv | sed -n '1p;$p' | xargs)" 'P 20'
enter 'save taken.csv'
sees "save asks too" 'Replace it\?'
press Escape
await off_screen Replace

enter 'export notes.txt'
sees "an unknown format is refused" 'must end in .png, .svg, .pdf or .csv'
enter 'export nowhere/a.csv'
sees "so is a missing folder" '✗.*nowhere/a.csv'

press e
await on_screen 'overview-P20\.'
if on_screen 'P20\.csv' >/dev/null; then
    skip "pictures" "built without cairo"
    finish
    exit
fi
press Enter
sees "e writes a picture" 'Wrote overview-P20.png'
is "which is a PNG" "$(head -c4 overview-P20.png | tail -c3)" PNG
press e
sees "the next suggestion is a free name" 'overview-P20-2.png'
press Tab Tab Enter
sees "Tab changes the format" 'Wrote overview-P20-2.pdf'
is "which is a PDF" "$(head -c4 overview-P20-2.pdf)" %PDF

for name in first second; do
    start 80 24 -n 128 -P 20
    enter "export $name.svg"
    await on_screen Wrote
done
check "two runs export the same SVG" cmp first.svg second.svg

finish
