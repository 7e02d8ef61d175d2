//! No finished work is lost, and no part is counted twice or left out.

use std::fs;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use crate::{Desk, Ran, project, wait_until};

/// Kills the count each time that it has saved something new and run on for a random while, until it ends.
fn count_under_fire(arguments: &str, expected: &str, most_milliseconds: u64) {
    let (mut rng, mut kills) = (Rng::with_seed(7), 0);
    while kills < 12 {
        let desk = Desk::new();
        let file = |name| fs::metadata(desk.path(name)).ok();
        let saved =
            || (file("j").map(|file| file.len()), file("j.layer").map(|file| file.modified().unwrap()));
        let ran = loop {
            let before = saved();
            let mut child = desk.start(&format!("count {arguments} --journal j --threads {}", rng.u8(1..=3)));
            wait_until(|| saved() != before || child.try_wait().unwrap().is_some());
            std::thread::sleep(Duration::from_micros(rng.u64(..1000 * most_milliseconds)));
            child.kill().unwrap();
            match Ran::from(child.wait_with_output().unwrap()) {
                Ran { code: -1, .. } => kills += 1,
                ended => break ended,
            }
        };
        assert_eq!(ran.lines(), expected);
        assert!(!desk.path("j.layer").exists());
        // No cube and no total was recorded twice, so none that had been saved was counted again.
        let journal = desk.read("j");
        let records =
            journal.lines().filter(|line| line.contains("{\"cube\"") || line.contains("{\"total\""));
        assert!(records.clone().next().is_some() && records.clone().all_unique(), "{journal}");
    }
}

#[test]
fn search_resumes_exactly_after_kills() {
    count_under_fire("place 14..15 --distinct --engine search", "14 45752;15 285053", 20);
}

#[test]
fn sat_resumes_exactly_after_kills() {
    let lengths = "10 126;12 614;14 2088;16 5683;18 10111;20 11041;22 6368;24 1990;26 150";
    count_under_fire("quarter 10 --distinct --by length --engine sat", lengths, 40);
}

#[test]
fn frontier_resumes_exactly_after_kills() {
    count_under_fire("quarter 24 --distinct --engine frontier", "2405174963192312814001570260392", 60);
}

#[test]
fn a_journal_cut_anywhere_gives_the_right_count() {
    let (desk, command) = (
        Desk::new(),
        "count place 6 --piece bishop --number max --distinct --engine search --threads 1 --journal j",
    );
    assert_eq!(desk.run(command).ok(), "10\n");
    let whole = desk.read("j");
    assert!(["split", "cube", "total", "fact"].iter().all(|kind| whole.contains(kind)));
    // Every byte of the signature, those around the end of each line, and some of all others.
    let is_near_an_end = |length: usize| whole.as_bytes()[length.saturating_sub(2)..=length].contains(&b'\n');
    for length in (0..whole.len()).filter(|&length| length < 30 || length % 11 == 0 || is_near_an_end(length))
    {
        desk.write("j", &whole[..length]);
        assert_eq!(desk.run(command).ok(), "10\n", "cut at {length}");
    }
}

#[test]
fn a_damaged_foreign_or_busy_journal_is_refused_and_left_alone() {
    let (desk, mut rng) = (Desk::new(), Rng::with_seed(5));
    desk.run("count place 8 --engine search --journal j").ok();
    let whole = fs::read(desk.path("j")).unwrap();
    let refuses = |contents: &[u8], arguments: &str, cause: &str| {
        desk.write("j", contents);
        desk.run(&format!("count {arguments} --journal j")).fails(2, cause);
        assert_eq!(fs::read(desk.path("j")).unwrap(), contents);
    };
    for _ in 0..100 {
        let mut damaged = whole.clone();
        damaged[rng.usize(19..whole.len() - 1)] ^= 1 << rng.u8(..8);
        refuses(&damaged, "place 8", "damaged at line");
    }
    refuses(&whole, "place 9", "another count");
    refuses(&whole, "place 8 --shard 1/2", "the whole count");
    refuses(b"my notes", "place 8", "not a boardsat journal");
    refuses(b"boardsat-journal 2 ...\n", "place 8", "newer format");
    let holder = fs::File::open(desk.path("j")).unwrap();
    holder.lock().unwrap();
    refuses(&whole, "place 8", "in use");
}

fn fixtures() -> Desk {
    let desk = Desk::new();
    desk.shell(&format!("cp '{}'/tests/data/format-1/*journal* .", project().display())).ok();
    desk
}

/// These journals were made for wrong counts on purpose: one stored value in each is raised, with its
/// checksum mended. The excess shows that the stored work was used and not merely redone.
#[test]
fn stored_journals_of_format_1_are_still_resumed() {
    let desk = fixtures();
    assert_eq!(desk.run("count place 9 --journal search.journal").ok(), format!("{}\n", 352 + 1_000_000));
    assert_eq!(
        desk.run("count quarter 14 --engine frontier --journal frontier.journal").ok(),
        format!("{}\n", 7_705_670_903u64 * 1000)
    );
    assert_eq!(desk.run("merge shard-1.journal shard-2.journal").lines(), "7 6;8 12");
}

#[test]
fn a_layer_that_a_kill_left_behind_its_total_is_removed() {
    let (desk, command) = (fixtures(), "count quarter 14 --engine frontier --journal frontier.journal");
    let layer = fs::read(desk.path("frontier.journal.layer")).unwrap();
    let count = desk.run(command).ok();
    desk.write("frontier.journal.layer", layer);
    assert_eq!(desk.run(command).ok(), count);
    assert!(!desk.path("frontier.journal.layer").exists());
}

