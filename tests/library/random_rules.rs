//! Random small puzzles with a user's own rules on top, combined at random.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use crate::naive::{ANY, Cell, Grid, Number, Placing, Puzzle, Range, Rules, Shape, Solution, cell, split};
use crate::random::{Case, FAR, ask, names, piece, puzzle, some_turn};
use crate::tape::Tape;

/// Of an option that is given twice, the last holds.
pub fn case(kind: &str, tape: &mut Tape) -> Case {
    let areas = match kind {
        "quarter" => 9..=36,
        "halve" => 4..=20,
        "place" => 1..=16,
        _ => 1..=12,
    };
    let (mut puzzle, mut words) = puzzle(kind, areas, tape);
    match kind {
        "place" => place(&mut puzzle, &mut words, tape),
        "tile" => tile(&mut puzzle, &mut words, tape),
        "tour" => tour(&mut puzzle, &mut words, tape),
        _ => {}
    }
    if matches!(puzzle.rules, Rules::Cut { .. }) || tape.one_in(3) {
        words += &complete(&mut puzzle, tape);
    }
    ask(puzzle, words, tape)
}

/// A tour, with the numbers of some cells given.
pub fn numbered_case(kind: &str, tape: &mut Tape) -> Case {
    let (mut puzzle, mut words) = puzzle(kind, 4..=12, tape);
    if tape.bool() {
        tour(&mut puzzle, &mut words, tape);
    }
    words += &complete(&mut puzzle, tape);
    ask(puzzle, words, tape)
}

pub fn range(tape: &mut Tape) -> (String, Range) {
    let least = tape.usize(..5) / 2;
    match tape.usize(..4) {
        0 => (least.to_string(), least..=least),
        1 => (format!("{least}.."), least..=usize::MAX),
        more => (format!("{least}..{}", least + more - 1), least..=least + more - 1),
    }
}

pub fn number(most: usize, tape: &mut Tape) -> (String, Number) {
    match tape.usize(..6) {
        0 | 1 => ("any".into(), Number::Any),
        2 => ("min".into(), Number::Min),
        3 => ("max".into(), Number::Max),
        _ => [tape.usize(..=most)].map(|number| (number.to_string(), Number::Exactly(number)))[0].clone(),
    }
}

/// One word, with a dot for each cell that has no mark.
fn grid(puzzle: &Puzzle, marks: &BTreeMap<Cell, String>, between: &str) -> String {
    let mark = |place: [i32; 3]| marks.get(&cell(place)).map_or(".", String::as_str);
    let layer =
        |z| (0..puzzle.rows).map(|y| (0..puzzle.cols).map(|x| mark([x, y, z])).join(between)).join("/");
    (0..puzzle.layers).map(layer).join("|")
}

pub fn place(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    let (cells, side) = (puzzle.cells.len(), puzzle.shorter_side());
    let (grid, other) = (puzzle.grid, piece(puzzle, tape));
    let Rules::Place(Placing { pieces, regular, attacks, guards, .. }) = &mut puzzle.rules else {
        unreachable!()
    };
    let dominate = tape.bool();
    let may_attack = tape.one_in(3);
    *guards = vec![usize::from(dominate)..=usize::MAX];
    *attacks = vec![if may_attack { ANY } else { 0..=0 }];
    if regular.is_none() && tape.one_in(3) {
        // Only these have the letters that a partial solution is written in.
        let chessmen = [("king", (1, 1)), ("rook", (FAR, 0)), ("bishop", (0, FAR)), ("queen", (FAR, FAR))];
        let first = tape.usize(..4);
        let mut army = (0..tape.usize(1..=2))
            .map(|kind| chessmen[(first + kind) % 4])
            .map(|(name, (straight, slanted))| {
                (
                    name,
                    grid.rides(name, &[((1, 0), straight), ((1, 1), slanted)])
                        .into_iter()
                        .filter(|ride| ride.1 > 0)
                        .collect(),
                )
            })
            .collect_vec();
        army.extend(Some(other).filter(|(name, _)| !chessmen.iter().any(|own| own.0 == *name)));
        let numbers = (0..army.len())
            .map(|kind| 1 + usize::from(kind == 0 && (army.len() < 3 || cells < 10) && tape.bool()))
            .collect_vec();
        let entries =
            army.iter().zip(&numbers).map(|((name, _), number)| format!("{name}:{number}")).join(",");
        puzzle.number = Number::Exactly(numbers.iter().sum());
        *pieces = army.into_iter().zip(numbers).map(|((_, rides), number)| (rides, Some(number))).collect();
        let (before, after) = words.split_once(" --piece").unwrap();
        *words = format!("{before} --army {entries}{}", &after[after.find(" --holes-block").unwrap()..]);
    } else {
        let (word, number) = match number(4, tape) {
            (_, Number::Any | Number::Min | Number::Max) if may_attack && cells > 10 => {
                ("n/2".into(), Number::Exactly(side / 2))
            }
            drawn => drawn,
        };
        (puzzle.number, *words) = (number, format!("{words} --number {word}"));
    }
    *words += &format!(" --dominate {dominate} --may-attack {may_attack}");
    for _ in 0..tape.usize(..4).saturating_sub(1) {
        *words += &quota(puzzle, tape);
    }
}

