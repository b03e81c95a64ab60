#!/usr/bin/env bash
# imports.sh EXE: fails if the program needs a DLL that is not part of Windows.
set -euo pipefail
exe=${1:?usage: imports.sh EXE}

system='(advapi32|kernel32|msvcrt|ntdll|userenv|ws2_32)\.dll'
imports=$(x86_64-w64-mingw32-objdump -p "$exe" | sed -n 's/^\s*DLL Name: //p' | sort -fu)
if others=$(grep -Eivx "$system" <<<"$imports"); then
    echo "error: $exe imports what is not a known system DLL: ${others//$'\n'/ }" >&2
    exit 1
fi
echo "Imports only ${imports//$'\n'/ }"
