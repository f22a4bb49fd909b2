//! A statistical search for secret-dependent time, after Reparaz, Balasch and Verbauwhede, "Dude, is
//! my code constant time?". It runs on request: `cargo bench --bench timing [-- FILTER]`.
//!
//! Each operation is timed on a fixed secret and on random ones, in random order, and Welch's t
//! compares the two classes.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use quadrille::{Backend, ed448, ed25519, hash, kummer, p256, p384, qdsa, x448, x25519, xline};
use quadrille_testkit::random::TestRng;

/// Chance alone does not get this far.
const THRESHOLD: f64 = 10.0;
const ROW: Duration = Duration::from_secs(3);
const BATCH: usize = 256;

/// The times in nanoseconds of `operation` on the fixed key and on random ones. Each is less the
/// median of its batch, since a shared machine's slow spells would drown a small leak.
fn sample<const N: usize, K, T>(
    key: impl Fn([u8; N]) -> K,
    operation: impl Fn(&K) -> T,
) -> [Vec<f64>; 2] {
    // A scalar of 1 is as far from a random one as a valid key gets.
    let fixed = std::array::from_fn(|i| u8::from(i == N - 1));
    let (mut rng, mut times, mut spent) = (TestRng(1), [vec![], vec![]], Duration::ZERO);
    while spent < ROW {
        let classes = rng.bytes::<BATCH>().map(|byte| usize::from(byte & 1));
        let keys = classes.map(|class| key([fixed, rng.bytes()][class]));
        let batch = keys.each_ref().map(|key| {
            let start = Instant::now();
            black_box(operation(black_box(key)));
            start.elapsed()
        });
        let median = *batch.clone().select_nth_unstable(BATCH / 2).1;
        for (class, time) in classes.into_iter().zip(batch) {
            times[class].push(time.as_nanos() as f64 - median.as_nanos() as f64);
            spent += time;
        }
    }
    times
}

/// The largest |t| over several cut-offs, which drop the slow tail that interruptions cause.
fn largest_t(times: &[Vec<f64>; 2]) -> f64 {
    let mut all = times.concat();
    all.sort_by(f64::total_cmp);
    let t_up_to = |percent: usize| {
        let limit = all[(all.len() - 1) * percent / 100];
        let [(a, a_variance), (b, b_variance)] = times.each_ref().map(|class| {
            let kept = || class.iter().filter(|&&time| time <= limit);
            let count = kept().count() as f64;
            let mean = kept().sum::<f64>() / count;
            (mean, kept().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
        });
        (a - b).abs() / (a_variance + b_variance).sqrt()
    };
    [25, 50, 75, 90, 99].map(t_up_to).into_iter().fold(0.0, f64::max)
}

/// Spends a few cycles on each set bit, as a ladder that skipped a swap might.
fn planted_leak(secret: &x25519::StaticSecret) {
    let set_bits: u32 = secret.as_bytes().iter().map(|byte| byte.count_ones()).sum();
    (0..set_bits).for_each(|bit| _ = black_box(bit));
}

fn main() -> ExitCode {
    let filter = std::env::args().skip(1).find(|word| word != "--bench").unwrap_or_default();
    let mut failed = false;
    let mut row = |name: String, leaks: bool, sample: &dyn Fn() -> [Vec<f64>; 2]| {
        if name.contains(&filter) {
            let times = sample();
            let (t, count) = (largest_t(&times), times[0].len() + times[1].len());
            let as_expected = (t > THRESHOLD) == leaks;
            let verdict = if as_expected { "ok" } else { "FAILED" };
            println!("{name:<28} {count:>8} calls   |t| = {t:>6.1}   {verdict}");
            failed |= !as_expected;
        }
    };

    let peer = x25519::StaticSecret::from([9; 32]).public_key();
    row("planted leak".into(), true, &|| {
        sample(x25519::StaticSecret::from, |key| (planted_leak(key), key.diffie_hellman(&peer)))
    });
    for backend in Backend::available() {
        macro_rules! operation {
            ($module:ident::$method:ident($key:expr $(, $argument:expr)?)) => {
                let engine = $module::Engine::pinned(backend);
                let name = format!("{} {} {backend}", stringify!($module), stringify!($method));
                row(name, false, &|| sample($key, |key| engine.$method(key $(, $argument)?)));
            };
        }
        let peer448 = x448::StaticSecret::from([9; 56]).public_key();
        // The top bit is cleared, so that the key is below the order.
        let secret256 = |mut bytes: [u8; 32]| {
            bytes[0] &= 0x7f;
            p256::SecretKey::from_bytes(&bytes).unwrap()
        };
        let peer256 = secret256([9; 32]).public_key();
        let secret384 = |bytes| p384::SecretKey::from_bytes(&bytes).unwrap();
        let peer384 = secret384([9; 48]).public_key();
        operation!(x25519::diffie_hellman(x25519::StaticSecret::from, &peer));
        operation!(x25519::public_key(x25519::StaticSecret::from));
        operation!(x448::diffie_hellman(x448::StaticSecret::from, &peer448));
        operation!(x448::public_key(x448::StaticSecret::from));
        operation!(kummer::diffie_hellman(kummer::StaticSecret::from, &kummer::BASEPOINT.into()));
        operation!(xline::diffie_hellman(xline::StaticSecret::from, &xline::BASEPOINT.into()));
        operation!(xline::public_key(xline::StaticSecret::from));
        operation!(p256::diffie_hellman(secret256, &peer256));
        operation!(p256::sign(|bytes| p256::SigningKey::from(&secret256(bytes)), b""));
        operation!(p384::diffie_hellman(secret384, &peer384));
        operation!(p384::sign(|bytes| p384::SigningKey::from(&secret384(bytes)), b""));
        operation!(ed25519::sign(|seed| ed25519::SigningKey::from_bytes(&seed), b""));
        operation!(ed448::sign(|seed| ed448::SigningKey::from_bytes(&seed), b""));
        operation!(qdsa::sign(|seed| qdsa::SigningKey::from_bytes(&seed), b""));
    }
    for backend in hash::Backend::available() {
        row(format!("sha256_many {backend}"), false, &|| {
            sample(black_box::<[u8; 1024]>, |message| {
                let mut out = [[0; 32]; 8];
                hash::Engine::pinned(backend)
                    .sha256_many(&[&message[..]; 8], &mut out)
                    .map(|()| out)
            })
        });
    }
    ExitCode::from(u8::from(failed))
}
