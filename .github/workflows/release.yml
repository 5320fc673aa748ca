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
          # Built in a container of an older system, the program needs only glibc 2.35.
          - { os: ubuntu-latest, container: "ubuntu:22.04", target: x86_64-unknown-linux-gnu, program: jamscope, flags: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - name: Install what the container lacks
        if: matrix.container
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl gcc git libc6-dev libudev-dev pkg-config python3
          curl --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - run: cargo build --release --locked --package jamscope --features gamepad --target "$TARGET"
      - name: Try its commands
        run: |
          "$PROGRAM" run assets/samples/two-doors.txt --json | grep '"remaining":0'
          "$PROGRAM" report assets/samples/castle-gate.ron --output "$RUNNER_TEMP/page.html"
      - run: scripts/package "$TARGET" "$PROGRAM"
      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
