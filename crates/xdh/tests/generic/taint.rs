//! No secret steers a branch or an address, on any backend.

use quadrille_testkit::random::TestRng;
use quadrille_testkit::taint;
use subtle::ConstantTimeEq;

use super::subject::{K, N, batch, engines, function, peer, xdh};
use xdh::{EphemeralSecret, PublicKey, StaticSecret};

#[test]
#[ignore = "needs Valgrind"]
fn secrets_steer_nothing() {
    let mut rng = TestRng(1);
    // Nine members run as 4 + 4 + 1. One peer is refused.
    let (mut k, mut u) = ([(); 9].map(|()| rng.bytes::<K>()), [(); 9].map(|()| peer(&mut rng)));
    u[2] = [0; N];
    let peers = u.map(PublicKey::from);
    taint::secret(&mut k);
    taint::secret(&mut u);
    taint::secret(&mut rng);
    for engine in engines() {
        let what = format!("{engine:?}");
        let (mut out, publics, failures) = taint::assert_clean(&what, || {
            let (secrets, mut out) = (k.map(StaticSecret::from), [[0; N]; 9]);
            batch(engine, &k, &u, &mut out).unwrap();
            out[0] = function(engine, k[1], u[1]);
            let mut publics: Vec<_> = engine.public_key_batch(&secrets).collect();
            publics.push(engine.public_key(&secrets[4]));
            let mut shared: Vec<_> =
                engine.diffie_hellman_batch(secrets.iter().zip(&peers)).collect();
            shared.push(engine.diffie_hellman(&secrets[0], &peers[2]));
            shared.push(
                engine.diffie_hellman_ephemeral(EphemeralSecret::from_rng(&mut rng), &peers[0]),
            );
            std::hint::black_box(secrets[0].clone().ct_eq(&secrets[1]));
            (out, publics, shared.iter().filter(|shared| shared.is_err()).count())
        });
        taint::assert_clean("public results", || {
            assert!(publics[4] == publics[9] && failures == 2)
        });

        // The taint went all the way through: using a result unmarked is reported.
        assert!(
            taint::count_leaks(|| std::hint::black_box(&[0u8; 256])[usize::from(out[0][0])]).1 > 0
        );
        taint::public(&mut out);
        assert_eq!(out[0], out[1]);
    }
}
