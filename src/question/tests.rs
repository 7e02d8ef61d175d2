//! Every verb with an engine that can only count, against the same verb with `search`.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;

use crate::{CnfFile, Engine, Format, Model, Problem, Question, Settings, Shard, merge, text};

fn settings(engine: &str) -> Settings {
    Settings { engine: text::choose("engine", engine, &Engine::names()).unwrap(), ..Settings::default() }
}

fn questions() -> impl Iterator<Item = Question> {
    let models: [(_, _, &[_]); 6] = [
        ("place", "3", &[("piece", "king"), ("by", "number")]),
        ("place", "3", &[("piece", "knight"), ("number", "max"), ("distinct", "true")]),
        ("place", "3", &[]),
        ("tile", "2x4", &[("tiles", "domino"), ("symmetry", "rot180")]),
        ("tour", "2x4", &[("piece", "wazir"), ("length", "any")]),
        ("quarter", "4", &[("distinct", "true")]),
    ];
    models.into_iter().map(|(puzzle, board, keys)| {
        let model =
            keys.iter().try_fold(Model::new(puzzle, board), |model, (key, value)| model.with(key, value));
        model.unwrap().question().unwrap()
    })
}

fn listed(question: &Question, settings: &Settings) -> BTreeSet<String> {
    let mut listed = BTreeSet::new();
    let keep = |_: &Question, solution: crate::Solution| {
        assert!(listed.insert(solution.to_string()));
        Ok(())
    };
    question.ask(settings).list(u64::MAX, keep).unwrap();
    listed
}

#[test]
fn an_engine_that_only_counts_serves_every_verb() {
    let [brute, search] = ["brute", "search"].map(settings);
    for question in questions() {
        let [ours, theirs] = [&brute, &search].map(|settings| question.ask(settings));
        let count = ours.count().unwrap();
        assert_eq!(count.answer, theirs.count().unwrap().answer);
        assert_eq!(count.engine(), Some(brute.engine));
        assert_eq!(ours.estimate(Duration::ZERO).unwrap().answer.engine, brute.engine);
        assert_eq!(ours.heat().ok().map(|heat| heat.answer), theirs.heat().ok().map(|heat| heat.answer));

        let solutions = listed(&question, &search);
        assert_eq!(listed(&question, &brute), solutions);
        assert_eq!(ours.solve().unwrap().answer.is_ok(), !solutions.is_empty());
        assert_eq!(
            ours.only_existence(true).count().unwrap().answer.total(),
            u8::from(!solutions.is_empty()).into()
        );
        let mut drawn = BTreeSet::new();
        let keep = |_: &Question, solution: crate::Solution| {
            drawn.insert(solution.to_string());
            Ok(())
        };
        ours.sample(10 * solutions.len() as u64, keep).unwrap();
        assert_eq!(drawn, solutions);

        let mut formula = Vec::new();
        ours.export(Format::Dimacs, Some(&mut formula), None).unwrap();
        assert!(
            ours.check(&CnfFile::read(&formula[..], "f".as_ref()).unwrap()).unwrap().answer.flaw.is_none()
        );
    }
}

#[test]
fn it_is_journalled_sharded_cross_checked_and_certified() {
    let mut problem = Problem::new();
    let switches = [0, 1, 2, 3].map(|x| problem.choice([(x, 0)]));
    problem.odd(switches);
    let question = problem.question().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let brute = settings("brute");
    let paths = ["1", "2"].map(|name| folder.path().join(name));
    for (path, index) in paths.iter().zip(1..) {
        let journal = question.journal(path, Some(Shard { index, count: 2 }), &brute).unwrap();
        question.count_shard(&journal, &brute).unwrap();
    }
    assert_eq!(merge(&paths, &brute).unwrap().counts[0].1.total(), 8u8.into());
    assert_eq!(question.ask(&brute).certify_count(folder.path()).unwrap().answer.total(), 8u8.into());

    let checked = question.ask(&Settings { cross_check: true, ..brute }).count().unwrap();
    assert_eq!(checked.methods.iter().join(", "), "brute, confirmed by search");
}
