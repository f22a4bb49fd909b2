//! The curve of Costello, Hisil and Smith, "Faster Compact Diffie-Hellman: Endomorphisms on the
//! x-line". Its group is Z/2 × Z/2 × Z/N, and its twist's is Z/2 × Z/4 × Z/N′.

use quadrille_field::words::from_hex;
use quadrille_field::{Modulus, P1271Squared};

use crate::curve::{Curve, Group};
use crate::models::edwards::{EdwardsCurve, Entry};
use crate::models::q_curve::{Lattice, QCurve};
use crate::ops::dispatch::compile;
use crate::ops::q_curve::*;
use crate::table::{Shape, Table, stored_table};

/// The curve, and for its base point's table the Edwards curve -x² + y² = 1 + (A - 2)/4 · x²y².
#[derive(Clone, Copy, Debug)]
pub struct CostelloHisilSmith;

const fn complex(real: &str, imaginary: &str) -> [u64; 4] {
    P1271Squared::from_parts([from_hex(real), from_hex(imaginary)])
}

impl CostelloHisilSmith {
    /// The shape of `tables/xline.bin`.
    pub const SHAPE: Shape = Shape { bits: 253, window: 4, spacing: 1 };
    /// The shape of `tables/xline-small.bin`.
    pub const SMALL_SHAPE: Shape = Shape { bits: 253, window: 4, spacing: 8 };
    /// x and y of a point of order N on the Edwards curve, whose image is the base point.
    pub const EDWARDS_BASE: [[u64; 4]; 2] = [
        complex("1b762788158cba90575c3d95d233c0b5", "2ab64886ac641c822b1222effa82004a"),
        complex("5c47c6558989c0c926f85b8455b48c5d", "36812f5723b2f11ca0cb05a1eee43ad0"),
    ];
}

impl Curve for CostelloHisilSmith {
    type Field = P1271Squared;
}

/// N = v² + 2u², the order of the base point.
#[derive(Clone, Copy, Debug)]
pub struct Order;

impl Modulus for Order {
    type Words = [u64; 4];

    const MODULUS: [u64; 4] =
        from_hex("fffffffffffffffffffffffffffffff833bf03038aaa4d7cbae3ada60c95733");
}

impl Group for CostelloHisilSmith {
    type Order = Order;
}

impl QCurve for CostelloHisilSmith {
    const A: [u64; 4] = complex("21f121de6943b0d632a5e974b240146d", "8fffdffc");
    const A24: [u64; 4] = complex("687c48779a50ec358ca97a5d2c90051b", "23fff7ff");
    const C: [u64; 4] =
        complex("075a880052a040eb361deba9eacffe29", "01ad7ec9447c384776c656989fffa046");
    const KAPPA: [u64; 4] =
        complex("6455fa817b22295a46ed070c2d4ba26c", "23e4c95160c2aa2a362ee0a991f5f6a4");
    const LATTICE: Lattice = Lattice {
        u: 1_466_100_457_131_508_421,
        v: (1 << 126) - 1,
        u_over_order: from_hex(
            "1458a299185c82c500000000000000009ea83e05a0d97755bde9cfbfd53aa973fc3c570ffe2a59964",
        ),
        v_over_order: from_hex(concat!(
            "40000000000000000000000000000000f3103f3f1d556ca0d",
            "14714967cdaa33b676061639a258e1cc6350f51f872b5a27",
        )),
    };
}

/// The addition law is not complete on this curve, but it has no exception among points of odd order.
impl EdwardsCurve for CostelloHisilSmith {
    const D2: [u64; 4] = complex("50f890ef34a1d86b1952f4ba59200a35", "47ffeffe");
    const HALF: [u64; 4] = [0, 1 << 62, 0, 0];
    const BASE_TABLE: Table<'static, Entry<Self>> = cfg_select! {
        feature = "small-tables" => {
            stored_table!("xline-small.bin", [[u64; 4]; 3], CostelloHisilSmith::SMALL_SHAPE)
        }
        _ => stored_table!("xline.bin", [[u64; 4]; 3], CostelloHisilSmith::SHAPE),
    };
    /// Nothing multiplies the base point by a public scalar.
    const ODD_MULTIPLES: &'static [Entry<Self>] = &[];
}

compile! {
    CostelloHisilSmith:
    Endomorphism,
    UniformChain,
    UniformChainEach,
    EuclideanChain,
    PlainLadder,
    BaseMultiple,
    BaseMultipleEach,
}
