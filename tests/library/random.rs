//! Random small puzzles from a tape, each as command-line words and as the naive enumerator's answer.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::naive::{
    ANY, Cell, Grid, Map, Number, Part, Placing, Puzzle, Range, Rides, Rules, Shape, Solution, cell, flat,
    normalised, split, turned,
};
use crate::tape::Tape;

pub const FAR: i32 = 40;

pub struct Case {
    pub arguments: String,
    /// What `count` prints, with `;` for a line break.
    pub expected: String,
    pub total: usize,
    pub puzzle: Puzzle,
    pub classes: Vec<Vec<Solution>>,
}

pub fn case(kind: &str, tape: &mut Tape) -> Case {
    let areas = match kind {
        "quarter" => 1..=36,
        "tour" => 1..=16,
        "tile" => 2..=20,
        _ => 1..=25,
    };
    let (puzzle, words) = puzzle(kind, areas, tape);
    ask(puzzle, words, tape)
}

pub fn puzzle(kind: &str, areas: std::ops::RangeInclusive<i32>, tape: &mut Tape) -> (Puzzle, String) {
    let (mut puzzle, mut words) = board(kind, areas, tape);
    words += &match kind {
        "place" => place(&mut puzzle, tape),
        "tile" => tile(&mut puzzle, tape),
        "tour" => tour(&mut puzzle, tape),
        "link" | "colour" => String::new(),
        _ => groups(&mut puzzle, tape),
    };
    if !puzzle.marked.is_empty() {
        words += &format!(
            " --{} {}",
            if kind == "tour" { "ends" } else { "given" },
            names(&puzzle, &puzzle.marked)
        );
    }
    (puzzle, words)
}

pub fn names(puzzle: &Puzzle, cells: &BTreeSet<Cell>) -> String {
    let name = |[x, y, z]: [i32; 3]| {
        let layer = if puzzle.grid == Grid::Cubes { format!(".{}", z + 1) } else { String::new() };
        format!("{}{}{layer}", char::from(b'a' + x as u8), puzzle.rows - y)
    };
    cells.iter().map(|&cell| name(split(cell))).join(",")
}

/// Some turn of its grid, if it fits.
pub fn some_turn(puzzle: &Puzzle, tape: &mut Tape) -> Option<Map> {
    puzzle.turn(&tape.choice(puzzle.grid.turns()).unwrap().0)
}

/// The cells of a drawing such as `xx/x.|x./..` that have a mark other than a dot, each with its mark.
pub fn drawn(word: &str) -> Vec<(Cell, char)> {
    let mut marks = Vec::new();
    for (z, layer) in (0..).zip(word.split('|')) {
        for (y, row) in (0..).zip(layer.split('/')) {
            marks.extend(
                (0..).zip(row.chars()).filter(|own| own.1 != '.').map(|(x, mark)| (cell([x, y, z]), mark)),
            );
        }
    }
    marks
}

fn closure(puzzle: &Puzzle, maps: &[Map], mut cells: BTreeSet<Cell>) -> BTreeSet<Cell> {
    for (_, &map) in iproduct!(0..6, maps) {
        cells.extend(cells.clone().into_iter().map(|cell| puzzle.apply(map, cell)));
    }
    cells
}

/// A grid, and the switch that joins its edges.
fn geometry(kind: &str, tape: &mut Tape) -> (Grid, &'static str) {
    let grid = match (kind, tape.usize(..10)) {
        ("quarter", _) | (_, ..6) => Grid::Squares,
        ("halve", _) | (_, ..8) => Grid::Hexagons,
        _ => Grid::Cubes,
    };
    let surfaces: &[&str] = match grid {
        _ if matches!(kind, "quarter" | "halve") => &[""],
        Grid::Squares => &["", "", "", "cylinder", "torus", "torus", "mobius", "klein"],
        _ => &["", "", "", "", "cylinder", "torus"],
    };
    (grid, tape.choice(surfaces).unwrap())
}

