//! A puzzle of one's own, with its symmetry: Latin squares, their classes, an export and a solver's answer.
//!
//!     cargo run --release --example latin_squares

use boardsat::{Format, Problem, Settings};
use itertools::{Itertools, iproduct};

/// Each symbol once in each row and column. Rows, columns and symbols may each be permuted.
fn latin_squares(n: u32) -> Problem {
    let mut problem = Problem::new();
    for (row, column, symbol) in iproduct!(0..n, 0..n, 0..n) {
        problem.named(format!("{symbol} at ({row}, {column})"), [(column as i32, row as i32)]);
    }
    // The three coordinates play the same part, and differ only in how far apart they put the choices.
    for stride in [n * n, n, 1] {
        let starts = problem.choices().filter(|choice| choice / stride % n == 0).collect_vec();
        for start in &starts {
            problem.exactly_one((0..n).map(|value| start + value * stride));
        }
        // Swapping neighbours generates every permutation.
        for (a, b) in (0..n).map(|value| value * stride).tuple_windows() {
            problem.symmetry(starts.iter().flat_map(|s| [(s + a, s + b), (s + b, s + a)]));
        }
    }
    problem
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (problem, settings, mut dimacs) = (latin_squares(4), Settings::default(), Vec::new());
    println!("{} squares in {} classes", problem.count(&settings)?, problem.count_classes(&settings)?);
    problem.export(Format::Dimacs, &settings, &mut dimacs)?;

    // Any solver would do: this stands for running kissat on the file.
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(&dimacs[..])?;
    solver.solve()?;
    let answer = format!("s SATISFIABLE\nv {} 0", solver.model().ok_or("no model")?.iter().join(" "));

    let made = problem.decode(&answer)?.ok_or("there is no square")?;
    println!("{}", made.iter().positions(|&made| made).map(|c| problem.name(c as u32)).join("\n"));
    Ok(())
}

/// OEIS A002860 and A040082.
#[test]
fn the_squares_and_their_isotopy_classes_have_their_known_counts() {
    for (n, squares, classes) in [(1, 1u32, 1u32), (2, 2, 1), (3, 12, 1), (4, 576, 2)] {
        let (problem, settings) = (latin_squares(n), Settings::default());
        assert_eq!(problem.count(&settings).unwrap(), squares.into());
        assert_eq!(problem.count_classes(&settings).unwrap(), classes.into());
    }
    assert_eq!(latin_squares(5).count(&Settings::default()).unwrap(), 161_280u32.into());
    main().unwrap();
}

#[test]
fn a_stopped_count_resumes_from_its_journal() -> boardsat::Result<()> {
    use boardsat::{Engine, Error, Progress, Stop};
    use std::sync::{Arc, Mutex};

    let squares = latin_squares(5).question()?;
    let folder = tempfile::tempdir().unwrap();
    let count = |stop_at: f64| {
        let mut settings = Settings::default();
        (settings.engine, settings.threads, settings.every_branch) = (Engine::Sat, 1, true);
        let (cancel, first) = (settings.cancel.clone(), Arc::new(Mutex::new(None)));
        let seen = first.clone();
        settings.progress = Some(Arc::new(move |progress: &Progress| {
            seen.lock().unwrap().get_or_insert(progress.fraction);
            if progress.fraction >= stop_at {
                cancel.stop(Stop::Interrupted);
            }
        }));
        let journal = squares.journal(&folder.path().join("squares"), None, &settings)?;
        let total = squares.ask(&settings).keeping(&journal)?.count()?.answer.total();
        Ok((total, first.lock().unwrap().unwrap()))
    };
    assert!(matches!(count(0.5), Err(Error::Stopped(Stop::Interrupted))));
    let (total, resumed_at) = count(f64::INFINITY)?;
    assert!(total == 161_280u32.into() && (0.5..1.0).contains(&resumed_at), "{total} from {resumed_at}");
    Ok(())
}

#[test]
fn shards_merge_to_the_squares_and_to_their_classes() -> boardsat::Result<()> {
    let settings = Settings::default();
    for (question, expected) in
        [(latin_squares(5).question()?, 161_280u32), (latin_squares(4).question()?.distinct()?, 2)]
    {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a", "b", "c"].map(|name| folder.path().join(name));
        for (path, shard) in paths.iter().zip(["1/3", "2/3", "3/3"]) {
            question.count_shard(&question.journal(path, Some(shard.parse()?), &settings)?, &settings)?;
        }
        assert_eq!(boardsat::merge(&paths, &settings)?.counts[0].1.total(), expected.into());
        assert!(boardsat::merge(&paths[1..], &settings).is_err());
    }
    Ok(())
}

#[test]
#[ignore = "needs rate"]
fn rate_passes_the_certificate_of_the_count_and_no_other() -> boardsat::Result<()> {
    let (folder, settings) = (tempfile::tempdir().unwrap(), Settings::default());
    let check =
        |n| latin_squares(n).question()?.ask(&settings).check_certificate(folder.path(), "rate".as_ref());
    latin_squares(4).question()?.ask(&settings).certify_count(folder.path())?;
    let certified = check(4)?.unwrap().answer;
    assert_eq!(certified.count.unwrap().total(), 576u32.into());
    assert_eq!(certified.count_by, Some(boardsat::Ground::Proof { checker: "rate".into() }));
    assert!(check(3)?.err().unwrap().contains("of another question"));

    std::fs::write(folder.path().join("proof.drat"), "0\n").unwrap();
    assert!(check(4)?.err().unwrap().contains("is not verified"));
    Ok(())
}

#[test]
fn a_given_symbol_makes_the_symmetries_wrong_and_that_is_an_error() {
    let mut problem = latin_squares(4);
    problem.any_of([0], []);
    for counted in [problem.count(&Settings::default()), problem.count_classes(&Settings::default())] {
        assert_eq!(
            counted.unwrap_err().to_string(),
            "symmetry 1 is not one of this problem: it does not carry the any-of constraint on [0 at (0, 0)] onto a constraint"
        );
    }
}
