//! Formulas in a numbering of their own, programs that make them, and exports for such programs.

use crate::{Desk, json_lines, run};

/// Two rooks' cells in a row, as the variables 7 and 3.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("mine.cnf", "7 3 0\n-7 -3 0\n");
    desk.write("vars.jsonl", "{\"var\":7,\"kind\":\"piece\",\"cells\":[\"a1\"]}\n{\"var\":3,\"kind\":\"piece\",\"cells\":[\"b1\"]}\n");
    // Our own export, for the board that it is told.
    desk.script(
        "ours",
        r#"side=$(sed -n 's/^"rows": \(.*\),$/\1/p'); boardsat export place $side -q "$@" | grep -v '^c'"#,
    );
    desk
}

#[test]
fn vars_serve_check_with_and_compare() {
    let desk = desk();
    assert!(
        desk.run("check place 1x2 --cnf mine.cnf --vars vars.jsonl")
            .ok()
            .starts_with("right: on its 2 named variables")
    );
    desk.shell("boardsat check place 1x2 --cnf mine.cnf --vars - < vars.jsonl").ok();
    assert_eq!(desk.run("solve place 1x2 --with '-7 0' --vars vars.jsonl").lines(), ". Q");
    desk.write("m.toml", "puzzle = \"place\"\nboard = \"1x2\"\nwith = \"3 0\"\nvars = \"vars.jsonl\"\n");
    assert_eq!(desk.run("solve m.toml").lines(), ". Q");
    let rows = json_lines(
        &desk.run("compare place 1x2 --cnf mine.cnf --vars vars.jsonl --task count --repeat 1 --json").ok(),
    );
    assert_eq!((&rows[1]["encoding"], &rows[1]["answer"]), (&"mine.cnf".into(), &"2".into()));

    desk.write("mine.cnf", "7 3 0\n");
    let wrong = desk.run("check place 1x2 --cnf mine.cnf --vars vars.jsonl --json");
    assert_eq!(json_lines(&wrong.out)[0]["variables"], serde_json::json!([3, 7]));
    desk.write("mine.cnf", "7 3 0\n-7 0\n");
    desk.run("check place 1x2 --cnf mine.cnf --vars vars.jsonl")
        .fails(1, "it breaks the clause '-7 0' on line 2");
    desk.run("check place 1x2 --cnf mine.cnf --vars vars.jsonl -o vars.jsonl").fails(2, "vars.jsonl");
}

