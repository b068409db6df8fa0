name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  RUST: 1.95.0
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: 0

defaults:
  run:
    shell: bash

jobs:
  # The image has Chrome, gh, npm and Go. .ci/run installs the rest with sudo.
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUST" --profile minimal --component clippy,rustfmt && rustup default "$RUST"
      # .ci/run gets actionlint, mise, Bun, nextest and Temporal from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # Without them scripts/test would leave tests out, and still pass.
      - name: Allow user namespaces
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          unshare -rnm ip link set lo up
      - run: .ci/run

  # The tests in crates/cli/tests read /proc and expect Landlock, so they are left out.
  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      # The usual temporary folder is behind a symbolic link, and some tests compare paths.
      - run: TMPDIR=$RUNNER_TEMP cargo test --workspace --locked --no-fail-fast --lib --bins --test it
      - name: Run the demo from an archive
        run: |
          archive=$(scripts/package --debug)
          scripts/try-package archive "$archive"

  install-from-git:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          # cargo cannot fetch from a shallow clone.
          fetch-depth: 0
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: scripts/try-package git --debug
