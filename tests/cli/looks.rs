//! `--style`, `--colour-by`, `--mono` and `--bare`, and the picture of a colouring. They are judged by their geometry.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use crate::pictures::{picture, texts};
use crate::{Desk, json_lines, run};

type Point = (i32, i32);

fn numbers(text: &str) -> Vec<i32> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '-').filter(|word| !word.is_empty());
    words.map(|word| word.parse().unwrap()).collect()
}

/// The fill of each cell of the first board, by its column and row.
fn fills(svg: &str) -> BTreeMap<Point, String> {
    let (document, mut fills) = (roxmltree::Document::parse(svg).unwrap(), BTreeMap::new());
    let board = document.descendants().find(|node| node.has_tag_name("path")).unwrap().parent().unwrap();
    for path in board.children().filter(|node| node.attribute("d").is_some_and(|steps| steps.contains('h'))) {
        for steps in numbers(path.attribute("d").unwrap()).chunks(5) {
            for x in steps[0] / 40..(steps[0] + steps[2]) / 40 {
                assert!(
                    fills.insert((x, steps[1] / 40), path.attribute("fill").unwrap().to_owned()).is_none()
                );
            }
        }
    }
    fills
}

/// For each pen of a tour, its moves between columns and rows.
fn arcs(svg: &str) -> BTreeMap<String, BTreeSet<[Point; 2]>> {
    let (document, mut arcs) = (roxmltree::Document::parse(svg).unwrap(), BTreeMap::new());
    for path in document.descendants().filter(|node| node.attribute("stroke-linecap") == Some("round")) {
        let moves = path.attribute("d").unwrap().split('M').flat_map(|line| {
            let points = numbers(line).into_iter().map(|pixels| pixels / 40).tuples();
            points
                .tuple_windows()
                .map(|(from, to): (Point, Point)| [from.min(to), from.max(to)])
                .collect_vec()
        });
        let pen = format!("{:?}", ["stroke", "stroke-dasharray"].map(|name| path.attribute(name)));
        assert!(arcs.insert(pen, moves.collect()).is_none());
    }
    arcs
}

fn grid(arguments: &str) -> BTreeMap<Point, u64> {
    let json = json_lines(&run(&format!("{arguments} --json")).ok()).remove(0);
    let rows: Vec<Vec<Option<u64>>> = serde_json::from_value(json["grid"].clone()).unwrap();
    let cells = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, label)| ((x, y), label)));
    cells.filter_map(|(cell, label)| Some((cell, label?))).collect()
}

#[test]
fn the_line_of_a_tour_is_its_moves_and_its_numbers_are_their_order() {
    let stops =
        grid("solve tour 6").into_iter().sorted_by_key(|stop| stop.1).map(|stop| stop.0).collect_vec();
    let moves =
        stops.iter().circular_tuple_windows().map(|(&from, &to): (&Point, _)| [from.min(to), from.max(to)]);
    let (lines, numbered) =
        (picture("solve tour 6 --style lines --bare"), picture("solve tour 6 --style numbers --bare"));
    assert_eq!(arcs(&lines).into_values().collect_vec(), [moves.collect()]);
    assert!(texts(&lines).is_empty() && arcs(&numbered).is_empty());
    assert_eq!(texts(&numbered), (1..=36).map(|number| number.to_string()).collect_vec());
    // With no style, a small tour has both.
    assert_eq!(
        (arcs(&picture("solve tour 6")), texts(&picture("solve tour 6")).len()),
        (arcs(&lines), 36 + 12)
    );
}

#[test]
fn a_turn_carries_each_arc_of_a_symmetric_tour_onto_another() {
    let [quarter, half]: [fn(Point) -> Point; 2] = [|(x, y)| (5 - y, x), |(x, y)| (5 - x, 4 - y)];
    for (seed, ink) in iproduct!(1..6, ["", "--mono"]) {
        for (puzzle, turn, number) in
            [("6 --symmetry rot90", quarter, 4), ("5x6 --piece king --symmetry rot180", half, 2)]
        {
            let arcs = arcs(&picture(&format!("solve tour {puzzle} --seed {seed} --style lines {ink}")));
            let image =
                |ends: &[Point; 2]| [turn(ends[0]).min(turn(ends[1])), turn(ends[0]).max(turn(ends[1]))];
            assert_eq!(arcs.len(), number);
            // A move through the centre is its own image.
            for arc in arcs.values() {
                assert!(
                    arc.iter().all(|ends| image(ends) == *ends || !arc.contains(&image(ends))),
                    "{puzzle} {seed}"
                );
            }
        }
    }
}

