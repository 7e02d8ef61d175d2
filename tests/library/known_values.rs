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
