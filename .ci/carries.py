"""Removes each carry of the Mulx and Adx kernels in turn, and checks that a field test then fails.

A copy of the source is built with a gap before every instruction that reads a carry. For each one,
the test binary is patched so that the gap clears that flag. Survivors must be listed in
harmless-carries.txt. An argument picks the carries whose names contain it.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

COPY = Path("target/carries/source")
FLAG_BITS: dict[str, int] = {"adc": 0, "sbb": 0, "adcx": 0, "adox": 11}
# The tests of a prime's folder have its name. These have others, or are shared files.
TESTS: dict[str, list[str]] = {
    "p256": ["p256::", "p256_"],
    "p751": ["p751", "extension"],
    "pairing": ["pairing", "bn254::"],
    "rows": ["p448", "p384", "p127::"],
}
# A short jump over a label: the block's name, the carry's number in it, and the instruction.
GAP = re.compile(rb"\xeb(.)CARRY(?:[\w:]+x86_64::)?([\w/:]+)\0(.)(\w+) ([^\0]*)\0", re.DOTALL)
GAP_RULE = r"""
    (MNEMONIC $first:tt, $second:tt) => { concat!(
        "jmp 77f\ncarry_label\n.asciz \"MNEMONIC ", stringify!($first), ", ", stringify!($second),
        "\"\n.skip 8\n77:\nMNEMONIC ", op!(@ $first), ", ", op!(@ $second), "\n",
    ) };"""
BLOCK_START = r"""asm!(
    ".ifdef carry\n.purgem carry_label\n.endif\n.set carry, 0",
    concat!(
        ".macro carry_label\n.set carry, carry + 1\n",
        ".asciz \"CARRY", BLOCK, "\"\n.byte carry\n.endm",
    ),
"""


def copy_with_gaps() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    for name in subprocess.check_output(["git", "ls-files"], text=True).splitlines():
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(name, COPY / name)
    backend = COPY / "crates/field/src/arch/x86_64"
    rules = "".join(GAP_RULE.replace("MNEMONIC", mnemonic) for mnemonic in FLAG_BITS)
    macros = backend / "assembly.rs"
    macros.write_text(macros.read_text().replace("macro_rules! op {", "macro_rules! op {" + rules))
    shared = [backend / name for name in ["four_words.rs", "pairing.rs", "rows.rs"]]
    for kernels in [*shared, *backend.glob("*/mulx.rs"), *backend.glob("*/adx.rs")]:
        text, *blocks = kernels.read_text().split("asm!(")
        name = kernels.relative_to(backend).with_suffix("").as_posix()
        for number, block in enumerate(blocks, 1):
            # The blocks of four_words.rs are named after each module that expands them.
            module = 'module_path!(), "/", ' if name == "four_words" else ""
            text += BLOCK_START.replace("BLOCK", f'{module}"{name}/{number}"') + block
        kernels.write_text(text)


def build_tests() -> Path:
    command = "cargo test -p quadrille-field --test arithmetic --no-run --target-dir ../build"
    arguments = [*command.split(), "--message-format=json-render-diagnostics"]
    messages = map(json.loads, subprocess.check_output(arguments, cwd=COPY).splitlines())
    return Path(next(message["executable"] for message in messages if message.get("executable")))


def clear_flag(bit: int, length: int) -> bytes:
    """`length` bytes of code: step below the red zone, push the flags, clear one, and return."""
    code = f"488d642480 9c 480fba3424{bit:02x} 9d 488da42480000000"
    return bytes.fromhex(code).ljust(length, b"\x90")


def tests_pass(binary: bytes, folder: str) -> bool:
    path = COPY.parent / "mutant"
    path.write_bytes(binary)
    path.chmod(0o755)
    filters = TESTS.get(folder, [folder])
    arguments = [str(path), *filters, "--skip=inversion", "--skip=bounds", "--test-threads=1"]
    backends = dict.fromkeys(["QUADRILLE_REQUIRE", "QUADRILLE_ONLY"], "Mulx,Adx")
    environment = os.environ | backends | {"PROPTEST_MAX_SHRINK_ITERS": "0"}
    with subprocess.Popen(
        arguments, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as tests:
        if any("FAILED" in line for line in tests.stdout or []):
            tests.kill()
        return tests.wait() == 0


def main(wanted: str = "") -> int:
    copy_with_gaps()
    binary = build_tests().read_bytes()
    # The compiler may have made several copies of one carry.
    carries: dict[str, list[re.Match[bytes]]] = defaultdict(list)
    for gap in GAP.finditer(binary):
        block = gap[2].decode().replace("::", "/")
        carries[f"{block} #{gap[3][0]}: {gap[4].decode()} {gap[5].decode()}"].append(gap)
    carries = {name: gaps for name, gaps in carries.items() if wanted in name}
    folders = {name.split("/")[0] for name in carries}
    assert folders and all(tests_pass(binary, it) for it in folders), "fails with every carry"

    survivors: set[str] = set()
    for name, gaps in sorted(carries.items()):
        mutant = bytearray(binary)
        for gap in gaps:
            start, length = gap.start(), 2 + gap[1][0]
            mutant[start:start + length] = clear_flag(FLAG_BITS[gap[4].decode()], length)
        if tests_pass(bytes(mutant), name.split("/")[0]):
            survivors.add(name)

    listed = Path(".ci/harmless-carries.txt").read_text().splitlines()
    harmless = {line for line in listed if line and not line.startswith("#") and wanted in line}
    print(f"{len(carries)} carries, {len(survivors)} not missed by any test")
    for name in sorted(survivors ^ harmless):
        print(name, "survives" if name in survivors else "is listed as harmless, but is not")
    return int(survivors != harmless)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
