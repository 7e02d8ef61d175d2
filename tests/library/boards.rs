//! Twisted boards, hexagons, boxes and named shapes: what they mean, what they refuse, and how they are read.

use boardsat::{Engine, Error, Method, Model, Settings, Solution};
use itertools::Itertools;

use crate::{count, model, settings};

fn counted(arguments: &str) -> String {
    count(arguments, &Settings::default()).unwrap_or_else(|error| panic!("{arguments}: {error}"))
}

fn terms(arguments: &str) -> String {
    let questions = model(arguments).questions().unwrap();
    questions.map(|question| question.unwrap().count(&Settings::default()).unwrap().total()).join(",")
}

fn refusal(model: &Model) -> String {
    match model.question() {
        Err(Error::Input(cause) | Error::TooLarge(cause)) => cause,
        other => panic!("{model:?} gives {:?}", other.map(|question| question.describe())),
    }
}

fn solved(arguments: &str) -> Solution {
    model(arguments).question().unwrap().ask(&Settings::default()).solve().unwrap().answer.unwrap()
}

#[test]
fn families_of_boards_give_published_sequences() {
    for (arguments, expected) in [
        // A137279, A193982, A002047, A112676 and A103997.
        ("place 1..9 --mobius --number (n+1)/2", "1,4,0,16,40,192,560,3328,11772"),
        ("place triangle:1..9 --piece rook --number 4", "0,0,0,0,0,18,233,1449,6213"),
        ("place hexagon:1..6 --piece rook", "1,2,6,28,244,2544"),
        ("tour triangle:2..8 --piece wazir", "1,1,3,26,474,17214,1371454"),
        ("tile 2x2..6:2 --mobius --tiles domino", "3,7,18"),
        ("tile 2..6:2x2 --mobius --tiles domino", "3,11,41"),
        // The numbers of Bell, and powers of two.
        ("place staircase:1..6 --piece rook --number any", "2,5,15,52,203,877"),
        ("tile aztec:1..4 --tiles domino", "2,8,64,1024"),
        // The Latin squares, and the spanning trees and the cycles of the cube.
        ("place cube:1..4 --piece rook --number n*n", "1,2,12,576"),
        ("link 2x2x2..2 --connected --acyclic", "384"),
        ("tour 2x2x1..2 --piece wazir", "1,6"),
    ] {
        assert_eq!(terms(arguments), expected, "{arguments}");
    }
}

#[test]
fn the_pieces_have_as_many_moves_as_the_manual_says() {
    for (piece, on_hexagons, on_cubes) in
        [("wazir", 6, 6), ("ferz", 6, 12), ("king", 12, 26), ("knight", 12, 24)]
    {
        for (board, cells, moves) in [("7 --grid hex", 49, on_hexagons), ("5x5x5", 125, on_cubes)] {
            let single_moves = counted(&format!("link {board} --torus --piece {piece} --number 1"));
            assert_eq!(single_moves, (cells * moves / 2).to_string(), "{piece} on {board}");
        }
    }
    for (piece, moves) in [("vW", "10"), ("sW", "12"), ("vsW", "22"), ("vN", "8"), ("sN", "12"), ("vR", "15")]
    {
        assert_eq!(counted(&format!("link 3x5 --piece {piece} --number 1")), moves, "{piece}");
    }
    assert_eq!(counted("link 2x2x2 --piece leaper:1,1,1 --number 1"), "4");
    assert_eq!(counted("place 2x2x2 --army leaper:1,1,1:1,wazir:1"), "24");
}

#[test]
fn each_grid_has_all_its_shapes() {
    // The fixed polyhexes and polycubes, A001207 and A001931.
    for (board, cells, shapes) in [("6 --grid hex", 36, [3, 11, 44, 186]), ("6x6x6", 216, [3, 15, 86, 534])] {
        for (size, shapes) in (2..).zip(shapes) {
            let question = format!("tile {board} --torus --gaps --tiles polyominoes:{size} --number 1");
            assert_eq!(counted(&question), (cells * shapes).to_string(), "{question}");
        }
    }
}

#[test]
fn a_solid_tile_is_never_mirrored() {
    let [left, right] = ["xx/x.|.x/..", "xx/x.|../x."];
    assert_eq!(counted(&format!("tile {left} --tiles {left}")), "1");
    assert_eq!(counted(&format!("tile {left} --tiles {right}")), "0");
    // Two of one hand fill the cube. A mirror then has no image, unless the other hand is in stock too.
    assert!(
        refusal(&model(&format!("tile 2x2x2 --tiles {left} --up-to inversion"))).contains("not in stock")
    );
    assert_eq!(counted(&format!("tile 2x2x2 --tiles {left},{right} --distinct")), "1");
    assert_eq!(counted("tile 2x2x2 --tiles 1x2x2"), "3");
}

