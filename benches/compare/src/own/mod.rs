//! quadrille beside itself: by backend, by the size of a batch, and by the alignment of the stack.

mod inputs;

use std::hint::black_box;

use quadrille::{Backend, hash};

use crate::race::{INPUTS, Side};
use crate::report::Report;
use inputs::Inputs;

pub fn rows(report: &Report) {
    let inputs = Inputs::new();
    backends(report, &inputs);
    hash_backends(report);
    batch_sizes(report, &inputs);
    stack_offsets(report, &inputs);
}

fn backends(report: &Report, inputs: &Inputs) {
    for (name, count, operation) in inputs.operations() {
        let choices = [None].into_iter().chain(Backend::available().map(Some));
        let sides = choices.map(|pinned| {
            let column = pinned.map_or("Default", Backend::name).to_string();
            (column, Side::each_of(count, move |i| operation(inputs, pinned, i, count)))
        });
        let name = if count > 1 { format!("{name} of {count}, each") } else { name.into() };
        report.columns("backend", &name, sides);
    }
}

fn hash_backends(report: &Report) {
    for (size, length) in [("16 KiB", 16384), ("64 B", 64)] {
        let bytes: Vec<u8> = (0..INPUTS * length).map(|i| (i / 7) as u8).collect();
        let messages: &Vec<_> = &bytes.chunks(length).collect();
        let pinned = hash::Backend::available().map(|it| (it.name(), hash::Engine::pinned(it)));
        let sides = [("Default", hash::Engine::new())].into_iter().chain(pinned);
        let sides = sides.map(|(column, engine)| {
            let mut out = [[0; 32]; INPUTS];
            let many = move |_| engine.sha256_many(messages, black_box(&mut out));
            (column.into(), Side::each_of(INPUTS, many))
        });
        report.columns("backend", &format!("sha256 many of {size}, each"), sides);
    }
}

fn batch_sizes(report: &Report, inputs: &Inputs) {
    for (name, _, operation) in inputs.operations().filter(|(_, count, _)| *count > 1) {
        let sides = [1, 2, 3, 4, 8, 16, 64, inputs::LONGEST].map(|count| {
            (count.to_string(), Side::each_of(count, move |i| operation(inputs, None, i, count)))
        });
        report.columns("batch size", &format!("{name}, each"), sides);
    }
}

/// The vector kernels spill 32-byte registers, and a caller's stack is aligned to only 16 bytes.
fn stack_offsets(report: &Report, inputs: &Inputs) {
    #[inline(never)]
    fn lowered<const BYTES: usize>(operation: &dyn Fn()) {
        let gap = [0u8; BYTES];
        operation();
        black_box(&gap);
    }
    let lowered = [lowered::<64>, lowered::<80>, lowered::<96>, lowered::<112>];
    for backend in Backend::available().filter(|backend| backend.lanes() > 1) {
        for (name, count, operation) in inputs.operations().filter(|row| row.0.contains("25519")) {
            let sides = (0..).step_by(16).zip(lowered).map(|(offset, lowered)| {
                let run = move |i| lowered(&|| operation(inputs, Some(backend), i, count));
                (format!("{offset} B"), Side::each_of(count, run))
            });
            report.columns("stack offset", &format!("{name} on {backend}"), sides);
        }
    }
}
