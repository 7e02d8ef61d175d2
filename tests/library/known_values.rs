//! Published and brute-force counts. The last column of the table names the engines that are quick
//! enough for a test. Where none is, the row is there for reference.

use boardsat::Engine;

use crate::{count, settings};

fn gives_every_known_value(name: &str, engine: Engine) {
    let rows = include_str!("../data/known-values.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[3].contains(name)).collect();
    assert!(rows.len() > 150);
    for row in rows {
        assert_eq!(count(row[0], &settings(engine, 2)).unwrap(), row[1], "{} by {name}", row[0]);
    }
}

#[test]
fn auto_gives_every_known_value() {
    gives_every_known_value("auto", Engine::Auto);
}

#[test]
fn sat_gives_every_known_value() {
    gives_every_known_value("sat", Engine::Sat);
}

#[test]
fn search_gives_every_known_value() {
    gives_every_known_value("search", Engine::Search);
}

#[test]
fn frontier_gives_every_known_value() {
    gives_every_known_value("frontier", Engine::Frontier);
}

/// Lucas's formula for two queens, and Landau's for three.
#[test]
fn a_few_queens_on_large_boards_follow_the_formulas() {
    for n in [9u64, 16, 23, 30, 47] {
        let two = n * (n - 1) * (n - 2) * (3 * n - 1) / 6;
        let three = match n % 2 {
            0 => n * (n - 2).pow(2) * (2 * n.pow(3) - 12 * n * n + 23 * n - 10) / 12,
            _ => (n - 1) * (n - 3) * (2 * n.pow(4) - 12 * n.pow(3) + 25 * n * n - 14 * n + 1) / 12,
        };
        for (number, expected) in [(0, 1), (1, n * n), (2, two), (3, three)] {
            let counted = count(&format!("place {n} --number {number}"), &settings(Engine::Search, 2));
            assert_eq!(counted.unwrap(), expected.to_string(), "{number} on {n}");
        }
    }
}

/// The diagonals of one colour nest, so each in turn has its length less the bishops so far to offer.
#[test]
fn bishops_are_counted_a_colour_at_a_time() {
    let n = 16usize;
    let [light, dark] = [0, 1].map(|colour| {
        let mut ways = vec![0u128; n + 1];
        ways[0] = 1;
        for length in (1..=n).flat_map(|length| [length; 2]).take(2 * n - 1).filter(|l| l % 2 == colour) {
            (0..length).rev().for_each(|placed| ways[placed + 1] += ways[placed] * (length - placed) as u128);
        }
        ways
    });
    let expected: u128 = light.iter().zip(dark.iter().rev()).map(|(light, dark)| light * dark).sum();
    let counted = count(&format!("place {n} --piece bishop"), &settings(Engine::Frontier, 2));
    assert_eq!(counted.unwrap(), expected.to_string());
}