/// A square of 40x40 would be past the limit for a tile.
#[test]
fn a_family_in_a_box_has_only_the_members_that_fit() {
    assert_eq!(counted("tile 2x2x40 --tiles squares"), counted("tile 2x2x40 --tiles monomino,O4"));
}

#[test]
fn the_colours_are_those_of_a_chessboard() {
    assert_eq!(solved("place 2x3 --remove light --may-attack --number max").to_string(), "- Q -\nQ - Q\n");
    assert_eq!(solved("place 1x2x2 --remove dark --may-attack --number max").to_string(), "- Q | Q -\n");
}

/// Without its empty row, the strip would join each of the others to another one.
#[test]
fn a_twisted_drawing_keeps_its_margins() {
    let drawn = counted("link .../xxx/xxx --mobius --by number");
    assert_eq!(drawn, counted("link 3 --remove a3:c3 --mobius --by number"));
    assert_ne!(drawn, counted("link 2x3 --mobius --by number"));
}

#[test]
fn hexagons_are_printed_sheared_and_a_box_layer_by_layer() {
    assert_eq!(solved("place triangle:3 --number 1 --given a3").to_string(), "  Q - -\n . . -\n. . .\n");
    assert_eq!(
        solved("place 2x2x3 --number 1 --given b1.3").to_string(),
        ". . | . . | . .\n. . | . . | . Q\n"
    );
}

