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
        lits[..index].iter().for_each(|&b| formula.clause([!a, !b]));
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

#[test]
fn a_name_can_be_registered_once() {
    let mut encodings = Encodings::default();
    assert!(encodings.register(Encoding::at_most_one("ladder", pairs)).is_err());
    encodings.register(Encoding::at_most_one("mine", pairs)).unwrap();
    encodings.choose("amo", "mine").unwrap();
}
