//! A wrong choice of backend gives right results, so no other test sees it.

use quadrille_field::Design::{IceLake, Skylake, Zen1, Zen2, Zen4, Zen5};
use quadrille_field::Work::{Across, Ladder, Point};
use quadrille_field::{Backend, Design, P384, P448, P751, P751Squared, P25519, Prime};

#[test]
fn detection_agrees_with_the_standard_library() {
    let avx2 = is_x86_feature_detected!("avx2");
    let adx = is_x86_feature_detected!("adx") && is_x86_feature_detected!("bmi2");
    let expected = [true, adx, avx2, avx2, avx2 && is_x86_feature_detected!("fma")];
    assert_eq!(Backend::all().map(|(_, backend)| backend.is_some()), expected);
    for ((name, backend), lanes) in Backend::all().into_iter().zip([1, 1, 2, 4, 4]) {
        assert!(backend.is_none_or(|backend| (backend.name(), backend.lanes()) == (name, lanes)));
    }
}

fn choices<P: Prime>() -> [&'static str; 3] {
    [Ladder, Point, Across].map(|work| Backend::fastest::<P>(work).name())
}

#[test]
fn each_design_gets_the_documented_backends() {
    if Backend::all().iter().any(|(_, backend)| backend.is_none()) {
        return quadrille_testkit::skipped("a backend");
    }
    let vectors = !cfg!(any(unoptimized, smallest_code));
    let [adx, x2, x4, fma] = if vectors { ["Adx", "Avx2x2", "Avx2x4", "Fma"] } else { ["Adx"; 4] };
    Design::as_each(|design| {
        let p25519 = match design {
            Zen1 => [adx; 3],
            Zen2 | Zen4 | Zen5 | Skylake | IceLake => [fma; 3],
        };
        let (p448, p384, sidh) = match design {
            Zen1 => ([adx, adx, x4], [adx; 3], [adx; 3]),
            IceLake => ([x2, x4, x4], [adx, adx, x4], [x2, x2, x4]),
            _ => ([x4; 3], [adx, adx, x4], [x2, x2, x4]),
        };
        let [p25519, p384, sidh] =
            if cfg!(small_code) { [[adx; 3]; 3] } else { [p25519, p384, sidh] };
        assert_eq!(choices::<P25519>(), p25519, "{design:?}");
        assert_eq!(choices::<P448>(), p448, "{design:?}");
        assert_eq!(choices::<P384>(), p384, "{design:?}");
        assert_eq!(choices::<P751>(), p384, "{design:?}");
        assert_eq!(choices::<P751Squared>(), sidh, "{design:?}");
    });
}
