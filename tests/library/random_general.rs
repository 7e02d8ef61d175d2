//! Random small puzzles with the general rules, combined at random with each other and with those of `random_rules`.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::naive::{ANY, Grid, Number, Pattern, Puzzle, Rules, Set, Shape, normalised, turned};
use crate::random::{Case, ask, drawn, freedom, piece, puzzle};
use crate::random_rules::{self, complete, number, range, tile_name};
use crate::tape::Tape;

pub const KINDS: [&str; 6] = ["place", "tile", "tour", "link", "colour", "cut"];

pub fn case(kind: &str, tape: &mut Tape) -> Case {
    let is_even = kind == "cut" && tape.usize(..3) > 0;
    let areas = match kind {
        "cut" if is_even => 4..=12,
        "tile" | "tour" => 2..=12,
        _ => 1..=9,
    };
    let (mut puzzle, mut words) = puzzle(kind, areas, tape);
    // No moves cross in a box.
    if kind == "tour" && puzzle.grid == Grid::Cubes {
        return ask(puzzle, words, tape);
    }
    match kind {
        "place" => place(&mut puzzle, &mut words, tape),
        "tile" => tile(&mut puzzle, &mut words, tape),
        "tour" => tour(&mut puzzle, &mut words, tape),
        "link" => link(&mut puzzle, &mut words, tape),
        "cut" => cut(&mut puzzle, &mut words, is_even, tape),
        _ => colour(&mut puzzle, &mut words, tape),
    }
    if tape.one_in(4) {
        words += &complete(&mut puzzle, tape);
    }
    ask(puzzle, words, tape)
}

fn set(tape: &mut Tape) -> (String, Set) {
    let (mut word, first) = range(tape);
    let mut set = vec![first];
    if tape.one_in(3) {
        let least = tape.usize(2..=4);
        let is_open = tape.bool();
        word += &format!(",{least}{}", if is_open { ".." } else { "" });
        set.push(least..=if is_open { usize::MAX } else { least });
    }
    (word, set)
}

fn set_or_any(tape: &mut Tape) -> (String, Set) {
    if tape.bool() { set(tape) } else { ("any".into(), vec![ANY]) }
}

fn extremity(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    let drawn = tape.usize(..12);
    puzzle.minimal = matches!(drawn, 7 | 8 | 11);
    puzzle.maximal = drawn >= 9;
    *words += &format!(" --minimal {} --maximal {}", puzzle.minimal, puzzle.maximal);
}

/// Its word, and the ways in which it may lie.
fn pattern(grid: Grid, is_twisted: bool, tape: &mut Tape) -> (String, Vec<Pattern>) {
    let drawings =
        ["xx", "oo", "xo", "x/x", "x./.x", "xxx", "xox", "x.o", "xx/xo", "ox/.o", ".x/../x.", "xx/xx"];
    let solid: &[&str] = if grid == Grid::Cubes { &["x|o", "xx/x.|x./.."] } else { &[] };
    let drawing = tape.choice([&drawings, solid].concat()).unwrap();
    let (ways, suffix) = if tape.one_in(3) { (1, ":fixed") } else { (grid.turns().len(), "") };
    // A twist turns a pattern upside down.
    let upside_down = (is_twisted && ways == 1).then(|| drawing.split('/').rev().join("/"));
    let drawings = upside_down.into_iter().chain([drawing.to_owned()]).collect_vec();
    let form = |drawing, matrix| {
        drawn(drawing).into_iter().map(|(place, mark)| (turned(matrix, place), mark == 'x')).collect()
    };
    let mut forms: Vec<Pattern> =
        iproduct!(&drawings, &grid.turns()[..ways]).map(|(drawing, turn)| form(drawing, turn.1)).collect();
    // Each may start on either side of the twist.
    let flipped = |form: &Pattern| form.iter().map(|&((x, y), is_held)| ((x, -y), is_held)).collect();
    forms.extend(forms.iter().filter(|_| is_twisted).map(flipped).collect_vec());
    (drawings.iter().map(|drawing| format!("{drawing}{suffix}")).join(";"), forms)
}

