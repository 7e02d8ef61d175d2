//! Input as people save it gives the clean input's result, and no input makes a parser panic.

use boardsat::{Model, Settings};
use fastrand::Rng;

use crate::model;

/// The board as the rows of an empty placement.
fn read(board: &str) -> Result<String, String> {
    let question = Model::new("place", board)
        .with("number", "0")
        .unwrap()
        .question()
        .map_err(|error| error.to_string())?;
    let boardsat::Outcome::Found(solution) = question.solve(&Settings::default()).unwrap() else {
        unreachable!()
    };
    Ok(solution.to_string())
}

#[test]
fn the_usual_ways_of_drawing_give_one_board() {
    for drawing in [
        ".xx./xxxx/xx.x",
        ".xx\nxxxx\nxx.x",
        "\n\n  .##.\n  ####\n  ##.#\n\n",
        ".XX.\r\nXXXX\r\nXX.X\r\n",
        "......\n..xx..\n.xxxx.\n.xx.x.\n......",
        "My board, first try\n\n.xx.\nxxxx\nxx.x",
        "Board 10 x 10\n.xx.\nxxxx\nxx.x",
        "```\n.xx.\nxxxx\nxx.x\n```",
        "0110\n1111\n1101",
        "-oo-\noooo\noo-o",
        " **\n****\n** *",
        ". x x .\nx x x x\nx x . x",
        "  x x\nx x x x\nx x   x",
        "\tx\tx\nx\tx\tx\tx\nx\tx\t\tx",
        ",x,x,\nx,x,x,x\nx,x,,x",
        "\"0\";\"1\";\"1\";\"0\"\n\"1\";\"1\";\"1\";\"1\"\n\"1\";\"1\";\"0\";\"1\"",
        "0, 1, 1, 0\n1, 1, 1, 1\n1, 1, 0, 1",
    ] {
        assert_eq!(read(drawing).as_deref(), Ok("- . . -\n. . . .\n. . - .\n"), "{drawing:?}");
    }
}

#[test]
fn a_drawing_with_two_readings_is_refused_at_its_place() {
    for (drawing, place) in [
        ("xox\nxxx", "line 1, column 2"),
        ("xxq\nxxx", "line 1, column 3"),
        ("NaN,1,1\n1,1,1", "line 1, column 1"),
        ("xxab\nxxxx", "line 1, column 3"),
        ("xxx\nx?x", "line 2, column 2"),
        ("xxx\n\nxxx", "line 2, column 1"),
        ("x . x\nxxx", "line 1, column 3"),
        ("x,x,x\nxx,x", "line 2, column 2"),
    ] {
        assert!(read(drawing).unwrap_err().contains(place), "{drawing:?}: {:?}", read(drawing));
    }
}

#[test]
fn spellings_of_one_model_ask_one_question() {
    let clean =
        model("tile 6x8 --tiles domino,pentominoes --remove a1,b2 --symmetry mirror-lr --remove a1,h1")
            .question()
            .unwrap()
            .describe();
    for toml in [
        "puzzle = 'Tile'\nboard = '6X8'\ntiles = 'Dominoes, pentomino'\nremove = 'A1 H1'\nsymmetry = 'MIRROR_LR'",
        "Puzzle = 'tiles'\nboard = '6 × 8'\ntile = ['x/x', 'pentominos']\nremove = ['sw', 'SE']\nsymmetry = ['mirror-lr']\ntorus = false",
    ] {
        assert_eq!(Model::parse(toml).unwrap().question().unwrap().describe(), clean);
    }
    let queens = Model::parse("puzzle = 'place'\nboard = 8\npiece = 'Queens'\nnumber = 8").unwrap();
    assert_eq!(queens.question().unwrap().describe(), model("place 8").question().unwrap().describe());
}

