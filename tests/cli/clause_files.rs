//! A DIMACS file as a puzzle, `--competition` and `--stats`.

use crate::{Desk, json_lines, run};

/// Of its five models, three differ on what it shows.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("all.cnf", "p cnf 3 2\n1 2 0\n-2 -3 1 0\n");
    desk.write("some.cnf", "p cnf 3 2\nc p show 1 3 0\n1 2 0\n-2 -3 1 0\n");
    desk.write("none.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    desk
}

#[test]
fn each_verb_takes_a_formula() {
    let desk = desk();
    assert_eq!(desk.run("count all.cnf").saying("models of all.cnf on its 3 variables").lines(), "5");
    assert_eq!(desk.run("count some.cnf --cross-check").saying("on 2 of its 3 variables").lines(), "3");
    assert_eq!(desk.shell("gzip < all.cnf | boardsat count -").lines(), "5");
    assert_eq!(desk.shell("cp all.cnf formula; boardsat count formula --engine sat").lines(), "5");
    assert_eq!(
        desk.shell("boardsat list some.cnf | grep . | LC_ALL=C sort").lines(),
        "v -1 -3 0;v 1 -3 0;v 1 3 0"
    );
    assert_eq!(desk.run("sample some.cnf --limit 4").ok().matches("v ").count(), 4);
    assert_eq!(desk.run("heat all.cnf").lines(), "1 4;2 3;3 2");
    desk.run("solve none.cnf").fails(1, "no solution");
}

#[test]
fn what_needs_a_board_or_would_change_the_count_is_refused() {
    let desk = desk();
    desk.write("short.cnf", "p cnf 3 3\n1 2 0\n");
    desk.write("weighted.cnf", "p cnf 1 0\nc p weight 1 0.3 0\n");
    desk.write("empty.cnf", "c nothing came\n");
    desk.write("gaps.cnf", "1 4 0\n");
    desk.write("beyond.cnf", "p cnf 2 1\n1 4 0\n");
    for (arguments, cause) in [
        ("count gaps.cnf", "skips 2 numbers"),
        ("count beyond.cnf", "skips 1 number"),
        ("count empty.cnf", "is empty"),
        ("count all.cnf --distinct", "--distinct is for a puzzle on a board"),
        ("count all.cnf 8", "takes no board"),
        ("solve all.cnf -o a.svg", "no board to draw"),
        ("export all.cnf", "is a formula"),
        ("count short.cnf", "ends after 1 of its 3 clauses"),
        ("count weighted.cnf", "weight"),
        ("list all.cnf -o all.cnf", "all.cnf"),
    ] {
        desk.run(arguments).fails(2, cause);
    }
}

#[test]
fn a_formula_has_journals_and_shards() {
    let desk = Desk::new();
    desk.run("export place 9 -o q.cnf").ok();
    assert_eq!(desk.run("count q.cnf --journal whole").lines(), "352");
    assert_eq!(desk.run("count q.cnf --journal whole").saying("the journal").lines(), "352");
    for shard in 1..=3 {
        desk.run(&format!("count q.cnf --shard {shard}/3 --journal part{shard}")).ok();
    }
    assert_eq!(desk.run("merge part1 part2 part3").lines(), "352");
    desk.run("export place 8 -o q.cnf").ok();
    desk.run("count q.cnf --journal whole").fails(2, "whole");
}

#[test]
fn the_lines_and_codes_of_the_competitions() {
    let desk = desk();
    let counted = desk.run("count some.cnf --competition").ok();
    assert!(
        counted.starts_with("s SATISFIABLE\n") && counted.ends_with("c s exact arb int 3\n"),
        "{counted}"
    );
    assert!(desk.run("count none.cnf --competition").ok().starts_with("s UNSATISFIABLE\n"));
    let none = desk.run("solve none.cnf --competition");
    assert_eq!((none.code, none.out.as_str()), (20, "s UNSATISFIABLE\n"));

    // Our own reader takes the answer, for a file and for a puzzle.
    desk.run("export tour 6 -o t.cnf").ok();
    for subject in ["t.cnf", "tour 6"] {
        let found = desk.run(&format!("solve {subject} --competition"));
        assert!(found.code == 10 && found.out.starts_with("s SATISFIABLE\nv "), "{found:?}");
        desk.write("answer", found.out);
        desk.run("decode t.cnf answer").ok();
    }
}

#[test]
fn the_statistics_tell_the_work_of_the_solver() {
    let stats = |arguments: &str| {
        json_lines(&run(&format!("{arguments} --stats --json")).saying("stats: ").ok()).remove(0)["stats"]
            .take()
    };
    let plain = stats("count place 8 --plain");
    assert_eq!((&plain["calls"], &plain["blocking_clauses"]), (&93.into(), &92.into()), "{plain}");
    assert!(plain["conflicts"].as_u64().unwrap() > 0);
    let tuned = stats("count tour 6 --engine sat");
    assert!(tuned["decisions"].as_u64().unwrap() > 0);
    assert!(tuned["lazy_cuts"].as_u64().unwrap() > 0 && tuned["cubes"].as_u64().unwrap() > 1, "{tuned}");
    run("compare place 6 --stats").fails(2, "--stats is for one run");
}

#[test]
fn the_summary_says_when_symmetry_was_broken() {
    run("solve place 8 --break-symmetry").saying("with symmetry broken").ok();
    run("export place 8 --break-symmetry").saying("with symmetry broken").ok();
    assert!(!run("solve place 8 --engine sat --break-symmetry=false").err.contains("broken"));
}
