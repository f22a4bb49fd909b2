# The backends that QEMU and Valgrind cannot run. A CPU with IFMA runs these checks itself. Any
# other, or any with BOCHS=1, runs them on Bochs. They reuse the builds of `tests` and `secrets`.

avx512_backends=Avx512x8,Ifmax4,Ifmax8,avx512x8,avx512x16
on_bochs=target/tools/debug/on-bochs
tracer=$PWD/target/tools/debug/libquadrille_tracer.so

emulated() {
    [ -n "${BOCHS:-}" ] || ! grep -qw avx512ifma /proc/cpuinfo
}

# tools CARGO-COMMAND
tools() {
    need bochs bochs bochs-term vgabios
    rustup target add x86_64-unknown-none
    cargo "$1" --manifest-path tools/Cargo.toml --target-dir target/tools
}

# with_ifma BACKENDS: `each_test` on a CPU that has them all, and on no other backend.
with_ifma() {
    export QUADRILLE_REQUIRE=$1 QUADRILLE_ONLY=$1
    if emulated; then
        QUADRILLE_THIN=100 QUADRILLE_TWINS=1 each_test "$on_bochs" --file "$tracer"
    else
        each_test
    fi
}

# The runner passes on a failure, and the tracer finds each kind of planted leak.
check_runners() {
    tools test
    tools build
    matching . "${release[@]}" --test tracer | QUADRILLE_TRACER=$tracer with_ifma "$avx512_backends"
}

# except_on_bochs PATTERN: drops the tests that would take minutes there, or that write files.
except_on_bochs() {
    if emulated; then grep -Ev " .*($1)"; else cat; fi
}

# On Bochs, curves that share their kernels and formulas with others are left out. So are the traces of
# SIDH, which take the longest, and protect nothing.
alike='bn254_nogami::|jac256189::|ted1271gls::'
sidh=walks_steer_nothing

# The scan for leftovers, known answers, the fields and hashing. The longest come first.
check_avx512() {
    tools build
    local answers='gives_the_published published_fingerprints values::ed(25519|448)(ctx|ph)?$ of_rfc_
        signs_as batch_signing_matches a_batch_gives_each_member'
    {
        matching 'operations:: programs::' "${release[@]}" --test wipe
        matching 'nothing_is_left leaves_nothing' "${release[@]}" --test secrets
        matching "$answers" --test scheme --test sidh --test xmss
        matching 'operations_match inversion_matches folds:: dispatch::' --test arithmetic
        matching 'published_examples mixed_batches' --test sha256
    } | grep -v conformance:: |
        except_on_bochs "$alike|programs::|every_family|in_a_file|bob_of_sike|published_fingerprints" |
        with_ifma "$avx512_backends"
}

# Every taint test, with the tracer in Valgrind's place. Key files use no backend, and their tests
# need Valgrind's suppressions.
check_traces() {
    tools build
    local backends=$avx512_backends,sha_ni,sha_nix2,sha_nix4,sha_nix8 tests
    local xmss='signing_are_constant_time|every_family'
    local -x QUADRILLE_OPCODES=1
    tests=$(IGNORED=1 matching taint:: "${release[@]}" --test secrets |
        grep -Ev 'key_files|raw_keys' | except_on_bochs "$alike|planted_leak_is_seen|every_family|$sidh")
    # XMSS calls every kernel from the same code, and on Bochs there is time for one.
    local for_xmss=$backends
    if emulated; then for_xmss=avx512x16; fi
    grep -E "$xmss" <<<"$tests" | QUADRILLE_TRACER=$tracer with_ifma "$for_xmss" &
    grep -Ev "$xmss" <<<"$tests" | QUADRILLE_TRACER=$tracer with_ifma "$backends"
    wait $!
}

# The same tests on the other backends but Fma. In both, a secret may reach only the instructions that
# Intel lists.
check_opcodes() {
    tools build
    local -x QUADRILLE_OPCODES=1 QUADRILLE_TRACER=$tracer
    {
        matching unlisted_instruction "${release[@]}" --test tracer
        IGNORED=1 matching taint:: "${release[@]}" --test secrets | grep -Ev 'key_files|raw_keys'
    } | QUADRILLE_ONLY=Portable,Mulx,Adx,Avx2x2,Avx2x4,portable,ssex4,avx2x8,sha_ni,sha_nix2 each_test
}

# CPUID has AVX-512 but XCR0 lacks its state, so that any of its instructions faults.
check_os_state() {
    tools build
    {
        # Secret operations, since verification would run Fma, which Bochs gets wrong.
        matching 'programs::(x25519|ed448|p384_signing|a_hasher)' "${release[@]}" --test wipe
        matching detection_agrees --test arithmetic --test sha256
    } | each_test "$on_bochs" --xcr0 7
}
