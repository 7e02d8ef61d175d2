//! Random small puzzles from a tape, each as command-line words and as the naive enumerator's answer.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::naive::{
    ANY, Cell, Map, Number, Part, Placing, Puzzle, Range, Rides, Rules, Shape, Solution, TURNS, normalised,
    turned,
};
use crate::tape::Tape;

pub const FAR: i32 = 30;

pub struct Case {
    pub arguments: String,
    /// What `count` prints, with `;` for a line break.
    pub expected: String,
    pub total: usize,
    pub rows: i32,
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
    cells.iter().map(|&(x, y)| format!("{}{}", char::from(b'a' + x as u8), puzzle.rows - y)).join(",")
}

fn closure(puzzle: &Puzzle, maps: &[Map], mut cells: BTreeSet<Cell>) -> BTreeSet<Cell> {
    for (_, &map) in iproduct!(0..4, maps) {
        cells.extend(cells.clone().into_iter().map(|cell| puzzle.apply(map, cell)));
    }
    cells
}

fn board(kind: &str, areas: std::ops::RangeInclusive<i32>, tape: &mut Tape) -> (Puzzle, String) {
    let (is_square, may_be_tiny) = (kind == "quarter" || tape.one_in(3), tape.one_in(4));
    let suits = |&(rows, cols): &(i32, i32)| {
        areas.contains(&(rows * cols)) && (rows == cols || !is_square) && (rows * cols > 5 || may_be_tiny)
    };
    let (rows, cols) =
        tape.choice(iproduct!(1..=6, 1..=6).filter(suits).sorted_by_key(|(rows, cols)| rows * cols)).unwrap();
    let is_cut = matches!(kind, "quarter" | "halve");
    let (wraps, topology) = match tape.usize(..5) {
        3 | 4 if !is_cut => ((true, true), " --torus"),
        2 if !is_cut => ((true, false), " --cylinder"),
        _ => ((false, false), ""),
    };
    let rules = Rules::Cut { pieces: if kind == "quarter" { 4 } else { 2 } };
    let mut puzzle = Puzzle {
        rows,
        cols,
        wraps,
        cells: iproduct!(0..cols, 0..rows).collect(),
        marked: BTreeSet::new(),
        groups: Vec::new(),
        quotas: Vec::new(),
        number: Number::Any,
        minimal: false,
        maximal: false,
        part: Part::default(),
        rules,
    };
    let own = [if kind == "quarter" { "rot90" } else { "rot180" }].into_iter().filter(|_| is_cut);
    let maps = own.chain([TURNS[tape.usize(..8)].0]).filter_map(|name| puzzle.turn(name)).collect_vec();
    let seeds = (0..tape.usize(..4).saturating_sub(usize::from(!is_cut)))
        .map(|_| (tape.usize(..cols as usize) as i32, tape.usize(..rows as usize) as i32));
    let holes = closure(&puzzle, &maps, seeds.collect());
    puzzle.cells = &puzzle.cells - &holes;
    if is_cut && rows * cols % 2 == 1 {
        puzzle.cells.remove(&(cols / 2, rows / 2));
    }
    let remove =
        if holes.is_empty() { String::new() } else { format!(" --remove {}", names(&puzzle, &holes)) };
    (puzzle, format!("{kind} {rows}x{cols}{topology}{remove}"))
}

pub fn all_ways(leaps: &[(Cell, i32)]) -> Rides {
    iproduct!(leaps, TURNS).map(|(&(leap, range), turn)| (turned(turn.1, leap), range)).unique().collect()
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
        let mirror = puzzle.turn(TURNS[tape.usize(4..8)].0).filter(|&map| puzzle.has(map) && tape.one_in(3));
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

pub fn piece(tape: &mut Tape) -> (&'static str, Rides) {
    let pieces: [(&str, &[(Cell, i32)]); 11] = [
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
        ("amazon", &[((1, 0), FAR), ((1, 1), FAR), ((1, 2), 1)]),
    ];
    let (name, leaps) = pieces[tape.usize(..pieces.len())];
    let mut rides = all_ways(leaps);
    rides.extend([((1, 1), FAR), ((-1, -1), FAR)].into_iter().filter(|_| name == "semiqueen"));
    (name, rides)
}

fn place(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    let (name, rides) = piece(tape);
    let side = puzzle.rows.min(puzzle.cols) as usize;
    let is_square_torus = puzzle.wraps.1 && puzzle.rows == puzzle.cols;
    let regular = if is_square_torus { tape.choice([None, Some(true), Some(false)]).unwrap() } else { None };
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

fn tile(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    let drawings = [
        "x", "xx", "xx", "x/x", "xxx", "xx/x.", "xx/x.", "xx/xx", "xxx/.x.", ".xx/xx.", "xx./.xx",
        "x./x./xx", "xx/xx/x.",
    ];
    let (ways, option) = [(8, ""), (8, ""), (4, " --no-flips"), (1, " --no-turns")][tape.usize(..4)];
    let (mut tiles, mut words): (Vec<(BTreeSet<Shape>, Range)>, _) = (Vec::new(), Vec::new());
    for _ in 0..tape.usize(1..=3) {
        let drawing = drawings[tape.usize(..drawings.len())];
        let cells = (0..)
            .zip(drawing.split('/'))
            .flat_map(|(y, row)| (0..).zip(row.chars()).filter(|c| c.1 == 'x').map(move |(x, _)| (x, y)));
        let cells = cells.collect_vec();
        let forms = TURNS[..ways]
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
        ..if puzzle.cells.len() <= 8 {
            5
        } else if puzzle.cells.len() <= 10 || !puzzle.wraps.0 {
            3
        } else {
            2
        },
    )];
    let rides = all_ways(&leaps.iter().map(|&leap| (leap, 1)).collect_vec());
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
    let named = TURNS[1..]
        .iter()
        .filter(|turn| turn.0 != "rot270")
        .filter_map(|turn| Some((turn.0, puzzle.turn(turn.0)?)));
    let named = named.filter(|&(_, map)| puzzle.has(map)).collect_vec();
    let mut some =
        |most: usize| (0..tape.usize(..=most)).filter_map(|_| tape.choice(&named).copied()).collect_vec();
    let (mut imposed, mut up_to) = (some(2), some(2));
    imposed.retain(|_| tape.usize(..3) > 0);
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
        && puzzle.wraps.1
        && puzzle.rows == puzzle.cols
        && puzzle.rows > 2;
    let group = match tape.usize(..6) {
        0 | 1 => {
            words += " --distinct";
            TURNS
                .iter()
                .filter_map(|turn| puzzle.turn(turn.0))
                .flat_map(|map| puzzle.shifted(map))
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
                .flat_map(|matrix| puzzle.shifted(Map { matrix, shift: (0, 0) }))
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
        (0, _) => {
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
    Case { arguments: words, expected, total: classes.len(), rows: puzzle.rows, puzzle, classes }
}

fn lines(numbers: impl Iterator<Item = usize>) -> String {
    numbers.counts().iter().sorted().map(|(number, count)| format!("{number} {count}")).join(";")
}
