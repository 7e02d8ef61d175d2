//! The conformance check: every registered encoding passes it, and faulty ones do not.

use boardsat::encoding::{Encoding, Encodings, Formula, Lit, Network, check};

#[test]
fn every_encoding_is_right_and_states_truly_whether_it_keeps_the_count() {
    let failures: Vec<String> =
        Encodings::default().iter().filter_map(|encoding| Some(check(encoding).err()?.to_string())).collect();
    assert_eq!(failures, [""; 0]);
}

fn pairs(lits: &[Lit], formula: &mut Formula) -> boardsat::Result<()> {
    for (index, &a) in lits.iter().enumerate() {
        for &b in &lits[..index] {
            formula.clause([!a, !b]);
        }
    }
    Ok(())
}

#[test]
fn the_check_catches_each_kind_of_fault() {
    let fault = |encoding: Encoding| check(&encoding).unwrap_err().to_string();
    let forgets_one = |lits: &[Lit], formula: &mut Formula| pairs(&lits[1..], formula);
    assert!(fault(Encoding::at_most_one("lax", forgets_one)).contains("wrongly accepts"));

    let forbids_all = |terms: &[(Lit, u32)], _: u32, formula: &mut Formula| {
        formula.clause([terms[0].0]);
        formula.clause([!terms[0].0]);
        Ok(())
    };
    assert!(fault(Encoding::cardinality("strict", forbids_all)).contains("wrongly rejects"));
    assert!(
        fault(Encoding::connectivity("idle", |_: &Network, _: &mut Formula| Ok(())))
            .contains("wrongly accepts")
    );

    let spare_variable = |lits: &[Lit], formula: &mut Formula| {
        formula.variable();
        pairs(lits, formula)
    };
    assert!(fault(Encoding::at_most_one("loose", spare_variable).keeping_count()).contains("two models"));
    assert!(fault(Encoding::at_most_one("modest", pairs)).contains("keeping_count"));
}

/// Spreads from the root for so many rounds, or for as many as it takes.
fn spreading(most_rounds: usize) -> Encoding {
    let encode = move |network: &Network, formula: &mut Formula| {
        let mut reached = network.root.clone();
        for _ in 0..most_rounds.min(network.present.len()) {
            let before = reached.clone();
            for link in &network.links {
                for (from, to) in [(link.ends[0], link.ends[1]), (link.ends[1], link.ends[0])] {
                    let arrives = formula.and([link.on, before[from]]);
                    reached[to] = formula.or([reached[to], arrives]);
                }
            }
        }
        for (&present, reached) in network.present.iter().zip(reached) {
            formula.clause([!present, reached]);
        }
        Ok(())
    };
    Encoding::connectivity("spreading", encode).keeping_count()
}

#[test]
fn the_check_rejects_a_cap_on_depth() {
    check(&spreading(usize::MAX)).unwrap();
    for cap in [8, 16, 32] {
        assert!(check(&spreading(cap)).unwrap_err().to_string().contains("wrongly rejects"), "{cap}");
    }
}

#[test]
fn a_name_can_be_registered_once() {
    let mut encodings = Encodings::default();
    assert!(encodings.register(Encoding::at_most_one("ladder", pairs)).is_err());
    encodings.register(Encoding::at_most_one("mine", pairs)).unwrap();
    encodings.choose("amo", "mine").unwrap();
}
