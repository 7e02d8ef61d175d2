//! `compare`.

use itertools::Itertools;

use crate::{Desk, Ran, json_lines, run, signal, wait_until};

#[test]
fn every_pairing_gets_a_row() {
    let arguments = "compare place 5..6 --encoding amo=pairwise+ladder --solver varisat+builtin-batsat --task count --repeat 2";
    let rows = json_lines(&run(&format!("{arguments} --format json")).ok());
    assert_eq!(
        rows.iter().map(|row| row["answer"].as_str().unwrap()).collect::<Vec<_>>(),
        ["10", "10", "10", "10", "4", "4", "4", "4"]
    );
    assert!(rows[0]["variables"] == 25 && rows[2]["variables"].as_u64() > Some(25) && rows[0]["runs"] == 2);
    assert_eq!(run(arguments).ok().lines().filter(|line| line.matches('|').count() == 15).count(), 10);
}

#[test]
fn a_time_out_shows_as_one_and_differing_answers_fail() {
    let desk = Desk::new();
    desk.script("slow", "sleep 600");
    desk.script("denier", "echo s UNSATISFIABLE; exit 20");
    assert!(
        desk.run("compare place 6 --solver ./slow --repeat 1 --timeout 200ms")
            .ok()
            .contains("| time-out | time-out | time-out | 1 |")
    );
    desk.run("compare place 6 --solver varisat+./denier --repeat 1").fails(4, "answers found, but");
}

#[test]
fn finished_rows_survive_an_interrupt() {
    let desk = Desk::new();
    desk.script("slow", "touch started; sleep 600");
    let child = desk.start("compare place 6 --solver varisat+./slow --repeat 1 -o rows.csv");
    wait_until(|| desk.path("started").exists());
    signal(&child, "INT");
    Ran::from(child.wait_with_output().unwrap()).fails(130, "interrupted");
    assert_eq!(desk.read("rows.csv").lines().count(), 2);
    assert!(desk.leftovers().is_empty());
}

#[test]
fn a_row_has_its_solved_runs_its_score_and_the_conflicts_that_were_told() {
    let desk = Desk::new();
    // It solves only the first of its formulas.
    desk.script("once", "[ -e ran ] && sleep 600; touch ran; echo 'c conflicts:   42   7.0 per second'; echo s UNSATISFIABLE; exit 20");
    let rows = json_lines(
        &desk
            .run("compare place 3 --solver ./once+varisat+builtin-batsat --repeat 2 --timeout 2s --json")
            .ok(),
    );
    let seconds = |key: &str| rows[0][key].as_f64().unwrap();
    assert!(rows[0]["solved"] == 1 && rows[0]["timeouts"] == 1 && rows[0]["conflicts"] == 42);
    assert!((seconds("par2_seconds") - (seconds("min_seconds") + 4.0) / 2.0).abs() < 1e-9);
    assert!(rows[1]["solved"] == 2 && rows[1]["conflicts"].is_null() && rows[2]["conflicts"].is_u64());

    desk.script("shrug", "echo s UNKNOWN");
    let ran = desk.run("compare place 5,7 --solver ./shrug+varisat --repeat 1");
    ran.fails(3, "undecided");
    assert!(
        ran.out.contains("| 1 | default | varisat | 2 | 2 |")
            && ran.out.contains("| 2 | default | ./shrug | 0 | 2 | 120.000 |")
    );
}

#[test]
fn each_configuration_gets_its_own_arguments() {
    let desk = Desk::new();
    for name in ["spy", "a+b c"] {
        desk.script(name, "while [ $# -gt 1 ]; do printf '<%s>' \"$1\"; shift; done >> seen; echo >> seen; echo s UNSATISFIABLE; exit 20");
    }
    let solvers = r#"--solver "./spy --sat+./spy --unsat '-x=1,2'" --solver "./a+b c" --solver-arg=-q"#;
    let rows = json_lines(&desk.run(&format!("compare place 3 {solvers} --repeat 1 --json")).ok());
    assert_eq!(
        rows.iter().map(|row| row["solver"].as_str().unwrap()).collect_vec(),
        ["./spy --sat", "./spy --unsat '-x=1,2'", "./a+b c"]
    );
    assert_eq!(desk.read("seen"), "<--sat><-q>\n<--unsat><-x=1,2><-q>\n<-q>\n");
    desk.run("compare place 3 --solver 'varisat --sat'").fails(2, "takes no arguments");
}

