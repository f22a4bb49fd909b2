//! The x-line's plain ladder, which the key types do not reach, keeps its secrets too.

use quadrille_testkit::random::TestRng;

use super::subject::engines;

mod taint {
    use quadrille_testkit::taint;

    use super::*;

    #[test]
    #[ignore = "needs Valgrind"]
    fn secrets_steer_nothing() {
        let mut inputs = [TestRng(1).bytes(), TestRng(2).bytes()];
        taint::secret(&mut inputs);
        for engine in engines() {
            let out = taint::assert_clean(&format!("{engine:?}"), || {
                engine.xline_ladder(inputs[0], inputs[1])
            });
            assert!(
                taint::count_leaks(|| std::hint::black_box(&[0u8; 256])[usize::from(out[0])]).1 > 0
            );
        }
    }
}

mod wipe {
    use quadrille_testkit::stack::{DeadStack, Pieces, elsewhere};

    use super::*;

    /// The result is the caller's to wipe, so the scan looks only for the scalar.
    #[test]
    fn nothing_is_left_on_the_stack() {
        let (k, x) = (elsewhere(|| Box::new(TestRng(1).bytes())), TestRng(2).bytes());
        let mut pieces = Pieces::default();
        pieces.add(&*k);
        for engine in engines() {
            let stack = DeadStack::after(|| assert_ne!(engine.xline_ladder(*k, x), [0; 32]));
            stack.assert_wiped(&format!("{engine:?}"), &pieces);
            stack.assert_fits(&format!("{engine:?}"));
        }
    }
}
