//! Input as people save it gives the clean input's result, and no input makes a parser panic.

use std::cell::Cell;
use std::collections::BTreeSet;

use boardsat::{Error, Model, Settings, Solution};
use itertools::Itertools;

use crate::model;
use crate::tape::{Tape, check, tape};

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
        ("1.5,1,1\n1,1,1", "line 1, column 1"),
        ("[(0, 0), (0, 1), (1, 0), (1, 1)]", "line 1, column 1"),
        ("[[0, 0], [0, 1], [1, 1]]", "line 1, column 1"),
        ("xxab\nxxxx", "line 1, column 3"),
        ("xxx\nx?x", "line 2, column 2"),
        ("xxx\n\nxxx", "line 2, column 1"),
        ("x . x\nxxx", "line 1, column 3"),
        ("x,x,x\nxx,x", "line 2, column 1"),
    ] {
        assert!(
            read(drawing).unwrap_err().starts_with(&format!("the board: {place}: ")),
            "{drawing:?}: {:?}",
            read(drawing)
        );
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
    let shown = |arguments, text| {
        let verdict = model(arguments).question().unwrap().verify(text, &Settings::default()).unwrap();
        verdict.map(|solution| solution.to_string()).map_err(|fault| fault.to_string())
    };
    for text in [
        ".Q..\n...Q\nQ...\n..Q.",
        "Four queens\n. q . .\r\n. . . q\r\nq . . .\r\n. . q .",
        ",1,,\n,,,1\n1,,,\n,,1,\n,,,\n,,,",
        ".♛/...♛/♛/..♛",
    ] {
        assert_eq!(shown("place 4", text).unwrap(), ". Q . .\n. . . Q\nQ . . .\n. . Q .\n", "{text}");
    }
    for text in ["1 4 7\n6 . 2\n3 8 5", " 1  4  7\n 6     2\n 3  8  5"] {
        assert_eq!(shown("tour 3 --remove centre", text).unwrap(), "1 4 7\n6 . 2\n3 8 5\n", "{text}");
    }
    assert_eq!(shown("tour 3 --remove centre", "0\t3\t6\n5\t\t1\n2\t7\t4").unwrap(), "0 3 6\n5 . 1\n2 7 4\n");
    assert_eq!(shown("tile 2x4 --tiles domino", "abaa\nabcc").unwrap(), "a b c c\na b d d\n");
    assert_eq!(
        shown("tile 2x4 --tiles domino", "abaa\nabbb").unwrap_err(),
        "b2, b1, c1, d1 is no tile of the stock"
    );
}

fn mutated(sample: &str, tape: &mut Tape) -> String {
    let alphabet: Vec<char> =
        "xX#.o01239/ \t,;:+-=\n\r\"'[]{}nNQWabz×é\u{0}\u{7f}\u{feff}💥".chars().collect();
    let mut text: Vec<char> = if tape.one_in(8) { Vec::new() } else { sample.chars().collect() };
    for _ in 0..tape.usize(1..=if text.is_empty() { 12 } else { 3 }) {
        let place = tape.usize(..=text.len());
        match tape.usize(..8) {
            0 => text.truncate(place),
            1 | 2 if place < text.len() => _ = text.remove(place),
            3 => _ = text.splice(place..place, "99999999999999999999".chars()).count(),
            _ => text.insert(place, alphabet[tape.usize(..alphabet.len())]),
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
        ("place", "number", "3n/2-1"),
        ("place", "army", "K:2,leaper:1,3:1"),
        ("place", "quota", "AABB/A.CB/CCDB/CDDD=0..1;a1:b2=1.."),
        ("place", "complete", ".Q../..../?.../...."),
        ("tile", "tiles", "rectangle:2x3:0..1,square:1:2.."),
        ("tour", "complete", "1 . . .\n. . 2 .\n. . . .\n. 7 . ."),
        ("quarter", "complete", "aa../.b../..../...?"),
        ("place", "board", "# bits\n2 2\n[[1., 0.],\n [1., 1.]]"),
        ("tile", "tiles", "Bent\n| x |   |\n| x | x |"),
        ("place", "up-to", "rot90,shift"),
    ];
    let accepted = Cell::new(0);
    check(10_000, (0..samples.len(), tape()), |(index, mut tape)| {
        let (puzzle, key, sample) = samples[index];
        let toml = format!(
            "puzzle = '{puzzle}'\n{} = '4'\n{key} = '''{sample}'''",
            if key == "board" { "title" } else { "board" }
        );
        for model in [
            Model::new(puzzle, "4").with(key, &mutated(sample, &mut tape)),
            Model::parse(&mutated(&toml, &mut tape)),
        ] {
            match model.and_then(|model| model.questions()?.next().unwrap()) {
                // What is stored of it must be understood in the same way.
                Ok(question) => {
                    let stored = Model::parse(&question.to_toml()).unwrap().question().unwrap();
                    assert_eq!(stored.describe(), question.describe());
                    accepted.set(accepted.get() + 1);
                }
                Err(error) => is_a_refusal(error),
            }
        }
    });
    assert!(crate::tape::is_enough(accepted.get(), 1001), "{accepted:?}");
}

#[track_caller]
fn is_a_refusal(error: Error) {
    assert!(
        matches!(&error, Error::Input(cause) | Error::TooLarge(cause) if cause.split(' ').count() > 3),
        "{error:?}"
    );
}

/// What is left of a solution without the names of its regions, or the start and direction of its tour.
fn essence(arguments: &str, solution: &Solution) -> BTreeSet<Vec<usize>> {
    let labels = solution.grid().concat();
    let cells = |label: u32| labels.iter().positions(|&own| own == Some(label)).collect_vec();
    let groups = labels.iter().flatten().sorted().dedup().map(|&label| cells(label)).collect_vec();
    match arguments.split(' ').next() {
        Some("place") => [cells(1)].into(),
        Some("tour") => groups
            .iter()
            .circular_tuple_windows()
            .map(|(a, b)| vec![a[0].min(b[0]), a[0].max(b[0])])
            .collect(),
        _ => groups.into_iter().collect(),
    }
}

#[test]
fn mutated_solutions_are_refused_or_judged_as_the_engines_would() {
    let samples = [
        ("place 4 --torus --regular --piece rook", "Q...\n.Q..\n..Q.\n...Q"),
        ("tour 3 --remove centre", "1 4 7\n6 . 2\n3 8 5"),
        ("tile 2x3 --tiles L3:2", r#"{"grid": [[0,0,1],[0,1,1]], "tiles": ["L3","L3"]}"#),
        ("quarter 4", "aabb/aabb/ddcc/ddcc"),
        ("quarter 6", "DLLLLDDR"),
        ("place 4", "q(1,2) q(2,4) q(3,1) q(4,3)"),
        ("tile 2x3 --tiles L3", "[[(0,0),(0,1),(1,0)],[(0,2),(1,1),(1,2)]]"),
    ];
    let settings = Settings::default();
    for (arguments, sample) in samples {
        let question = model(arguments).question().unwrap();
        let solutions = crate::list(&question, u64::MAX, &settings)
            .iter()
            .map(|solution| essence(arguments, solution))
            .collect_vec();
        assert!(question.verify(sample, &settings).unwrap().is_ok(), "{arguments}");
        check(3000, tape(), |mut tape| {
            let text = mutated(sample, &mut tape);
            match question.verify(&text, &settings) {
                Ok(Ok(solution)) => assert!(solutions.contains(&essence(arguments, &solution)), "{text:?}"),
                Ok(Err(_)) => assert_ne!(text, sample),
                Err(error) => is_a_refusal(error),
            }
        });
    }
}