#[test]
fn a_seed_permutes_variables_and_signs_as_well_as_clauses() {
    let desk = Desk::new();
    desk.script("spy", "cp $1 seen-$(ls | grep -c seen); echo s UNSATISFIABLE; exit 20");
    desk.run("compare place 6 --torus --solver ./spy --seed 0 --repeat 3").ok();
    desk.run("compare place 6 --torus --solver ./spy --task count --plain --repeat 1 --seed 3").ok();
    let long_clauses = |index: usize, spell: fn(i32) -> i32| {
        let text = desk.read(&format!("seen-{index}"));
        let clauses = text
            .lines()
            .skip(1)
            .map(|line| line.split(' ').map(|word| spell(word.parse().unwrap())).sorted().collect_vec());
        clauses.filter(|clause| clause.len() > 3).sorted().collect_vec()
    };
    assert_eq!(long_clauses(0, i32::abs)[0], [0, 1, 2, 3, 4, 5, 6]);
    assert!((0..4).map(|index| long_clauses(index, i32::abs)).all_unique());
    assert!(
        (0..4)
            .map(|index| long_clauses(index, i32::signum).concat().contains(&-1))
            .eq([false, true, true, true])
    );
}

#[test]
fn a_formula_of_the_users_takes_part_and_must_be_right() {
    let desk = Desk::new();
    desk.shell("for n in 5 7; do boardsat export place $n --encoding amo=bitwise -o mine-$n.cnf; done").ok();
    let rows =
        json_lines(&desk.run("compare place 5,7 --cnf mine-{}.cnf --task count --repeat 2 --json").ok());
    let told = rows.iter().map(|row| format!("{} {}", row["encoding"], row["answer"]).replace('"', ""));
    assert_eq!(told.collect_vec(), ["default 10", "mine-{}.cnf 10", "default 40", "mine-{}.cnf 40"]);
    assert!(rows[1]["variables"].as_u64() > rows[0]["variables"].as_u64());
    desk.shell(
        "boardsat compare quarter 6 --cnf <(boardsat export quarter 6 --encoding view=cells) --repeat 1",
    )
    .ok();

    desk.shell("(cat mine-5.cnf; echo -1 0) > loses.cnf; echo 1 0 > admits.cnf").ok();
    desk.run("compare place 5 --cnf loses.cnf --task count").fails(4, "loses.cnf builtin-cadical answers 8");
    desk.run("compare place 5 --cnf admits.cnf").fails(4, "admits.cnf admits a non-solution");
    desk.run("compare place 5,7 --cnf mine-5.cnf").fails(2, "put {} in its name");
    desk.run("compare place 5,7 --cnf mine-{}.cnf -o mine-7.cnf").fails(2, "would replace");
    assert!(desk.leftovers().is_empty());
}

#[test]
fn a_comparison_goes_on_from_its_file_of_runs() {
    let desk = Desk::new();
    desk.script("solver", "echo >> calls; [ $(wc -l < calls) = 4 ] && touch started && sleep 600; echo s UNSATISFIABLE; exit 20");
    let arguments = "compare place 2,3 --plain --solver ./solver --repeat 3 --runs runs.csv";
    let child = desk.start(arguments);
    wait_until(|| desk.path("started").exists());
    signal(&child, "TERM");
    child.wait_with_output().unwrap();
    let (stopped, calls) = (desk.read("runs.csv"), || desk.read("calls").len());
    assert_eq!(
        stopped.lines().map(|line| line.rsplit(',').nth(8).unwrap()).collect_vec(),
        ["seed", "1", "2", "3"]
    );

    // A kill may tear the last line.
    desk.write("runs.csv", &stopped[..stopped.len() - 5]);
    desk.run(arguments).saying("2 runs from --runs").ok();
    assert_eq!((calls(), desk.read("runs.csv").lines().count()), (8, 7));
    desk.write("runs.csv", format!("\u{feff}{}", desk.read("runs.csv").trim_end().replace('\n', "\r\n")));
    for (plot, axis) in [("cactus", "runs that are each solved"), ("scaling", "side of the board")] {
        let svg = desk.run(&format!("{arguments} --plot {plot}")).ok();
        assert!(
            roxmltree::Document::parse(&svg).is_ok() && svg.contains(axis) && svg.contains("stroke-linejoin")
        );
    }
    assert_eq!(calls(), 8);
    desk.run(&format!("{arguments} --timeout 50s")).ok();
    assert_eq!((calls(), desk.read("runs.csv").lines().count()), (14, 13));

    desk.write("notes.csv", "my,notes\n1,2");
    desk.run("compare place 3 --runs notes.csv").fails(2, "not a file of runs");
    assert_eq!(desk.read("notes.csv"), "my,notes\n1,2");
    desk.run("compare place 3 --plot cactus -o table.md").fails(2, "--plot is a picture");
}

#[test]
fn a_board_may_be_a_list() {
    assert_eq!(run("count place 8,4..6:2").lines(), "8 92;4 2;6 4");
    assert_eq!(run("count tile 2x30,4,3 --tiles domino").lines(), "30 1346269;4 5;3 3");
    assert_eq!(run("count tile 2x3,4x4 --tiles domino").lines(), "2 3;4 36");
    run("count place 8,8").fails(2, "8x8");
    run("count place 8,").fails(2, "not a size");
    run("solve place 6,8").fails(2, "give one size");
}
