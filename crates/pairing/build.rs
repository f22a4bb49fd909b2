//! Tells the crate its `opt-level`, on which its inlining and the stack that guards wipe depend.

fn main() {
    let level = std::env::var("OPT_LEVEL").expect("Cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=QUADRILLE_OPT_LEVEL={level}");
    // At level 0 every inlined temporary keeps a stack slot of its own.
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if level == "0" {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
