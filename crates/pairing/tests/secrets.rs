//! What the compiled code does with secrets: whether they steer it, and what it leaves of them.

#![allow(clippy::duplicate_mod)]

#[global_allocator]
static HEAP: quadrille_testkit::heap::Counting = quadrille_testkit::heap::Counting;

macro_rules! curve {
    ($name:ident, $subject:literal) => {
        #[path = "."]
        mod $name {
            #[path = "generic/common.rs"]
            mod common;
            #[path = $subject]
            mod subject;
            #[path = "generic/taint.rs"]
            mod taint;
            #[path = "generic/wipe.rs"]
            mod wipe;
        }
    };
}

curve!(bn254, "subjects/bn254.rs");
curve!(bn254_nogami, "subjects/bn254_nogami.rs");
