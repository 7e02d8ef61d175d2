//! What the releases stored still opens and still gives the right count: that of 0.1 for each puzzle and view.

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

fn with_work_of_5f9b010() -> Desk {
    let desk = Desk::new();
    desk.shell("cp -r \"$PROJECT\"/tests/data/release-5f9b010/* .").ok();
    desk
}

#[test]
fn a_new_shard_cuts_as_the_earlier_ones_in_its_folder_did() {
    for (name, puzzle, count) in [("queens", "place 14", "365596"), ("polya", "place 10 --torus", "0")] {
        let desk = with_work_of_5f9b010();
        assert_eq!(desk.run(&format!("merge {name}-1 {name}-2")).lines(), count);
        desk.shell(&format!("rm {name}-2; mkdir apart")).ok();
        desk.run(&format!("count {puzzle} --shard 2/2 --journal {name}-2")).ok();
        assert_eq!(desk.run(&format!("merge {name}-1 {name}-2")).lines(), count);
    }
    let desk = with_work_of_5f9b010();
    desk.shell("mkdir apart; boardsat count place 10 --torus --shard 2/2 --journal apart/2").ok();
    desk.run("merge polya-1 apart/2").fails(2, "in the folder of the others");
}

/// Its counts are tripled here, which shows that it is used.
#[test]
fn a_layer_of_format_2_is_continued() {
    let desk = with_work_of_5f9b010();
    let mut layer = fs::read(desk.path("sweep.layer")).unwrap();
    assert!(layer.starts_with(b"boardsat-layer 2 "));
    layer.truncate(layer.len() - 4);
    let mut blocks =
        layer.splitn_mut(2, |&byte| byte == b'\n').nth(1).unwrap().as_chunks_mut::<8>().0.iter_mut();
    while let Some(head) = blocks.next() {
        let words = u64::from_le_bytes(*head) >> 32;
        for count in blocks.by_ref().take(words as usize).skip(1).step_by(2) {
            *count = (3 * u64::from_le_bytes(*count)).to_le_bytes();
        }
    }
    desk.write("sweep.layer", [&layer[..], &crc32fast::hash(&layer).to_le_bytes()].concat());
    assert_eq!(
        desk.run("count tour 12 --piece wazir --engine frontier --journal sweep").lines(),
        (3 * 1_076_226_888_605_605_706u64).to_string()
    );
}

#[test]
fn the_parts_of_a_shared_sweep_are_continued() {
    let desk = with_work_of_5f9b010();
    let shard = |index| {
        format!(
            "boardsat count place 8 --piece wazir --number any --engine frontier --scratch s --shard {index}/2 --journal parts-{index}"
        )
    };
    let ran =
        desk.shell(&format!("for round in $(seq 50); do {}; {} && break; done; {0}", shard(1), shard(2)));
    assert!(!ran.err.contains("redone") && !ran.err.contains("goes on in parts"), "{ran:?}");
    assert_eq!(desk.run("merge parts-1 parts-2").lines(), "660647962955");
}
