//! `compare`.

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
    assert_eq!(run(arguments).ok().lines().filter(|line| line.matches('|').count() == 12).count(), 10);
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
