//! Products of four saturated words, on one chain of carries or on two. Each prime adds its reduction.
//!
//! A reduction is text that takes the product in c0..c7 and leaves its result in c0..c3. It may use
//! `lo`, `hi` and `rdx`.

/// Adds `a` times the word in `$c4` to four words, and starts a fifth in its place.
macro_rules! row {
    (Mulx, $c0:ident, $c1:ident, $c2:ident, $c3:ident, $c4:ident) => {
        concat!(
            op!(mov rdx, $c4),
            products!(add: [a + 1] => $c1 $c2, [a + 3] => $c3, new $c4),
            products!(add: [a + 0] => $c0 $c1, [a + 2] => $c2 $c3, $c4),
        )
    };
    (Adx, $c0:tt, $c1:tt, $c2:tt, $c3:tt, $c4:tt) => {
        concat!(
            op!(mov rdx, $c4),
            "xor {zero:e}, {zero:e}\n",
            mul_add!([a + 0] => $c0, $c1), mul_add!([a + 1] => $c1, $c2), mul_add!([a + 2] => $c2, $c3),
            op!(mulx $c4, lo, [a + 3]), op!(adcx $c3, lo), op!(adox $c4, zero), op!(adcx $c4, zero),
        )
    };
}

/// The product of `$a`, read from memory, and `$b`, in registers. The caller holds a `Mulx` or an `Adx`,
/// whichever it names.
macro_rules! multiply {
    (Mulx, $a:ident, $b:ident, $reduce:expr) => { multiply!(Mulx, [], $a, $b, $reduce) };
    (Adx, $a:ident, $b:ident, $reduce:expr) => { multiply!(Adx, [zero], $a, $b, $reduce) };
    ($cpu:ident, [$($scratch:ident)?], $a:ident, $b:ident, $reduce:expr) => {{
        let mut c = [0; 4];
        // SAFETY: the caller has proof of the instructions. Only the words of `$a` are read.
        unsafe {
            core::arch::asm!(
                op!(mulx c1, c0, [a + 0]),
                op!(mulx c2, lo, [a + 1]), op!(add c1, lo),
                op!(mulx c3, lo, [a + 2]), op!(adc c2, lo),
                op!(mulx c4, lo, [a + 3]), op!(adc c3, lo), op!(adc c4, 0),
                row!($cpu, c1, c2, c3, c4, c5),
                row!($cpu, c2, c3, c4, c5, c6),
                row!($cpu, c3, c4, c5, c6, c7),
                $reduce,
                a = in(reg) $a, inout("rdx") $b[0] => _,
                c5 = inout(reg) $b[1] => _, c6 = inout(reg) $b[2] => _, c7 = inout(reg) $b[3] => _,
                c0 = out(reg) c[0], c1 = out(reg) c[1], c2 = out(reg) c[2], c3 = out(reg) c[3],
                c4 = out(reg) _, lo = out(reg) _, hi = out(reg) _, $($scratch = out(reg) _,)?
                // With `pure` and `readonly`, the compiler spills operands twice.
                options(nostack),
            );
        }
        c
    }};
}

/// Doubles a word on the carry flag's chain, and adds to it on the overflow flag's.
macro_rules! double_add {
    ($word:tt, $addend:tt) => {
        concat!(op!(adcx $word, $word), op!(adox $word, $addend))
    };
}

