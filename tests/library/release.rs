//! A program as it could be written against release 0.1, commit 52e8981, with every public item of that
//! release. It must go on compiling and passing as it stands: add to it, but change nothing.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use boardsat::encoding::{
    self, AtMostOne, Cardinality, Connectivity, Encoding, Encodings, Formula, Link, Lit, Network,
};
use boardsat::{
    BigUint, Cancel, Choice, Count, Engine, Error, Fault, Format, Model, Outcome, Point, Problem, Progress,
    ProgressCallback, Question, Result, Settings, Solution, Solver, Stop,
};

fn question(puzzle: &str, board: &str, keys: &[(&str, &str)]) -> Result<Question> {
    keys.iter().try_fold(Model::new(puzzle, board), |model, (key, value)| model.with(key, value))?.question()
}

fn total(question: &Question, settings: &Settings) -> Result<BigUint> {
    Ok(question.count(settings)?.total())
}

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Clone + Send + Sync + 'static>() {}
    fn value<T: Clone + Send + Sync + std::fmt::Debug + Eq>() {}
    fn small<T: Copy + Send + Sync + std::fmt::Debug + Eq>() {}
    fn debug<T: std::fmt::Debug>() {}
    fn default<T: Default>() {}
    fn display<T: std::fmt::Display>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    let _ = [shared::<Question>, shared::<Settings>, shared::<Problem>, shared::<Cancel>, shared::<Progress>];
    let _ = [shared::<Encoding>, shared::<Encodings>, shared::<Link>, debug::<Link>, debug::<Problem>];
    let _ = [value::<Model>, value::<Count>, value::<Outcome>, value::<Solution>, value::<Fault>];
    let _ =
        [value::<Solver>, small::<Engine>, small::<Format>, small::<Stop>, small::<Lit>, debug::<Progress>];
    let _ = [default::<Model>, default::<Problem>, default::<Cancel>, default::<Encodings>];
    let _ = [display::<Solution>, display::<Fault>, error::<Error>, error::<Stop>];
    assert_eq!(<(Engine, Solver, Format)>::default(), (Engine::Auto, Solver::Auto, Format::Dimacs));
}

#[test]
fn models_are_built_parsed_and_loaded() -> Result<()> {
    let built = Model::default().with("puzzle", "place")?.with("board", "4..6")?;
    assert_eq!(built, Model::new("place", "4..6"));
    assert_eq!(built, Model::parse("puzzle = 'place'\nboard = '4..6'")?);
    let mut terms = Vec::new();
    for question in built.questions()? {
        let question: Question = question?;
        terms.push((question.size(), total(&question, &Settings::default())?));
    }
    assert_eq!(terms, [(Some(4usize), 2u8.into()), (Some(5), 10u8.into()), (Some(6), 4u8.into())]);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("q.toml"), "puzzle = 'quarter'\nboard = 6\ndistinct = true").unwrap();
    let loaded = Model::load(folder.path().join("q.toml"))?.question()?;
    assert_eq!(
        loaded.describe(),
        "quarterings of the 6x6 board, up to rotations and reflections (a group of 8)"
    );
    assert_eq!(total(&loaded, &Settings::default())?, BigUint::from(26u8));
    Ok(())
}

#[test]
fn a_question_is_counted_solved_listed_and_verified() -> Result<()> {
    let settings = Settings::default();
    let count: Count = question("place", "4", &[("piece", "king"), ("number", "max"), ("by", "number")])?
        .count(&settings)?;
    let (number, lines): (Option<i64>, Vec<(String, BigUint)>) = (count.number(), count.lines());
    assert_eq!((number, lines), (Some(4), vec![("4".to_owned(), 79u8.into())]));

    let tiling = question("tile", ".x/xx", &[("tiles", "L3")])?;
    assert!(tiling.exists(&settings)?);
    let solution: Solution = match tiling.solve(&settings)? {
        Outcome::Found(solution) => solution,
        Outcome::Impossible(reason) => panic!("{reason}"),
    };
    let (grid, tiles): (Vec<Vec<Option<u32>>>, &[String]) = (solution.grid(), solution.tiles());
    assert_eq!((grid, tiles), (vec![vec![None, Some(0)], vec![Some(0), Some(0)]], &["L3".to_owned()][..]));

    let (queens, mut listed) = (question("place", "4", &[])?, Vec::new());
    queens.list(&settings, |solution: Solution| {
        listed.push(solution);
        ControlFlow::Continue(())
    })?;
    assert_eq!(listed.len(), 2);
    assert_eq!(queens.verify(&listed[0].to_string(), &settings)?, Ok(listed[0].clone()));
    let fault: Fault = queens.verify("Q...\n..Q.\n...Q\n.Q..", &settings)?.unwrap_err();
    assert_eq!(fault.to_string(), "c3 and d2 attack each other");
    Ok(())
}

