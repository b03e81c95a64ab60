name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - if: matrix.os == 'ubuntu-24.04'
        run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
      - if: matrix.os != 'ubuntu-24.04'
        run: cargo test --locked --workspace

  package:
    strategy:
      matrix:
        include:
          # Linked statically, so that it runs on any distribution.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, name: pentad-linux-x64 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, name: pentad-linux-arm64 }
          - { os: macos-15, target: aarch64-apple-darwin, name: pentad-macos-arm64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      NAME: ${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      # The site compiles SQLite.
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools && echo CC=musl-gcc >> "$GITHUB_ENV"
      - run: cargo build --locked --release --target "$TARGET" --package pentad --package pentad-site
      - run: '"target/$TARGET/release/pbrain-pentad" bench'
      - run: mkdir dist && tar -czf "dist/$NAME.tar.gz" LICENSE README.md docs -C "target/$TARGET/release" pbrain-pentad pentad-site
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/

  package-windows:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends gcc-mingw-w64-x86-64 wine wine64
      - run: tools/windows/package.sh
      - run: cargo build --locked
      - run: tools/windows/check.sh dist/pentad-windows-x64.zip target/debug/pbrain-pentad
      - uses: actions/upload-artifact@v7
        with:
          name: pentad-windows-x64
          path: dist/

  site-windows:
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: RUSTFLAGS="-C target-feature=+crt-static" cargo build --locked --release --package pentad-site
      - uses: actions/upload-artifact@v7
        with:
          name: pentad-site-windows-x64
          path: target/release/pentad-site.exe

  wheel:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path tools/python/Cargo.toml --out dist
          manylinux: auto
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install dist/*.whl && python tools/python/examples/match.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist/

  npm:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: mkdir dist && cd tools/wasm && npm ci && npm run build && npm pack --pack-destination ../../dist
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: dist/

  release:
    if: github.ref_type == 'tag'
    needs: [test, package, package-windows, site-windows, wheel, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