/// The square of `$a`, as for [`multiply`].
macro_rules! square {
    (Mulx, $a:ident, $reduce:expr) => {
        square! { @ $a,
            // Twice the mixed products, with the top bit in `lo`.
            "xor {lo:e}, {lo:e}",
            op!(add c1, c1), op!(adc c2, c2), op!(adc c3, c3), op!(adc c4, c4), op!(adc c5, c5),
            op!(adc c6, c6), op!(adc lo, lo),
            // Plus the squares.
            op!(mov rdx, c0), op!(mulx hi, c0, rdx), op!(add c1, hi),
            op!(mov rdx, a1), op!(mulx hi, a1, rdx), op!(adc c2, a1), op!(adc c3, hi),
            op!(mov rdx, a2), op!(mulx hi, a2, rdx), op!(adc c4, a2), op!(adc c5, hi),
            op!(mov rdx, c7), op!(mulx c7, hi, rdx), op!(adc c6, hi), op!(adc c7, lo),
            $reduce
        }
    };
    (Adx, $a:ident, $reduce:expr) => {
        square! { @ $a,
            // Twice the mixed products, plus the squares.
            clear_flags!(),
            op!(mov rdx, a1), op!(mulx a1, lo, rdx),
            op!(mov rdx, c0), op!(mulx hi, c0, rdx),
            double_add!(c1, hi), double_add!(c2, lo), double_add!(c3, a1),
            op!(mov rdx, a2), op!(mulx hi, lo, rdx), double_add!(c4, lo), double_add!(c5, hi),
            op!(mov rdx, c7), op!(mulx hi, lo, rdx), double_add!(c6, lo),
            "mov {c7:e}, 0", double_add!(c7, hi),
            $reduce
        }
    };
    (@ $a:ident, $($rest:expr),+) => {{
        let mut c = *$a;
        // SAFETY: the caller has proof of the instructions. Only registers are used.
        unsafe {
            core::arch::asm!(
                // c1..c6 become the sum of the mixed products of c0, a1, a2 and c7. The top word
                // comes last out of a reduction, so it is used last.
                op!(mov rdx, c0),
                op!(mulx c2, c1, a1),
                op!(mulx c3, lo, a2), op!(add c2, lo),
                op!(mov rdx, a1),
                op!(mulx c4, lo, a2), op!(adc c3, lo),
                op!(mov rdx, c7),
                op!(mulx c5, lo, a1), op!(adc c4, lo), op!(adc c5, 0),
                products!(add: c0 => c3 c4, a2 => c5, new c6),
                $($rest,)+
                c0 = inout(reg) c[0], a1 = inout(reg) $a[1] => _, a2 = inout(reg) $a[2] => _,
                c7 = inout(reg) $a[3] => _,
                c1 = out(reg) c[1], c2 = out(reg) c[2], c3 = out(reg) c[3],
                c4 = out(reg) _, c5 = out(reg) _, c6 = out(reg) _,
                lo = out(reg) _, hi = out(reg) _, out("rdx") _,
                options(pure, nomem, nostack),
            );
        }
        c
    }};
}

/// Runs a carry chain over `$a` and `$b` into c0..c3, and then `$correct`. That may overwrite c4,
/// and if it names further registers, those and c5..c7.
macro_rules! linear {
    ($a:ident, $b:ident, $first:ident $rest:ident, [], $($correct:expr),+) => {
        linear!(@ $a, $b, $first $rest, [$($correct),+], c5 = in(reg) $b[1], c6 = in(reg) $b[2], c7 = in(reg) $b[3])
    };
    ($a:ident, $b:ident, $first:ident $rest:ident, [$($scratch:ident)+], $($correct:expr),+) => {
        linear! { @ $a, $b, $first $rest, [$($correct),+],
            c5 = inout(reg) $b[1] => _, c6 = inout(reg) $b[2] => _, c7 = inout(reg) $b[3] => _
            $(, $scratch = out(reg) _)+
        }
    };
    (@ $a:ident, $b:ident, $first:ident $rest:ident, [$($correct:expr),+], $($operands:tt)+) => {{
        let mut c = *$a;
        // SAFETY: only registers and baseline instructions are used.
        unsafe {
            core::arch::asm!(
                op!($first c0, c4), op!($rest c1, c5), op!($rest c2, c6), op!($rest c3, c7),
                $($correct,)+
                c0 = inout(reg) c[0], c1 = inout(reg) c[1], c2 = inout(reg) c[2], c3 = inout(reg) c[3],
                c4 = inout(reg) $b[0] => _, $($operands)+,
                options(pure, nomem, nostack),
            );
        }
        c
    }};
}

/// Left to the compiler, this goes through vector registers and stalls on the words' stores.
#[inline(always)]
pub(super) fn select(bit: quadrille_platform::Bit, yes: &[u64; 4], no: &[u64; 4]) -> [u64; 4] {
    let mut c = *no;
    // SAFETY: only registers are used.
    unsafe {
        core::arch::asm!(
            "test {mask}, {mask}",
            "cmovnz {c0}, {y0}", "cmovnz {c1}, {y1}", "cmovnz {c2}, {y2}", "cmovnz {c3}, {y3}",
            mask = in(reg) bit.mask(),
            y0 = in(reg) yes[0], y1 = in(reg) yes[1], y2 = in(reg) yes[2], y3 = in(reg) yes[3],
            c0 = inout(reg) c[0], c1 = inout(reg) c[1], c2 = inout(reg) c[2], c3 = inout(reg) c[3],
            options(pure, nomem, nostack),
        );
    }
    c
}