#[test]
fn the_halves_of_a_tour_that_a_half_turn_reverses_meet_at_the_centre() {
    let desk = Desk::new();
    desk.write("eight", "a1 b1 c2 d2 d1 c1 b2 a2");
    desk.run("verify tour 2x4 --piece king --solution eight --style lines -o p.svg").ok();
    for arc in arcs(&desk.read("p.svg")).values() {
        let off_centre = arc.iter().filter(|[from, to]| (from.0, to.0) != (1, 2));
        assert!(arc.len() == 4 && off_centre.map(|[from, _]| from.0 < 2).all_equal(), "{arc:?}");
    }
}

#[test]
fn tiles_share_a_colour_just_if_they_share_a_shape_or_an_orientation() {
    let puzzle = "sample tile 6 --tiles L3,I3 --seed 2";
    let tiles = grid(puzzle).into_iter().map(|(cell, tile)| (tile, cell)).into_group_map().into_values();
    let laid =
        |cells: &[Point]| cells.iter().map(|cell| (cell.0 - cells[0].0, cell.1 - cells[0].1)).collect_vec();
    let is_straight =
        |cells: &[Point]| cells[0].0 == cells[2].0 || cells.iter().all(|cell| cell.1 == cells[0].1);
    let [by_shape, by_orientation] =
        ["shape", "orientation"].map(|by| fills(&picture(&format!("{puzzle} --colour-by {by}"))));
    for [a, b] in tiles.collect_vec().iter().array_combinations() {
        assert_eq!(by_shape[&a[0]] == by_shape[&b[1]], is_straight(a) == is_straight(b));
        assert_eq!(by_orientation[&a[0]] == by_orientation[&b[1]], laid(a) == laid(b));
    }
    assert_eq!(by_shape.values().unique().count(), 2);
    let colours = |arguments: &str| fills(&picture(arguments)).into_values().unique().count();
    assert_eq!(colours("solve tile 6x10 --tiles pentominoes --colour-by shape"), 12);
    // A tile across a joined edge is the shape that it is.
    assert_eq!(colours("sample tile 6 --torus --tiles L3 --seed 1 --color-by shape"), 1);
}

