//! What each kernel on words takes, and what it must give. The proofs show exactly this.

use num_bigint::BigInt;

use super::target::{Architecture, Probe, Target};
use crate::algebra::power;
use crate::formula::{Formula, integer};
use crate::vectors;

/// A word or a limb in memory.
#[derive(Clone)]
pub struct Digit {
    pub offset: u64,
    pub bytes: u64,
    /// The bit at which it starts.
    pub place: usize,
    pub max: BigInt,
}

/// An operand or a result. Each coefficient is any integer from 0 to `max` that its digits can hold.
#[derive(Clone)]
pub struct Type {
    pub digits: Vec<Vec<Digit>>,
    pub max: BigInt,
    /// It stands for itself over 2^`shift`.
    pub shift: usize,
}

impl Type {
    pub fn bytes(&self) -> u64 {
        self.digits.iter().flatten().map(|digit| digit.bytes).sum()
    }
}

/// For all operands of these types, the result has its type, and is `formula` of them modulo p.
pub struct Kernel<'a> {
    pub target: &'a Target,
    pub probe: &'a Probe,
    pub p: BigInt,
    pub operands: Vec<Type>,
    pub result: Type,
    pub formula: Formula,
}

/// The greatest reduced element of a field, and the greatest loose one, as its kernels document them.
fn bounds(Ring { backend, name, p, .. }: &Ring) -> (BigInt, BigInt) {
    match *name {
        "P25519" => {
            let excess = match *backend {
                "Aarch64" | "Mulx" | "Adx" => 213,
                "Umaal" => 245,
                _ => 32,
            };
            (power(255) + power(excess) - 1, power(256) - 1)
        }
        "P448" => (power(448) - 1, power(448) - 1),
        "P256189" => (power(256) - 1, power(256) - 1),
        "P1271" | "P1271Squared" => (p.clone(), p.clone()),
        "P751" | "P751Squared" => (2 * p - 1, 4 * p - 1),
        _ => (p - 1, p - 1),
    }
}

/// The operands, the result and the formula of a kernel.
type Contract = (Vec<Type>, Type, Formula);

fn of_field(kernel: &str, it: &Ring) -> Contract {
    let (reduced, loose) = bounds(it);
    let [reduced, loose, canonical, stored] =
        [reduced, loose, &it.p - 1, power(it.p.bits() as usize) - 1].map(|max| it.narrow(max));
    let of = |operand: &Type, count| vec![operand.clone(); count];
    let products = |pairs: usize| (of(&loose, 2 * pairs), reduced.clone(), Formula::Products);
    assert!(reduced.max <= loose.max, "formulas take what is reduced as loose too");
    match kernel {
        "load" => (of(&stored, 1), reduced, Formula::linear([1])),
        "store" => (of(&reduced, 1), canonical, Formula::linear([1])),
        "add_signed:plus" => (of(&reduced, 2), loose, Formula::linear([1, 1])),
        "add_signed:minus" => (of(&reduced, 2), loose, Formula::linear([1, -1])),
        "reduce" => (of(&loose, 1), reduced, Formula::linear([1])),
        "mul" => products(1),
        "sum_of_products:2" => products(2),
        "sum_of_products:3" => products(3),
        "sum_of_products:4" => products(4),
        "square" | "square_times" => (of(&loose, 1), reduced, Formula::Square),
        "mul_small_add" => (of(&loose, 2), reduced, Formula::SmallMultiple(20)),
        "twisted" => (of(&reduced, 1), reduced, Formula::Linear(vec![it.constant.clone()])),
        "select" => (of(&loose, 2), loose, Formula::Select),
        _ => panic!("{kernel} has no contract"),
    }
}

fn of_tower(kernel: &str, it: &Ring) -> Contract {
    let narrow = it.narrow(&it.p - 1);
    let wide = Type { shift: 2 * it.shift, ..it.words(2 * it.words, (&it.p << it.shift) - 1) };
    let linear = |of: &Type, factors: &[i32]| {
        (vec![of.clone(); factors.len()], of.clone(), Formula::linear(factors.iter().copied()))
    };
    let (one, xi) = (vec![1.into(), 0.into()], it.constant.clone());
    match kernel {
        "add" => linear(&narrow, &[1, 1]),
        "sub" => linear(&narrow, &[1, -1]),
        "neg" => linear(&narrow, &[-1]),
        "thrice_less_twice" => linear(&narrow, &[-2, 3]),
        "twice_thrice_plus" => linear(&narrow, &[2, 6]),
        "conjugate" => (vec![narrow.clone()], narrow, Formula::Conjugate),
        "times_xi" => (vec![narrow.clone()], narrow, Formula::Linear(vec![xi])),
        "mul" => (vec![narrow; 2], wide, Formula::Products),
        "square" => (vec![narrow], wide, Formula::Square),
        "scale:real" => (vec![narrow; 2], wide, Formula::TimesPart(0)),
        "scale:imaginary" => (vec![narrow; 2], wide, Formula::TimesPart(1)),
        "add_wide" => linear(&wide, &[1, 1]),
        "sub_wide" => linear(&wide, &[1, -1]),
        "sub_both" => linear(&wide, &[1, -1, -1]),
        "add_xi_times" => (vec![wide.clone(); 2], wide, Formula::Linear(vec![one, xi])),
        "reduce" | "reduce_into" => (vec![wide], narrow, Formula::linear([1])),
        _ => panic!("{kernel} has no contract"),
    }
}

