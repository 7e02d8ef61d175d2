//! Sweeps that go on under `--scratch`. Most of these force that on a small board.

use std::fs;
use std::path::PathBuf;
use std::process::Child;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use crate::{BINARY, Desk, Ran, json_lines, project, wait_until};

const SWEEP: &str = "count quarter 12 --engine frontier";
const COUNT: &str = "14167653\n";
const WAITING: i32 = 75;

impl Desk {
    fn start_forced(&self, arguments: &str) -> Child {
        self.prepare(BINARY).env("BOARDSAT_EAGER", "1").args(arguments.split(' ')).spawn().unwrap()
    }

    fn forced(&self, arguments: &str) -> Ran {
        self.start_forced(arguments).wait_with_output().unwrap().into()
    }

    /// In the scratch folder `s`.
    fn files(&self, ending: &str) -> Vec<PathBuf> {
        let inside =
            |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
        let files = inside(self.path("s")).flat_map(inside);
        files.filter(|file| file.to_str().unwrap().ends_with(ending)).sorted().collect()
    }

    fn assert_tidy(&self) {
        assert_eq!(fs::read_dir(self.path("s")).unwrap().count(), 0, "{:?}", self.files(""));
    }

    /// Runs two shards in rounds, and gives the merge or the first failure.
    fn finish_shards(&self) -> Ran {
        for _ in 0..100 {
            let round = [1, 2].map(|index| self.forced(&shard(index)));
            if round.iter().all(|ran| ran.code == 0) {
                return self.run("merge 1 2");
            }
            if let Some(failure) = round.into_iter().find(|ran| ![0, WAITING].contains(&ran.code)) {
                return failure;
            }
        }
        panic!("the shards get no further");
    }

    /// The journal's own growth stops the count after some passes.
    fn stopped_by_a_full_disk() -> Desk {
        let desk = Desk::new();
        let ran =
            desk.shell(&format!("ulimit -f 6; BOARDSAT_EAGER=1 boardsat {SWEEP} --scratch s --journal j"));
        ran.fails(2, "make room on that disk; finished work is in j");
        desk
    }
}

fn shard(index: usize) -> String {
    format!("{SWEEP} --scratch s --shard {index}/2 --journal {index}")
}

#[test]
fn a_count_that_does_not_fit_names_the_option_and_ends_with_it() {
    let (desk, command) = (Desk::new(), "count quarter 25 --distinct --max-memory 50M --threads 2");
    desk.run(command).fails(3, "--scratch DIR");
    let ran = desk.run(&format!("{command} --scratch s")).saying("goes on in parts, in s");
    assert_eq!(ran.ok(), "1246743475892797935712690352483842\n");
    desk.assert_tidy();
}

