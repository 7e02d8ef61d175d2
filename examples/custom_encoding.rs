//! An encoding from outside the crate: write it, check it, register it, use it.
//!
//!     cargo run --release --example custom_encoding

use boardsat::encoding::{self, AtMostOne, Encoding, Formula, Lit};
use boardsat::{BigUint, Engine, Model, Settings};

/// Splits the literals in two, and forbids that both halves have one.
struct Halves;

impl Halves {
    /// Returns a literal for "one of these holds".
    fn any(lits: &[Lit], formula: &mut Formula) -> Lit {
        if let [only] = lits {
            return *only;
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (left, right) = (Halves::any(left, formula), Halves::any(right, formula));
        formula.clause([!left, !right]);
        formula.or([left, right])
    }
}

impl AtMostOne for Halves {
    fn encode(&self, lits: &[Lit], formula: &mut Formula) -> boardsat::Result<()> {
        Halves::any(lits, formula);
        Ok(())
    }
}

fn eight_queens() -> boardsat::Result<BigUint> {
    let halves = Encoding::at_most_one("halves", Halves).keeping_count();
    encoding::check(&halves)?;

    let mut settings = Settings::default();
    settings.engine = Engine::Sat;
    settings.encodings.register(halves)?;
    settings.encodings.choose("amo", "halves")?;
    Ok(Model::new("place", "8").question()?.count(&settings)?.total())
}

fn main() -> boardsat::Result<()> {
    println!("{} ways", eight_queens()?);
    Ok(())
}

#[test]
fn the_encoding_passes_its_check_and_counts_the_queens() {
    assert_eq!(eight_queens().unwrap(), 92u32.into());
}
