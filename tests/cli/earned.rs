//! Nobody is credited with work that they did not do, and what rests on their word says so.

use crate::{Desk, json_lines};

const DENIER: &str = "echo s UNSATISFIABLE; exit 20";
const WORD: &str = "rests on the word of ./denier";

#[test]
fn compare_always_runs_the_solver() {
    let desk = Desk::new();
    desk.script("broken", "exit 1");
    for puzzle in [
        "tile 20 --remove nw,se --tiles domino",
        "tour 5",
        "place 4 --number 5",
        "place 4 --given a1,b1",
        "place 1",
        "quarter 6 --together a1,f6",
    ] {
        for task in ["solve", "count"] {
            desk.run(&format!("compare {puzzle} --task {task} --solver ./broken --repeat 1"))
                .fails(4, "./broken failed");
        }
    }
}

#[test]
fn a_solver_that_has_changed_is_run_again() {
    let desk = Desk::new();
    let compare =
        || desk.shell("PATH=$PWD:$PATH boardsat compare place 3 --solver mine --repeat 1 --runs r.csv");
    desk.script("mine", DENIER);
    compare().ok();
    compare().saying("1 run from --runs").ok();
    desk.script("mine", "exit 1");
    compare().fails(4, "mine failed");
}

#[test]
fn a_users_none_is_unconfirmed_until_a_formula_of_ours_agrees() {
    let desk = Desk::new();
    desk.write("none.cnf", "1 0\n-1 0\n");
    desk.script("picky", &format!("[ $(wc -l < $1) -lt 9 ] || sleep 600; {DENIER}"));
    let compare = "compare place 8 --cnf none.cnf --solver ./picky --repeat 1 --timeout 1s";
    assert!(desk.run(compare).saying("unconfirmed").ok().contains("| none (unconfirmed) |"));
    assert_eq!(json_lines(&desk.run(&format!("{compare} --json")).ok())[1]["unconfirmed"], true);
    let agreed = desk.run("compare place 3 --cnf none.cnf --repeat 1").without_notes().ok();
    assert!(!agreed.contains("unconfirmed"));
}

#[test]
fn an_impossible_number_is_left_to_the_solver() {
    let desk = Desk::new();
    desk.script("spy", &format!("cp $1 seen.cnf; {DENIER}"));
    let has_empty_clause = |cnf: String| cnf.lines().any(|line| line.trim() == "0");
    for puzzle in [
        "place 4 --piece rook --number 5",
        "place 3 --may-attack --number 7 --quota rows=0..2",
        "place 4 --dominate --piece wazir --number 1",
        "tile 3 --tiles domino --gaps --number 5",
        "tile 2x3 --tiles domino --number 4",
        "tour 3 --piece king --length 10",
    ] {
        let export = desk.run(&format!("export {puzzle}")).ok();
        assert!(!crate::exports::solver(&export).solve().unwrap(), "{puzzle}");
        assert!(!has_empty_clause(export), "{puzzle}");
        assert_eq!(desk.run(&format!("count {puzzle} --plain --solver ./spy")).ok(), "0\n");
        assert!(!has_empty_clause(desk.read("seen.cnf")), "{puzzle}");
        std::fs::remove_file(desk.path("seen.cnf")).unwrap();
    }
    desk.run("solve place 4 --piece rook --number 5 --proof p.drat").fails(1, "proof");
    assert!(desk.read("p.drat").lines().count() > 3);
}

#[test]
fn a_bound_by_lines_is_in_the_certificate_and_checked_by_the_definition() {
    let desk = Desk::new();
    desk.script("broken", "exit 1");
    desk.run("solve place 11 --torus --piece rook+nightrider --number max --certificate c").ok();
    assert!(!desk.path("c/bound.cnf").exists());
    let ran = desk.run("check c --checker ./broken").saying("the bound by counting a cover of 11 lines");
    assert!(!ran.err.contains("./broken"));
    assert_eq!(ran.saying("no symmetry broken").ok(), "maximum 11\n");
    let json = &json_lines(&desk.run("check c --checker ./broken --json").ok())[0];
    assert!(json["bound_by"] == serde_json::json!(["cover"]) && json["break_symmetry"] == false);

    let manifest = desk.read("c/certificate.json");
    let with_cover = |cover: serde_json::Value| {
        let mut manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
        manifest["cover"] = cover;
        desk.write("c/certificate.json", manifest.to_string());
        desk.run("check c --checker ./broken")
    };
    let row = |y| ('a'..='k').map(|x| format!("{x}{y}")).collect::<Vec<_>>().join(",");
    let rows: Vec<String> = (1..=11).map(row).collect();
    with_cover(serde_json::json!(rows)).ok();
    with_cover(serde_json::json!(rows[1..])).fails(1, "bound.cnf");
    with_cover(serde_json::json!(["a1,b2"])).fails(1, "neither all attack each other");
    with_cover(serde_json::json!(["a1,z99"])).fails(1, "z99");
}

