//! A new puzzle on `Problem`: the fewest queens that attack or occupy every cell.
//!
//!     cargo run --release --example dominating_queens

use boardsat::{BigUint, Problem, Settings};

fn dominations(side: i32, queens: u32) -> boardsat::Result<BigUint> {
    let mut problem = Problem::new();
    let cells: Vec<(i32, i32)> = (0..side * side).map(|cell| (cell % side, cell / side)).collect();
    let queen_at: Vec<_> = cells.iter().map(|&cell| (cell, problem.choice([cell]))).collect();
    for &(x, y) in &cells {
        let sees = |(qx, qy): (i32, i32)| qx == x || qy == y || (qx - x).abs() == (qy - y).abs();
        problem.any_of(queen_at.iter().filter(|(cell, _)| sees(*cell)).map(|&(_, queen)| queen), []);
    }
    problem.exactly(queens, queen_at.iter().map(|&(_, queen)| queen));
    problem.count(&Settings::default())
}

fn main() -> boardsat::Result<()> {
    for side in 1..=8 {
        for queens in 1.. {
            let ways = dominations(side, queens)?;
            if ways > BigUint::ZERO {
                println!("{side}x{side}: {queens} needed, in {ways} ways");
                break;
            }
        }
    }
    Ok(())
}

#[test]
fn the_small_boards_have_their_known_counts() {
    for (side, queens, ways) in [(4, 2, 12u32), (5, 3, 186), (6, 3, 4), (7, 3, 0), (7, 4, 86)] {
        assert_eq!(dominations(side, queens).unwrap(), ways.into());
    }
}
