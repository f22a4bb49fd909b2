//! `cargo compare [--passes N] [--chart FILE --cpu NAME] [FILTER]...` times quadrille beside other
//! crates and beside itself, through public APIs.

// With few features, some of the common code has no caller.
#![cfg_attr(not(feature = "default"), allow(dead_code))]

#[cfg(feature = "chart")]
mod chart;
#[cfg(feature = "ed25519")]
mod ed25519;
#[cfg(feature = "ed448")]
mod ed448;
#[cfg(feature = "pairing")]
mod groth16;
#[cfg(feature = "groups")]
mod groups;
#[cfg(feature = "hash")]
mod hash;
#[cfg(feature = "ifma")]
mod ifma;
#[cfg(feature = "longa")]
mod longa;
mod nist;
#[cfg(feature = "own")]
mod own;
#[cfg(any(feature = "kummer", feature = "xline"))]
mod p1271;
#[cfg(feature = "pairing")]
mod pairing;
#[cfg(feature = "qdsa")]
mod qdsa;
mod race;
mod report;
#[cfg(feature = "sidh")]
mod sidh;
#[cfg(feature = "tls")]
mod tls;
#[cfg(feature = "x25519")]
mod x25519;
#[cfg(feature = "x448")]
mod x448;
#[cfg(feature = "xmss")]
mod xmss;
#[cfg(any(feature = "kummer", feature = "longa", feature = "xline"))]
mod yardstick;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    #[cfg(feature = "chart")]
    let chart: Option<(String, String)> = match arguments.opt_value_from_str("--chart")? {
        Some(path) => Some((path, arguments.value_from_str("--cpu")?)),
        None => None,
    };
    let passes: u32 = arguments.opt_value_from_str("--passes")?.unwrap_or(3);
    let filters = std::iter::from_fn(|| arguments.opt_free_from_str().transpose());
    let mut report = report::Report::new(filters.collect::<Result<_, _>>()?);

    // A shared machine has slow spells, which outlast any one row.
    for pass in 1..=passes {
        eprintln!("pass {pass} of {passes}");
        report.prints = pass == passes;
        rows(&report);
    }

    #[cfg(feature = "chart")]
    if let Some((path, cpu)) = chart {
        chart::draw(&path, &cpu, &report.ratios.borrow())?;
    }
    Ok(())
}

fn rows(report: &report::Report) {
    #[cfg(feature = "x25519")]
    x25519::rows(report);
    #[cfg(feature = "x448")]
    x448::rows(report);
    #[cfg(feature = "kummer")]
    p1271::kummer_rows(report);
    #[cfg(feature = "xline")]
    p1271::xline_rows(report);
    #[cfg(feature = "ed25519")]
    ed25519::rows(report);
    #[cfg(feature = "ifma")]
    ifma::rows(report);
    #[cfg(feature = "ed448")]
    ed448::rows(report);
    #[cfg(feature = "p256")]
    nist::p256::rows(report);
    #[cfg(feature = "p384")]
    nist::p384::rows(report);
    #[cfg(feature = "groups")]
    groups::rows(report);
    #[cfg(feature = "longa")]
    longa::rows(report);
    #[cfg(feature = "hash")]
    hash::rows(report);
    #[cfg(feature = "xmss")]
    xmss::rows(report);
    #[cfg(feature = "qdsa")]
    qdsa::rows(report);
    #[cfg(feature = "sidh")]
    sidh::rows(report);
    #[cfg(feature = "pairing")]
    pairing::rows(report);
    #[cfg(feature = "pairing")]
    groth16::rows(report);
    #[cfg(feature = "tls")]
    tls::rows(report);
    #[cfg(feature = "own")]
    own::rows(report);
}