fn board(kind: &str, areas: std::ops::RangeInclusive<i32>, tape: &mut Tape) -> (Puzzle, String) {
    let (grid, surface) = geometry(kind, tape);
    // With six neighbours to a cell there are far more tours, tilings and cuts.
    let most = match (grid, kind) {
        (Grid::Squares, _) | (_, "place" | "halve") => *areas.end(),
        (_, "tour") if surface.is_empty() => 10,
        (_, "tour") => 8,
        _ => 12,
    };
    let areas = *areas.start()..=most.min(*areas.end());
    let (is_square, may_be_tiny) = (kind == "quarter" || tape.one_in(3), tape.one_in(4));
    let area = |sides: &[i32; 3]| sides.iter().product::<i32>();
    let suits = |sides: &[i32; 3]| {
        areas.contains(&area(sides))
            && (sides[0] == sides[1] || !is_square)
            && (area(sides) > 5 || may_be_tiny || is_square && most < 9)
    };
    let frames =
        if grid == Grid::Cubes { iproduct!(1..=4, 1..=4, 1..=3) } else { iproduct!(1..=6, 1..=6, 1..=1) };
    let [rows, cols, layers] =
        tape.choice(frames.map(<[i32; 3]>::from).filter(suits).sorted_by_key(area)).unwrap();
    let is_cut = matches!(kind, "quarter" | "halve");
    let mut puzzle = Puzzle {
        rows,
        cols,
        layers,
        grid,
        wraps: (!surface.is_empty(), matches!(surface, "torus" | "klein")),
        is_twisted: matches!(surface, "mobius" | "klein"),
        cells: BTreeSet::new(),
        marked: BTreeSet::new(),
        groups: Vec::new(),
        quotas: Vec::new(),
        number: Number::Any,
        minimal: false,
        maximal: false,
        part: Part::default(),
        rules: Rules::Cut { pieces: if kind == "quarter" { 4 } else { 2 } },
    };
    puzzle.cells = puzzle.frame();
    let mut word = frame_word(&puzzle);
    if grid == Grid::Hexagons && rows == cols && tape.usize(..4) > 0 {
        if rows % 2 == 1 && (is_cut || tape.bool()) {
            word = format!("hexagon:{}", rows / 2 + 1);
            puzzle.cells.retain(|(x, y)| 2 * (x - y).abs() < rows);
        } else if !is_cut {
            word = format!("triangle:{rows}");
            puzzle.cells.retain(|(x, y)| x <= y);
        }
    }
    let own = puzzle.turn(if kind == "quarter" { "rot90" } else { "rot180" }).filter(|_| is_cut);
    let maps = own.into_iter().chain(some_turn(&puzzle, tape)).collect_vec();
    let seeds = (0..tape.usize(..4).saturating_sub(usize::from(!is_cut)))
        .map(|_| *tape.choice(&puzzle.cells).unwrap());
    let holes = closure(&puzzle, &maps, seeds.collect());
    puzzle.cells = &puzzle.cells - &holes;
    if is_cut && rows * cols % 2 == 1 {
        puzzle.cells.remove(&(cols / 2, rows / 2));
    }
    let topology = if surface.is_empty() { String::new() } else { format!(" --{surface}") };
    let remove =
        if holes.is_empty() { String::new() } else { format!(" --remove {}", names(&puzzle, &holes)) };
    (puzzle, format!("{kind} {word}{topology}{remove}"))
}

/// The whole frame, with its grid.
pub fn frame_word(Puzzle { rows, cols, layers, grid, .. }: &Puzzle) -> String {
    match grid {
        Grid::Squares => format!("{rows}x{cols}"),
        Grid::Hexagons => format!("{rows}x{cols} --grid hex"),
        Grid::Cubes => format!("{rows}x{cols}x{layers}"),
    }
}

fn mark(puzzle: &mut Puzzle, tape: &mut Tape) {
    puzzle.marked =
        (0..tape.usize(..8).saturating_sub(5)).filter_map(|_| tape.choice(&puzzle.cells).copied()).collect();
}