#[test]
fn every_format_is_exported() -> Result<()> {
    let queens = question("place", "4", &[("number", "max")])?;
    for (format, start) in [
        (Format::Dimacs, "p cnf "),
        (Format::Icnf, "p inccnf"),
        (Format::Opb, "* #variable= "),
        (Format::Wcnf, "c boardsat format 1"),
        (Format::Dlx, "| boardsat format 1"),
    ] {
        let mut text = Vec::new();
        queens.export(format, &Settings::default(), &mut text)?;
        assert!(text.starts_with(start.as_bytes()), "{format:?}");
    }
    Ok(())
}

#[test]
fn every_setting_engine_and_solver_is_there() -> Result<()> {
    let reports = Arc::new(Mutex::new(Vec::<(f64, String)>::new()));
    let log = reports.clone();
    let callback: ProgressCallback = Arc::new(move |progress: &Progress| {
        log.lock().unwrap().push((progress.fraction, progress.detail.clone()))
    });
    let mut settings = Settings::default();
    settings.encodings = Encodings::default();
    settings.cross_check = true;
    settings.threads = 1usize;
    settings.timeout = Some(Duration::from_secs(3600));
    settings.max_memory = 1u64 << 40;
    settings.seed = 7u64;
    settings.cancel = Cancel::default();
    settings.progress = Some(callback);
    let queens = question("place", "6", &[])?;
    for engine in [Engine::Auto, Engine::Search, Engine::Frontier, Engine::Sat] {
        settings.engine = engine;
        assert_eq!(total(&queens, &settings)?, BigUint::from(4u8));
    }
    assert!(reports.lock().unwrap().iter().any(|(fraction, detail)| *fraction == 1.0 && !detail.is_empty()));
    settings.plain = true;
    for solver in [Solver::Auto, Solver::Varisat, Solver::Batsat, Solver::Cadical] {
        if solver != Solver::Cadical || cfg!(feature = "cadical") {
            settings.solver = solver;
            assert_eq!(total(&queens, &settings)?, BigUint::from(4u8));
        }
    }
    settings.solver =
        Solver::Program { path: PathBuf::from("./no-such-solver"), arguments: vec!["-q".to_owned()] };
    assert!(total(&queens, &settings).unwrap_err().to_string().contains("no-such-solver"));
    Ok(())
}

#[test]
fn errors_are_told_apart() {
    let kind = |error: Error| match error {
        Error::Input(cause) => ("input", cause),
        Error::TooLarge(cause) => ("too large", cause),
        Error::Io { action, source } => ("io", format!("{action} {:?}", source.kind())),
        Error::Stopped(stop) => ("stopped", format!("{stop:?}")),
        Error::Undecided(cause) | Error::Solver(cause) | Error::Disagreement(cause) => ("solver", cause),
        other => ("other", other.to_string()),
    };
    assert_eq!(kind(question("place", "8", &[("piece", "dragon")]).err().unwrap()).0, "input");
    assert_eq!(kind(question("place", "9999", &[]).err().unwrap()).0, "too large");
    assert_eq!(
        kind(Model::load("no-such.toml").unwrap_err()),
        ("io", "cannot read no-such.toml NotFound".into())
    );
    for stop in [Stop::Timeout, Stop::Memory, Stop::Interrupted, Stop::Terminated] {
        let settings = Settings::default();
        settings.cancel.clone().stop(stop);
        let stopped = total(&question("place", "20", &[]).unwrap(), &settings).unwrap_err();
        assert_eq!(kind(stopped), ("stopped", format!("{stop:?}")));
    }
}

/// Two neighbours in a row of five cells: with just one end, and not the second and third.
#[test]
fn a_problem_is_stated_directly() -> Result<()> {
    let (mut problem, settings) = (Problem::new(), Settings::default());
    let points: Vec<Point> = (0..5i32).map(|x| (x, 0i32)).collect();
    let cells: Vec<Choice> = points.into_iter().map(|point| problem.choice([point])).collect();
    problem.exactly(2, cells.clone());
    problem.connected(&cells, (0..4u32).map(|cell| (cell, cell + 1)));
    problem.at_most_one([cells[1], cells[2]]);
    assert_eq!(problem.count(&settings)?, BigUint::from(3u8));
    problem.exactly_one([cells[0], cells[4]]);
    let mut listed = 0;
    problem.list(&settings, |values: &[bool]| {
        listed += usize::from(values.len() == 5);
        ControlFlow::Continue(())
    })?;
    assert_eq!(listed, 2);
    problem.any_of([cells[3]], [cells[1]]);
    assert_eq!(problem.solve(&settings)?, Some(vec![false, false, false, true, true]));
    Ok(())
}

