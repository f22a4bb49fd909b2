//! Times operations in interleaved rounds, and takes the minimum of each.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// How many different inputs a row rotates through.
pub const INPUTS: usize = 16;

const ROUND: Duration = Duration::from_millis(1);
const SIDE: Duration = Duration::from_millis(100);
const MIN_ROUNDS: usize = 3;

/// The microseconds that each side takes for one item.
pub fn minima(sides: &mut [Side<'_>]) -> Vec<f64> {
    let calls: Vec<_> = sides.iter_mut().map(Side::calls_per_round).collect();
    let mut best = vec![f64::INFINITY; sides.len()];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < MIN_ROUNDS || start.elapsed() < SIDE * sides.len() as u32 {
        for (i, side) in sides.iter_mut().enumerate() {
            let micros = side.time(calls[i]).as_secs_f64() * 1e6;
            best[i] = best[i].min(micros / (calls[i] * side.items) as f64);
        }
        rounds += 1;
    }
    best
}

/// One side of a row.
pub struct Side<'a> {
    operation: Box<dyn FnMut(usize) + 'a>,
    items: usize,
    next_input: usize,
    /// The time so far of an operation that times itself.
    own_clock: Option<Rc<Cell<Duration>>>,
}

impl<'a> Side<'a> {
    /// An operation that takes the number of its input, below [`INPUTS`].
    pub fn one<T>(operation: impl FnMut(usize) -> T + 'a) -> Self {
        Self::each_of(1, operation)
    }

    /// An operation on `items` at once, whose time is reported for each.
    pub fn each_of<T>(items: usize, mut operation: impl FnMut(usize) -> T + 'a) -> Self {
        let operation = Box::new(move |input| drop(black_box(operation(black_box(input)))));
        Self { operation, items, next_input: 0, own_clock: None }
    }

    /// An operation that returns how long the part of it that counts took.
    pub fn part(mut operation: impl FnMut(usize) -> Duration + 'a) -> Self {
        let clock = Rc::new(Cell::new(Duration::ZERO));
        let own_clock = Some(clock.clone());
        Self { own_clock, ..Self::one(move |input| clock.set(clock.get() + operation(input))) }
    }

    fn calls_per_round(&mut self) -> usize {
        let mut calls = 1;
        while self.time(calls) < ROUND {
            calls *= 2;
        }
        calls
    }

    fn time(&mut self, calls: usize) -> Duration {
        let start = Instant::now();
        for _ in 0..calls {
            (self.operation)(self.next_input);
            self.next_input = (self.next_input + 1) % INPUTS;
        }
        self.own_clock.as_ref().map_or(start.elapsed(), |clock| clock.take())
    }
}