/// Some groups come with a mirror image, so that classes of marked boards are not all trivial.
fn groups(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    for _ in 0..tape.usize(..4).saturating_sub(1) {
        let cells: BTreeSet<Cell> =
            (0..2 + tape.usize(..9) / 4).filter_map(|_| tape.choice(&puzzle.cells).copied()).collect();
        let turns = puzzle.grid.turns();
        let mirror = puzzle
            .turn(&turns[tape.usize(turns.len() / 2..turns.len())].0)
            .filter(|&map| puzzle.has(map) && tape.one_in(3));
        let image = mirror.map(|map| cells.iter().map(|&cell| puzzle.apply(map, cell)).collect());
        let together = tape.bool();
        let groups = image.into_iter().chain([cells]).filter(|cells| cells.len() > 1);
        puzzle.groups.extend(groups.map(|cells| (together, cells)));
    }
    let option = |(together, cells): &(bool, BTreeSet<Cell>)| {
        format!(" --{} {}", if *together { "together" } else { "apart" }, names(puzzle, cells))
    };
    puzzle.groups.iter().map(option).collect()
}

pub fn piece(puzzle: &Puzzle, tape: &mut Tape) -> (&'static str, Rides) {
    let pieces: [(&str, &[(Cell, i32)]); 13] = [
        ("queen", &[((1, 0), FAR), ((1, 1), FAR)]),
        ("rook", &[((1, 0), FAR)]),
        ("semiqueen", &[((1, 0), FAR)]),
        ("bishop", &[((1, 1), FAR)]),
        ("king", &[((1, 0), 1), ((1, 1), 1)]),
        ("knight+wazir", &[((1, 2), 1), ((1, 0), 1)]),
        ("nightrider", &[((1, 2), FAR)]),
        ("rook+nightrider", &[((1, 0), FAR), ((1, 2), FAR)]),
        ("W2F", &[((1, 0), 2), ((1, 1), 1)]),
        ("rider:0,2+B2", &[((0, 2), FAR), ((1, 1), 2)]),
        ("vW+F", &[((1, 1), 1)]),
        ("sNN+W", &[((1, 0), 1)]),
        ("amazon", &[((1, 0), FAR), ((1, 1), FAR), ((1, 2), 1)]),
    ];
    let suits = |name: &str| match name {
        "semiqueen" => puzzle.grid == Grid::Squares && !puzzle.is_twisted,
        "vW+F" | "sNN+W" => puzzle.grid == Grid::Squares,
        _ => true,
    };
    let (name, leaps) = tape.choice(pieces.into_iter().filter(|piece| suits(piece.0)).collect_vec()).unwrap();
    let mut rides = puzzle.grid.rides(name, leaps);
    let more: &[(Cell, i32)] = match name {
        "semiqueen" => &[((1, 1), FAR)],
        "vW+F" => &[((0, 1), 1)],
        "sNN+W" => &[((2, 1), FAR), ((2, -1), FAR)],
        _ => &[],
    };
    rides.extend(more.iter().flat_map(|&((x, y), range)| [((x, y), range), ((-x, -y), range)]));
    (name, rides)
}

fn is_square_torus(puzzle: &Puzzle) -> bool {
    puzzle.wraps.1 && !puzzle.is_twisted && puzzle.grid != Grid::Cubes && puzzle.rows == puzzle.cols
}

fn place(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    let (name, rides) = piece(puzzle, tape);
    let side = puzzle.shorter_side();
    let regular =
        if is_square_torus(puzzle) { tape.choice([None, Some(true), Some(false)]).unwrap() } else { None };
    let (word, number) = match tape.usize(..8) {
        0 | 1 if puzzle.cells.len() <= 20 => ("any".into(), Number::Any),
        2 | 3 if puzzle.cells.len() <= 20 => ("max".into(), Number::Max),
        4 => ("n-1".into(), Number::Exactly(side - 1)),
        5 => [tape.usize(..4)].map(|number| (number.to_string(), Number::Exactly(number)))[0].clone(),
        _ => ("n".into(), Number::Exactly(side)),
    };
    let holes_block = tape.one_in(3);
    puzzle.rules = Rules::Place(Placing {
        pieces: vec![(rides, None)],
        holes_block,
        regular,
        attacks: vec![0..=0],
        guards: vec![ANY],
        connected: false,
        sides: false,
        avoided: Vec::new(),
    });
    puzzle.number = number;
    mark(puzzle, tape);
    let (regular, irregular) = (regular == Some(true), regular == Some(false));
    format!(
        " --piece {name} --number {word} --holes-block {holes_block} --regular {regular} --irregular {irregular}"
    )
}

