//! Sweeps on the disk agree with the naive enumerator: alone, with a journal, and in shards.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use boardsat::{Count, Engine, Error, Note, Settings, Spec, Stop};
use fastrand::Rng;
use itertools::Itertools;

use crate::agreement::mixed_cases;
use crate::{VIEWS, model, settings, spelt};

/// The shards take their turns in any order, and go on being run after they have finished.
fn in_shards(spec: &Spec, folder: &Path, settings: &Settings, rng: &mut Rng) -> Count {
    let shards = rng.usize(1..=4);
    let journals = (0..shards).map(|index| folder.join(index.to_string())).collect_vec();
    let (mut is_finished, mut turns) = (vec![false; shards], 0);
    while is_finished.contains(&false) {
        let index = rng.usize(..shards);
        let shard = format!("{}/{shards}", index + 1).parse().unwrap();
        let journal = spec.journal(&journals[index], Some(shard), settings).unwrap();
        match spec.count_shard(&journal, None, settings, |_| {}) {
            Ok(()) => is_finished[index] = true,
            Err(Error::Stopped(Stop::Waiting)) => assert!(!is_finished[index]),
            Err(error) => panic!("{error}"),
        }
        turns += 1;
        assert!(turns < 10_000, "the shards of {} get no further", spec.question().unwrap().describe());
    }
    boardsat::merge(&journals, settings).unwrap().counts.remove(0).1
}

#[test]
#[ignore = "needs BOARDSAT_EAGER, with which the_properties_hold_with_every_method_forced runs it"]
fn sweeps_on_the_disk_agree() {
    let (mut rng, spills) = (Rng::with_seed(1), [(); 3].map(|()| Arc::new(AtomicUsize::new(0))));
    for case in mixed_cases(60) {
        let (folder, way) = (tempfile::tempdir().unwrap(), rng.usize(..3));
        let (scratch, spilled) = (folder.path().join("scratch"), spills[way].clone());
        let mut settings = settings(Engine::Frontier, rng.usize(1..=2));
        settings.scratch = Some(scratch.clone());
        settings.notes = Some(Arc::new(move |note| {
            spilled.fetch_add(matches!(note, Note::OnDisk { .. }).into(), Ordering::Relaxed);
        }));
        if case.arguments.starts_with("quarter") || case.arguments.starts_with("halve") {
            settings.encodings.choose("view", VIEWS[rng.usize(usize::from(case.total <= 1)..3)]).unwrap();
        }
        let spec = model(&case.arguments).spec().unwrap();
        let question = spec.question().unwrap();
        let count = match way {
            0 => question.count(&settings).unwrap(),
            1 => {
                let journal = spec.journal(&folder.path().join("whole"), None, &settings).unwrap();
                question.ask(&settings).keeping(&journal).unwrap().count().unwrap().answer
            }
            _ => in_shards(&spec, folder.path(), &settings, &mut rng),
        };
        assert_eq!(spelt(&count, &case.arguments), case.expected, "{} in way {way}", case.arguments);
        assert_eq!(scratch.read_dir().map_or(0, Iterator::count), 0, "{} in way {way}", case.arguments);
    }
    let spills = spills.map(|spilled| spilled.load(Ordering::Relaxed));
    assert!(
        spills.iter().all(|&spilled| crate::tape::is_enough(spilled, 20)),
        "only {spills:?} sweeps went to the disk"
    );
}

/// What is taken away is read off a catalogue, which no shard posts for the others.
#[test]
fn shards_that_sweep_irregular_placements_together_all_finish() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = settings(Engine::Frontier, 1);
    settings.scratch = Some(folder.path().join("scratch"));
    let spec = model("place 5 --torus --piece rook --irregular").spec().unwrap();
    // This seed makes several shards.
    let count = in_shards(&spec, folder.path(), &settings, &mut Rng::with_seed(1));
    assert!(folder.path().join("1").exists());
    assert_eq!(count.total(), 100u32.into());
}
