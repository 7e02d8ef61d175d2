//! What a stopped count leaves in its journal.

use std::fs;

use crate::{Desk, Ran, signal, wait_until};

fn saved_step(desk: &Desk) -> u32 {
    let layer = fs::read(desk.path("j.layer")).unwrap();
    let heading = layer.split(|&byte| byte == b'\n').next().unwrap();
    str::from_utf8(heading).unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

/// The step that a stop's message names.
fn step_reached(ran: &Ran) -> Option<u32> {
    ran.err.rsplit_once("(step ")?.1.split(' ').next()?.parse().ok()
}

#[test]
fn a_growing_sweep_saves_layers_and_a_signal_saves_its_last() {
    let desk = Desk::new();
    let child = desk.start("count quarter 34 --engine frontier --journal j --threads 1");
    wait_until(|| desk.path("j.layer").metadata().is_ok_and(|layer| layer.len() > 1 << 20));
    signal(&child, "TERM");
    let ran = Ran::from(child.wait_with_output().unwrap());
    ran.fails(143, "finished work is in j");
    assert_eq!(step_reached(&ran), Some(saved_step(&desk)));
    assert!(fs::read(desk.path("j.layer")).unwrap().starts_with(b"boardsat-layer 3 "));
}

#[test]
fn time_outs_alone_bring_a_sweep_to_its_count() {
    let (desk, mut milliseconds, mut stops) = (Desk::new(), 50, 0);
    let finished = loop {
        let ran =
            desk.run(&format!("count quarter 24 --engine frontier --journal j --timeout {milliseconds}ms"));
        match step_reached(&ran) {
            Some(step) => {
                assert_eq!(saved_step(&desk), step);
                stops += 1;
            }
            // How long it takes to reach the first step depends on the machine.
            None if ran.code == 3 => milliseconds += milliseconds / 4,
            None => break ran,
        }
        assert!(stops < 300 && milliseconds < 60_000, "it gets no further: {ran:?}");
    };
    assert_eq!(finished.ok(), crate::run("count quarter 24").ok());
    assert!(stops > 0 && !desk.path("j.layer").exists());
}

#[test]
fn a_journal_with_nothing_in_it_is_not_said_to_hold_work() {
    Desk::new().run("count place 20 --plain --journal j --timeout 200ms").fails(3, "no work was finished");
}

#[test]
fn the_refutations_of_a_maximum_are_not_repeated() {
    let (desk, command) = (Desk::new(), "count place 8 --torus --number max --by number --journal j");
    desk.script("spy", "echo asked >> runs; echo s UNKNOWN");
    assert_eq!(desk.run(&format!("{command} --engine search")).ok(), "6 3072\n");
    let whole = desk.read("j");
    let up_to = |record: &str| &whole[..whole[..whole.find(record).unwrap()].rfind('\n').unwrap() + 1];

    // With 8 and 7 refuted, the first question to a solver is about 6.
    desk.write("j", up_to("\"max 8\""));
    desk.script("spy", "cp $1 asked.cnf; echo s UNKNOWN");
    desk.run(&format!("{command} --solver ./spy --plain")).without_notes().fails(3, "undecided");
    let header = |cnf: String| cnf.lines().next().unwrap().to_owned();
    assert_eq!(header(desk.read("asked.cnf")), header(crate::run("export place 8 --torus --number 6").ok()));

    // Within one refutation, the cubes that are done are not searched, and so not recorded, again.
    let start = up_to("\"bound 8\",\"value\":6");
    assert!(start.lines().last().unwrap().contains("refuted"));
    desk.write("j", start);
    assert_eq!(desk.run(&format!("{command} --engine search")).without_notes().ok(), "6 3072\n");
    assert_eq!(desk.read("j").matches("refuted").count(), whole.matches("refuted").count());
}

#[test]
fn the_sweeps_that_refute_a_number_are_kept_too() {
    let (desk, command) = (Desk::new(), "count place 6 --torus --number max --engine frontier --journal j");
    assert_eq!(desk.run(command).ok(), "288\n");
    assert_eq!(desk.read("j").matches("\"total\"").count(), 3);
    assert_eq!(desk.run(command).without_notes().saying("by the journal in").ok(), "288\n");
}
