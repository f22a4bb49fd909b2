# Tests, lints and documentation.

# The workspace, and the crates that stand outside it.
manifests=(Cargo.toml benches/compare/Cargo.toml fuzz/Cargo.toml tools/Cargo.toml)
ifma_peers=benches/compare/ifma/Cargo.toml

check_format() {
    rustup component add rustfmt
    for manifest in "${manifests[@]}" "$ifma_peers"; do
        cargo fmt --check --all --manifest-path "$manifest"
    done
    cargo fmt --check --manifest-path tools/workloads/Cargo.toml
    rustfmt --check --edition 2024 tools/workloads/src/host/*.rs tools/bochs/kernel/main.rs
}

check_tests() {
    cargo test --workspace
}

# with_vectors COMMAND...
with_vectors() {
    if [ -z "${QUADRILLE_VECTORS:-}" ]; then
        echo "SKIPPED: the published vectors. Set QUADRILLE_VECTORS to their folder."
    elif [ ! -d "$QUADRILLE_VECTORS" ]; then
        echo "QUADRILLE_VECTORS names $QUADRILLE_VECTORS, which is not a folder" >&2
        return 1
    else
        "$@"
    fi
}

check_conformance() {
    EXCEPT=million with_vectors run_ignored conformance::
}

check_million() {
    with_vectors run_ignored million
}

check_openssl() {
    need openssl openssl
    EXCEPT=openssl::as_a_ run_ignored openssl::
    with_hybrid_openssl run_ignored openssl::as_a_
}

check_key_files() {
    need openssl openssl
    need ssh-keygen openssh-client
    need wg wireguard-tools
    need botan botan
    need puttygen putty-tools
    need groff groff-base
    need javac default-jdk-headless
    # Bouncy Castle has no command.
    [ -f /usr/share/java/bcprov.jar ] || need bcprov libbcprov-java
    run_ignored 'advice:: openssh:: other_tools::'
}

check_faults() {
    need strace strace
    run_ignored faults::
}

check_lints() {
    rustup component add clippy
    rustup target add x86_64-unknown-none
    # In the tests' profile, their build scripts and macros need not be built again.
    cargo clippy --workspace --all-targets --profile test -- -D warnings
    cargo clippy --workspace --all-targets --profile test --all-features -- -D warnings
    # Nothing is linked, so the C++ of mcl and of libFuzzer is not built. In the workspace's profile,
    # neither is what the tests have built, such as AWS-LC.
    for manifest in "${manifests[@]:1:2}"; do
        CMAKE=true CUSTOM_LIBFUZZER_PATH=/unused/libfuzzer.a \
            cargo clippy --manifest-path "$manifest" --target-dir target --all-targets \
            --profile test --config Cargo.toml -- -D warnings
    done
    cargo clippy --manifest-path tools/Cargo.toml --target-dir target --all-targets -- -D warnings
    # With a target named, the flag stays away from build scripts, which must run on this CPU.
    RUSTFLAGS="-C target-cpu=icelake-server" cargo clippy --manifest-path "$ifma_peers" \
        --target-dir target --target x86_64-unknown-linux-gnu -- -D warnings
}

check_scripts() {
    need shellcheck shellcheck
    # The checks share the variables and the `set -e` of .ci/run, which ShellCheck cannot follow.
    shellcheck --shell bash --severity warning --exclude SC1090,SC2034,SC2154,SC2164 \
        .ci/run .ci/*.sh .ci/checks/*.sh
}

check_docs() {
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --all-features --profile test
}

# The page and the chart are those of the saved results.
check_figures() {
    local page=(--quiet --locked --manifest-path benches/compare/Cargo.toml --target-dir target
        --no-default-features --features page --config profile.dev.debug=false)
    local before
    before=$(cat docs/performance.md docs/speed.svg)
    cargo test "${page[@]}"
    cargo run "${page[@]}" -- --render
    [ "$before" = "$(cat docs/performance.md docs/speed.svg)" ] ||
        { echo "docs/performance.md or docs/speed.svg was out of date, and has been rewritten" >&2; return 1; }
}

check_large_files() {
    run_ignored commands::
}
