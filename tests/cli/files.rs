//! No output replaces an input, has a false name, or loses finished lines.

use std::fs;

use crate::{Desk, Ran, signal, wait_until};

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let desk = Desk::new();
    desk.shell(
        "printf 'xx\nxx\n' > b; printf xx > t; printf 'puzzle=\"tile\"\nboard=\"b\"\ntiles=\"t\"' > m.toml
         for i in 1 2; do boardsat count place 6 --shard $i/2 --journal m$i; done; boardsat count place 6 --journal j
         boardsat solve place 5 --torus -o s; boardsat export place 3 -o q.cnf; echo UNSAT > a
         ln -s j link; ln j hard; ln -s unmade dangling",
    )
    .ok();
    let contents = || desk.shell("find . -type f | sort | xargs cksum").ok();
    let before = contents();
    for arguments in [
        "count place 6 --journal j -o ./j",
        "count place 6 --journal j -o link",
        "count place 6 --journal hard -o j",
        "count place 6 --journal new -o tmp/../new",
        "count place 6 --journal dangling -o unmade",
        "count place 6 --journal j -o j.layer",
        "count place 4..6 --journal new.partial -o new",
        "merge m1 m2 -o m1",
        "count m.toml -o m.toml",
        "count m.toml -o b",
        "count m.toml --journal t",
        "count place - -o b < b",
        "export tile b --tiles t:2 --map t -o f",
        "solve place b --proof b",
        "solve place 3 --proof new -o new",
        "verify place 5 --solution s -o s",
        "compose s s -o s",
        "decode q.cnf a -o q.cnf",
        "decode q.cnf a -o a",
        "solve place 3 --solver ./a -o a",
    ] {
        desk.shell(&format!("boardsat {arguments}")).fails(2, "the same file");
        assert_eq!(contents(), before, "{arguments}");
    }
    desk.run("export place 4 -o /dev/null --map /dev/null").ok();
}

#[test]
fn text_is_never_written_under_a_pictures_name() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("solve place 4 -o x.eps", "end the name in .svg, .png or .tex"),
        ("list place 4 -o x.PDF", "end the name in .svg, .png or .tex"),
        ("export place 4 --map x.jpg", "end the name in .svg, .png or .tex"),
        ("count place 4 -o x.tex", "no picture"),
        ("solve place 4 --json -o x.png", "no picture"),
        ("export place 4 --map x.png", "--map writes text"),
        ("solve place 3 --proof x.tex", "--proof writes text"),
        ("compare place 4 --format svg -o x.png", "--format cannot go with"),
        ("compare place 4 --format csv -o x.tex", "--format cannot go with"),
    ] {
        desk.run(arguments).fails(2, cause);
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
    assert!(desk.shell("boardsat solve place 4 -o x.svg.gz && gunzip < x.svg.gz").ok().contains("<svg"));
    desk.run("count place 4 -o nowhere/x").fails(2, "cannot write nowhere/x: No such file or directory");
}

#[test]
fn a_range_that_is_cut_short_keeps_its_finished_terms() {
    let desk = Desk::new();
    desk.write("b", "old");
    // The solver gives up at the first formula with more than 20 variables.
    desk.script(
        "slow",
        "read p cnf v c < $1; [ $v -le 20 ] || { touch waiting; sleep 600; }; echo s UNSATISFIABLE",
    );
    let child = desk.start("count place 2..6 --plain --solver ./slow -o b");
    wait_until(|| desk.path("waiting").exists());
    signal(&child, "TERM");
    Ran::from(child.wait_with_output().unwrap()).fails(143, "the finished lines are in b.partial");
    assert_eq!((desk.read("b"), desk.read("b.partial")), ("old".into(), "2 0\n3 0\n4 0\n".into()));

    // varisat cannot be stopped, so this ends by force.
    desk.run("count place 5..20:15 --torus --exists --solver varisat -o c --timeout 2s")
        .fails(3, "c.partial");
    assert_eq!(desk.read("c.partial"), "5 1\n");

    // A shorter attempt leaves a longer one alone, and only the whole of it replaces it.
    desk.write("c.partial", "4 0\n5 0\n");
    desk.run("count quarter 4..5 --remove corners --apart b2,c3 --together a2,a3,b1,d2 -o c")
        .fails(2, "centre cell");
    assert_eq!(desk.read("c.partial"), "4 0\n5 0\n");
    desk.run("count place 4..6 -o c").ok();
    assert!(desk.path("c.partial").exists());
    desk.run("count place 4..6 --number 9 -o c").ok();
    assert!(!desk.path("c.partial").exists() && desk.leftovers().is_empty());
}

