//! What release 0.1 stored, for each puzzle and view, still opens and still gives the right count.

use std::fs;

use itertools::Itertools;

use crate::{Desk, Ran, project};

struct Case {
    name: String,
    arguments: String,
    count: String,
    /// Whether the problem is now stated differently, so that its stored work cannot be used.
    is_restated: bool,
    desk: Desk,
}

fn cases() -> Vec<Case> {
    let folder = project().join("tests/data/release-0.1");
    let table = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    let case = |row: &str| {
        let (name, arguments, count) = row.split('\t').map(str::to_owned).collect_tuple().unwrap();
        let desk = Desk::new();
        desk.shell(&format!("cp '{}/{name}'.* .", folder.display())).ok();
        Case { is_restated: arguments.contains("view=cells"), name, arguments, count, desk }
    };
    let cases = table.lines().skip(1).map(case).collect_vec();
    assert_eq!(cases.len(), 12);
    cases
}

impl Case {
    fn resume(&self, options: &str, file: &str) -> Ran {
        let ran =
            self.desk.run(&format!("count {} {options} --journal {}.{file}", self.arguments, self.name));
        assert_eq!(ran.err.contains("redone"), self.is_restated, "{}: {ran:?}", self.name);
        ran
    }

    fn resume_shard(&self, index: usize) {
        self.resume(&format!("--engine sat --shard {index}/2"), &format!("shard-{index}")).ok();
    }

    fn merge(&self) -> Ran {
        self.desk.run(&format!("merge {0}.shard-1 {0}.shard-2", self.name))
    }

    /// Leaves the first half of a file's records, as a kill would.
    fn interrupt(&self, file: &str) {
        let file = format!("{}.{file}", self.name);
        let whole = self.desk.read(&file);
        self.desk.write(&file, whole.split_inclusive('\n').take(whole.lines().count() / 2 + 1).join(""));
    }
}

#[test]
fn its_exports_decode() {
    for Case { name, desk, .. } in cases() {
        assert_eq!(
            desk.run(&format!("decode {name}.cnf.gz {name}.answer")).ok(),
            desk.read(&format!("{name}.txt"))
        );
    }
}

/// The release's answer sets our choices, and our clauses must accept them.
#[test]
fn its_choices_are_numbered_as_ours_are() {
    for Case { name, arguments, desk, .. } in cases() {
        let cnf = desk.run(&format!("export {arguments}")).ok();
        let answer = desk.read(&format!("{name}.answer"));
        let lits = answer.split_whitespace().filter_map(|word| word.parse().ok());
        let choices = lits.take(crate::exports::choices(&cnf)).map(varisat::Lit::from_dimacs).collect_vec();
        let mut solver = crate::exports::solver(&cnf);
        solver.assume(&choices);
        assert!(solver.solve().unwrap(), "{name}");
    }
}

#[test]
fn its_journals_are_used_or_said_to_be_redone() {
    for case in cases() {
        let ran = case.resume("--engine search", "journal");
        assert_eq!(ran.err.contains("by the journal in"), !case.is_restated, "{}: {ran:?}", case.name);
        assert_eq!(ran.lines(), case.count);
    }
    for case in cases() {
        case.interrupt("journal");
        assert_eq!(case.resume("--engine search", "journal").lines(), case.count);
    }
}

#[test]
fn its_sweeps_are_finished() {
    let mut layers = 0;
    for case in cases() {
        let layer = case.desk.path(&format!("{}.sweep.layer", case.name));
        layers += usize::from(layer.exists());
        assert_eq!(case.resume("--engine frontier", "sweep").lines(), case.count, "{}", case.name);
        assert!(!layer.exists(), "{}", case.name);
    }
    assert!(layers >= 11);
}

#[test]
fn its_shards_merge_with_each_other_and_with_ours_or_are_named() {
    for case in cases() {
        assert_eq!(case.merge().lines(), case.count, "{}", case.name);
        let stored = case.desk.read(&format!("{}.shard-2", case.name));
        case.resume_shard(2);
        if case.is_restated {
            case.merge().fails(2, &format!("outdated: {}.shard-1 (shard 1/2);", case.name));
            case.resume_shard(1);
        } else {
            assert_eq!(case.desk.read(&format!("{}.shard-2", case.name)), stored);
        }
        assert_eq!(case.merge().lines(), case.count, "{}", case.name);
    }
}

#[test]
fn a_resumed_shard_merges_with_a_fresh_one() {
    for case in cases() {
        case.interrupt("shard-1");
        case.resume_shard(1);
        let Case { name, arguments, .. } = &case;
        fs::remove_file(case.desk.path(&format!("{name}.shard-2"))).unwrap();
        case.desk.run(&format!("count {arguments} --engine sat --shard 2/2 --journal {name}.shard-2")).ok();
        assert_eq!(case.merge().lines(), case.count, "{name}");
    }
}
