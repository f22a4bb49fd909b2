//! With `rayon`, long batches of signatures give what single calls do.

use quadrille::ed25519::{self, SigningKey};
use quadrille_testkit::random::TestRng;

#[test]
fn long_batches_keep_their_order_and_verdicts() {
    let keys = [1, 2, 3].map(|seed| SigningKey::from_rng(&mut TestRng(seed)));
    let publics = keys.each_ref().map(SigningKey::verifying_key);
    let messages: Vec<_> = (0..13_000u32).map(u32::to_le_bytes).collect();
    let pairs = || keys.iter().cycle().zip(&messages).map(|(key, message)| (key, &message[..]));
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| {
        let mut signing = ed25519::sign_batch(pairs());
        signing.next();
        assert_eq!(signing.size_hint(), (12_999, Some(12_999)));
        // A filter promises no length, so this batch stays on one thread.
        let mut signatures: Vec<_> = ed25519::sign_batch(pairs().filter(|_| true)).collect();
        assert!(ed25519::sign_batch(pairs().take(4200)).eq(signatures[..4200].iter().copied()));
        assert!(signing.eq(signatures[1..].iter().copied()));

        signatures.swap(7, 12_999);
        signatures[399] = signatures[0];
        let batch: Vec<_> =
            (0..13_000).map(|i| (&publics[i % 3], &messages[i][..], &signatures[i])).collect();
        assert_eq!(ed25519::verify_batch(&batch).unwrap_err().invalid(), [7, 399, 12_999]);
        assert_eq!(ed25519::verify_batch(&batch[..400]).unwrap_err().invalid(), [7, 399]);
    });
}