#[test]
fn a_stopped_survey_says_how_many_classes_are_done_and_keeps_them() {
    let desk = Desk::new();
    desk.script(
        "slow",
        "echo >> runs; [ $(wc -l < runs) -le 3 ] || { touch waiting; sleep 600; }; echo s UNSATISFIABLE",
    );
    let child = desk.start("survey place 5 --holes 1 --exists --solver ./slow -o s");
    wait_until(|| desk.path("waiting").exists());
    signal(&child, "INT");
    Ran::from(child.wait_with_output().unwrap()).fails(130, "about 50% done (class 4 of 6");
    assert_eq!(desk.read("s.partial"), "a1 0\nb1 0\nc1 0\n");
}

#[test]
fn no_output_replaces_the_work_of_another_command() {
    let desk = Desk::new();
    let running = desk.start("count place 19 --engine search --journal busy");
    wait_until(|| desk.path("busy").exists() && desk.read("busy").contains("\"cube\""));
    desk.run("count place 6 -o busy").fails(2, "busy is a journal");
    signal(&running, "TERM");
    running.wait_with_output().unwrap();

    desk.run("compare place 4 --repeat 1 --runs runs.csv").ok();
    desk.shell("cp \"$(ls \"$PROJECT\"/tests/data/release-0.1/*.layer | head -n 1)\" layer").ok();
    for name in ["busy", "runs.csv", "layer"] {
        let before = fs::read(desk.path(name)).unwrap();
        for verb in ["solve place 4 -o", "export place 4 --map", "solve place 3 --proof"] {
            desk.run(&format!("{verb} {name}")).fails(2, "would be lost");
        }
        assert_eq!(fs::read(desk.path(name)).unwrap(), before);
    }
}

#[test]
fn a_killed_range_leaves_its_terms_in_sight() {
    let desk = Desk::new();
    desk.write("b.partial", "terms of another count\n");
    let mut child = desk.start("count place 4,5,24 --engine search -o b");
    wait_until(|| desk.path("b.2.partial").exists() && desk.read("b.2.partial") == "4 2\n5 10\n");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(desk.leftovers().is_empty() && !desk.path("b").exists());
    assert_eq!(desk.read("b.partial"), "terms of another count\n");
}

#[test]
fn a_recurrence_that_is_stopped_keeps_its_terms() {
    let desk = Desk::new();
    desk.script(
        "slow",
        "read p cnf v c < $1; [ $v -le 20 ] || { touch waiting; sleep 600; }; echo s UNSATISFIABLE",
    );
    for (output, told) in [("", "the finished lines are:\n2 0\n3 0\n4 0"), ("-o r", "are in r.partial")] {
        let child = desk.start(&format!("recurrence place 2..9 --plain --solver ./slow {output}"));
        wait_until(|| fs::remove_file(desk.path("waiting")).is_ok());
        signal(&child, "TERM");
        Ran::from(child.wait_with_output().unwrap()).fails(143, told);
    }
    assert_eq!(desk.read("r.partial"), "2 0\n3 0\n4 0\n");

    let dominoes = "tile 2x1..20 --tiles domino --journal j";
    assert!(desk.run(&format!("recurrence {dominoes}")).ok().starts_with("a(k) = a(k-1) + a(k-2)\n"));
    let journal = desk.read("j");
    desk.run(&format!("recurrence {dominoes}")).ok();
    assert!(desk.run(&format!("count {dominoes}")).saying("by the journal").ok().ends_with("20 10946\n"));
    assert_eq!(desk.read("j"), journal);
}

#[test]
fn a_suggested_command_can_be_pasted() {
    let desk = Desk::new();
    desk.run("count place 4 --certificate 'my proof; ls'").saying("boardsat check 'my proof; ls'").ok();
    desk.run("count place 4 --certificate=-c").saying("boardsat check ./-c").ok();
    desk.run("count place 4 --journal 'my $work'").ok();
    let refusal = desk.run("count place 5 --journal 'my $work'").err;
    assert_eq!(desk.shell(&refusal[refusal.find("boardsat count").unwrap()..]).ok(), "2\n");
}
