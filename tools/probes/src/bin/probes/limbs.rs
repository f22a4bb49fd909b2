//! The parts of vector backends that run on words.

use quadrille_field::recorded::{join, join_doubles};
use quadrille_field::{Field, Kernels, P1271, P1271Squared, P25519, P256189};

use crate::{Family, Probe};

/// Room for the most limbs that an element has.
type Limbs = [u64; 56];

fn family<F: Field>(backend: &str, field: &str, probes: Vec<Probe>) -> Family {
    let (name, modulus) = (format!("{backend}/limbs/{field}"), F::MODULUS.as_ref().into());
    Family { name, modulus, shift: 0, constant: Vec::new(), probes }
}

/// The end of `store`. Every backend on 32×32 products has that of Avx2x4.
pub fn joins() -> Vec<Family> {
    macro_rules! on_doubles {
        ($field:ident) => {{
            extern "C" fn probe(
                result: &mut <$field as Modulus>::Words,
                limbs: &Limbs,
                _: usize,
                (): (),
            ) {
                *result = join_doubles::<$field>(limbs);
            }
            family::<$field>("Fma", stringify!($field), vec![Probe::new("store", probe)])
        }};
    }
    use quadrille_field::Modulus;
    let on_integers = quadrille_probes::each_field!(on_integers()).into_iter().flatten();
    on_integers
        .chain([
            on_doubles!(P25519),
            on_doubles!(P1271),
            on_doubles!(P1271Squared),
            on_doubles!(P256189),
        ])
        .collect()
}

fn on_integers<F: Kernels>(name: &str) -> Option<Family> {
    extern "C" fn probe<F: Kernels>(result: &mut F::Words, limbs: &Limbs, _: usize, (): ()) {
        *result = join::<F>(limbs).expect("offered");
    }
    join::<F>(&[0; 56]).map(|_| family::<F>("Avx2x4", name, vec![Probe::new("store", probe::<F>)]))
}

/// The product that Neon's ladder gives to words.
#[cfg(target_arch = "aarch64")]
pub fn beside_neon() -> Family {
    use quadrille_field::{Backend, FieldBackend, Job, WordsOf, Work};

    #[repr(C)]
    struct Operands<B: FieldBackend>(B::Limbs, WordsOf<B>);

    extern "C" fn probe<B: FieldBackend>(result: &mut B::Limbs, x: &Operands<B>, _: usize, on: B) {
        *result = on.with_lane(&x.0, 1, &on.lane_product(&x.0, 1, &x.1));
    }

    struct Probes;

    impl Job<P25519> for Probes {
        type Output = Vec<Probe>;

        const WORK: Work = Work::Ladder;

        fn run<B: FieldBackend<Field = P25519>>(self, _: B) -> Vec<Probe> {
            vec![Probe::new("lane_product:with_lane", probe::<B>)]
        }
    }
    family::<P25519>("Neon", "P25519", Backend::neon().expect("AArch64").run(Probes))
}