#[test]
fn a_checker_without_a_verdict_finds_nothing_wrong() {
    let desk = Desk::new();
    desk.run("solve place 6 --torus --number max --break-symmetry --certificate c").ok();
    for script in
        ["exit 1", "echo s TIMEOUT", "echo c MEMOUT", "kill -KILL $$", "echo s VERIFIED; kill -SEGV $$"]
    {
        desk.script("checker", script);
        let ran = desk.run("check c --checker ./checker");
        ran.fails(4, "did not verify");
        assert_eq!(ran.out, "");
    }
    desk.script("checker", "printf '\\rs NOT VERIFIED\\n'");
    desk.run("check c --checker ./checker").fails(1, "bound.drat is not verified");
    desk.script("checker", "echo c parsed a formula; echo c VERIFIED; echo c verification time = 0.01 secs");
    let ran = desk.run("check c --checker ./checker --json").saying("a proof that ./checker verified");
    let json = &json_lines(&ran.saying("with symmetry broken").ok())[0];
    assert!(json["bound_by"] == serde_json::json!(["cover", "proof"]) && json["break_symmetry"] == true);

    desk.script("lrat-check", "echo c NOT VERIFIED");
    desk.run("check c --checker ./lrat-check").fails(4, "it reads LRAT");
    desk.script("cadical", &format!("for last; do :; done; echo '9 0 1 2 0' > $last; {DENIER}"));
    desk.script("lrat-check", "echo c VERIFIED");
    desk.run("check c --checker ./lrat-check").ok();
    desk.run("solve place 3 --solver ./cadical --checker ./lrat-check").fails(1, "./lrat-check verified");
}

#[test]
fn no_counter_gets_a_formula_that_propagation_refutes() {
    let desk = Desk::new();
    desk.script("sharpSAT", r"printf '# solutions \n118969\n# END\n'");
    for puzzle in
        ["place 8 --number 9", "place 8 --given a1,b1", "place 4 --with '1 0 -1 0'", "tile 1x3 --tiles O4"]
    {
        assert_eq!(desk.run(&format!("count {puzzle} --counter ./sharpSAT")).without_notes().ok(), "0\n");
    }
}

#[test]
fn counters_are_run_as_the_real_ones_need() {
    let desk = Desk::new();
    let ganak = |epsilon| {
        format!(
            "echo s SATISFIABLE; echo c s type pmc; echo c s log10-estimate 1.9637878273; echo c s exact arb int 92
             echo c s pac guarantees epsilon: {epsilon} delta: 0.0001"
        )
    };
    desk.script("ganak", &ganak("0"));
    assert_eq!(desk.run("count place 8 --counter ./ganak").ok(), "92\n");
    desk.script("ganak", &ganak("0.8"));
    desk.run("count place 8 --counter ./ganak").fails(4, "estimate");

    desk.write("data.out", "mine");
    desk.write("options.txt", "92");
    desk.script("d4", r#"echo stats > data.out; [ "$1" = -mc ] && echo s $(cat "$2")"#);
    assert_eq!(desk.run("count place 8 --counter './d4 -mc options.txt'").ok(), "92\n");
    assert!(desk.read("data.out") == "mine" && desk.leftovers().is_empty());
}

#[test]
fn a_zero_on_a_solvers_word_says_so_in_every_verb() {
    let desk = Desk::new();
    desk.script("denier", DENIER);
    for verb in [
        "count place 6",
        "count place 6 --exists",
        "count place 6 --number max --by number",
        "solve place 6 --dominate --number min",
        "list place 6",
        "heat place 6",
        "survey place 6 --holes 1",
        "recurrence place 5..8",
        "compare place 6 --repeat 1",
    ] {
        desk.run(&format!("{verb} --solver ./denier")).saying(WORD);
    }
    for verb in ["solve", "sample"] {
        desk.run(&format!("{verb} place 6 --solver ./denier")).fails(1, "./denier");
    }
    let json = json_lines(&desk.run("count place 6 --solver ./denier --json").ok());
    assert_eq!(json[0]["unchecked"], "./denier");
    desk.run("count place 6 --torus --solver ./denier --cross-check").without_notes().ok();
    desk.run("count place 6 --torus --solver varisat").without_notes().ok();
}

#[test]
fn a_journal_keeps_such_a_zero_for_that_solver_alone() {
    let desk = Desk::new();
    desk.script("denier", &format!("echo >> calls; {DENIER}"));
    for (name, puzzle, count) in
        [("j", "place 6", "4"), ("k", "place 6 --torus --number max --by number", "4 288")]
    {
        let with = |options| desk.run(&format!("count {puzzle} --journal {name} {options}"));
        assert_ne!(with("--solver ./denier").saying(WORD).lines(), count);
        let calls = desk.read("calls");
        with("--solver ./denier").saying(WORD).ok();
        assert!(desk.read("calls").len() - calls.len() < 2, "only its version may be asked");
        assert_eq!(with("").without_notes().lines(), count);
    }

    let shard = |options| desk.run(&format!("count place 6 --shard 1/1 --journal s {options}"));
    shard("--solver ./denier").ok();
    assert_eq!(desk.run("merge s").saying(WORD).ok(), "0\n");
    shard("--engine sat").ok();
    assert_eq!(desk.run("merge s").without_notes().ok(), "4\n");
}

/// `merge` names no solver, and must still know the problems that one has led to.
#[test]
#[ignore = "needs cadical"]
fn a_merged_maximum_says_on_whose_word_it_rests() {
    let desk = Desk::new();
    desk.script("outside", "exec cadical \"$@\"");
    desk.run("count place 3 --number max --shard 1/1 --journal m --solver ./outside").ok();
    assert_eq!(desk.run("merge m").saying("the word of ./outside").ok(), "8\n");
}

#[test]
fn a_comparison_outlives_a_solver_that_runs_out_of_memory() {
    let desk = Desk::new();
    for script in ["echo 'kissat: fatal error: out-of-memory' >&2; kill -ABRT $$", "kill -KILL $$"] {
        desk.script("greedy", script);
        let ran = desk.run("compare place 5..6 --solver ./greedy+varisat --repeat 1 --json");
        ran.fails(3, "memory");
        assert!(ran.err.contains("./greedy: undecided"), "{ran:?}");
        let solved: Vec<_> = json_lines(&ran.out).iter().map(|row| row["solved"].clone()).collect();
        assert_eq!(solved, [0, 1, 0, 1]);
    }
}
