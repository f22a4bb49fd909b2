//! The two key exchanges over 2^127 - 1, which no other crate has, beside graviola's X25519.

use quadrille::Backend;
use quadrille_testkit::random::TestRng;

use crate::race::{INPUTS, Side};
use crate::report::Report;
use crate::yardstick::{X25519, x25519};

/// The rows of a module's key types. It gives back the secrets and the peers.
macro_rules! key_rows {
    ($report:ident, $module:ident) => {{
        use quadrille::$module::{
            Engine, Operation, StaticSecret, diffie_hellman_batch, public_key_batch,
        };

        let mut rng = TestRng(1271);
        let secrets = [(); INPUTS].map(|()| StaticSecret::from_rng(&mut rng));
        let others = [(); INPUTS].map(|()| StaticSecret::from_rng(&mut rng));
        let publics = others.each_ref().map(StaticSecret::public_key);
        let pairs = || secrets.iter().zip(&publics);
        let at_others =
            || others.iter().zip(public_key_batch(&secrets)).map(|(k, u)| k.diffie_hellman(&u));
        assert!(diffie_hellman_batch(pairs()).eq(at_others()));
        let row = |name: &str, ours| {
            $report.row(&format!("{} {name}", stringify!($module)), ours, X25519, x25519());
        };

        row("shared", Side::one(|i| secrets[i].diffie_hellman(&publics[i]).unwrap()));
        let batch = |_| diffie_hellman_batch(pairs()).map(std::hint::black_box).count();
        row("batch of 16, each", Side::each_of(INPUTS, batch));
        row("keygen", Side::one(|i| secrets[i].public_key()));
        let batch = |_| public_key_batch(&secrets).map(std::hint::black_box).count();
        row("keygen batch of 16, each", Side::each_of(INPUTS, batch));
        for backend in Backend::available() {
            let (engine, secrets, publics) = (Engine::pinned(backend), &secrets, &publics);
            assert!(pairs().map(|(k, u)| engine.diffie_hellman(k, u)).eq(at_others()));
            if engine.backend(Operation::SharedSecret) == backend {
                let shared =
                    Side::one(move |i| engine.diffie_hellman(&secrets[i], &publics[i]).unwrap());
                row(&format!("shared on {backend}"), shared);
            }
        }
        (secrets.each_ref().map(|k| *k.as_bytes()), publics.map(|u| u.to_bytes()))
    }};
}

#[cfg(feature = "kummer")]
pub fn kummer_rows(report: &Report) {
    let (k, points) = key_rows!(report, kummer);
    let ours = Side::one(|i| quadrille::kummer::kummer(k[i], points[i]));
    report.row("kummer function", ours, X25519, x25519());
}

/// The four chains on one kind of instructions, as Costello, Hisil and Smith compare them.
#[cfg(feature = "xline")]
pub fn xline_rows(report: &Report) {
    use quadrille::xline::Engine;

    let (k, x) = key_rows!(report, xline);
    let engine = Engine::pinned(Backend::adx().unwrap_or(Backend::portable()));
    let chains =
        [Engine::xline_ladder, Engine::xline, Engine::xline_ak_vartime, Engine::xline_prac_vartime];
    for (name, chain) in ["ladder", "uniform chain", "AK", "PRAC"].into_iter().zip(chains) {
        (0..INPUTS).for_each(|i| assert_eq!(chain(engine, k[i], x[i]), engine.xline(k[i], x[i])));
        let ours = Side::one(|i| chain(engine, k[i], x[i]));
        report.row(&format!("xline {name} on words"), ours, X25519, x25519());
    }
}