/// How many turns a tile takes, and the option that says so, for a number below 4.
pub fn freedom(grid: Grid, drawn: usize) -> (usize, &'static str) {
    let index = drawn.saturating_sub(1);
    (grid.freedoms()[index], ["", " --no-flips", " --no-turns"][index])
}

fn tile(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    let drawings = [
        "x", "xx", "xx", "x/x", "xxx", "xx/x.", "xx/x.", "xx/xx", "xxx/.x.", ".xx/xx.", "xx./.xx",
        "x./x./xx", "xx/xx/x.",
    ];
    let own: &[&str] = match puzzle.grid {
        Grid::Squares => &[],
        Grid::Hexagons => &["x./xx", "x./.x", "x../.xx"],
        Grid::Cubes => &["xx/x.|x./..", "xx/x.|.x/..", "xx/x.|../x.", "x.|xx"],
    };
    let drawings = [&drawings, own].concat();
    // A twist flips every tile.
    let (ways, option) = freedom(puzzle.grid, if puzzle.is_twisted { 0 } else { tape.usize(..4) });
    let (mut tiles, mut words): (Vec<(BTreeSet<Shape>, Range)>, _) = (Vec::new(), Vec::new());
    for _ in 0..tape.usize(1..=3) {
        let drawing = drawings[tape.usize(..drawings.len())];
        let cells = drawn(drawing).into_iter().map(|own| own.0).collect_vec();
        let forms = puzzle.grid.turns()[..ways]
            .iter()
            .map(|turn| normalised(cells.iter().map(|&cell| turned(turn.1, cell))))
            .collect();
        let copies = (tape.one_in(3) || (drawing == "x" && puzzle.cells.len() > 9)).then(|| tape.usize(..3));
        if tiles.iter().any(|tile| tile.0 == forms) {
            continue;
        }
        tiles.push((forms, copies.map_or(0..=usize::MAX, |copies| copies..=copies)));
        words.push(copies.map_or(drawing.to_owned(), |copies| format!("{drawing}:{copies}")));
    }
    puzzle.rules = Rules::Tile { tiles, gaps: false, tatami: false, fault_free: false, counted: None };
    format!(" --tiles {}{option}", words.join(","))
}

fn tour(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    let pieces: [(&str, &[Cell]); 5] = [
        ("wazir", &[(1, 0)]),
        ("wazir", &[(1, 0)]),
        ("knight", &[(1, 2)]),
        ("king", &[(1, 0), (1, 1)]),
        ("WN", &[(1, 0), (1, 2)]),
    ];
    let (name, leaps) = pieces[tape.usize(
        ..if puzzle.cells.len() <= if puzzle.grid == Grid::Squares { 8 } else { 6 } {
            5
        } else if puzzle.cells.len() <= 10 || !puzzle.wraps.0 {
            3
        } else {
            2
        },
    )];
    let rides = puzzle.grid.rides(name, &leaps.iter().map(|&leap| (leap, 1)).collect_vec());
    let (open, directed) =
        (tape.usize(..5) < 2 && (puzzle.cells.len() <= 12 || !puzzle.wraps.0), tape.one_in(4));
    puzzle.rules = Rules::Tour { rides, open, directed, has_length: false, uncrossed: false };
    if open {
        mark(puzzle, tape);
    }
    format!(" --piece {name} --open {open} --directed {directed}")
}

