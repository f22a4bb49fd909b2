//! The recordings of each field's backends.

use quadrille_field::recorded::{self, Operation, Subject, Tape};
use quadrille_field::{
    Field, FieldBackend, Flat, Job, Kernels, P1271, P1271Squared, P25519, P256189, Words, WordsOf,
    Work,
};

use super::layout::{Layout, unknown_word};
use super::{Call, Family, Recording};

/// Jobs that record every field's kernels. They need a large stack.
pub fn fields() -> Vec<Box<dyn Fn() -> Vec<Family<Call>> + Sync>> {
    let on_doubles = || {
        vec![
            recorded::record_doubles::<P25519, _>(|it| Recorder("P25519", it)),
            recorded::record_doubles::<P1271, _>(|it| Recorder("P1271", it)),
            recorded::record_doubles::<P1271Squared, _>(|it| Recorder("P1271Squared", it)),
            recorded::record_doubles::<P256189, _>(|it| Recorder("P256189", it)),
        ]
    };
    let mut jobs = Vec::from(quadrille_probes::each_field!(on_integers()));
    jobs.push(Box::new(on_doubles));
    jobs
}

fn on_integers<F: Kernels>(name: &'static str) -> Box<dyn Fn() -> Vec<Family<Call>> + Sync> {
    Box::new(move || recorded::record::<F, _>(|it| Recorder(name, it)))
}

/// The name of the field, and the backend.
struct Recorder(&'static str, Subject);

impl<F: Kernels> Job<F> for Recorder {
    type Output = Family<Call>;

    const WORK: Work = Work::Batch;

    fn run<B: FieldBackend<Field = F>>(self, on: B) -> Family<Call> {
        let Self(field, subject) = self;
        let words = F::BITS.div_ceil(64);
        let layout = &Layout { subject, lanes: B::LANES, degree: F::Words::LEN / words, words };
        let mut recordings = vec![
            load(on, layout, Call::Load),
            load(on, layout, Call::LoadLoose),
            splat(on, layout),
            store(on, layout),
        ];
        for call in Call::on_limbs(B::LANES) {
            let mut operands = Vec::new();
            let result = call.apply(on, &mut || {
                let limbs = layout.unknown(on.zero());
                operands.push(layout.of_limbs(&layout.steps(limbs)));
                limbs
            });
            let (result, tape) =
                (result.map(|it| layout.of_limbs(&layout.steps(it))), Tape::take());
            recordings.extend(result.map(|result| Recording { call, tape, operands, result }));
        }
        let (p, twist) = (F::MODULUS.as_ref()[..words].into(), F::TWIST.as_ref().into());
        Family {
            subject,
            field,
            p,
            shift: F::SHIFT,
            twist,
            carries_late: B::CARRIES_LATE,
            recordings,
        }
    }
}

fn unknown<W: Words>() -> W {
    let mut words = W::ZERO;
    words.as_mut().fill_with(unknown_word);
    words
}

fn load<B: FieldBackend>(on: B, layout: &Layout, call: Call) -> Recording<Call> {
    let stored = B::lanes(|_| unknown());
    let limbs = if call == Call::Load { on.load(&stored) } else { on.load_loose(&stored) };
    let result = layout.of_limbs(&layout.steps(limbs));
    let operands = vec![layout.of_words(Flat::flatten(stored.as_ref()))];
    Recording { call, tape: Tape::take(), operands, result }
}

/// `splat` cuts its operand on words, which no tape sees. So it gets an integer with no pattern, and
/// each constant that is 64 bits of that becomes the same bits of an unknown.
fn splat<B: FieldBackend>(on: B, layout: &Layout) -> Recording<Call> {
    let (stored, mut marker) = (unknown::<WordsOf<B>>(), WordsOf::<B>::ZERO);
    let mut steps: Vec<usize> = stored.as_ref().iter().map(|&it| Tape::read(it)).collect();
    steps.push(Tape::constant(0));
    for (i, word) in (1..).zip(marker.as_mut()) {
        let spare = if i % layout.words == 0 { 64 * layout.words - B::Field::BITS } else { 0 };
        *word = (0x9e3779b97f4a7c15u64.wrapping_pow(i as u32) | 1 << 63) >> spare;
    }
    let result = layout.of_limbs(&layout.steps(on.splat(&marker)));
    let operands = vec![layout.of_words(&stored.as_ref().repeat(B::LANES))];

    let mut tape = Tape::take();
    let starts = layout.subject.starts.iter().map(|&it| it as usize);
    for bit in starts.chain((0..64 * steps.len()).step_by(64)) {
        let window = Operation::Constant(marker.bits_from(bit));
        for step in tape.steps.iter_mut().filter(|it| it.0 == window && marker.bits_from(bit) != 0)
        {
            *step = (Operation::Funnel(bit as u32 % 64), steps[bit / 64..][..2].into());
        }
    }
    Recording { call: Call::Splat, tape, operands, result }
}

/// All backends but IFMA's join their limbs on words. Their result is the limbs that they hand over.
fn store<B: FieldBackend>(on: B, layout: &Layout) -> Recording<Call> {
    let (limbs, Subject { backend, is_packed, .. }) = (layout.unknown(on.zero()), layout.subject);
    let (words, steps) = (on.store(&limbs), layout.steps(limbs));
    let operands = vec![layout.of_limbs(&steps)];
    if backend.starts_with("Ifma") {
        let result = layout.of_words(Flat::flatten(words.as_ref()));
        return Recording { call: Call::Store, tape: Tape::take(), operands, result };
    }
    let tape = Tape::take();
    // A packed backend stores each of its registers once for every lane in it.
    let of_packed = |i: usize| {
        let register = &tape.stored[i % B::LANES * steps.len() / B::LANES + i / B::LANES];
        register[i % B::LANES % register.len()]
    };
    let stored =
        if is_packed { (0..steps.len()).map(of_packed).collect() } else { tape.stored.concat() };
    let result = layout.of_limbs(&stored[..steps.len()]);
    Recording { call: Call::StoreLimbs, tape, operands, result }
}
