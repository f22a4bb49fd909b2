# What the compiled code does with secrets.

# These have no tests of secrets, and would bring more crates to build.
release=(--release --config .ci/few-peers.toml --exclude=quadrille-{cli,interop,manual})

# Debian's package brings the C library's symbols, which any Valgrind needs. But before 3.23 one stops
# at an encoding of `vmovq` that the compiler emits for x86-64.
need_valgrind() {
    need valgrind valgrind
    local PATH=$PWD/target/valgrind/bin:$PATH
    printf 'valgrind-3.23\n%s\n' "$(valgrind --version)" | sort --version-sort --check=quiet ||
        micromamba create --quiet --yes --prefix "$PWD/target/valgrind" --channel conda-forge 'valgrind>=3.23'
}

# under_valgrind CARGO-ARGUMENTS...: the taint tests, side by side. They count Memcheck's reports
# themselves, since they also plant leaks, so the reports are shown only when a test fails.
under_valgrind() {
    need_valgrind
    local PATH=$PATH
    [[ $* == *i686* ]] || PATH=$PWD/target/valgrind/bin:$PATH
    IGNORED=1 matching taint:: --test secrets "$@" |
        QUADRILLE_VALGRIND=1 each_test valgrind --quiet --error-limit=no --suppressions=.ci/valgrind.supp
}

check_secrets() {
    cargo test --workspace "${release[@]}" --test secrets --test wipe --no-fail-fast
    QUADRILLE_REQUIRE=Mulx,Adx under_valgrind "${release[@]}"
}

# An intrinsic that is not inlined makes its kernel 30 times slower, silently.
check_intrinsics() {
    # The same selection as `secrets`, so that the libraries are not built again.
    cargo build --workspace "${release[@]}" --test secrets --example tour
    target/release/examples/tour
    local symbols
    # The tests of key files link other crates' ciphers, whose intrinsics are not ours to inline.
    symbols=$(find target/release/examples/tour target/release/deps/secrets-* -executable \
        ! -exec grep -q 8poly13057backend {} \; -exec nm --demangle {} +)
    grep -q quadrille_field <<<"$symbols"
    if grep core_arch <<<"$symbols" | grep -v _xgetbv; then
        echo "these intrinsics are out of line" >&2
        return 1
    fi
}

# Link-time optimisation moves code between frames.
check_lto() {
    cargo test --workspace "${release[@]}" --test secrets --test wipe --no-fail-fast --target-dir target/lto \
        --config profile.release.lto=true --config profile.release.codegen-units=1
}

# wipe_at FEATURES [CRATE=LEVEL...]: a user's program, at `opt-level` 0 but for the crates named.
wipe_at() {
    local features=$1 settings=(--config profile.dev.debug=false)
    shift
    echo "opt-level 0, but for: ${*:-none}"
    for setting in "$@"; do
        settings+=(--config "profile.dev.package.${setting%=*}.opt-level = ${setting#*=}")
    done
    QUADRILLE_MIXED_LEVELS=$* cargo test --quiet --profile dev --target-dir target/levels \
        "${settings[@]}" -p quadrille --test wipe --no-default-features --features "getrandom,$features"
}

# A few schemes stand for all in the mixes, which take long to compile.
three=ed25519,hash,x25519

check_opt_levels() {
    local ours=(quadrille-{platform,field,curve,hash,keys,eddsa,xdh})
    # Only the user's crate and other people's are unoptimised.
    wipe_at "$three,std,pem" "${ours[@]/%/=3}"
    # An optimised scheme calls unoptimised code.
    wipe_at "$three,std" quadrille-xdh=1
    wipe_at "$schemes,std,pem"
    # Without a heap, where secrets are inline.
    wipe_at "$three"
}

check_largest_frames() {
    # Optimised code is inlined into unoptimised schemes, where P-384 has the largest frames.
    wipe_at "$three,p384,std,pem" quadrille-{field,curve}=3
    # ML-KEM, whose frames are the largest of all.
    cargo test --quiet --profile dev -p quadrille-rustls --test wipe no_step_leaves
}