#[test]
fn vars_are_read_as_people_save_them() {
    let desk = desk();
    let pretty = "[\r\n {\"var\": 7, \"kind\": \"Piece\",\r\n  \"cells\": [\"A1\"]},\r\n {\"kind\": \"piece\", \"cells\": [\"b1\"], \"var\": 3},\r\n {\"first\": 8, \"last\": 9, \"kind\": \"auxiliary\"}\r\n]";
    let utf16 = [0xfeff].into_iter().chain(pretty.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [pretty.as_bytes().to_vec(), format!("\u{feff}{pretty}\n\n").into_bytes(), utf16] {
        desk.write("vars.json", bytes);
        desk.run("check place 1x2 --cnf mine.cnf --vars vars.json").ok();
        assert_eq!(desk.run("count place 1x2 --with '7 0' --vars vars.json").lines(), "1");
    }
}

#[test]
fn vars_that_are_wrong_or_ambiguous_are_refused() {
    let desk = desk();
    for (puzzle, vars, cause) in [
        ("place 2", "", "names no variable"),
        ("place 2", "a1 7", "is not lines of JSON"),
        ("place 2", "7", "that is not an object"),
        ("place 2", r#"{"var":0,"kind":"piece","cells":["a1"]}"#, "numbered from 1"),
        ("place 2", r#"{"var":1,"kind":"piece","cell":["a1"]}"#, "unknown field `cell`"),
        ("place 2", r#"{"var":1,"kind":"piece","cells":["c1"]}"#, "no such choice"),
        ("place 2", r#"{"var":1,"kind":"queen","cells":["a1"]}"#, "its kinds are piece"),
        (
            "place 2",
            r#"{"var":1,"kind":"piece","cells":["a1"],"piece":2}"#,
            "the key piece is for the kind holds",
        ),
        (
            "place 3 --army king:1,rook:1",
            r#"{"var":1,"kind":"piece","cells":["a1"]}"#,
            "give one of these as its name",
        ),
        ("tour 2 --piece wazir --open", r#"{"var":1,"kind":"move","cells":["a1","a2"]}"#, "of the kind end"),
        ("quarter 2", r#"{"var":1,"kind":"holds","cells":["a1"]}"#, "whether piece 1 holds a2"),
        ("quarter 2", r#"{"var":1,"kind":"holds","cells":["a1"],"piece":5}"#, "from 1 to 4"),
        (
            "quarter 2",
            r#"{"var":1,"kind":"holds","cells":["a1"]}{"var":2,"kind":"holds","cells":["a1"]}"#,
            "its key piece missing",
        ),
    ] {
        desk.write("vars.jsonl", vars);
        desk.run(&format!("check {puzzle} --cnf mine.cnf --vars vars.jsonl")).fails(2, cause);
    }
    desk.run("count place 2 --vars absent").fails(2, "so it needs --with");
    desk.run("count place 2 --with '1 0' --vars absent").fails(2, "is no file");
}

#[test]
fn a_choice_that_is_not_named_is_never_made() {
    let desk = desk();
    desk.write("mine.cnf", "-7 -3 0\n");
    let ran = desk
        .run("check place 1x3 --cnf mine.cnf --vars vars.jsonl")
        .saying("no variable is named for 1 choice");
    ran.fails(1, "it loses a solution: no variable is named for 'a piece stands on c1'");
}

#[test]
fn check_and_compare_run_an_encoder_over_a_range() {
    let desk = desk();
    let verdicts = desk.run("check place 4..6 --encoder './ours --encoding amo=ladder'").ok();
    assert_eq!(verdicts.lines().filter(|line| line.starts_with("right on ")).count(), 3);
    let rows =
        json_lines(&desk.run("compare place 5..6 --encoder ./ours --task count --repeat 1 --json").ok());
    let theirs = rows.iter().filter(|row| row["encoding"] == "./ours");
    assert_eq!(Vec::from_iter(theirs.map(|row| row["answer"].as_str().unwrap())), ["10", "4"]);
    assert!(
        rows.iter().all(|row| row["solver"] == "builtin-cadical" && row["conflicts"].is_u64()),
        "{rows:?}"
    );

    desk.shell("for n in 4 5; do boardsat export place $n -o $n.cnf --map $n.jsonl; done").ok();
    desk.run("check place 4..5 --cnf {}.cnf --vars {}.jsonl").ok();
    desk.run("check place 4..5 --cnf {}.cnf --vars 4.jsonl").fails(2, "of only one board");
}

#[test]
fn a_fault_of_an_encoder_is_shown_on_the_smallest_board_that_has_it() {
    let desk = desk();
    desk.run("check place 40 --encoder './ours --piece rook'")
        .fails(1, "wrong on 4x4: it admits a non-solution");
    let ran = desk.run("check place 4..8 --encoder './ours --torus' --json");
    assert_eq!((ran.code, &json_lines(&ran.out)[0]["board"]), (1, &"4x4".into()));

    // One that is for a single board is not blamed for the others.
    desk.run("export place 8 -o 8.cnf").ok();
    desk.script("only", r#"grep -q '"rows": 8' && cat 8.cnf"#);
    for encoder in ["'cat 8.cnf'", "./only"] {
        assert!(desk.run(&format!("check place 8 --encoder {encoder}")).ok().starts_with("right: "));
    }
}

#[test]
fn an_encoder_that_fails_is_reported() {
    let desk = desk();
    desk.script("crash", "echo '1 0'; echo 'KeyError: size' >&2; exit 1");
    desk.run("check place 4 --encoder ./crash").fails(4, "KeyError: size");
    desk.run("check place 4 --encoder true").fails(4, "it printed nothing");
    desk.run("check place 4 --encoder 'echo hello'").fails(2, "the encoder's output, line 1");
    desk.run("check place 4 --encoder ./absent").fails(4, "cannot run ./absent");
    desk.run("check place 4 --encoder 'sleep 60' --timeout 0.2s").fails(3, "time limit");
    desk.run("check place 4 --encoder 'sh ours' -o ours").fails(2, "ours");
    desk.run("check place 4 --encoder ./ours --cnf mine.cnf").fails(2, "cannot go with");
    assert!(desk.leftovers().is_empty());
}

#[test]
fn an_export_without_connectivity_says_that_it_is_not_the_puzzle() {
    let desk = Desk::new();
    desk.run("export tour 4 --piece wazir --encoding connectivity=none -o loops.cnf").ok();
    assert!(
        desk.read("loops.cnf").contains("this is not the puzzle")
            && desk.read("loops.cnf").contains("keeps-count no")
    );
    // The sets of loops through every cell, of which six are one loop.
    assert_eq!(desk.run("count loops.cnf").lines(), "18");
    desk.run("check tour 4 --piece wazir --cnf loops.cnf").fails(1, "admits a non-solution");
    for verb in ["count", "count --shard 1/2 --journal part", "solve", "list", "sample", "heat", "compare"] {
        run(&format!("{verb} tour 4 --piece wazir --encoding connectivity=none")).fails(2, "only for export");
    }
}

#[test]
#[ignore = "needs Python and PySAT"]
fn pairwise_nightriders_with_a_counter_of_pysat_get_their_verdict() {
    let check = |arguments: &str| {
        let encoder = "python3 $PROJECT/benches/pysat_encoder.py";
        Desk::new().shell(&format!(
            "boardsat check place 7 --torus --piece nightrider --encoder \"{encoder} {arguments}\""
        ))
    };
    for counter in ["totalizer", "seqcounter"] {
        check(counter).saying("a sweep of its counters").ok();
    }
    check("totalizer 6").fails(1, "wrong");
}