#[test]
fn a_solution_on_a_box_is_read_in_each_of_its_forms() {
    let question = model("tour 2x2x2 --piece wazir").question().unwrap();
    let read = |text: &str| question.verify(text, &Settings::default());
    let tour = read("1 2 | 8 7\n4 3 | 5 6\n").unwrap().unwrap();
    for text in [
        "A tour:\n1 2|8 7\r\n4 3|5 6",
        "1,2/4,3|8,7/5,6",
        "1 2\n4 3\n\n8 7\n5 6\n",
        "1|2\n4|3\n\n8|7\n5|6\n",
        "1 2 | 8 7\n  \n4 3 | 5 6\n",
        "a2.1 b2.1 b1.1 a1.1 a1.2 b1.2 b2.2 a2.2",
        &tour.json().to_string(),
    ] {
        assert_eq!(read(text).unwrap(), Ok(tour.clone()), "{text}");
    }
    assert_eq!(
        read("1 2 | 7 8\n4 3 | 5 6").unwrap().unwrap_err().to_string(),
        "b1.2 (6) to a2.2 (7) is no wazir move"
    );
    for text in
        ["a2 b2 b1 a1", "(0,0) (0,1) (1,1) (1,0) (2,0) (2,1) (3,1) (3,0)", "1 2 | 8 7 | 9\n4 3 | 5 6 | 10"]
    {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn bars_part_layers_unless_they_rule_every_cell() {
    let described = |drawing: &str| Model::new("place", drawing).question().unwrap().describe();
    for (drawing, board) in [
        ("xxx/x..|x../...", "2x3x2 box less 7 cells"),
        ("xxx/x|x", "2x3x2 box less 7 cells"),
        ("xxx|x..\nx..|...\n", "2x3x2 box less 7 cells"),
        ("x x x | x . .\nx . . | . . .\n", "2x3x2 box less 7 cells"),
        ("11|10|00", "1x2x2 box less 1 cell"),
        ("x/x|x/.", "2x1x2 box less 1 cell"),
        ("x|x/x|.", "2x2 board less 1 cell"),
        ("| x | x |\n| x | . |\n", "2x2 board less 1 cell"),
    ] {
        assert!(described(drawing).ends_with(board), "{drawing}: {}", described(drawing));
        let stored = Model::new("place", drawing).question().unwrap().to_toml();
        assert_eq!(Model::parse(&stored).unwrap().question().unwrap().describe(), described(drawing));
    }
    for (drawing, cause) in [
        ("xx|x./x.|..", "may be side by side"),
        ("xx|xx\nxx|..\n", "may part cells or layers"),
        ("xxx| x.\nx..|x..\n", "gaps or padding"),
        ("xxx|xxx\n---+---\nxxx|xxx\n", "neither a cell nor a gap"),
    ] {
        assert!(refusal(&Model::new("place", drawing)).contains(cause), "{drawing}");
    }
}

#[test]
fn what_makes_no_sense_is_refused_with_both_names() {
    for (arguments, names) in [
        ("place 5 --mobius --piece semiqueen", ["semiqueen", "--mobius"]),
        ("place 5 --klein --army semiqueen:2", ["semiqueen", "--klein"]),
        ("place 5 --mobius --klein", ["--mobius", "--klein"]),
        ("place 5 --mobius --avoid xx/x.:fixed", ["--avoid", "--mobius"]),
        ("tile 4 --klein --tiles L4 --no-flips", ["--no-flips", "--klein"]),
        ("tile 4 --mobius --tiles domino --fault-free", ["--fault-free", "--mobius"]),
        ("cut 4 --klein --congruent", ["--congruent", "--klein"]),
        ("tour 5 --mobius --uncrossed", ["--uncrossed", "--mobius"]),
        ("halve 4 --mobius", ["plane", "--mobius"]),
        ("place hexagon:3 --mobius", ["--mobius", "hexagons"]),
        ("place 3x3x3 --klein", ["--klein", "cubes"]),
        ("place 3x3x3 --grid hex", ["--grid", "cubes"]),
        ("place triangle:3 --grid square", ["--grid", "hexagons"]),
        ("place triangle:3 --piece vW", ["'v'", "hexagons"]),
        ("place 4 --piece vF", ["vF", "diagonal"]),
        ("place hexagon:3 --remove light", ["light", "hexagons"]),
        ("place hexagon:3 --symmetry rot90", ["rot90", "unknown"]),
        ("place triangle:4 --symmetry rot60", ["rot60", "lacks"]),
        ("place 4 --grid hex --torus --symmetry rot60", ["rot60", "centre"]),
        ("quarter hexagon:3", ["quarter", "hexagons"]),
        ("halve 2x2x2", ["half", "cubes"]),
        ("tile hexagon:3 --tiles pentominoes", ["pentominoes", "hexagons"]),
        ("tile hexagon:3 --tiles rectangles", ["rectangles", "hexagons"]),
        ("tile hexagon:3 --tiles domino --tatami", ["--tatami", "hexagons"]),
        ("tile 3x3x3 --tiles polyominoes:9", ["polyominoes:9", "1 to 8"]),
        ("tile 3x9 --tiles soma", ["soma", "box"]),
        ("tour 3x3x3 --uncrossed", ["--uncrossed", "box"]),
        ("place 4 --quota layers=1", ["layers", "box"]),
        ("place 3x3x3 --given a1", ["a1", "layer"]),
        ("place 3x3x3 --given a1.4", ["a1.4", "c3.3"]),
        ("place 3x3x3x3", ["3x3x3x3", "three sides"]),
        ("place aztec:3x4", ["aztec", "one number"]),
        ("place cube:200", ["cells", "limit"]),
    ] {
        let cause = refusal(&model(arguments));
        assert!(names.iter().all(|name| cause.contains(name)), "{arguments}: {cause}");
    }
}

#[test]
fn each_board_of_a_family_is_stored_under_its_own_name() {
    for (range, last) in [("hexagon:1..3", "hexagon:3"), ("aztec:2,1", "aztec:1"), ("2x1..4x3", "2x4x3")] {
        let question = model(&format!("place {range}")).questions().unwrap().last().unwrap().unwrap();
        assert_eq!(question.board(), last);
        assert_eq!(Model::parse(&question.to_toml()).unwrap(), Model::new("place", last));
    }
}

#[test]
fn long_boxes_and_strips_of_hexagons_are_swept_as_strips() {
    for board in ["2x3x400", "400x2x3", "2x400x3", "3x400 --grid hex"] {
        let question = model(&format!("tile {board} --tiles L3,domino")).question().unwrap();
        let report = question.ask(&Settings::default()).count().unwrap();
        assert_eq!(report.methods, [Method::Frontier { sweep: None }], "{board}");
    }
}

#[test]
fn merged_shards_name_the_types_of_their_own_grid() {
    let (arguments, folder) =
        ("place hexagon:3 --piece rook --number 3 --by symmetry", tempfile::tempdir().unwrap());
    let (spec, settings) = (model(arguments).spec().unwrap(), settings(Engine::Search, 1));
    let paths = ["1", "2"].map(|name| folder.path().join(name));
    for (path, shard) in paths.iter().zip(["1/2", "2/2"]) {
        let journal = spec.journal(path, Some(shard.parse().unwrap()), &settings).unwrap();
        spec.count_shard(&journal, None, &settings, |_| {}).unwrap();
    }
    let merged = boardsat::merge(&paths, &settings).unwrap().counts[0].1.printed(None).join(";");
    assert_eq!(merged, counted(arguments));
    assert!(merged.contains("rot120"), "{merged}");
}