fn of_scalars(kernel: &str, it: &Ring) -> Contract {
    let (residue, any) = (it.narrow(&it.p - 1), it.narrow(power(64 * it.words) - 1));
    match kernel {
        "add" => (vec![residue.clone(); 2], residue, Formula::linear([1, 1])),
        "sub" => (vec![residue.clone(); 2], residue, Formula::linear([1, -1])),
        "mul" => (vec![residue.clone(); 2], residue, Formula::Products),
        "reduce" => (vec![any], residue, Formula::linear([1])),
        _ => panic!("{kernel} has no contract"),
    }
}

fn of_integers(kernel: &str, it: &Ring) -> Contract {
    let [word, integer, wide] = [1, 2, 4].map(|words| it.words(words, power(64 * words) - 1));
    match kernel {
        "add" => (vec![integer; 2], wide, Formula::linear([1, 1])),
        "sub" => (vec![integer; 2], wide, Formula::linear([1, -1])),
        "mul_word_add" => (vec![integer.clone(), word, integer], wide, Formula::ProductPlus),
        "mul" => (vec![integer; 2], wide, Formula::Products),
        "square" => (vec![integer], wide, Formula::Square),
        _ => panic!("{kernel} has no contract"),
    }
}

/// The parts of a vector backend that run on words. Its own proofs give the types of its limbs.
fn of_limbs(kernel: &str, it: &Ring, types: &vectors::Types) -> Contract {
    // Limbs of so many bytes, each with its index in memory.
    let limbs = |of: &vectors::Type, bytes: u64, index: &dyn Fn(usize, usize) -> usize| {
        let total =
            |digits: &Vec<vectors::Digit>| digits.iter().map(|it| &it.range.max << it.place).sum();
        let max: BigInt = of.max.clone().unwrap_or_else(|| total(&of.digits[0]));
        let coefficient = |(part, digits): (usize, &Vec<vectors::Digit>)| {
            let digit = |(i, it): (usize, &vectors::Digit)| {
                let most = it.range.max.clone().min(&max >> it.place);
                Digit { offset: bytes * index(part, i) as u64, bytes, place: it.place, max: most }
            };
            digits.iter().enumerate().map(digit).collect()
        };
        Type { digits: of.digits.iter().enumerate().map(coefficient).collect(), max, shift: 0 }
    };
    match kernel {
        "store" => {
            let leaving =
                limbs(&types.leaving, 8, &|part, i| part * types.leaving.digits[0].len() + i);
            (vec![leaving], it.narrow(&it.p - 1), Formula::linear([1]))
        }
        "lane_product:with_lane" => {
            let digits = vec![types.reduced.digits[0].clone(); 2];
            let lanes = limbs(&vectors::Type { digits, ..types.reduced.clone() }, 4, &|lane, i| {
                2 * i + lane
            });
            (vec![lanes.clone(), it.narrow(power(256) - 1)], lanes, Formula::SecondLaneTimes)
        }
        _ => panic!("{kernel} has no contract"),
    }
}

/// A probe's constants, as integers.
struct Ring<'a> {
    backend: &'a str,
    name: &'a str,
    p: BigInt,
    /// 1 for GF(p), or 2 for GF(p²) with i² = -1.
    degree: usize,
    /// The words of 64 bits in a coefficient, and the bytes in one of the CPU's.
    words: usize,
    bytes: usize,
    shift: usize,
    constant: Vec<BigInt>,
}

impl Ring<'_> {
    fn words(&self, words: usize, max: BigInt) -> Type {
        let digit = |part: usize, byte: usize| Digit {
            offset: (8 * words * part + byte) as u64,
            bytes: self.bytes as u64,
            place: 8 * byte,
            max: (&max >> (8 * byte)).min(power(8 * self.bytes) - 1),
        };
        let digits =
            |part| (0..8 * words).step_by(self.bytes).map(|byte| digit(part, byte)).collect();
        Type { digits: (0..self.degree).map(digits).collect(), max, shift: self.shift }
    }

    fn narrow(&self, max: BigInt) -> Type {
        self.words(self.words, max)
    }
}

/// Every kernel of a target. `limbs` has the types of each vector backend and field.
pub fn kernels<'a>(target: &'a Target, limbs: &[(String, vectors::Types)]) -> Vec<Kernel<'a>> {
    let kernel = |probe: &'a Probe| {
        let [backend, kind, name, kernel] = probe.name.split('/').collect::<Vec<_>>()[..] else {
            panic!("{} is no name of a kernel", probe.name)
        };
        let degree = if kind == "tower" || name.contains("Squared") { 2 } else { 1 };
        let (words, bytes) = (
            probe.modulus.len() / degree,
            if target.architecture == Architecture::A32 { 4 } else { 8 },
        );
        let (p, constant) =
            (integer(&probe.modulus[..words]), probe.constant.chunks(words).map(integer).collect());
        let ring = Ring { backend, name, p, degree, words, bytes, shift: probe.shift, constant };
        let (operands, result, formula) = match kind {
            "field" => of_field(kernel, &ring),
            "tower" => of_tower(kernel, &ring),
            "scalars" => of_scalars(kernel, &ring),
            "integers" => of_integers(kernel, &ring),
            _ => {
                let types = limbs
                    .iter()
                    .find(|it| it.0 == format!("{backend}/{name}"))
                    .expect("a recording");
                of_limbs(kernel, &ring, &types.1)
            }
        };
        assert_eq!(result.bytes(), 8 * probe.result_words as u64, "the result of {}", probe.name);
        Kernel { target, probe, p: ring.p, operands, result, formula }
    };
    target.probes.iter().map(kernel).collect()
}