fn place(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    random_rules::place(puzzle, words, tape);
    *words += " --dominate false --may-attack false";
    let cells = puzzle.cells.len();
    let Rules::Place(rules) = &mut puzzle.rules else { unreachable!() };
    for (key, own) in [("attacks", &mut rules.attacks), ("guards", &mut rules.guards)] {
        let (word, set) = set_or_any(tape);
        *words += &format!(" --{key} {word}");
        *own = set;
    }
    for _ in 0..tape.usize(..5).saturating_sub(2) {
        let (word, forms) = pattern(puzzle.grid, puzzle.is_twisted, tape);
        *words += &format!(" --avoid {word}");
        rules.avoided.extend(forms);
    }
    if rules.pieces[0].1.is_none() && rules.regular.is_none() && tape.one_in(3) {
        *words += " --sides 2";
        rules.sides = true;
        rules.pieces.push(rules.pieces[0].clone());
    }
    rules.connected = tape.one_in(if rules.sides { 12 } else { 4 });
    *words += &format!(" --connected {}", rules.connected);
    // For these, the enumerator tries any number of each kind.
    let is_small = rules.pieces.len() <= 2 || cells <= 6;
    if is_small && !rules.connected && rules.regular.is_none() {
        extremity(puzzle, words, tape);
    }
}

/// Every shape of a family, each with its forms.
fn family(puzzle: &Puzzle, word: &str) -> Vec<BTreeSet<Shape>> {
    let grid = puzzle.grid;
    let longest = puzzle.rows.max(puzzle.layers).max(puzzle.cols * if puzzle.is_twisted { 2 } else { 1 });
    let rectangles = iproduct!(1..=longest, 1..=longest).filter(|(a, b)| a == b || word != "squares");
    let mut shapes: Vec<Shape> = rectangles.map(|(a, b)| iproduct!(0..a, 0..b).collect()).collect();
    if word == "polyominoes:3" {
        shapes = grid.sides().into_iter().array_combinations().map(|[a, b]| [a, (0, 0), b].into()).collect();
    }
    let turns = &grid.turns()[..grid.freedoms()[0]];
    let forms = |shape: &Shape| {
        turns.iter().map(|turn| normalised(shape.iter().map(|&cell| turned(turn.1, cell)))).collect()
    };
    shapes.iter().map(forms).unique().collect()
}

fn tile(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    let cells = puzzle.cells.len();
    let mut stock = None;
    if tape.bool() {
        random_rules::tile(puzzle, words, tape);
    } else {
        let word = tape.choice(["squares", "rectangles", "rectangles", "squares", "polyominoes:3"]).unwrap();
        // Rectangles lie in very many ways, and most of all where they may wrap.
        let is_small = cells <= if puzzle.wraps.0 { 6 } else { 9 };
        let word = match word {
            _ if puzzle.grid == Grid::Hexagons => "polyominoes:3",
            "rectangles" if !is_small => "squares",
            word => word,
        };
        let (quantity, number) = number(cells / 2 + 1, tape);
        let gaps = cells <= 6 && tape.one_in(4);
        *words +=
            &format!(" --tiles {word} --no-flips false --no-turns false --gaps {gaps} --number {quantity}");
        puzzle.number = number;
        stock = Some((family(puzzle, word), gaps));
    }
    let Rules::Tile { tiles, gaps, tatami, fault_free, counted } = &mut puzzle.rules else { unreachable!() };
    if let Some((shapes, has_gaps)) = stock {
        *tiles = shapes.into_iter().map(|forms| (forms, ANY)).collect();
        *gaps = has_gaps;
    }
    *tatami = puzzle.grid == Grid::Squares && tape.bool();
    *fault_free = !puzzle.wraps.0 && puzzle.grid != Grid::Hexagons && tape.one_in(4);
    *words += &format!(" --tatami {tatami} --fault-free {fault_free}");
    if tape.one_in(4) {
        let tile = tape.usize(..tiles.len().min(2));
        *counted = Some(tile);
        *words += &format!(" --by copies:{}", tile_name(tiles[tile].0.first().unwrap()));
    }
    if *gaps {
        extremity(puzzle, words, tape);
    }
}

