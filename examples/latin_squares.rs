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
