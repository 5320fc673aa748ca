# Builds a zip for Windows, an app bundle for macOS and a tarball for Linux. A tag such as v0.2.0 also
# drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With the C runtime inside, it needs no redistributable.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: jamscope.exe, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, program: jamscope, flags: "" }
          # An older system, so that the program runs on older ones.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, program: jamscope, flags: "" }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libudev-dev
      - run: cargo build --release --locked --package jamscope --features gamepad --target "$TARGET"
      - name: Try its commands
        run: |
          "$PROGRAM" run assets/samples/two-doors.txt --json | grep '"remaining":0'
          "$PROGRAM" report assets/samples/castle-gate.ron --output "$RUNNER_TEMP/page.html"
      - run: scripts/package "$TARGET" "$PROGRAM"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/dist/*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
