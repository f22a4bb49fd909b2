# What a user gets: features, the oldest compiler, packages and the installed command.

check_features() {
    local features
    features=$(sed -n '/^\[features\]/,/^\[dep/s/^\([a-z0-9_-]*\) = .*/\1/p' Cargo.toml)
    for feature in "" $features; do
        echo "feature: $feature"
        cargo clippy --quiet --no-default-features --features "$feature" -- -D warnings
    done
    # Every scheme with each optional part, and no heap unless that part brings one.
    for feature in alloc digest ed25519-signature getrandom group pem pkcs8 rayon serde signature small-tables; do
        echo "every scheme with: $feature"
        cargo clippy --quiet --no-default-features --features "$schemes,$feature" -- -D warnings
    done
    for feature in encrypted-keys jwk openssh x509 encrypted-keys,getrandom,openssh; do
        echo "every scheme with: $feature"
        cargo clippy --quiet --no-default-features --features "$schemes,$feature" -- -D warnings
    done
    cargo clippy --quiet -p quadrille-rustls --no-default-features -- -D warnings
    cargo clippy --quiet -p quadrille-snow -- -D warnings
}

check_msrv() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
    # Under that very compiler, the other checks have shown it.
    [[ $(rustc --version) == "rustc $version "* ]] && return
    rustup toolchain install --profile minimal "$version"
    cargo "+$version" check --workspace --all-features --target-dir target/msrv
}

# Advisories need the network, so the hosted workflow checks those.
check_dependencies() {
    local PATH=$PATH:$PWD/target/cargo-deny/bin
    if ! command -v cargo-deny >/dev/null; then
        # conda-forge has it built, which saves five minutes.
        micromamba create --quiet --yes --prefix "$PWD/target/cargo-deny" --channel conda-forge cargo-deny ||
            cargo install --locked --root target/cargo-deny cargo-deny
    fi
    cargo deny check --hide-inclusion-graph bans licenses sources
}

# exchange_keys FOLDER SOURCE [MANIFEST-TAIL]: a new crate that gets quadrille from SOURCE.
exchange_keys() {
    cargo new --quiet --vcs none "$1"
    printf 'quadrille = { %s, default-features = false, features = ["x25519", "getrandom"] }\n%s\n' \
        "$2" "${3:-}" >>"$1/Cargo.toml"
    cat >"$1/src/main.rs" <<'RUST'
use quadrille::x25519::{EphemeralSecret, Error};

fn main() -> Result<(), Error> {
    let (alice, bob) = (EphemeralSecret::generate()?, EphemeralSecret::generate()?);
    let (to_bob, to_alice) = (alice.public_key(), bob.public_key());
    assert_eq!(alice.diffie_hellman(&to_alice)?, bob.diffie_hellman(&to_bob)?);
    Ok(())
}
RUST
    (cd "$1" && cargo run --quiet)
}

check_packages() {
    local scratch patches=
    scratch=$(mktemp -d)
    exchange_keys "$scratch/from-git" "git = \"file://$PWD\", rev = \"$(git rev-parse HEAD)\""

    cargo package --workspace --allow-dirty --no-verify --target-dir "$scratch/target" \
        --exclude=quadrille-{benches,interop,manual,testkit}
    for archive in "$scratch"/target/package/*.crate; do
        tar -xzf "$archive" -C "$scratch"
        local folder
        folder=$(basename "$archive" .crate)
        patches+="${folder%-*} = { path = \"$scratch/$folder\" }"$'\n'
    done
    exchange_keys "$scratch/from-packages" 'version = "0.1"' "[patch.crates-io]"$'\n'"$patches"

    # The command needs nearly every package, so this also shows that none lacks a file.
    printf '[patch.crates-io]\n%s' "$patches" >"$scratch/patches.toml"
    cargo install --quiet --debug --root "$scratch" --config "$scratch/patches.toml" \
        --path "$scratch"/quadrille-cli-*
    "$scratch/bin/quadrille" keygen ed448 --out - | "$scratch/bin/quadrille" info --key -
    cargo check --quiet --config "$scratch/patches.toml" --manifest-path "$scratch"/quadrille-snow-*/Cargo.toml
    rm -rf "$scratch"
}

check_oldest_rustls() {
    local scratch
    scratch=$(mktemp -d)
    git ls-files -z | xargs -0 cp --parents -t "$scratch"
    (
        cd "$scratch"
        cargo update rustls --precise 0.23.26
        # Later ones return an error that this rustls does not know, with any provider.
        cargo update rustls-webpki --precise 0.103.1
        with_hybrid_openssl cargo test -p quadrille-rustls --profile dev -- --include-ignored
    )
    rm -rf "$scratch"
}

# ed25519-zebra holds curve25519-dalek below the version that snow needs after 0.10.0.
check_newest_snow() {
    local scratch target=$PWD/target/newest-snow
    scratch=$(mktemp -d)
    git ls-files -z | xargs -0 cp --parents -t "$scratch"
    (
        cd "$scratch"
        sed -i '/^ed25519-zebra/d' crates/eddsa/Cargo.toml
        cargo update snow curve25519-dalek@5
        [[ $(cargo pkgid snow) != *@0.10.0 ]]
        cargo test -p quadrille-snow --target-dir "$target"
    )
    rm -rf "$scratch"
}

# The lowest version of each dependency that the manifests allow. Cargo's flag for that is unstable.
check_lowest_versions() {
    local scratch target=$PWD/target/lowest
    scratch=$(mktemp -d)
    git ls-files -z | xargs -0 cp --parents -t "$scratch"
    (
        cd "$scratch"
        # Users never build these, and they would hold up the versions of what they share with us.
        rm -r Cargo.lock benches
        sed -i '/members = /s/, "\(benches\|tests\/[a-z]*\)"//g' Cargo.toml
        sed -i '/^\[.*dev-dependencies\]/,/^$/d' Cargo.toml crates/*/Cargo.toml
        RUSTC_BOOTSTRAP=1 cargo generate-lockfile -Z direct-minimal-versions
        cargo check --locked --workspace --all-features --target-dir "$target"
    )
    rm -rf "$scratch"
}

# The library and the command, whose file handling differs by system.
check_other_systems() {
    for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
        rustup target add $target
        RUSTFLAGS="-D warnings" cargo check --target $target --target-dir target/systems \
            -p quadrille -p quadrille-cli -p quadrille-snow --all-features
    done
}

# A user's test under Miri, which runs no assembly, even where the build assumes the CPU's features.
check_miri() {
    need_nightly
    rustup +nightly component add miri rust-src
    RUSTFLAGS="-C target-feature=+adx,+bmi2,+avx2,+fma,+sha" \
        cargo +nightly miri test --target-dir target/miri -p quadrille --test miri
}