fn quota(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    let frame = puzzle.frame();
    let lines = |steps: &[Cell]| {
        let line = |(&start, &(x, y)): (&Cell, &Cell)| {
            (-FAR..FAR).map(|k| puzzle.add(start, (k * x, k * y))).collect()
        };
        iproduct!(&puzzle.cells, steps).map(line).collect_vec()
    };
    let (place, regions): (String, Vec<BTreeSet<Cell>>) = match tape.usize(..6) {
        0 => ("rows".into(), lines(&[(1, 0)])),
        1 if puzzle.grid == Grid::Cubes && tape.bool() => match tape.bool() {
            true => ("pillars".into(), lines(&[cell([0, 0, 1])])),
            false => (
                "layers".into(),
                puzzle
                    .cells
                    .iter()
                    .copied()
                    .into_group_map_by(|&own| split(own)[2])
                    .into_values()
                    .map(BTreeSet::from_iter)
                    .sorted()
                    .collect(),
            ),
        },
        1 => ("columns".into(), lines(&[(0, 1)])),
        2 if tape.one_in(3) && !puzzle.is_twisted => ("falling".into(), lines(&[(1, 1)])),
        2 => ("diagonals".into(), lines(&[(1, 1), (1, -1)])),
        3 => {
            let [a, b] = [(); 2].map(|()| *tape.choice(&frame).unwrap());
            let is_between = |own: &Cell| {
                (0..3).all(|axis| {
                    (split(a)[axis] - split(*own)[axis]) * (split(b)[axis] - split(*own)[axis]) <= 0
                })
            };
            let cells = frame.iter().copied().filter(is_between).collect();
            ([a, b].map(|corner| names(puzzle, &[corner].into())).join(":"), vec![cells])
        }
        _ => {
            // Regions of a few kinds of pattern, so that some are symmetric.
            let (across, down, letters) =
                (tape.usize(..3) as i32, tape.usize(1..4) as i32, tape.usize(2..=4) as i32);
            let letter = |&own: &Cell| {
                let [x, y, z] = split(own);
                ["A", "b", ".", "B"][((x * across / 2 + (y + z) * down / 2) % letters) as usize]
            };
            let marks = frame.iter().map(|cell| (*cell, letter(cell).to_owned())).collect();
            let lettered =
                puzzle.cells.iter().copied().filter(|cell| letter(cell) != ".").into_group_map_by(letter);
            (grid(puzzle, &marks, ""), lettered.into_values().map(BTreeSet::from_iter).sorted().collect())
        }
    };
    let (word, range) = range(tape);
    let regions = regions.iter().map(|region| (region & &puzzle.cells, range.clone())).collect_vec();
    puzzle.quotas.extend(regions);
    format!(" --quota {place}={word}")
}

pub fn tile_name(form: &Shape) -> String {
    let [cols, rows, layers] =
        [0, 1, 2].map(|axis| form.iter().map(|&own| split(own)[axis] + 1).max().unwrap());
    let row =
        |y, z| (0..cols.max(2)).map(|x| if form.contains(&cell([x, y, z])) { 'x' } else { '.' }).join("");
    match (form.len() as i32 == cols * rows * layers, layers) {
        (true, 1) => format!("rectangle:{rows}x{cols}"),
        (true, _) => format!("{rows}x{cols}x{layers}"),
        (false, _) => (0..layers).map(|z| (0..rows).map(|y| row(y, z)).join("/")).join("|"),
    }
}

pub fn tile(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    let Rules::Tile { tiles, gaps, .. } = &mut puzzle.rules else { unreachable!() };
    let mut entries = Vec::new();
    for (forms, copies) in tiles {
        let form = forms.first().unwrap();
        let name = tile_name(form);
        let (word, range) =
            if form.len() == 1 || tape.bool() { range(tape) } else { ("any".into(), 0..=usize::MAX) };
        *copies = range;
        entries.push(format!("{name}:{word}"));
    }
    *gaps = tape.usize(..3) > 0;
    let (word, number) = number(puzzle.cells.len() / 2, tape);
    puzzle.number = number;
    *words += &format!(" --tiles {} --gaps {gaps} --number {word}", entries.join(","));
}

