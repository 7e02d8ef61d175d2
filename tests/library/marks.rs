//! `together` and `apart` on boards too large for the naive enumerator, and how they are read.

use boardsat::{Engine, Model, Outcome, Settings};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::{VIEWS, count, model, settings};

fn in_view(engine: Engine, view: &str) -> Settings {
    let mut settings = settings(engine, 1);
    settings.encodings.choose("view", view).unwrap();
    settings
}

#[test]
fn the_known_values_hold_in_every_view() {
    let rows = include_str!("../data/known-values.tsv").lines().map(|row| row.split('\t').collect_vec());
    let rows = rows.filter(|row| row[0].contains("--together") || row[0].contains("--apart")).collect_vec();
    assert_eq!(rows.len(), 12);
    for (row, view, engine) in iproduct!(rows, VIEWS, [Engine::Sat, Engine::Search, Engine::Frontier]) {
        assert_eq!(count(row[0], &in_view(engine, view)).unwrap(), row[1], "{} {view} {engine:?}", row[0]);
    }
}

/// Holes of several cells, at the centre and on the rim, are where a walk's crossings could go wrong.
#[test]
fn marks_keep_just_the_listed_dissections_that_meet_them() {
    let mut rng = Rng::with_seed(11);
    for board in [
        "quarter 8",
        "quarter 9 --remove b2,c3,b8,c7,h8,g7,h2,g3",
        "quarter 10 --remove centre,b3:c4,c8:d9,h7:i8,g2:h3",
        "quarter 9 --remove a4,d9,i6,f1,d4:f6",
        "halve 5x8 --remove b2,g4",
        "halve 6x7 --remove d3,d4,a1,g6",
    ] {
        let listed = crate::list(&model(board).question().unwrap(), u64::MAX, &Settings::default());
        let grids = listed.iter().map(boardsat::Solution::grid).collect_vec();
        let cells =
            iproduct!(0..grids[0].len(), 0..grids[0][0].len()).filter(|&(y, x)| grids[0][y][x].is_some());
        let (cells, mut solvable) = (cells.collect_vec(), 0);
        let names = |group: &[(usize, usize)]| {
            group
                .iter()
                .map(|&(y, x)| format!("{}{}", char::from(b'a' + x as u8), grids[0].len() - y))
                .join(",")
        };
        for _ in 0..12 {
            let most_apart = if board.starts_with("quarter") { 4 } else { 2 };
            let sizes = [rng.usize(2..=3), rng.usize(2..=most_apart)];
            let [together, apart] = sizes.map(|size| rng.choose_multiple(cells.iter().copied(), size));
            let meets = |grid: &&Vec<Vec<Option<u32>>>| {
                together.iter().map(|&(y, x)| grid[y][x]).all_equal()
                    && apart.iter().map(|&(y, x)| grid[y][x]).all_unique()
            };
            let expected = grids.iter().filter(meets).count();
            let arguments = format!("{board} --together {} --apart {}", names(&together), names(&apart));
            for (view, engine) in iproduct!(VIEWS, [Engine::Sat, Engine::Search, Engine::Frontier]) {
                let counted = count(&arguments, &in_view(engine, view)).unwrap();
                assert_eq!(counted, expected.to_string(), "{arguments} {view} {engine:?}");
            }
            solvable += usize::from(expected > 0);
        }
        assert!(solvable >= 2, "{board}");
    }
}

/// No listing reaches these counts. Two cells are either together or apart, so they add up.
#[test]
fn the_frontier_counts_marked_boards_without_listing() {
    for (board, pair) in
        [("quarter 16", "b3,k9"), ("quarter 15 --remove c3,c13,m3,m13", "a1,h7"), ("halve 10x12", "a2,h6")]
    {
        let [all, together, apart] =
            ["", &format!("--together {pair}"), &format!("--apart {pair}")].map(|marks| {
                count(&format!("{board} {marks}"), &settings(Engine::Frontier, 2))
                    .unwrap()
                    .parse::<u128>()
                    .unwrap()
            });
        assert!(together > 1_000_000 && apart > 1_000_000);
        assert_eq!(together + apart, all, "{board}");
    }
}

#[test]
fn sat_solves_a_large_marked_board() {
    let question = model("quarter 24 --apart c5,k9,p2,t20 --together b20,m7,h11").question().unwrap();
    let Outcome::Found(solution) = question.solve(&Settings::default()).unwrap() else {
        panic!("none found")
    };
    let grid = solution.grid();
    assert!([grid[19][2], grid[15][10], grid[22][15], grid[4][19]].iter().all_unique());
    assert!([grid[4][1], grid[17][12], grid[13][7]].iter().all_equal());
}

#[test]
fn a_model_file_has_a_group_for_each_entry() {
    let count = |apart: &str| {
        let model = Model::parse(&format!("puzzle = 'halve'\nboard = 6\napart = {apart}"))?;
        model.question()?.count(&Settings::default()).map(|count| count.total().to_string())
    };
    for two_groups in [
        r#"["a1,a2", "c1,c2"]"#,
        r#"["a1 a2", " C1, C2 "]"#,
        r#"[["a1", "a2"], ["c1", "c2"]]"#,
        r#""a1,a2;c1,c2""#,
        r#""a1:a2 ;\n c1,\n c2;""#,
    ] {
        assert_eq!(count(two_groups).unwrap(), "59", "{two_groups}");
    }
    assert_eq!(count(r#""a1,a2,c1,c2""#).unwrap(), "0");
    for unclear in [r#""a1,a2 c1,c2""#, r#""a1,a2\nc1,c2""#, r#""a1 a2\nc1 c2""#, r#"",""#] {
        assert!(count(unclear).unwrap_err().to_string().contains("not plainly one group"), "{unclear}");
    }
}
