//! What we export is read by others, and what they answer is read by us.

use crate::{Desk, json_lines};

#[test]
fn every_model_of_an_answer_is_checked_and_shown_once() {
    let desk = Desk::with_inputs();
    let solutions = |answer| json_lines(&desk.run(&format!("decode q6.cnf {answer} --json")).ok()).len();
    assert_eq!(["answer-pysat.txt", "answer-cms-two.txt", "answer-cms-all.txt"].map(solutions), [1, 2, 4]);
    let two = desk.read("answer-cms-two.txt");
    desk.write("twice", two.repeat(2));
    assert_eq!(solutions("twice"), 2);
    desk.write("wrong", two.replace("v -1 2 ", "v 1 2 "));
    desk.run("decode q6.cnf wrong").fails(4, "breaks");
    desk.write("short", &desk.read("answer-pysat.txt")[..60]);
    desk.run("decode q6.cnf short").fails(4, "cut short");
}

#[test]
fn answers_to_opb_and_wcnf_are_checked() {
    let desk = Desk::with_inputs();
    desk.run("export place 6 -o new.opb").ok();
    assert!(desk.read("new.opb").starts_with("* #variable= 36 #constraint= 30\n"));
    let clasp = desk.read("answer-clasp-opb.txt");
    desk.write("wrong", clasp.replace("-x1 ", "x1 "));
    desk.write("short", clasp.replace("v -x33 x34 -x35 -x36\n", ""));
    desk.write("none", "s UNSATISFIABLE\n");
    for formula in ["q6.opb", "new.opb"] {
        assert!(desk.run(&format!("decode {formula} answer-clasp-opb.txt")).ok().starts_with(". . Q"));
        desk.run(&format!("decode {formula} wrong")).fails(4, "breaks");
        desk.run(&format!("decode {formula} short")).fails(4, "cut short");
        desk.run(&format!("decode {formula} none")).fails(1, "no solution");
    }

    desk.run("export place 5 --dominate --may-attack --number min -o new.wcnf").ok();
    desk.write(
        "bits",
        format!("o 25\nv {}\no 3\ns OPTIMUM FOUND\nv 0001000001100000000000000\n", "1".repeat(25)),
    );
    desk.write("wrong", "s OPTIMUM FOUND\nv 0001000001000000000000000\n");
    for formula in ["d5.wcnf", "new.wcnf"] {
        for answer in ["answer-rc2.txt", "bits"] {
            assert_eq!(desk.run(&format!("decode {formula} {answer}")).ok().matches('Q').count(), 3);
        }
        desk.run(&format!("decode {formula} wrong")).fails(4, "breaks");
        desk.run(&format!("check place 5 --cnf {formula}")).fails(2, "DIMACS is needed");
    }
}

#[test]
fn a_file_is_packed_as_its_name_says() {
    let desk = Desk::with_inputs();
    desk.run("export place 6 -o q.cnf.xz").ok();
    assert!(std::fs::read(desk.path("q.cnf.xz")).unwrap().starts_with(b"\xfd7zXZ"));
    desk.run("decode q.cnf.xz answer-pysat.txt").ok();
    desk.run("check place 6 --cnf q.cnf.xz").ok();
    assert_eq!(desk.shell("head -c -20 q.cnf.xz | boardsat count place 6 --with /dev/stdin").code, 2);
    for name in ["q.cnf.bz2", "q.cnf.zst", "q.zip"] {
        desk.run(&format!("export place 6 -o {name}")).fails(2, ".gz or .xz");
        assert!(!desk.path(name).exists());
    }
}

#[test]
#[ignore = "needs xz"]
fn xz_reads_what_we_write_and_the_reverse() {
    let desk = Desk::new();
    let plain = desk.run("export place 30 --number 29 --format opb").ok();
    assert_eq!(desk.shell("boardsat export place 30 --number 29 -o q.opb.xz && xz -dc q.opb.xz").ok(), plain);
    assert_eq!(desk.shell("echo 1 0 | xz -9 > f.xz; boardsat count place 8 --with f.xz").ok(), "4\n");
}

#[test]
#[ignore = "needs clasp"]
fn clasp_solves_and_counts_our_opb() {
    let desk = Desk::new();
    for puzzle in [
        "place 6",
        "place 5 --number 4 --distinct",
        "place 4 --piece king --dominate --quota rows=0..1",
        "tile 4 --tiles L3,monomino:1",
        "quarter 4",
        "tour 2x3 --piece wazir --open",
        "place 3",
        "place 4 --number 5",
        "tile 1x3 --tiles O4",
    ] {
        desk.run(&format!("export {puzzle} -o f.opb")).ok();
        let ran = desk.shell("clasp 0 --quiet=0 f.opb | boardsat decode f.opb --json");
        assert!(ran.code < 2, "{puzzle}: {ran:?}");
        let found = json_lines(&ran.out).iter().filter(|line| line["status"] == "found").count();
        assert_eq!(found.to_string(), desk.run(&format!("count {puzzle}")).lines(), "{puzzle}");
    }
    assert_eq!(desk.run("count place 6 --solver clasp").ok(), "4\n");
}

#[test]
#[ignore = "needs picosat, cryptominisat5, clasp and python-sat"]
fn the_real_answers_with_several_models_decode() {
    let desk = Desk::new();
    desk.run("export place 6 -o q.cnf").ok();
    let pysat = "python3 -c \"from pysat.solvers import Solver; from pysat.formula import CNF
solver = Solver(bootstrap_with=CNF(from_file='q.cnf'))
for model in solver.enum_models(): print(model)\"";
    for solver in ["picosat --all q.cnf", "cryptominisat5 --maxsol 9 q.cnf", "clasp 0 q.cnf", pysat] {
        let solutions = desk.shell(&format!("{solver} | boardsat decode q.cnf --json")).ok();
        assert_eq!(solutions.lines().count(), 4, "{solver}");
    }
    desk.run("export place 6 --torus --number max -o q.wcnf").ok();
    for options in ["-vv", "-vv --vnew"] {
        let best =
            desk.shell(&format!("python3 -m pysat.examples.rc2 {options} q.wcnf | boardsat decode q.wcnf"));
        assert_eq!(best.ok().matches('Q').count(), 4);
    }
}