#[test]
fn typed_solutions_are_read_in_many_forms() {
    let is_valid = |arguments, text| {
        model(arguments).question().unwrap().verify(text, &Settings::default()).unwrap().is_ok()
    };
    for text in [
        ".Q..\n...Q\nQ...\n..Q.",
        "Four queens\n. q . .\r\n. . . q\r\nq . . .\r\n. . q .",
        ",1,,\n,,,1\n1,,,\n,,1,\n,,,\n,,,",
        ".♛/...♛/♛/..♛",
    ] {
        assert!(is_valid("place 4", text), "{text}");
    }
    for text in ["1 4 7\n6 . 2\n3 8 5", "0\t3\t6\n5\t\t1\n2\t7\t4", " 1  4  7\n 6     2\n 3  8  5"] {
        assert!(is_valid("tour 3 --remove centre", text), "{text}");
    }
    assert!(is_valid("tile 2x4 --tiles domino", "abaa\nabcc"));
    assert!(!is_valid("tile 2x4 --tiles domino", "abaa\nabbb"));
}

fn mutated(sample: &str, rng: &mut Rng) -> String {
    let alphabet: Vec<char> = "xX#.o01239/ \t,;:+-=\n\r\"'[]{}nNQWabz×é\u{0}\u{feff}💥".chars().collect();
    let mut text: Vec<char> = if rng.u8(..8) == 0 { Vec::new() } else { sample.chars().collect() };
    for _ in 0..rng.usize(1..=if text.is_empty() { 12 } else { 3 }) {
        let place = rng.usize(..=text.len());
        match rng.u8(..8) {
            0 => text.truncate(place),
            1 | 2 if place < text.len() => _ = text.remove(place),
            3 => _ = text.splice(place..place, "99999999999999999999".chars()).count(),
            _ => text.insert(place, alphabet[rng.usize(..alphabet.len())]),
        }
    }
    text.into_iter().collect()
}

#[test]
fn mutated_options_and_models_are_accepted_or_refused() {
    let samples = [
        ("place", "board", ".xx./xxxx"),
        ("place", "board", "title\nx, x\n., x"),
        ("quarter", "board", "2..6:2"),
        ("tour", "board", "3x4..6"),
        ("place", "remove", "a1,b2:c3,centre"),
        ("place", "piece", "W3NN+rider:1,2"),
        ("place", "number", "2n-2"),
        ("tile", "tiles", "xx/x.:2,L4:any"),
        ("tour", "ends", "a1,ne"),
        ("place", "up-to", "rot90,shift"),
    ];
    let (mut rng, mut outcomes) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..1000 {
        for (puzzle, key, sample) in samples {
            let toml = format!(
                "puzzle = '{puzzle}'\n{} = '4'\n{key} = '''{sample}'''",
                if key == "board" { "title" } else { "board" }
            );
            for model in [
                Model::new(puzzle, "4").with(key, &mutated(sample, &mut rng)),
                Model::parse(&mutated(&toml, &mut rng)),
            ] {
                let described = model
                    .and_then(|model| model.questions()?.next().unwrap())
                    .map(|question| question.describe());
                outcomes[usize::from(described.is_ok())] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&times| times > 1000), "{outcomes:?}");
}

#[test]
fn mutated_solutions_are_judged_or_refused() {
    let samples = [
        ("place 4 --torus --regular --piece rook", "Q...\n.Q..\n..Q.\n...Q"),
        ("tour 3 --remove centre", "1 4 7\n6 . 2\n3 8 5"),
        ("tile 2x3 --tiles L3:2", r#"{"grid": [[0,0,1],[0,1,1]], "tiles": ["L3","L3"]}"#),
        ("quarter 4", "aabb/aabb/ddcc/ddcc"),
        ("quarter 6", "DLLLLDDR"),
    ];
    let (mut rng, settings) = (Rng::with_seed(2), Settings::default());
    for (arguments, sample) in samples {
        let question = model(arguments).question().unwrap();
        assert!(question.verify(sample, &settings).unwrap().is_ok(), "{arguments}");
        let valid = (0..3000)
            .filter(|_| {
                question.verify(&mutated(sample, &mut rng), &settings).is_ok_and(|verdict| verdict.is_ok())
            })
            .count();
        assert!(valid < 1000, "{arguments}: {valid} of the damaged solutions passed");
    }
}
