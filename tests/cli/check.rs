//! `check --cnf`, and iCNF.

use crate::{Desk, json_lines, run};

#[test]
fn a_right_formula_is_accepted_and_says_whether_it_keeps_the_count() {
    let desk = Desk::new();
    for (export, said) in [
        ("-o f.cnf", "it keeps the count"),
        ("--encoding amo=ladder -o f.cnf", "it does not keep the count"),
        ("--cubes 9 -o f.cnf --format icnf", "it keeps the count"),
    ] {
        desk.run(&format!("export place 7 {export}")).ok();
        let out = desk.run("check place 7 --cnf f.cnf").without_notes().ok();
        assert!(out.starts_with("right: on its first 49 variables") && out.contains(said), "{out}");
    }
    let line = "boardsat export tour 8 | gzip | boardsat check tour 8 --cnf - --json";
    assert_eq!(
        desk.shell(line).saying("our export").ok(),
        "{\"choices\":168,\"keeps_count\":false,\"status\":\"right\"}\n"
    );
    for option in ["--distinct", "--break-symmetry"] {
        desk.run(&format!("export place 7 {option} -o f.cnf")).ok();
        assert!(desk.run(&format!("check place 7 {option} --cnf f.cnf")).ok().contains("of each class"));
        desk.run("check place 7 --cnf f.cnf").fails(1, "loses a solution");
    }
}

#[test]
fn a_fault_is_named_and_drawn() {
    let desk = Desk::new();
    let export = run("export place 4").ok();
    desk.write("loses.cnf", format!("{export}-2 0\n"));
    let line = export.lines().count() + 1;
    let ran = desk.run("check place 4 --cnf loses.cnf");
    let picture = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n";
    assert_eq!(
        ran.out,
        format!("wrong: it loses a solution: it breaks the clause '-2 0' on line {line}\n{picture}")
    );
    desk.run("check place 4 --cnf loses.cnf -o fault.svg").fails(1, "loses");
    assert_eq!(desk.read("fault.svg").matches("#B00020").count(), 1);

    desk.write("admits.cnf", "p cnf 2 1\n1 2 0\n");
    let json = json_lines(&desk.run("check place 1x2 --cnf admits.cnf --json").out).remove(0);
    assert_eq!((json["status"].as_str(), json["flaw"].as_str()), (Some("wrong"), Some("admits")));
    assert_eq!((json["grid"].to_string(), json["variables"].to_string()), ("[[1,1]]".into(), "[1,2]".into()));

    // A drawing cannot show two tiles on one cell, or a second loop.
    desk.write("overlap.cnf", "1 0\n3 0\n");
    desk.run("check tile 1x4 --tiles domino --cnf overlap.cnf")
        .fails(1, "variable 2 (domino covers b1, c1) is true");
    desk.shell("boardsat export tour 2x4 --piece wazir | awk '!/^[cp]/ { for (i = 1; i < NF; i++) if ($i * $i > 100) next; print }' > loops.cnf").ok();
    desk.run("check tour 2x4 --piece wazir --cnf loops.cnf").fails(1, "admits a non-solution: variable");

    desk.write("right.cnf", export);
    desk.run("check place 4 --cnf right.cnf -o none.svg").ok();
    assert!(!desk.path("none.svg").exists() && desk.leftovers().is_empty());
}

#[test]
fn a_formula_is_read_as_people_write_it_or_refused() {
    let desk = Desk::new();
    let check = |text: &[u8]| {
        desk.write("f.cnf", text);
        desk.run("check place 1x2 --cnf f.cnf")
    };
    for text in [
        "\u{feff}c mine\r\np  cnf 2 2 \r\n\r\n 1\t+2 0 c some\r\n-1\n-2 0",
        "1 2 0 -1 -2 0\n",
        "p cnf 2 2\n1 2 0\n-1 -2 0\n%\n0\n",
        "p cnf 0 0\n2 1 1 0\n-2 -1 0\n1 -1 0\n",
    ] {
        check(text.as_bytes()).without_notes().ok();
    }
    check(b"p cnf 2 3\n1 2 0\n-1 -2 0\n").saying("ends after 2 of its 3 clauses").ok();
    assert!(check(b"p cnf 3 2\n1 2 0\n-1 -2 0\n").ok().contains("do not determine variable 3"));
    check(b"").saying("has no clauses").fails(1, "admits");
    for (text, cause) in [
        ("1 2\n-1 -2 0\n", "line 1: this clause does not end in 0"),
        ("p cnf 2 2\n1 2 0\n-1 -2", "before the 0 of its last clause"),
        ("p wcnf 2 2 9\n", "is not a header"),
        ("h 1 2 0\n", "is OPB or WCNF"),
        ("-0 -1 0\n", "numbered from 1"),
        ("1 -2147483648 0\n", "past the limit"),
        ("p cnf 4000000000 1\n", "too many variables"),
    ] {
        check(text.as_bytes()).fails(2, cause);
    }
    for way in ["", "--estimate", "--shard 1/2 --journal part"] {
        desk.run(&format!("count place 4 --cnf f.cnf {way}")).fails(2, "use --with");
    }
    desk.run("check place 4").fails(2, "--cnf FILE");
    desk.run("check place 4 --cnf f.cnf -o f.cnf").fails(2, "would replace");
    desk.run("check place - --cnf -").fails(2, "both come from standard input");
}

#[test]
fn an_export_has_about_as_many_cubes_as_are_asked_for() {
    for (puzzle, wanted) in [("place 12", 1), ("place 12", 100), ("tour 8", 1000), ("quarter 12", 50)] {
        let cubes = run(&format!("export {puzzle} --cubes {wanted}")).ok().matches("\na ").count();
        assert!((wanted..2 * wanted).contains(&cubes), "{puzzle}: {cubes}");
    }
    run("export place 8 --cubes 4 --format opb").fails(2, "--cubes is for iCNF");
    run("export place 8 --cubes 0").fails(2, "--cubes");
}

#[test]
fn an_answer_to_icnf_is_decoded_and_speaks_only_of_its_cubes() {
    let desk = Desk::new();
    desk.run("export place 4 --encoding amo=ladder --cubes 2 -o f.icnf").ok();
    let decode = |file: &str, answer: &str| {
        desk.write("answer", answer);
        desk.run(&format!("decode {file} answer"))
    };
    assert_eq!(
        decode("f.icnf", "s SATISFIABLE\nv 2 8 9 15 0\n").ok(),
        ". Q . .\n. . . Q\nQ . . .\n. . Q .\n"
    );
    decode("f.icnf", "s SATISFIABLE\nv 2 8 9 16 0\n").fails(4, "the answer is false");
    decode("f.icnf", "s UNSATISFIABLE\n").fails(1, "reports the formula unsatisfiable");
    desk.shell("sed '/^a 2 /d' f.icnf > share.icnf; head -n 30 f.icnf > cut.icnf").ok();
    decode("share.icnf", "s UNSATISFIABLE\n").fails(1, "says nothing of any other cube");
    decode("cut.icnf", "s UNSATISFIABLE\n").fails(2, "the file ends after");
    desk.run("check place 4 --cnf share.icnf").fails(1, "loses a solution");
}
