//! The matrix of a batch of divsteps, which depends only on ζ = -δ - 1/2 and on the low 60 bits of
//! f and g.

use crate::arch::divsteps;

/// Divsteps between two updates of the full-length numbers, and the bits in one of their limbs.
pub(super) const BATCH: usize = 60;
/// Divsteps for which a number and its row of the matrix fit one word.
pub(super) const GROUP: usize = 20;

/// Maps (f, g) to what they become, times 2 for each divstep. After n steps, the entries lie in
/// (-2^n, 2^n], and the sizes of those in a row sum to at most 2^n.
pub(super) type Matrix = [[i64; 2]; 2];

/// A batch in constant time, as three groups.
pub(super) struct Steps {
    f: i64,
    g: i64,
    total: Matrix,
}

impl Steps {
    #[inline(always)]
    pub(super) fn new([f, g]: [i64; 2]) -> Self {
        // Each of the three groups negates the total.
        Self { f, g, total: [[-1, 0], [0, -1]] }
    }

    /// Takes `count` divsteps in each, at most twenty. The matrix is scaled by 2^20 however few they are.
    ///
    /// A word's fields start at bits 0, 21 and 42. The entries are negated, to fit 21 signed bits.
    /// That negates both f and g, which changes no later step.
    #[cfg_attr(all(target_pointer_width = "64", not(unoptimized)), inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn group<const K: usize>(all: &mut [Self; K], zeta: &mut [i64; K], count: usize) {
        let mut packed = [[0; 2]; K];
        for (packed, Self { f, g, .. }) in packed.iter_mut().zip(&*all) {
            *packed = [(f & 0xf_ffff) | -1 << 41, (g & 0xf_ffff) | -1 << 62];
        }
        for (steps, [top, bottom]) in all.iter_mut().zip(divsteps::take(count, zeta, packed)) {
            let matrix = [unpack(top), unpack(bottom)];
            let [f, g] = apply(&matrix, [steps.f, steps.g]);
            *steps = Self { f: f >> GROUP, g: g >> GROUP, total: product(&matrix, &steps.total) };
        }
    }

    /// After three groups: the batch's matrix, and f modulo 4 if they took at most 58 steps.
    #[inline(always)]
    pub(super) fn finish(&self) -> (Matrix, i64) {
        (self.total, self.f.wrapping_neg())
    }
}

/// The row in a packed word. A negative field borrows from the one above, which rounding undoes.
#[inline(always)]
fn unpack(packed: i64) -> [i64; 2] {
    [packed.wrapping_add(1 << 20) << 22 >> 43, packed.wrapping_add(1 << 20 | 1 << 41) >> 42]
}

/// The matrix of a batch for public f and g, from a table.
#[inline(always)]
pub(super) fn matrix_vartime(zeta: &mut i64, [mut f, mut g]: [i64; 2]) -> Matrix {
    let mut total = [[1, 0], [0, 1]];
    for _ in 0..2 {
        // After thirty steps, each entry of a row still fits 32 signed bits of one word.
        let mut rows = [1, 1 << 32];
        for _ in 0..BATCH / 2 / JUMP {
            // An odd f has the inverse 3f XOR 2 modulo 2^5.
            let ratio = g.wrapping_mul(f.wrapping_mul(3) ^ 2) as usize % (1 << JUMP);
            let class = (*zeta).clamp(-(JUMP as i64), JUMP as i64 - 1) + JUMP as i64;
            let jump = &JUMPS[class as usize][ratio];
            let matrix = jump.matrix.map(|row| row.map(i64::from));
            [f, g] = apply(&matrix, [f, g]);
            (f, g, rows) = (f >> JUMP, g >> JUMP, apply(&matrix, rows));
            *zeta = (*zeta ^ i64::from(jump.flip)) + i64::from(jump.offset);
        }
        let split = |row: i64| [row << 32 >> 32, (row + (1 << 31)) >> 32];
        total = product(&[split(rows[0]), split(rows[1])], &total);
    }
    total
}

/// Divsteps in one look-up. The table takes 2,560 bytes for five, and 384 for three.
const JUMP: usize = if cfg!(target_pointer_width = "64") { 5 } else { 3 };

/// The effect of [`JUMP`] divsteps, which take ζ to `(ζ ^ flip) + offset`.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Jump {
    matrix: [[i8; 2]; 2],
    flip: i8,
    offset: i8,
}

/// The jumps by ζ + `JUMP`, and by g/f modulo 2^`JUMP`. Any ζ beyond an end of the table takes the
/// same branches as that end.
static JUMPS: [[Jump; 1 << JUMP]; 2 * JUMP] = {
    let mut table = [[Jump::new(0, 0); 1 << JUMP]; 2 * JUMP];
    let mut i = 0;
    while i < (2 * JUMP) << JUMP {
        let (class, ratio) = (i >> JUMP, i % (1 << JUMP));
        table[class][ratio] = Jump::new(class as i8 - JUMP as i8, ratio as i8);
        i += 1;
    }
    table
};

impl Jump {
    /// Takes the steps from ζ = `start` and f = 1.
    const fn new(start: i8, mut g: i8) -> Self {
        let (mut zeta, mut f, mut flip, mut step) = (start, 1, 0, 0);
        let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
        while step < JUMP {
            let odd = g & 1;
            if odd == 1 && zeta < 0 {
                (zeta, flip, f, g, a, b, c, d) = (!zeta, !flip, g, -f, c, d, -a, -b);
            }
            (g, c, d) = ((g + odd * f) >> 1, c + odd * a, d + odd * b);
            (zeta, a, b, step) = (zeta - 1, 2 * a, 2 * b, step + 1);
        }
        Self { matrix: [[a, b], [c, d]], flip, offset: zeta - (start ^ flip) }
    }
}

/// The matrix times a column, modulo 2^64.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn apply(&[[a, b], [c, d]]: &Matrix, [x, y]: [i64; 2]) -> [i64; 2] {
    [
        a.wrapping_mul(x).wrapping_add(b.wrapping_mul(y)),
        c.wrapping_mul(x).wrapping_add(d.wrapping_mul(y)),
    ]
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
fn product(left: &Matrix, &[[a, b], [c, d]]: &Matrix) -> Matrix {
    let ([a, c], [b, d]) = (apply(left, [a, c]), apply(left, [b, d]));
    [[a, b], [c, d]]
}