/// The parity of a prefix with at most one literal says whether it has one.
struct ByParity;

impl AtMostOne for ByParity {
    fn encode(&self, lits: &[Lit], formula: &mut Formula) -> Result<()> {
        formula.expect(5 * lits.len())?;
        let mut seen = Formula::FALSE;
        for &lit in lits {
            formula.clause([!seen, !lit]);
            seen = formula.xor(seen, lit);
        }
        Ok(())
    }
}

struct ByPartialSums;

impl Cardinality for ByPartialSums {
    fn encode(&self, terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()> {
        let mut equals = vec![Formula::FALSE; total as usize + 1];
        equals[0] = Formula::TRUE;
        for &(lit, weight) in terms {
            for sum in (0..equals.len()).rev() {
                let before = sum.checked_sub(weight as usize).map_or(Formula::FALSE, |less| equals[less]);
                let ways = [formula.and([lit, before]), formula.and([!lit, equals[sum]])];
                equals[sum] = formula.or(ways);
            }
        }
        formula.clause([equals[total as usize]]);
        Ok(())
    }
}

struct BySpreading;

impl Connectivity for BySpreading {
    fn encode(&self, network: &Network, formula: &mut Formula) -> Result<()> {
        let Network { present, root, links, is_cycle, .. } = network;
        let mut reached: Vec<Lit> = root.clone();
        for _ in 0..if *is_cycle { present.len() / 2 } else { present.len() } {
            for &Link { ends: [u, v], on, .. } in links {
                let either = formula.or([reached[u], reached[v]]);
                let both = formula.and([on, either]);
                [reached[u], reached[v]] = [u, v].map(|end: usize| formula.or([reached[end], both]));
            }
        }
        for (&present, reached) in present.iter().zip(reached) {
            formula.clause([!present, reached]);
        }
        Ok(())
    }
}

#[test]
fn encodings_are_checked_registered_and_chosen() -> Result<()> {
    let with_spare = |lits: &[Lit], formula: &mut Formula| {
        let _: Lit = formula.variable();
        AtMostOne::encode(&ByParity, lits, formula)
    };
    for (mine, key, keeps_count, (puzzle, board, keys), expected) in [
        (Encoding::at_most_one("mine", ByParity).keeping_count(), "amo", true, ("place", "6", &[][..]), 4u8),
        (Encoding::at_most_one("mine", with_spare), "amo", false, ("place", "5", &[]), 10),
        (
            Encoding::cardinality("mine", ByPartialSums).keeping_count(),
            "cardinality",
            true,
            ("place", "4", &[("number", "3")]),
            24,
        ),
        (
            Encoding::connectivity("mine", BySpreading).keeping_count(),
            "connectivity",
            true,
            ("quarter", "6", &[]),
            51,
        ),
    ] {
        encoding::check(&mine)?;
        assert_eq!(
            (mine.key(), mine.name(), mine.keeps_count(), mine.is_exportable()),
            (key, "mine", keeps_count, true)
        );
        let mut settings = Settings::default();
        settings.engine = Engine::Sat;
        settings.encodings.register(mine)?;
        settings.encodings.choose(key, "mine")?;
        for view in if puzzle == "quarter" { &["boundary", "cells"][..] } else { &[] } {
            settings.encodings.choose("view", view)?;
            assert_eq!(total(&question(puzzle, board, keys)?, &settings)?, BigUint::from(expected));
        }
        assert_eq!(total(&question(puzzle, board, keys)?, &settings)?, BigUint::from(expected));
    }
    Ok(())
}

#[test]
fn every_released_encoding_keeps_its_name_and_its_count() {
    let encodings = Encodings::default();
    for (key, keeping, others) in [
        ("amo", "mixed pairwise prefix", "ladder bitwise commander bimander product"),
        ("cardinality", "totalizer adder sequential", ""),
        ("connectivity", "order", "lazy flow binary crt elimination"),
    ] {
        let find =
            |name| encodings.iter().find(|found: &&Encoding| (found.key(), found.name()) == (key, name));
        assert!(keeping.split_whitespace().all(|name| find(name).is_some_and(Encoding::keeps_count)));
        assert!(others.split_whitespace().all(|name| find(name).is_some()));
    }
}