/// Queens make many small recordings, and rich tilings a few with many edges.
#[test]
fn recordings_stay_within_the_limit() {
    for (arguments, count) in
        [("place 14", "365596\n"), ("tile 10 --tiles tetrominoes:any", "72713560548906621\n")]
    {
        let ran = Desk::new()
            .run(&format!("count {arguments} --engine frontier --max-memory 50M --threads 2 --scratch s"));
        assert_eq!(ran.ok(), count);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_at_once() {
    let desk = Desk::new();
    desk.write("file", "");
    desk.run("count quarter 60 --engine frontier --scratch file").fails(2, "cannot write file");
}

#[test]
fn an_estimate_has_the_disk_of_a_sweep_and_fits_in_any_limit() {
    let estimate =
        |arguments| json_lines(&crate::run(&format!("count {arguments} --estimate --json")).ok()).remove(0);
    let swept = estimate("quarter 36 --max-memory 80M --scratch unused");
    assert!(swept["estimate"]["disk_bytes"].as_f64() > Some(80e6), "{swept}");
    assert_eq!(estimate("place 12")["estimate"]["disk_bytes"], 0.0);
    assert!(crate::run("count quarter 14 --estimate").ok().ends_with(" of disk\n"));
}

#[test]
fn a_full_disk_loses_no_finished_part() {
    let desk = Desk::stopped_by_a_full_disk();
    assert!(desk.files(".draft").is_empty());
    assert_eq!(desk.forced(&format!("{SWEEP} --scratch s --journal j")).without_notes().ok(), COUNT);
    desk.assert_tidy();

    let ran = desk.shell(&format!("ulimit -f 1; BOARDSAT_EAGER=1 boardsat {SWEEP} --scratch s"));
    ran.fails(2, "cannot write s: File too large");
    desk.assert_tidy();
}

#[test]
fn parts_are_not_given_up_unless_they_are_gone() {
    let desk = Desk::stopped_by_a_full_disk();
    for options in ["", " --scratch elsewhere"] {
        desk.forced(&format!("{SWEEP} --journal j{options}")).fails(2, "j keeps its sweep in");
    }
    desk.shell("mv s moved; cp j copy").ok();
    // Without the forcing, the rest of the sweep is cut differently.
    assert_eq!(desk.run(&format!("{SWEEP} --scratch moved --journal j")).without_notes().ok(), COUNT);
    assert_eq!(fs::read_dir(desk.path("moved")).unwrap().count(), 0);
    assert_eq!(
        desk.run(&format!("{SWEEP} --journal copy")).saying("are gone, so that sweep is redone").ok(),
        COUNT
    );
}

#[test]
fn a_damaged_or_missing_file_is_never_believed() {
    let (desk, mut rng) = (Desk::new(), Rng::with_seed(3));
    assert_eq!(desk.forced(&shard(1)).code, WAITING);
    // Without its finished parts, the shard must read all of its source again.
    let (source, plan) = (desk.files(".part").remove(0), desk.files(".plan").remove(0));
    for file in [&source, &plan] {
        let whole = fs::read(file).unwrap();
        for round in 0..20 {
            let (mut damaged, place) = (whole.clone(), rng.usize(20..whole.len() - 1));
            if round % 4 == 0 {
                damaged.truncate(place)
            } else {
                damaged[place] ^= 1 << rng.u8(..8)
            }
            desk.shell("rm -f s/*/1-*").ok();
            fs::write(file, &damaged).unwrap();
            desk.finish_shards().fails(2, "is damaged; restore it, or delete s/boardsat-");
            assert_eq!(fs::read(file).unwrap(), damaged);
        }
        fs::write(file, whole).unwrap();
    }
    fs::rename(&source, desk.path("away")).unwrap();
    desk.finish_shards().fails(2, "No such file");
    fs::rename(desk.path("away"), &source).unwrap();

    // One intact part in the place of another.
    desk.shell("rm -f s/*/1-*").ok();
    assert_eq!(desk.forced(&shard(1)).code, WAITING);
    let made = desk.files(".part").pop().unwrap();
    fs::copy(&source, &made).unwrap();
    desk.finish_shards().fails(2, "is damaged");
    fs::remove_file(made).unwrap();
    assert_eq!(desk.finish_shards().ok(), COUNT);
    desk.assert_tidy();
}

#[test]
fn a_sweep_resumes_exactly_after_kills() {
    let (mut rng, mut kills) = (Rng::with_seed(7), 0);
    while kills < 12 {
        let desk = Desk::new();
        let saved = || desk.path("j").metadata().map_or(0, |journal| journal.len());
        let ran = loop {
            let before = saved();
            let mut child =
                desk.start_forced(&format!("{SWEEP} --scratch s --journal j --threads {}", rng.u8(1..=3)));
            wait_until(|| saved() != before || child.try_wait().unwrap().is_some());
            std::thread::sleep(Duration::from_micros(rng.u64(..100_000)));
            child.kill().unwrap();
            match Ran::from(child.wait_with_output().unwrap()) {
                Ran { code: -1, .. } => kills += 1,
                ended => break ended,
            }
        };
        assert_eq!(ran.ok(), COUNT);
        desk.assert_tidy();
    }
}

/// Each twin has its own journal, as if the file system had no locks.
#[test]
fn shards_that_are_killed_and_run_twice_at_once_add_up() {
    let (desk, mut rng) = (Desk::new(), Rng::with_seed(7));
    for _ in 0..12 {
        let tasks = [shard(1), shard(2), shard(rng.usize(1..=2)) + "-twin"];
        let mut children = tasks.map(|task| desk.start_forced(&task));
        std::thread::sleep(Duration::from_micros(rng.u64(..50_000)));
        children[rng.usize(..3)].kill().unwrap();
        for ran in children.map(|child| Ran::from(child.wait_with_output().unwrap())) {
            assert!([-1, 0, WAITING].contains(&ran.code), "{ran:?}");
        }
    }
    assert_eq!(desk.finish_shards().ok(), COUNT);
}

#[test]
fn a_lost_journal_is_made_again_from_another_shards() {
    let desk = Desk::new();
    assert_eq!(desk.finish_shards().ok(), COUNT);
    fs::remove_file(desk.path("2")).unwrap();
    assert_eq!(desk.finish_shards().ok(), COUNT);
    desk.assert_tidy();
}

#[test]
fn a_shard_that_searched_does_not_merge_with_a_sweep_until_it_joins_it() {
    let desk = Desk::new();
    let small = |index: usize, options: &str| {
        desk.run(&format!("count quarter 8 --engine frontier --shard {index}/2 --journal {index} {options}"))
    };
    small(2, "").saying("this shard uses search").ok();
    small(1, "--scratch s").ok();
    desk.run("merge 1 2").fails(2, "split differently");
    small(2, "--scratch s").saying("they are set aside").ok();
    assert_eq!(desk.run("merge 1 2").ok(), "1191\n");
    desk.assert_tidy();
}

#[test]
fn shards_of_a_search_take_the_split_of_the_first() {
    let desk = Desk::new();
    let shard = |index| format!("count place 12 --shard {index}/3 --journal {index}");
    desk.run(&(shard(2) + " --scratch s")).ok();
    let news = desk.files("news").remove(0);
    let whole = fs::read(&news).unwrap();
    fs::write(&news, &whole[..whole.len() / 2]).unwrap();
    desk.run(&(shard(1) + " --scratch s")).fails(2, "news is damaged");
    fs::write(&news, whole).unwrap();
    desk.run(&(shard(1) + " --scratch s")).ok();
    // It is the split that a shard would make alone.
    desk.run(&(shard(3) + "-alone")).ok();
    assert_eq!(desk.run("merge 1 2 3-alone").ok(), "14200\n");
    desk.run(&(shard(3) + " --scratch s")).ok();
    desk.assert_tidy();
}

/// The stored layer has its counts raised, so the count shows that it was used. Eight copies of it do not fit.
#[test]
fn a_saved_layer_goes_on_in_parts() {
    for copies in [1, 8] {
        let desk = Desk::new();
        desk.shell(&format!("cp '{}'/tests/data/format-1/frontier.journal* .", project().display())).ok();
        let whole = fs::read(desk.path("frontier.journal.layer")).unwrap();
        let (heading, blocks) =
            whole[..whole.len() - 12].split_at(whole.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        let layer = [heading, &blocks.repeat(copies), &[0; 8]].concat();
        desk.write("frontier.journal.layer", [&layer[..], &crc32fast::hash(&layer).to_le_bytes()].concat());
        let ran = desk.forced("count quarter 14 --engine frontier --journal frontier.journal --scratch s");
        assert_eq!(ran.saying("goes on in parts").ok(), format!("{}\n", copies * 7_705_670_903_000));
        assert!(!desk.path("frontier.journal.layer").exists());
    }
}

/// The first shard does not start a sweep of its own, so the stored parts are used.
#[test]
fn stored_parts_of_format_1_are_still_swept() {
    let desk = Desk::new();
    desk.shell(&format!("cp -r '{}'/tests/data/format-1/scratch s", project().display())).ok();
    assert_eq!(desk.forced(&shard(1)).without_notes().code, WAITING);
    assert_eq!(desk.finish_shards().ok(), COUNT);
    desk.assert_tidy();
}

/// A shard that waits says how many steps its sweep has, which are 121 in all.
#[test]
fn half_a_sweep_is_joined_on_the_disk() {
    let command = "count place 11 --piece wazir --number any --engine frontier --scratch s";
    let desk = Desk::new();
    assert_eq!(desk.forced(command).saying("goes on in parts").lines(), "12083401651433651945979");
    let shard = |index| desk.forced(&format!("{command} --shard {index}/2 --journal {index}"));
    let waiting = shard(1);
    waiting.fails(WAITING, " of 66, ");
    assert!((0..100).any(|_| [shard(1).code, shard(2).code] == [0, 0]));
    assert_eq!(desk.run("merge 1 2").lines(), "12083401651433651945979");
    desk.assert_tidy();
}
