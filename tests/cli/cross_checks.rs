//! A cross-check is by another method, covers refutations, and is remembered by the journal.

use crate::{Desk, json_lines, project, run};

fn methods(desk: &Desk, arguments: &str) -> Vec<String> {
    let line = json_lines(&desk.run(&format!("count {arguments} --json")).ok()).remove(0);
    serde_json::from_value(line["methods"].clone()).unwrap()
}

#[test]
fn a_false_refutation_is_caught_wherever_it_counts() {
    let desk = Desk::new();
    desk.script("denier", "[ $# = 1 ] || echo 0 > $2; echo s UNSATISFIABLE; exit 20");
    for arguments in [
        "solve place 8",
        "solve tour 12",
        "solve quarter 8 --proof p",
        "solve place 6 --number max",
        "count place 8 --exists",
        "survey place 5 --holes 1 --exists",
    ] {
        let ran = desk.run(&format!("{arguments} --solver ./denier --cross-check"));
        ran.fails(4, "finds no solution, but");
        assert_eq!(ran.out, "");
    }
    assert!(!desk.path("p").exists());
}

#[test]
fn a_true_refutation_names_the_method_that_confirms_it() {
    for (arguments, methods) in [
        ("tour 4", "by sat"),
        ("place 6 --torus --solver varisat", "confirmed by search"),
        ("place 6 --torus --number 5 --engine search", "by search, confirmed by clusters"),
        ("place 6 --torus", "by a short argument and search, confirmed by frontier"),
        ("tile 6 --remove a1,f6 --tiles domino", "by a short argument and"),
    ] {
        run(&format!("solve {arguments} --cross-check"))
            .saying(methods)
            .saying("confirmed by")
            .fails(1, "no solution");
    }
    assert_eq!(run("solve place 8 --cross-check").ok().matches('Q').count(), 8);
}

#[test]
fn a_journals_total_is_checked_by_a_method_that_did_not_make_it() {
    let fresh = methods(&Desk::new(), "quarter 16 --cross-check");
    assert!(fresh[0].starts_with("frontier (") && fresh[1] != format!("confirmed by {}", fresh[0]));
    for first in ["", "--cross-check"] {
        let desk = Desk::new();
        desk.run(&format!("count quarter 16 --journal j {first}")).ok();
        assert_eq!(methods(&desk, "quarter 16 --journal j --cross-check"), ["the journal", &fresh[1]]);
        let checked = desk.read("j");
        assert!(
            checked.contains(r#""method":"frontier""#) && checked.contains(r#""check":{"by":"frontier ("#)
        );
        assert_eq!(methods(&desk, "quarter 16 --journal j --cross-check"), ["the journal", &fresh[1]]);
        assert_eq!(desk.read("j"), checked);
    }
}

#[test]
fn a_total_of_unknown_or_mixed_method_is_checked_by_two() {
    let desk = Desk::new();
    desk.run("count place 9 --engine search --journal whole").ok();
    desk.shell("head -n 3 whole > j").ok();
    desk.run("count place 9 --engine sat --journal j").ok();
    assert_eq!(methods(&desk, "place 9 --journal j --cross-check").len(), 2);
    let check = methods(&desk, "place 9 --journal j --cross-check").remove(1);
    assert!(check.contains("search") && check.contains("frontier"), "{check}");

    // This journal of the release has a raised count.
    std::fs::copy(project().join("tests/data/format-1/search.journal"), desk.path("old")).unwrap();
    desk.run("count place 9 --journal old --cross-check").fails(4, "counts 352");
}

#[test]
fn a_count_that_failed_its_check_is_never_printed_from_the_journal() {
    let desk = Desk::new();
    desk.script("counter", "echo c s exact arb int 91");
    desk.run("count place 8 --counter ./counter --journal j --cross-check").fails(4, "counts 92");
    let ran = desk.run("count place 8 --journal j");
    ran.fails(4, "sat counts 91, but search counts 92");
    assert_eq!(ran.out, "");
}

#[test]
fn a_stored_maximum_is_not_confirmed_unchecked() {
    let desk = Desk::new();
    desk.script("denier", "echo s UNSATISFIABLE; exit 20");
    desk.run("count place 5 --number max --solver ./denier --journal j").ok();
    assert!(desk.read("j").contains(r#""name":"max 5 on the word of ./denier","value":0"#));
    assert_eq!(desk.run("count place 5 --number max --by number --journal k").ok(), "5 10\n");
    assert_eq!(desk.run("count place 5 --number max --journal j --cross-check").ok(), "10\n");
}