fn tour(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    let pieces: [(&str, &[_]); 5] = [
        ("knight", &[((1, 2), 1)]),
        ("king", &[((1, 0), 1), ((1, 1), 1)]),
        ("WN", &[((1, 0), 1), ((1, 2), 1)]),
        ("WD", &[((1, 0), 1), ((2, 0), 1)]),
        ("FD", &[((1, 1), 1), ((2, 0), 1)]),
    ];
    let cells = puzzle.cells.len();
    let (name, leaps) = pieces[if cells <= if puzzle.grid == Grid::Squares { 9 } else { 7 } {
        tape.usize(..pieces.len())
    } else {
        0
    }];
    let (quantity, length) = number(cells, tape);
    let Rules::Tour { rides, has_length, uncrossed, .. } = &mut puzzle.rules else { unreachable!() };
    puzzle.wraps = (false, false);
    puzzle.is_twisted = false;
    *rides = puzzle.grid.all_ways(leaps);
    *uncrossed = true;
    *words +=
        &format!(" --torus false --cylinder false --mobius false --klein false --piece {name} --uncrossed");
    *has_length = tape.usize(..3) > 0;
    if *has_length {
        puzzle.number = length;
        *words += &format!(" --length {quantity}");
    }
}

fn link(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    // The enumerator tries every set of the edges.
    let pieces = [
        piece(puzzle, tape),
        ("wazir", puzzle.grid.all_ways(&[((1, 0), 1)])),
        ("knight", puzzle.grid.all_ways(&[((1, 2), 1)])),
        ("leaper:3,3", puzzle.grid.all_ways(&[((3, 3), 1)])),
        ("D", puzzle.grid.all_ways(&[((2, 0), 1)])),
        ("H", puzzle.grid.all_ways(&[((3, 0), 1)])),
    ];
    let (name, rides) = pieces.into_iter().find(|(_, rides)| puzzle.edges(rides).len() <= 13).unwrap();
    let (word, degrees) = if tape.usize(..3) > 0 { set(tape) } else { ("any".into(), vec![ANY]) };
    let connected = tape.one_in(3);
    let acyclic = tape.one_in(3);
    let (quantity, number) =
        if tape.bool() { number(puzzle.cells.len(), tape) } else { ("any".into(), Number::Any) };
    *words += &format!(
        " --piece {name} --degree {word} --connected {connected} --acyclic {acyclic} --number {quantity}"
    );
    puzzle.rules = Rules::Link { rides, degrees, connected, acyclic };
    puzzle.number = number;
    if !connected && !acyclic {
        extremity(puzzle, words, tape);
    }
}

fn cut(puzzle: &mut Puzzle, words: &mut String, equal: bool, tape: &mut Tape) {
    let cells = puzzle.cells.len();
    let (mut quantity, mut number) = number(cells.min(4) + 1, tape);
    if let (true, Number::Exactly(_)) = (equal, number)
        && let Some(divisor) = tape.choice((2..cells).filter(|&own| cells.is_multiple_of(own)).collect_vec())
    {
        (quantity, number) = (format!("cells/{}", cells / divisor), Number::Exactly(divisor));
    }
    let freedom = Some(freedom(puzzle.grid, tape.usize(..4)))
        .filter(|_| equal && !puzzle.wraps.0 && tape.usize(..3) > 0);
    *words += &match freedom {
        Some((_, option)) => format!(" --parts {quantity} --congruent{option}"),
        None => format!(" --parts {quantity} --equal {equal}"),
    };
    puzzle.rules = Rules::Parts { equal, congruent: freedom.map(|freedom| freedom.0) };
    puzzle.number = number;
}

fn colour(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    let (name, rides) =
        if tape.bool() { piece(puzzle, tape) } else { ("wazir", puzzle.grid.all_ways(&[((1, 0), 1)])) };
    let has_few = |&colours: &usize| {
        // A cell that attacks an earlier one has a colour fewer to choose from.
        let later = puzzle.edges(&rides).into_iter().map(|ends| ends[1]).unique().count();
        colours.pow((puzzle.cells.len() - later) as u32) * colours.saturating_sub(1).pow(later as u32)
            <= 30_000
    };
    let colours = (0..=[0, 1, 2, 2, 3, 3, 3, 4, 4, 5][tape.usize(..10)]).rfind(has_few).unwrap();
    *words += &format!(" --piece {name} --colours {colours}");
    puzzle.rules = Rules::Colour { rides, colours };
}
