//! What the compiled code does with secrets: whether they steer it, and what it leaves of them.

#![allow(clippy::duplicate_mod)]

#[global_allocator]
static HEAP: quadrille_testkit::heap::Counting = quadrille_testkit::heap::Counting;

#[path = "."]
mod x25519 {
    #[path = "subjects/x25519.rs"]
    mod subject;
    #[path = "generic/taint.rs"]
    mod taint;
    #[path = "generic/wipe.rs"]
    mod wipe;
}

#[path = "."]
mod x448 {
    #[path = "subjects/x448.rs"]
    mod subject;
    #[path = "generic/taint.rs"]
    mod taint;
    #[path = "generic/wipe.rs"]
    mod wipe;
}

#[path = "."]
mod kummer {
    #[path = "subjects/kummer.rs"]
    mod subject;
    #[path = "generic/taint.rs"]
    mod taint;
    #[path = "generic/wipe.rs"]
    mod wipe;
}

#[path = "."]
mod xline {
    #[path = "generic/xline_ladder.rs"]
    mod ladder;
    #[path = "subjects/xline.rs"]
    mod subject;
    #[path = "generic/taint.rs"]
    mod taint;
    #[path = "generic/wipe.rs"]
    mod wipe;
}
