#!/usr/bin/env bash
# check.sh ZIP ENGINE: runs the packaged engine under Wine, and compares it with a native build of the same source.
set -euo pipefail
usage='usage: check.sh ZIP ENGINE'
zip=${1:?$usage}
native=$(realpath "${2:?$usage}")

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Keeps Wine from offering to download .NET and a browser engine.
export WINEDLLOVERRIDES='mscoree,mshtml='
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT

fail() {
    echo "error: $1" >&2
    exit 1
}

packaged() {
    timeout 600 wine "$folder/pbrain-pentad64.exe" "$@"
}

folder="$scratch/Moje piškvorky 五子棋"
unzip -q "$zip" -d "$folder"
cd "$folder"

nodes() {
    "$@" bench | tail -n 1 | cut -d ' ' -f 1
}
expected=$(nodes "$native")
found=$(nodes packaged)
[[ $found == "$expected" ]] || fail "bench searches $found nodes under Wine, but $expected natively"
echo "bench searches $found nodes, natively and under Wine"

# Piskvork's lines, with CR LF. The folder is in Windows-1250, as on a Czech machine.
first_move() {
    printf '%b\r\n' 'START 15' 'INFO max_node 20000' 'INFO folder C:\\pi\x9akvorky' BOARD 7,7,2 8,6,1 6,6,2 DONE |
        "$@" | grep -v '^MESSAGE ' | xargs
}
expected=$(first_move "$native")
found=$(first_move packaged)
[[ $found =~ ^OK\ [0-9]+,[0-9]+$ && $found == "$expected" ]] || fail "it answers '$found' under Wine, but '$expected' natively"
echo "It answers '$found' from the folder '${folder##*/}'"