/// Adds symmetry options that the puzzle has, and works out the answer.
pub fn ask(mut puzzle: Puzzle, mut words: String, tape: &mut Tape) -> Case {
    let named =
        puzzle.grid.turns()[1..].iter().filter_map(|turn| Some((turn.0.as_str(), puzzle.turn(&turn.0)?)));
    let named = named.filter(|&(_, map)| puzzle.has(map)).collect_vec();
    let mut some =
        |most: usize| (0..tape.usize(..=most)).filter_map(|_| tape.choice(&named).copied()).collect_vec();
    let (mut imposed, mut up_to) = (some(2), some(2));
    // Its 384 motions have thousands of subgroups to invert over.
    let is_too_symmetric = puzzle.wraps.1 && puzzle.sides() == [2; 3];
    imposed.retain(|_| tape.usize(..3) > 0 && !is_too_symmetric);
    let maps = |turns: &[(&str, Map)]| turns.iter().map(|turn| turn.1).collect_vec();
    if !imposed.is_empty() {
        words += &format!(" --symmetry {}", imposed.iter().map(|turn| turn.0).join(","));
    }
    puzzle.marked = closure(&puzzle, &maps(&imposed), puzzle.marked.clone());

    let mut wanted = puzzle.solutions();
    wanted.retain(|solution| imposed.iter().all(|turn| puzzle.image(turn.1, solution) == *solution));
    let numbers = wanted.iter().map(|solution| puzzle.number_of(solution));
    let best = match puzzle.number {
        Number::Min => numbers.min(),
        Number::Max => numbers.max(),
        _ => None,
    };
    wanted.retain(|solution| best.is_none_or(|best| puzzle.number_of(solution) == best));

    // Once its length is known, more motions may keep the numbers of a tour.
    let settled = Puzzle { number: best.map_or(puzzle.number, Number::Exactly), ..puzzle.clone() };
    let keeps_all =
        |map: &Map| puzzle.has(*map) && puzzle.keeps(*map, &puzzle.marked) && settled.keeps_rules(*map);
    up_to.retain(|turn| keeps_all(&turn.1) && puzzle.keeps_rules(turn.1));
    let shifts = puzzle.shifted(puzzle.turn("identity").unwrap()).into_iter().filter(keeps_all).collect_vec();
    let is_affine = matches!(puzzle.rules, Rules::Place(Placing { holes_block: false, .. }))
        && is_square_torus(&puzzle)
        && puzzle.rows > 2;
    let group = match tape.usize(..6) {
        0 | 1 => {
            words += " --distinct";
            puzzle
                .grid
                .turns()
                .iter()
                .filter_map(|turn| puzzle.near_centre(turn.1))
                .flat_map(|(map, _)| puzzle.shifted(map))
                .filter(keeps_all)
                .collect()
        }
        2 | 3 if is_affine && puzzle.rows < 5 => {
            words += " --up-to affine";
            let matrices =
                (0..4).map(|_| 0..puzzle.rows).multi_cartesian_product().map(|m| [m[0], m[1], m[2], m[3]]);
            let invertible =
                matrices.filter(|m| num_integer::gcd(m[0] * m[3] - m[1] * m[2], puzzle.rows) == 1);
            invertible
                .flat_map(|matrix| puzzle.shifted(Map { matrix: flat(matrix), shift: (0, 0) }))
                .filter(keeps_all)
                .collect()
        }
        2 if shifts.iter().filter(|&&shift| puzzle.keeps_rules(shift)).count() > 1 => {
            words += &format!(" --up-to {}", up_to.iter().map(|turn| turn.0).chain(["shift"]).join(","));
            [maps(&up_to), shifts].concat()
        }
        3 if !up_to.is_empty() => {
            words += &format!(" --up-to {}", up_to.iter().map(|turn| turn.0).join(","));
            maps(&up_to)
        }
        _ => Vec::new(),
    };

    let generators = puzzle.generators(&group);
    let classes = puzzle.classes(&wanted, &generators);
    let expected = match (tape.usize(..5), &puzzle.rules) {
        (_, &Rules::Tile { counted: Some(tile), .. }) => {
            lines(classes.iter().map(|class| class[0].iter().filter(|laid| laid.0 == tile).count()))
        }
        (0, _) if !is_too_symmetric => {
            words += " --by symmetry";
            puzzle.by_symmetry(&classes, &generators).join(";")
        }
        (
            1,
            Rules::Place(_)
            | Rules::Parts { .. }
            | Rules::Tile { .. }
            | Rules::Link { .. }
            | Rules::Tour { has_length: true, .. },
        ) => {
            words += if matches!(puzzle.rules, Rules::Tour { .. }) { " --by length" } else { " --by number" };
            lines(classes.iter().map(|class| puzzle.number_of(&class[0])))
        }
        _ => classes.len().to_string(),
    };
    Case { arguments: words, expected, total: classes.len(), puzzle, classes }
}

fn lines(numbers: impl Iterator<Item = usize>) -> String {
    numbers.counts().iter().sorted().map(|(number, count)| format!("{number} {count}")).join(";")
}
