//! The instructions that may take a secret, by Intel's list "Data Operand Independent Timing
//! Instructions" of February 2026. The operands of any other must be the same for every secret.

use iced_x86::Mnemonic::{self, *};

/// Which instructions have their operands traced.
#[derive(Clone, Copy)]
pub enum Policy {
    /// None.
    Off,
    /// Those that Intel does not list.
    Intel,
    /// The same, but for the arithmetic of Fma, which is a default on other CPUs.
    WithFma,
}

impl Policy {
    /// The policy of this CPU, if `QUADRILLE_OPCODES` is set.
    pub fn from_environment() -> Self {
        match std::env::var_os("QUADRILLE_OPCODES") {
            None => Self::Off,
            Some(_) if std::arch::x86_64::__cpuid(0).ebx.to_le_bytes() == *b"Genu" => Self::Intel,
            Some(_) => Self::WithFma,
        }
    }

    /// Whether the operands of `mnemonic` are traced.
    pub fn watches(self, mnemonic: Mnemonic) -> bool {
        let is_allowed = is_listed(mnemonic) || only_moves_bits(mnemonic) || has_no_data(mnemonic);
        match self {
            Self::Off => false,
            Self::Intel => !is_allowed,
            Self::WithFma => !is_allowed && !is_of_fma(mnemonic),
        }
    }
}

/// The part of Intel's list that our code has. Look an instruction up there before you add it.
#[rustfmt::skip]
fn is_listed(mnemonic: Mnemonic) -> bool {
    matches!(
        mnemonic,
        Adc | Adcx | Add | Adox | And | Andn | Bswap | Bt | Btc | Btr | Bts | Cmp | Cqo | Dec | Imul | Inc
        | Lea | Mov | Movsb | Movsq | Movsx | Movsxd | Movzx | Mul | Mulx | Neg | Not | Or | Pop | Push
        | Rol | Ror | Rorx | Sar | Sbb | Shl | Shld | Shlx | Shr | Shrd | Shrx | Stosb | Sub | Test | Xor

        | Cmova | Cmovae | Cmovb | Cmovbe | Cmove | Cmovg | Cmovge | Cmovl | Cmovle | Cmovne | Cmovns
        | Cmovo | Cmovno | Cmovs
        | Seta | Setae | Setb | Setbe | Sete | Setg | Setge | Setl | Setle | Setne | Setns | Seto | Setno
        | Sets

        | Movaps | Movd | Movdqa | Movdqu | Movq | Movsd | Movss | Movups | Packssdw | Packsswb | Packuswb
        | Paddb | Paddd | Paddq | Palignr | Pand | Pandn | Pblendw | Pcmpeqb | Pcmpeqd | Pcmpgtb | Pinsrw
        | Pmaxub | Pminub | Pmovmskb | Pmuludq | Por | Psadbw | Pshufb | Pshufd | Pshufhw | Pshuflw | Pslld
        | Pslldq | Psllq | Psrld | Psrldq | Psrlq | Psrlw | Psubb | Psubd | Psubq | Punpckhbw | Punpckhdq
        | Punpckhqdq | Punpcklbw | Punpckldq | Punpcklqdq | Punpcklwd | Pxor | Sha256msg1 | Sha256msg2
        | Sha256rnds2 | Xorps

        | Valignq | Vbroadcastf128 | Vbroadcastf32x4 | Vbroadcasti128 | Vbroadcasti32x4 | Vbroadcasti64x4
        | Vbroadcastsd | Vbroadcastss | Vextractf128 | Vextracti128 | Vextracti32x4 | Vextracti64x4
        | Vinsertf128 | Vinsertf32x4 | Vinsertf64x4 | Vinserti128 | Vinserti32x4 | Vinserti64x4 | Vmovd
        | Vmovddup | Vmovdqa | Vmovdqa64 | Vmovdqu | Vmovdqu64 | Vmovdqu8 | Vmovq | Vmovsd | Vpackssdw
        | Vpacksswb | Vpaddd | Vpaddq | Vpalignr | Vpand | Vpandd | Vpandn | Vpandnq | Vpandq | Vpavgb
        | Vpblendd | Vpblendmq | Vpblendvb | Vpblendw | Vpbroadcastb | Vpbroadcastd | Vpbroadcastq
        | Vpcmpeqb | Vpcmpeqd | Vpcmpeqq | Vpcmpgtb | Vpcmpgtq | Vpcmpq | Vpcmpuq | Vperm2f128 | Vperm2i128
        | Vpermd | Vpermi2d | Vpermi2q | Vpermi2w | Vpermilpd | Vpermilps | Vpermpd | Vpermps | Vpermq
        | Vpermt2d | Vpermt2q | Vpextrb | Vpextrq | Vpinsrb | Vpinsrq | Vpmadd52huq | Vpmadd52luq | Vpmaxuq
        | Vpmovm2q | Vpmovm2w | Vpmovmskb | Vpmovq2m | Vpmovqb | Vpmovw2m | Vpmovzxbq | Vpmovzxdq | Vpmuldq
        | Vpmullq | Vpmuludq | Vpor | Vpord | Vporq | Vprold | Vprolq | Vpshufb | Vpshufd | Vpslld | Vpslldq
        | Vpsllq | Vpsllvq | Vpsllw | Vpsrld | Vpsrldq | Vpsrlq | Vpsrlvq | Vpsubq | Vpternlogd | Vpternlogq
        | Vptest | Vptestmd | Vptestmq | Vptestnmq | Vpunpckhdq | Vpunpckhqdq | Vpunpckldq | Vpunpcklqdq
        | Vpxor | Vpxord | Vpxorq | Vshufi64x2 | Vzeroupper

        | Kandd | Kmovb | Kmovd | Kmovq | Kmovw | Knotb | Knotw | Kortestb | Kortestd | Kortestw | Korw
        | Kshiftlb | Kshiftrb | Kunpckbw | Kunpckwd | Kxnorb | Kxorw
    )
}

/// Moves, shuffles and logic that Intel leaves out, and that the compiler puts in place of listed
/// ones. SECURITY.md names this gap.
#[rustfmt::skip]
fn only_moves_bits(mnemonic: Mnemonic) -> bool {
    matches!(
        mnemonic,
        Andnpd | Andnps | Andpd | Andps | Movapd | Movlhps | Movlpd | Movlps | Movmskpd | Movmskps | Movupd
        | Orpd | Orps | Shufpd | Shufps | Unpckhpd | Unpckhps | Unpcklpd | Unpcklps | Xchg | Xorpd
        | Vandnps | Vandpd | Vandps | Vblendpd | Vblendps | Vmovapd | Vmovaps | Vmovhpd | Vmovhps | Vmovlhps
        | Vmovlps | Vmovmskpd | Vmovupd | Vmovups | Vshufpd | Vshufps | Vunpckhpd | Vunpcklpd | Vxorpd | Vxorps
    )
}

fn has_no_data(mnemonic: Mnemonic) -> bool {
    matches!(mnemonic, Cpuid | Endbr64 | Ldmxcsr | Lfence | Nop | Stmxcsr | Xgetbv)
}

/// The compiler takes the scalar forms where all lanes are equal.
#[rustfmt::skip]
fn is_of_fma(mnemonic: Mnemonic) -> bool {
    matches!(
        mnemonic,
        Vaddpd | Vaddsd | Vblendvpd | Vfmadd132pd | Vfmadd213pd | Vfmadd231pd | Vfnmadd213pd | Vmulpd | Vmulsd
        | Vroundpd | Vsubpd | Vsubsd
    )
}
