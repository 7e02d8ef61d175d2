//! What is said of a refutation is what was checked, and a proof has the format that its name says.

use std::io::Read;

use crate::{Desk, run};

const JUNK: &str = "for last; do :; done; echo junk > $last; echo s UNSATISFIABLE; exit 20";

#[test]
fn an_unchecked_refutation_says_so() {
    let desk = Desk::new();
    desk.script("liar", JUNK);
    desk.run("solve place 8 --solver ./liar")
        .fails(1, "./liar reports the formula unsatisfiable, which was not checked");
    desk.run("solve place 8 --solver ./liar --proof p").fails(1, "its proof was not checked");
    desk.run("solve place 3 --proof p").fails(1, "its DRAT proof was not checked");
}

#[test]
fn a_checker_gets_the_formula_and_the_proof_and_must_verify_it() {
    let desk = Desk::new();
    desk.script("checker", r"cp $1 seen.cnf; cp $2 seen.drat; printf 'c parsing\rs VERIFIED\n'");
    desk.run("solve place 6 --torus --proof p --checker ./checker")
        .fails(1, "./checker verified the DRAT proof");
    let clauses =
        |cnf: String| cnf.lines().filter(|line| !line.starts_with('c')).collect::<Vec<_>>().join("\n");
    assert_eq!(clauses(desk.read("seen.cnf")), clauses(run("export place 6 --torus").ok()));
    assert_eq!(desk.read("seen.drat"), desk.read("p"));
    desk.run("solve place 3 --checker ./checker").fails(1, "verified");

    desk.script("liar", JUNK);
    let kept = desk.read("p");
    for script in
        ["echo s NOT VERIFIED", "echo c VERIFIED is what I would say", "echo s VERIFIED; kill -SEGV $$"]
    {
        desk.script("checker", script);
        let ran = desk.run("solve place 8 --solver ./liar --proof p --checker ./checker");
        ran.fails(4, "did not verify the proof");
        assert_eq!((ran.out, desk.read("p")), (String::new(), kept.clone()));
    }
    assert!(desk.leftovers().is_empty());
}

#[test]
fn a_formula_with_the_empty_clause_has_a_proof_of_one_step() {
    let desk = Desk::new();
    desk.script("cadical", "echo s UNSATISFIABLE; exit 20");
    for solver in ["./cadical", "varisat"] {
        desk.run(&format!("solve place 4 --number 17 --solver {solver} --proof p")).fails(1, "DRAT proof");
        assert_eq!(desk.read("p"), "0\n");
    }
    desk.run("solve place 4 --number 17 --solver ./cadical --proof p.lrat").fails(1, "LRAT proof");
    let cnf = run("export place 4 --number 17").ok();
    let clauses: Vec<_> = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).collect();
    let empty = 1 + clauses.iter().position(|&clause| clause == "0").unwrap();
    assert_eq!(desk.read("p.lrat"), format!("{} 0 {empty} 0\n", clauses.len() + 1));
}

#[test]
fn a_proof_is_in_the_format_of_its_name_or_refused() {
    let desk = Desk::new();
    for name in ["cadical", "cryptominisat5", "kissat.py"] {
        desk.script(
            name,
            "for last; do :; done; [ $# = 1 ] || echo $1 $2 > $last; echo s UNSATISFIABLE; exit 20",
        );
    }
    let prove =
        |solver: &str, file: &str| desk.run(&format!("solve place 3 --solver {solver} --proof {file}"));
    prove("./cadical", "p.lrat.gz").fails(1, "LRAT proof");
    let mut proof = String::new();
    let file = std::fs::File::open(desk.path("p.lrat.gz")).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut proof).unwrap();
    assert_eq!(proof, "--no-binary --lrat\n");
    prove("./cryptominisat5", "p").fails(1, "FRAT proof");
    prove("./cryptominisat5", "p.frat").fails(1, "FRAT proof");
    prove("./cryptominisat5", "p.drat").fails(2, "writes FRAT, not DRAT");
    prove("./kissat.py", "p").fails(2, "writes no proof");
    prove("varisat", "p.lrat.gz").fails(2, "DRAT only");
    assert!(desk.leftovers().is_empty());
}