pub fn tour(puzzle: &mut Puzzle, words: &mut String, tape: &mut Tape) {
    let cells = puzzle.cells.len();
    let (name, own) = piece(puzzle, tape);
    let is_small = cells <= if puzzle.grid == Grid::Squares { 7 } else { 6 };
    let Rules::Tour { rides, has_length, .. } = &mut puzzle.rules else { unreachable!() };
    if is_small && tape.one_in(3) {
        (*rides, *words) = (own, format!("{words} --piece {name}"));
    }
    *has_length = tape.usize(..5) > 0;
    if *has_length {
        let (word, number) = number(cells + 1, tape);
        (puzzle.number, *words) = (number, format!("{words} --length {word}"));
    }
}

/// Some of one solution, if there is any. A symmetric one may come with the images of that.
pub fn complete(puzzle: &mut Puzzle, tape: &mut Tape) -> String {
    let solutions = puzzle.solutions();
    let turn = some_turn(puzzle, tape).filter(|&turn| puzzle.has(turn));
    let turn = turn.unwrap_or(puzzle.turn("identity").unwrap());
    let symmetric =
        solutions.iter().filter(|&solution| puzzle.image(turn, solution) == *solution).collect_vec();
    let Some(solution) = tape.choice(symmetric).or(tape.choice(&solutions)) else { return String::new() };
    let mut shown: BTreeSet<Cell> = (0..3).filter_map(|_| tape.choice(&puzzle.cells).copied()).collect();
    shown.extend(shown.clone().into_iter().map(|cell| puzzle.apply(turn, cell)));

    if let Rules::Link { .. } = puzzle.rules {
        let links = solution.iter().filter(|link| link.1.iter().any(|cell| shown.contains(cell)));
        puzzle.part.parts = links.cloned().collect();
        let name =
            |link: &(usize, Vec<Cell>)| names(puzzle, &link.1.iter().copied().collect()).replace(',', "-");
        let list = puzzle.part.parts.iter().map(name).join(",");
        return if list.is_empty() { list } else { format!(" --complete {list}") };
    }
    let mut marks = BTreeMap::new();
    if let Rules::Tour { open, .. } = puzzle.rules {
        // Numbers that are one out belong to another tour, if to any.
        let mut stops = stops(puzzle, solution, open);
        let (start, offset) = (tape.usize(..=stops.len()), i32::from(tape.one_in(6)));
        stops.rotate_left(if open { 0 } else { start });
        puzzle.part.numbers =
            stops.into_iter().zip(1 + offset..).filter(|(cell, _)| shown.contains(cell)).collect();
        marks.extend(puzzle.part.numbers.iter().map(|(&cell, number)| (cell, number.to_string())));
        return format!(" --complete {}", grid(puzzle, &marks, ",").replace('.', "?"));
    }
    for (letter, (kind, cells)) in
        ('a'..).zip(solution).filter(|(_, part)| part.1.iter().any(|cell| shown.contains(cell)))
    {
        let (kind, cells, mark) = match &puzzle.rules {
            Rules::Cut { .. } | Rules::Parts { .. } => {
                (0, cells.iter().copied().filter(|cell| shown.contains(cell)).collect(), letter)
            }
            Rules::Place(rules) if rules.pieces[0].1.is_none() && !rules.sides => (0, cells.clone(), 'Q'),
            Rules::Place(_) | Rules::Colour { .. } => (*kind, cells.clone(), char::from(b'1' + *kind as u8)),
            _ => (0, cells.clone(), letter),
        };
        marks.extend(cells.iter().map(|&cell: &Cell| (cell, mark.to_string())));
        puzzle.part.parts.insert((kind, cells));
    }
    puzzle.part.parts = puzzle.unlabelled(puzzle.part.parts.clone());
    format!(" --complete {}", grid(puzzle, &marks, ""))
}

/// The cells of a tour in their order.
fn stops(puzzle: &Puzzle, moves: &Solution, open: bool) -> Vec<Cell> {
    let directed = matches!(puzzle.rules, Rules::Tour { directed: true, .. });
    let mut steps = moves.iter().map(|(_, ends)| (ends[0], ends[1])).collect_vec();
    steps.extend(steps.clone().into_iter().filter(|_| !directed).map(|(from, to)| (to, from)));
    let is_start =
        |cell: &Cell| !open || steps.iter().filter(|step| step.1 == *cell).count() == usize::from(!directed);
    let mut stops = steps.iter().map(|step| step.0).filter(is_start).take(1).collect_vec();
    while let Some(step) = steps.iter().find(|step| Some(&step.0) == stops.last() && !stops.contains(&step.1))
    {
        stops.push(step.1);
    }
    stops
}