#[test]
fn a_random_aztec_diamond_is_frozen_outside_its_arctic_circle() {
    let order = 14;
    let centred = |place: i32| 2 * place + 1 - 2 * order;
    let mark = |x, y| if centred(x).abs() + centred(y).abs() <= 2 * order { 'x' } else { '.' };
    let diamond = (0..2 * order).map(|y| (0..2 * order).map(|x| mark(x, y)).collect::<String>()).join("/");
    let fills =
        fills(&picture(&format!("sample tile {diamond} --tiles domino --seed 1 --colour-by orientation")));
    let colours = |is_wanted: &dyn Fn(i32, i32) -> bool| -> BTreeSet<&String> {
        fills.iter().filter(|&(&(x, y), _)| is_wanted(centred(x), centred(y))).map(|(_, fill)| fill).collect()
    };
    // In half cells, the circle has a radius of about 1.41 times the order.
    let corners = [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .map(|(dx, dy)| colours(&|x, y| 10 * (dx * x + dy * y) > 17 * order));
    assert!(corners.iter().all(|corner| corner.len() == 1) && corners.iter().all_unique());
    assert_eq!(colours(&|x, y| x * x + y * y < order * order).len(), 4);
}

#[test]
fn a_colouring_argument_is_drawn_with_the_numbers_that_it_gives() {
    let desk = Desk::new();
    for (puzzle, census) in [
        ("solve tile 8 --remove a1,h8 --tiles domino", vec![30, 32]),
        ("sample tile 8 --remove a1 --tiles I3", vec![20, 21, 22]),
        ("solve tour 5", vec![12, 13]),
        ("solve tour 5 --length 23", vec![12, 13]),
        ("solve tour 8 --symmetry rot90", vec![32, 32]),
    ] {
        let ran = desk.run(&format!("{puzzle} -o why.svg"));
        assert_eq!((ran.code, &ran.out), (1, &run(puzzle).out));
        let (svg, reason) = (desk.read("why.svg"), ran.out.trim().trim_start_matches("no solution: "));
        assert_eq!(
            fills(&svg).into_values().counts().into_values().sorted().collect_vec(),
            census,
            "{puzzle}"
        );
        assert!(texts(&svg).join(" ").ends_with(&format!("No solution: {reason}.")));
        assert!(census.iter().all(|cells| texts(&svg).contains(&format!("{cells} cells"))));
    }
    // Any other reason has no picture, and leaves the file as it was.
    let before = desk.read("why.svg");
    desk.run("solve tile 3 --tiles domino -o why.svg").fails(1, "9 cells");
    assert_eq!(desk.read("why.svg"), before);
}

#[test]
fn the_dark_cells_of_a_colouring_are_those_of_a_chessboard() {
    let desk = Desk::new();
    let dark = |puzzle: &str| {
        desk.run(&format!("solve {puzzle} --mono -o why.svg")).fails(1, "cells");
        let fills = fills(&desk.read("why.svg"));
        fills[&(2, 5)] < fills[&(1, 5)]
    };
    assert!(
        dark("tile 6 --remove a1,f6 --tiles domino")
            && dark("tour 6 --remove f6")
            && dark("tour 6 --remove a6")
    );
}

#[test]
fn mono_has_only_greys_and_bare_has_no_words() {
    let desk = Desk::new();
    desk.write("m.toml", "title = 'Four'\npuzzle = 'place'\nboard = 4");
    desk.write("typed", "Q.../.Q../..Q./...Q");
    desk.write("five", "1 3 5 2 4");
    for arguments in [
        "solve m.toml",
        "list m.toml",
        "verify m.toml --solution typed",
        "compose five five",
        "solve place 5 --torus --regular",
        "solve place 4 --piece rook+king --quota AABB/ACCB/CCDB/CDDD=1",
        "solve quarter 6",
        "solve tour 6 --symmetry rot90",
        "solve tile 3x20 --tiles pentominoes --colour-by shape",
        "solve tile 4 --remove a1,d4 --tiles domino",
        "survey tile 3 --tiles domino --holes 1 --only connected",
        "heat tour 5x6",
    ] {
        let drawn = |look: &str| {
            assert!(desk.run(&format!("{arguments} {look} -o p.svg")).code < 2, "{arguments}");
            desk.read("p.svg")
        };
        let is_grey =
            |svg: String| svg.split("\"#").skip(1).all(|hex| hex[..2] == hex[2..4] && hex[2..4] == hex[4..6]);
        assert!(is_grey(drawn("--mono")) && !is_grey(drawn("")), "{arguments}");
        // The pieces are text too, but not in ASCII.
        let has_words =
            |svg: String| svg.contains("<title") || texts(&svg).iter().any(|text| text.is_ascii());
        assert!(!has_words(drawn("--bare")) && has_words(drawn("")), "{arguments}");
    }
}

#[test]
fn a_look_that_would_do_nothing_is_refused_before_the_work() {
    for (arguments, cause) in [
        ("solve tour 6 --style lines", "--style is for a picture"),
        ("list place 4 --mono", "--mono is for a picture"),
        ("compare place 4 --bare", "--bare is for a picture"),
        ("solve place 4 --style lines -o p.svg", "--style belongs to tour, not to place"),
        ("sample tour 60 --colour-by shape -o p.png", "--colour-by belongs to tile"),
        ("solve tour 6 --style dots -o p.svg", "choose from lines, numbers"),
        ("solve tile 4 --tiles domino --colour-by orientaton -o p.svg", "did you mean 'orientation'"),
    ] {
        run(arguments).fails(2, cause);
    }
}
