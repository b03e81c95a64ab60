#!/usr/bin/env bash
# Cross-builds the Windows engine and packs it into dist/pentad-windows-x64.zip.
# Needs Rust with its rust-src component, MinGW-w64 and zip.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Unlike the usual target, this one needs no DLL that Windows 7 or Wine 8 lacks. Rust ships no standard library for it.
target=x86_64-win7-windows-gnu
RUSTC_BOOTSTRAP=1 cargo build --locked --release -Zbuild-std --target "$target" --package pentad

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
# Gomocup tells a 64-bit engine by the 64 in its name, and wants no pbrain- in the zip's.
x86_64-w64-mingw32-strip -o "$stage/pbrain-pentad64.exe" "${CARGO_TARGET_DIR:-target}/$target/release/pbrain-pentad.exe"
tools/windows/imports.sh "$stage/pbrain-pentad64.exe"
cp LICENSE "$stage/LICENSE.txt"
cp tools/windows/README.txt "$stage"
sed -i 's/$/\r/' "$stage"/*.txt

zip --quiet --junk-paths -9 "$stage/package.zip" "$stage"/*
mkdir -p dist
mv "$stage/package.zip" dist/pentad-windows-x64.zip
echo "Wrote dist/pentad-windows-x64.zip"