#[test]
fn a_damaged_layer_is_refused() {
    let desk = fixtures();
    let whole = fs::read(desk.path("frontier.journal.layer")).unwrap();
    let step = whole.iter().position(|&byte| byte == b'\n').unwrap() - 1;
    // The fingerprint of the layout, the step, all through the blocks, and the checksum.
    for place in
        [step - 10, step].into_iter().chain((step + 2..whole.len()).step_by(397)).chain([whole.len() - 1])
    {
        let mut flipped = whole.clone();
        flipped[place] ^= 4;
        for damaged in [&flipped, &whole[..place]] {
            desk.write("frontier.journal.layer", damaged);
            desk.run("count quarter 14 --engine frontier --journal frontier.journal")
                .fails(2, "layer is damaged");
            assert_eq!(fs::read(desk.path("frontier.journal.layer")).unwrap(), damaged);
        }
    }
}

/// The stored layer under another heading, with its checksum mended.
fn with_heading(desk: &Desk, heading: impl Fn(&[&str]) -> String) {
    let whole = fs::read(desk.path("frontier.journal.layer")).unwrap();
    let (first, rest) =
        whole[..whole.len() - 4].split_at(whole.iter().position(|&byte| byte == b'\n').unwrap());
    let layer = [heading(&str::from_utf8(first).unwrap().split(' ').collect_vec()).as_bytes(), rest].concat();
    desk.write("frontier.journal.layer", [&layer[..], &crc32fast::hash(&layer).to_le_bytes()].concat());
}

/// The stored layer has its counts raised, so the count shows whether it was used.
#[test]
fn a_layer_is_continued_by_its_own_sweep_and_revision_or_else_redone() {
    let command = "count quarter 14 --engine frontier --journal frontier.journal";
    let in_format_2 = |sweep: &str, revision: u32| {
        let desk = fixtures();
        with_heading(&desk, |old| {
            format!("{} 2 {} {} {sweep} {revision} {} {}", old[0], old[2], old[3], old[4], old[5])
        });
        let ran = desk.run(command);
        assert!(!desk.path("frontier.journal.layer").exists(), "{ran:?}");
        ran
    };
    assert_eq!(in_format_2("outwards-in-diamonds", 1).without_notes().ok(), "7705670903000\n");
    for (sweep, revision) in [("outwards-in-diamonds", 2), ("from-the-top", 1), ("in-a-spiral", 1)] {
        assert_eq!(
            in_format_2(sweep, revision).saying("is set aside, and that sweep is redone").ok(),
            "7705670903\n"
        );
    }

    let desk = fixtures();
    with_heading(&desk, |old| format!("{} 4 and so on", old[0]));
    desk.run(command).fails(2, "layer has a newer format");
    assert!(desk.path("frontier.journal.layer").exists());
}

#[test]
fn shards_add_up_under_any_threads() {
    for (arguments, shards, expected) in [
        ("place 9..11 --distinct --offset 1", 5, "1 46;2 92;3 341"),
        ("place 8 --torus --number max --by symmetry", 3, "none 3072"),
        ("quarter 8 --by length --engine sat", 4, "8 69;10 218;12 460;14 344;16 100"),
        ("tile 6 --tiles domino --engine frontier", 2, "6728"),
        ("place 13 --torus --regular", 2, "130"),
        ("tour 5", 2, "0"),
    ] {
        let desk = Desk::new();
        for index in 1..=shards {
            assert_eq!(
                desk.run(&format!(
                    "count {arguments} --shard {index}/{shards} --journal {index}.j --threads {index}"
                ))
                .ok(),
                ""
            );
        }
        assert_eq!(desk.shell("boardsat merge *.j").lines(), expected, "{arguments}");
    }
}

#[test]
fn merge_says_which_shards_to_run_again() {
    let desk = Desk::new();
    desk.shell("for i in 1 2 3; do boardsat count place 12 --shard $i/3 --journal $i; done; head -n 5 3 > unfinished").ok();
    desk.shell(
        "boardsat count place 9 --shard 3/3 --journal foreign; boardsat count place 12 --journal whole",
    )
    .ok();
    desk.run("count place 12 --shard 3/3 --journal by-sat --engine sat").ok();
    for (journals, cause) in [
        ("2", "run these again: 1,3 (missing)"),
        ("1 2 unfinished", "run these again: 3 (unfinished)"),
        ("1 2 3 2", "both shard 2/3"),
        ("foreign 1 2", "foreign is shard 3/3 of"),
        ("1 2 whole", "whole count"),
        ("1 2 by-sat", "run shard 3/3 again"),
    ] {
        let ran = desk.run(&format!("merge {journals}"));
        ran.fails(2, cause);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_shard_that_changes_its_view_counts_in_the_last_one_and_forgets_nothing() {
    let desk = Desk::new();
    let shard = |index: u32, view: &str| {
        desk.run(&format!("count quarter 8 --encoding view={view} --shard {index}/3 --journal {index}"))
    };
    for (index, view) in [(1, "cells"), (2, "boundary"), (3, "boundary")] {
        shard(index, view).ok();
    }
    desk.run("merge 1 2 3").fails(2, "1 was split differently");
    assert!(shard(1, "boundary").err.contains("1 problem that another view or version stated differently"));
    assert_eq!(desk.run("merge 1 2 3").ok(), "1191\n");

    assert!(shard(1, "cells").err.contains("by the journal"));
    for index in 2..=3 {
        shard(index, "cells").ok();
    }
    assert_eq!(desk.run("merge 1 2 3").ok(), "1191\n");
}
