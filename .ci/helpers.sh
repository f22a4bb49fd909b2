# What the checks share.

# need COMMAND PACKAGE...: installs Debian's packages unless COMMAND is there.
need() {
    command -v "$1" >/dev/null && return
    local sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${@:2}" >/dev/null
}

# with_hybrid_openssl COMMAND...: with an OpenSSL that has ML-KEM, from conda-forge if the system's is older.
with_hybrid_openssl() {
    local prefix=$PWD/target/openssl
    local PATH=$prefix/bin:$PATH
    if [[ $(openssl list -kem-algorithms) != *ML-KEM-768* ]]; then
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge 'openssl>=3.5'
    fi
    "$@"
}

need_nightly() {
    rustup toolchain list | grep -q '^nightly-[a-z]' || rustup toolchain install --profile minimal nightly
}

# test_executables CARGO-ARGUMENTS...: builds tests, and prints their paths.
test_executables() {
    cargo test --no-run --message-format=json-render-diagnostics "$@" |
        sed -n '/"test":true},"features"/s/.*"executable":"\([^"]*\)".*/\1/p'
}

# matching PATTERNS CARGO-ARGUMENTS...: prints the executable and the name of each test that one of
# the patterns finds. Each pattern must find some, so that a renamed test is not lost. With IGNORED
# set, it looks only at the ignored tests.
matching() {
    local patterns executables executable all pattern
    read -rd '' -a patterns <<<"$1" || true
    shift
    executables=$(test_executables --workspace "$@") || return
    all=$(for executable in $executables; do
        "$executable" --list ${IGNORED:+--ignored} | sed -n "s|\(.*\): test$|$executable \1|p"
    done)
    for pattern in "${patterns[@]}"; do
        grep -E " .*$pattern" <<<"$all" || { echo "no test matches $pattern" >&2; return 1; }
    done
}

# each_test RUNNER...: runs the tests that `matching` printed, side by side, each in a process of its
# own. Output is shown only on failure.
# shellcheck disable=SC2120 # Other files pass a runner.
each_test() {
    xargs -P "$(nproc)" -L 1 bash -c '
        command=("${@:1:$#-1}") name=${*: -1}
        report=$(timeout 1800 "${command[@]}" --include-ignored --test-threads=1 --exact "$name" 2>&1) &&
            grep -q "^test result: ok. 1 passed" <<<"$report" || { echo "$report"; exit 1; }
        echo "$SECONDS s: $(basename "${command[-1]}") $name"
    ' each_test "$@"
}

# run_ignored PATTERNS: the ignored tests that match, from the build of `tests`.
run_ignored() {
    IGNORED=1 matching "$1" --tests | grep -Ev " .*${EXCEPT:-^$}" | each_test
}
