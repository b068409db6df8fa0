# A tag such as v0.1.0 makes a draft release with an archive for each platform.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

env:
  RUST: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  archive:
    strategy:
      fail-fast: false
      matrix:
        # A binary needs the glibc that it was built with, and Debian 12's is older than the runner's.
        include:
          - { runner: ubuntu-24.04, container: "rust:1.95.0-bookworm" }
          - { runner: ubuntu-24.04-arm, container: "rust:1.95.0-bookworm" }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        if: ${{ !matrix.container }}
        run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - name: Build the archive, and run the demo from it
        run: |
          archive=$(scripts/package)
          scripts/try-package archive "$archive"
      - name: See that the tag names this version
        run: diff <(target/release/munjigi --version) <(echo "munjigi ${GITHUB_REF_NAME#v}")
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.runner }}
          path: target/dist/
          if-no-files-found: error

  # The only job that can write, and it runs none of the project's code.
  draft:
    needs: [ci, archive]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum --check ./*.sha256
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz ./*.sha256
