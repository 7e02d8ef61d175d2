//! Limits, signals, closed pipes and full disks.

use crate::{Desk, Ran, run, signal, wait_until};

#[test]
fn a_time_out_stops_every_engine_and_prints_no_count() {
    for arguments in [
        "count place 20 --engine search",
        "count quarter 30 --engine frontier",
        "count quarter 16 --engine sat",
        "count place 20 --plain",
        "solve place 20 --torus --solver varisat",
        "solve place 20 --torus --solver builtin-batsat",
    ] {
        let ran = run(&format!("{arguments} --timeout 300ms"));
        ran.fails(3, "time limit");
        assert_eq!(ran.out, "");
    }
}

#[test]
fn the_memory_limit_is_an_exit_and_auto_can_do_without() {
    run("count quarter 30 --max-memory 60M").fails(3, "memory limit");
    run("count place 24 --engine frontier --max-memory 60M").fails(3, "memory limit");
    assert_eq!(run("count place 13 --max-memory 60M").ok(), "73712\n");
}

#[test]
fn the_default_memory_limit_is_within_that_of_the_address_space() {
    let ran = Desk::new()
        .shell("ulimit -v 2097152; boardsat count quarter 50 --estimate --engine frontier --threads 1");
    assert!(ran.out.contains("more than the 1.3 GB allowed"), "{ran:?}");
}

#[test]
fn a_signal_says_how_far_the_count_came_and_how_to_go_on() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let desk = Desk::new();
        let child = desk.start("count place 19 --engine search --journal j");
        wait_until(|| desk.path("j").exists() && desk.read("j").contains("\"cube\""));
        signal(&child, name);
        let ran = Ran::from(child.wait_with_output().unwrap());
        ran.fails(code, "% done");
        ran.fails(code, "run the same command");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let ran = Desk::new().shell("boardsat list place 16 | head -n 1; exit ${PIPESTATUS[0]}");
    assert_eq!((ran.code, ran.err.as_str(), ran.out.lines().count()), (0, "", 1));
}

#[test]
fn a_file_is_replaced_only_by_a_whole_one() {
    let desk = Desk::new();
    desk.write("kept", "old");
    desk.run("count place 4..20 -o kept --timeout 300ms").fails(3, "time limit");
    desk.run("solve place 20 --torus --solver varisat -o kept --timeout 100ms").fails(3, "time limit");
    desk.shell("ulimit -f 8; boardsat export place 30 -o kept").fails(2, "cannot write");
    assert_eq!((desk.read("kept").as_str(), desk.leftovers().len()), ("old", 0));
    desk.run("count place 8 -o kept").ok();
    assert_eq!(desk.read("kept"), "92\n");
}

#[test]
fn a_full_disk_keeps_what_the_journal_had() {
    let desk = Desk::new();
    desk.run("count place 13 --engine search --journal whole").ok();
    let blocks = desk.read("whole").len() * 3 / 4 / 1024;
    desk.shell(&format!("ulimit -f {blocks}; boardsat count place 13 --engine search --journal j"))
        .fails(2, "cannot write j");
    assert!(desk.read("j").contains("\"cube\"") && !desk.read("j").contains("\"total\""));
    assert_eq!(desk.run("count place 13 --journal j").ok(), "73712\n");
}

#[test]
fn a_full_disk_under_a_certificate_is_not_the_solvers_fault() {
    let desk = Desk::new();
    let ran = desk.shell("ulimit -f 64; boardsat count place 10 --torus --certificate c");
    ran.fails(2, "cannot write c");
    assert!(!ran.err.contains("varisat") && desk.leftovers().is_empty());
}

#[test]
fn a_stopped_minimum_or_maximum_says_its_bounds() {
    let desk = Desk::new();
    // It refutes two numbers, and hangs on the third.
    desk.script(
        "slow",
        "[ $1 = --version ] && exit; echo >> runs; [ $(wc -l < runs) -le 2 ] || { touch waiting; sleep 600; }
         echo s UNSATISFIABLE",
    );
    let child = desk.start("solve place 12 --torus --number max --plain --solver ./slow");
    wait_until(|| desk.path("waiting").exists());
    signal(&child, "TERM");
    Ran::from(child.wait_with_output().unwrap()).fails(143, "the maximum is at most 10");
    run("count place 30 --dominate --may-attack --number min --timeout 3s")
        .fails(3, "the minimum is at least");
}

#[test]
fn a_limit_on_data_is_a_memory_limit() {
    for arguments in ["count quarter 30", "count tour 2000", "count tour 2000 --max-memory 8G"] {
        Desk::new()
            .shell(&format!("ulimit -d 150000; boardsat {arguments} --threads 1"))
            .fails(3, "memory limit");
    }
}

#[test]
fn what_is_too_large_is_refused_before_it_takes_the_memory() {
    let within =
        |arguments: &str| Desk::new().shell(&format!("ulimit -d 150000; boardsat {arguments} --threads 1"));
    within("survey place 2000 --holes 3").fails(2, "ways to remove");
    // Had it tried, the system would have refused.
    for puzzle in ["tour 2000", "place 2000", "quarter 2000", "tile 2000 --tiles domino"] {
        let ran = within(&format!("count {puzzle} --max-memory 100M"));
        assert!(ran.code == 3 && !ran.err.contains("ulimit"), "{puzzle}: {ran:?}");
    }
}
