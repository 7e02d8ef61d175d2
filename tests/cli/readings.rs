//! What was stored under the first reading keeps that meaning, and is never taken for today's question.

use std::fs;

use itertools::Itertools;

use crate::{Desk, project};

struct Case {
    name: String,
    arguments: String,
    /// The count under the first reading, and today's or `refused`.
    then: String,
    now: String,
}

fn stored() -> (Desk, Vec<Case>) {
    let desk = Desk::new();
    desk.shell("cp -r \"$PROJECT\"/tests/data/reading-1/* .").ok();
    let case = |row: &str| {
        let (name, arguments, then, now) = row.split('\t').map(str::to_owned).collect_tuple().unwrap();
        Case { name, arguments, then, now }
    };
    let table = fs::read_to_string(project().join("tests/data/reading-1/cases.tsv")).unwrap();
    let cases = table.lines().skip(1).map(case).collect_vec();
    assert_eq!(cases.len(), 16);
    (desk, cases)
}

#[test]
fn its_exports_decode_as_they_did() {
    let (desk, cases) = stored();
    for Case { name, .. } in cases.iter().filter(|case| !["sides", "types"].contains(&case.name.as_str())) {
        let ran = desk.run(&format!("decode {name}.cnf.gz {name}.answer"));
        assert!(ran.code < 2 && ran.out == desk.read(&format!("{name}.txt")), "{name}: {ran:?}");
    }
}

#[test]
fn its_journals_go_on_with_their_own_question() {
    let (desk, cases) = stored();
    for Case { name, then, .. } in cases {
        let journal = format!("{name}.journal");
        let before = desk.read(&journal);
        assert_eq!(desk.run(&format!("count {journal} --journal {journal}")).lines(), then, "{name}");
        assert_eq!(desk.read(&journal), before, "{name}: nothing is counted again");
        assert_eq!(desk.run(&format!("count {journal}")).lines(), then, "{name}");

        let merge = || desk.run(&format!("merge {name}.shard-1 {name}.shard-2")).lines();
        assert_eq!(merge(), then, "{name}");
        fs::remove_file(desk.path(&format!("{name}.shard-2"))).unwrap();
        desk.run(&format!("count {name}.shard-1 --shard 2/2 --journal {name}.shard-2")).ok();
        assert_eq!(merge(), then, "{name}");
    }
}

#[test]
fn its_work_is_never_taken_for_the_new_question() {
    let (desk, cases) = stored();
    for Case { name, arguments, then, now } in cases {
        let count = |options: &str| desk.run(&format!("count {arguments} {options}"));
        let resumed = count(&format!("--journal {name}.journal"));
        if now == "refused" {
            assert_eq!((count("").code, resumed.code), (2, 2), "{name}");
        } else if now == then {
            assert_eq!(resumed.saying("by the journal").lines(), now, "{name}");
        } else {
            resumed.fails(2, &format!("boardsat count {name}.journal --journal {name}.journal"));
            assert_eq!(count("--journal new").lines(), now, "{name}");
            assert_eq!(desk.run("count new").lines(), now, "{name}");
            count("--shard 2/2 --journal new-2").ok();
            assert_eq!(desk.run(&format!("merge {name}.shard-1 new-2")).code, 2, "{name}");
            desk.shell("rm new new-2").ok();
        }
    }
}

#[test]
fn its_certificates_say_what_they_rest_on() {
    let (desk, _) = stored();
    desk.script("trusting", "echo s VERIFIED");
    for (name, proved, ground) in [
        ("by-lines", "maximum 5", "counting a cover of 5 lines"),
        ("impossible", "0", "our own counting, with no proof"),
        ("quota", "0", "3 queens"),
    ] {
        assert_eq!(desk.run(&format!("check {name} --checker ./trusting")).saying(ground).lines(), proved);
    }
}

#[test]
fn only_its_runs_that_were_earned_are_recalled() {
    let (desk, _) = stored();
    let compare = |arguments| desk.run(&format!("compare tile {arguments} --repeat 1 --runs runs.csv"));
    compare("3x4 --tiles pieces.txt").saying("1 run from --runs").ok();
    compare("4 --remove nw,se --tiles domino --solver /bin/false").fails(4, "/bin/false failed");
}

#[test]
fn a_model_may_name_its_reading() {
    let desk = Desk::new();
    let with_reading = |reading: &str| {
        desk.write(
            "m.toml",
            format!("puzzle = 'place'\nboard = 2\nmay-attack = true\nquota = 'rows=2'\n{reading}"),
        );
        desk.run("count m.toml")
    };
    assert_eq!(with_reading("").ok(), "1\n");
    assert_eq!(with_reading("reading = 1").ok(), "0\n");
    // An option makes it another question, which is asked today.
    assert_eq!(desk.run("count m.toml 3").ok(), "27\n");
    with_reading("reading = 3").fails(2, "upgrade boardsat");
}
