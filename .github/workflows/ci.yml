name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # The oldest supported compiler, so that a new lint does not fail old code.
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
          rustup toolchain install --profile minimal "$version"
          rustup default "$version"
      # For an OpenSSL that has ML-KEM.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      # On request elsewhere, so that a run on two slow cores stays within 45 minutes.
      - run: .ci/run miri fuzz_targets largest_frames lowest_versions arm_systems
      - name: Check advisories
        run: PATH=$PATH:$PWD/target/cargo-deny/bin cargo deny check advisories
