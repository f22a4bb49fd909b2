//! The points of small order, and the cofactor.

use quadrille_curve::{Curve25519, Dispatch, Group};
use quadrille_field::constants::subtract;
use quadrille_field::words::from_hex;
use quadrille_field::{Bit, Modulus, P25519};

use super::{Point, SubgroupPoint};
use crate::engine::{law, products};

impl Point {
    /// The points whose order divides 8. Entry `i` is `i` times entry 1.
    pub const EIGHT_TORSION: [Self; 8] = {
        const fn minus(a: [u64; 4]) -> [u64; 4] {
            subtract(&P25519::MODULUS, &[0; 4], &a)
        }
        let x = from_hex("1fd5b9a006394a28e933993238de4abb5c193c7013e5e238dea14646c545d14a");
        let y = from_hex("7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7");
        let t = from_hex("6ce244c360a26beb303276d192f8af0aba993d74cdfa85962d0d253ede7e8781");
        let (zero, one, i) = ([0; 4], [1, 0, 0, 0], P25519::SQRT_MINUS_ONE);
        [
            Self::IDENTITY,
            Self([x, y, one, t]),
            Self([minus(i), zero, one, zero]),
            Self([x, minus(y), one, minus(t)]),
            Self([zero, minus(one), one, zero]),
            Self([minus(x), minus(y), one, t]),
            Self([i, zero, one, zero]),
            Self([minus(x), y, one, minus(t)]),
        ]
    };

    /// Eight times the point.
    #[must_use]
    #[inline(never)]
    pub fn mul_by_cofactor(&self) -> Self {
        law::double(self, 3)
    }

    /// Eight times the point, as one that is known to be torsion-free.
    pub fn clear_cofactor(&self) -> SubgroupPoint {
        SubgroupPoint(self.mul_by_cofactor())
    }

    /// Whether the point's order divides 8. The identity's does.
    pub fn has_small_order(&self) -> bool {
        self.mul_by_cofactor().is_identity()
    }

    /// Whether the point lies in the subgroup of prime order, as the identity does. It takes as long as
    /// a product.
    pub fn is_torsion_free(&self) -> bool {
        self.lacks_torsion().declassify()
    }

    #[inline(never)]
    pub(super) fn lacks_torsion(&self) -> Bit {
        let order = &<Curve25519 as Group>::Order::MODULUS;
        products::product(Dispatch::FASTEST, order, self).equals(&Self::IDENTITY)
    }
}
