//! Pictures and files of twisted boards, hexagons and boxes.

use itertools::Itertools;

use crate::Desk;
use crate::pictures::{picture, texts};

/// The corners of each closed outline.
fn polygons(svg: &str) -> Vec<Vec<(f64, f64)>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let paths =
        document.descendants().filter_map(|node| node.attribute("d")?.strip_prefix('M')?.strip_suffix('z'));
    let corner = |pair: &str| pair.split(' ').map(|number| number.parse().unwrap()).collect_tuple().unwrap();
    paths.filter(|path| path.contains('L')).map(|path| path.split('L').map(corner).collect()).collect()
}

#[test]
fn hexagons_are_regular() {
    let cells = polygons(&picture("solve place hexagon:3 --piece rook"));
    assert_eq!(cells.len(), 19);
    for corners in cells {
        assert_eq!(corners.len(), 6);
        for (a, b, c) in corners.into_iter().circular_tuple_windows() {
            let distance = |from: (f64, f64), to: (f64, f64)| (from.0 - to.0).hypot(from.1 - to.1).round();
            assert_eq!((distance(a, b), distance(a, c)), (23.0, 40.0));
        }
    }
}

#[test]
fn the_arrows_of_a_twist_point_opposite_ways() {
    for (surface, expected) in [
        ("--cylinder", vec!["up", "up"]),
        ("--mobius", vec!["up", "down"]),
        ("--klein", vec!["up", "down", "right", "right", "right", "right"]),
    ] {
        let direction = |corners: &Vec<(f64, f64)>| match corners[..] {
            [first, _, last] if first.0 == last.0 => "right",
            [first, tip, _] if tip.1 < first.1 => "up",
            _ => "down",
        };
        let arrows = polygons(&picture(&format!("solve place 5 --number 1 {surface}")));
        assert_eq!(arrows.iter().map(direction).collect_vec(), expected, "{surface}");
    }
}

#[test]
fn a_box_is_drawn_as_its_layers_with_a_letter_on_each_cube() {
    let texts = texts(&picture("solve tile 3x3x3 --tiles soma"));
    let layers = texts.iter().filter(|text| text.starts_with("layer")).collect_vec();
    assert_eq!(layers, ["layer 1", "layer 2", "layer 3"]);
    let letters = texts.iter().filter(|text| text.chars().all(char::is_uppercase)).sorted().join("");
    assert_eq!(letters, "AAAABBBBLLLLPPPPTTTTVVVZZZZ");
}

#[test]
fn every_picture_is_drawn_on_every_geometry() {
    let desk = Desk::new();
    let boards =
        ["3x4 --mobius", "4x3 --klein", "3x4 --grid hex", "3x4 --grid hex --torus", "2x2x3", "2x2x3 --torus"];
    let puzzles = [
        ("tile", "--tiles domino"),
        ("tour", "--piece wazir --directed"),
        ("link", "--degree 2"),
        ("cut", "--parts 2"),
    ];
    for (board, (puzzle, options)) in boards.into_iter().cartesian_product(puzzles) {
        for (verb, file) in [("solve", "p.tex"), ("list --limit 2", "p.svg"), ("heat", "h.svg")] {
            desk.run(&format!("{verb} {puzzle} {board} {options} -o {file}")).ok();
            let drawn = desk.read(file);
            assert!(drawn.contains("path") && !drawn.contains("NaN"), "{verb} {puzzle} {board}");
        }
    }
}

#[test]
fn files_of_tiles_have_layers_but_no_coordinates_that_could_mislead() {
    let desk = Desk::new();
    for screws in ["Screw (2 copies)\nxx|.x\nx.|..\n", "xx/x.|.x/..\r\n\r\nx x | . x\r\nx . | . .\r\n"] {
        desk.write("screws.txt", screws);
        assert_eq!(desk.run("count tile 2x2x2 --tiles screws.txt").ok(), "6\n");
    }
    for (board, tiles, cause) in [
        ("2x4", "xx|.x\nx.|..\n", "needs a box"),
        ("2x2x2", "xx\nx.\n|\n.x\n..\n", "two tiles or two layers"),
        ("3x3x3", "[[[0, 0, 0], [1, 0, 0], [1, 1, 0]]]", "matrices or coordinates"),
        ("triangle:2", "[(0, 0), (1, 0), (1, 1)]", "which cells of a tile touch"),
    ] {
        desk.write("tiles.txt", tiles);
        desk.run(&format!("count tile {board} --tiles tiles.txt")).fails(2, cause);
    }
}

#[test]
fn the_symmetries_of_a_solution_in_a_box_have_three_coordinates() {
    let printed =
        Desk::new().shell("echo a1.1 | boardsat symmetries place 2x2x2 --number 1 --solution -").ok();
    assert!(printed.starts_with("order 6, class 8\n"), "{printed}");
    assert!(
        printed.contains("diagonal: matrix [[0, 1, 0], [1, 0, 0], [0, 0, 1]], shift (0, 0, 0)"),
        "{printed}"
    );
}
