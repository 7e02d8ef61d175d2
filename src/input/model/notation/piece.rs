//! Pieces by name, by their leap, or in Betza's notation.

use itertools::Itertools;

use crate::base::{Result, limits, refuse, text};
use crate::board::{Geometry, Grid, Offset};
use crate::puzzle::piece::{Piece, Ride, UNLIMITED};

/// Each name with its moves in Betza's notation, its letter and its symbol.
const NAMED: [(&str, (&str, char, char)); 12] = [
    ("queen", ("Q", 'Q', '♛')),
    ("rook", ("R", 'R', '♜')),
    ("bishop", ("B", 'B', '♝')),
    ("king", ("K", 'K', '♚')),
    ("knight", ("N", 'N', '♞')),
    ("nightrider", ("NN", 'N', '♞')),
    ("wazir", ("W", 'W', '●')),
    ("ferz", ("F", 'F', '●')),
    ("camel", ("C", 'C', '●')),
    ("zebra", ("Z", 'Z', '●')),
    ("amazon", ("QN", 'A', '♛')),
    ("semiqueen", ("R", 'S', '♛')),
];

/// Each with its leap on a chessboard.
const ATOMS: [(&str, (i32, i32)); 9] = [
    ("W", (1, 0)),
    ("F", (1, 1)),
    ("D", (2, 0)),
    ("N", (2, 1)),
    ("A", (2, 2)),
    ("H", (3, 0)),
    ("CL", (3, 1)),
    ("ZJ", (3, 2)),
    ("G", (3, 3)),
];

/// Those that are not supported.
const MODIFIERS: [(char, &str); 13] = [
    ('f', "forward"),
    ('b', "backward"),
    ('l', "left"),
    ('r', "right"),
    ('h', "half"),
    ('m', "move only"),
    ('c', "capture only"),
    ('i', "initial"),
    ('n', "lame"),
    ('j', "jumping"),
    ('p', "cannon"),
    ('g', "grasshopper"),
    ('z', "crooked"),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|&(name, _)| name)
}

pub fn parse(text: &str, geometry: Geometry) -> Result<Piece> {
    let parts: Vec<Piece> =
        text.split('+').map(|part| parse_part(part.trim(), geometry.grid)).try_collect()?;
    let rides = parts
        .iter()
        .flat_map(|part| &part.rides)
        .map(|ride| Ride { step: geometry.forward(ride.step), ..*ride });
    let rides = rides.sorted_by_key(|&Ride { step, range }| {
        (!range, step.map(i32::abs).dot(Offset::ONE), step.reading_order())
    });
    let (letter, symbol) = if let [only] = &parts[..] { (only.letter, only.symbol) } else { ('X', '●') };
    let name = parts.iter().map(|part| &part.name).join("+");
    let piece = Piece { name, letter, symbol, rides: rides.unique_by(|ride| ride.step).collect() };
    if let Some(step) = geometry.flip().and_then(|flip| piece.stray_ride(&flip, geometry)) {
        refuse!(
            "--piece {} cannot go with --{}, since {} is none of its moves after the twist",
            piece.name,
            geometry.surface.key(),
            piece.describe_move(step)
        );
    }
    Ok(piece)
}

fn parse_part(word: &str, grid: &Grid) -> Result<Piece> {
    let fairy = |rides| Piece { name: word.to_owned(), letter: 'X', symbol: '●', rides };
    if let Some((name, (moves, letter, symbol))) = text::look_up(word, &NAMED.map(|entry| (entry.0, entry))) {
        let mut rides = betza(moves, grid)?;
        // Betza has no letter for one diagonal alone.
        if name == "semiqueen" {
            require_squares("the semiqueen", grid)?;
            rides.push(Ride { step: Offset::flat(1, 1), range: UNLIMITED });
        }
        return Ok(Piece { name: name.to_owned(), letter, symbol, rides });
    }
    if let Some((kind, leap)) = word.split_once(':') {
        let range = text::choose("kind of piece", kind, &[("leaper", 1), ("rider", UNLIMITED)])?;
        let sides: Option<Vec<u32>> = leap.split(',').map(|side| side.trim().parse().ok()).collect();
        let longest = sides.iter().flatten().copied().max().unwrap_or(0);
        limits::LEAP.check(longest)?;
        let step = match sides.as_deref() {
            Some(&[a, b]) if longest > 0 => grid.leap(a as i32, b as i32),
            Some(&[a, b, c]) if longest > 0 && !grid.is_flat() => Offset::new(a as i32, b as i32, c as i32),
            _ => {
                refuse!("'{word}' needs two numbers that are not both 0, as in {kind}:1,3, or in a box three")
            }
        };
        return Ok(fairy(all_ways(step, range, grid).collect()));
    }
    let is_word = word.chars().skip(1).filter(|c| c.is_ascii_lowercase() && !"vs".contains(*c)).count() > 2;
    let is_betza = !is_word && word.contains(|c: char| c.is_ascii_uppercase());
    let unknown =
        || text::unknown("piece", word, names().chain(["leaper:a,b", "rider:a,b", "Betza such as NN"]));
    if is_betza { betza(word, grid).map(fairy) } else { Err(unknown()) }
}

fn require_squares(what: &str, grid: &Grid) -> Result<()> {
    if !grid.is_chessboard() {
        refuse!("{what} cannot go with a board of {}; it is for squares", grid.cells);
    }
    Ok(())
}

fn all_ways(leap: Offset, range: u32, grid: &Grid) -> impl Iterator<Item = Ride> + use<> {
    grid.turns.iter().map(move |turn| Ride { step: turn.matrix.apply(leap), range })
}

/// Atoms in capitals. A doubled one rides, and a number caps its range, with 0 for no cap. After `v` an atom has only its
/// moves that are more vertical than sideways, and after `s` only the others.
fn betza(notation: &str, grid: &Grid) -> Result<Vec<Ride>> {
    let mut rides = Vec::new();
    let mut chars = notation.chars().peekable();
    while chars.peek().is_some() {
        let directions: String = chars.peeking_take_while(|&c| "vs".contains(c)).collect();
        let Some(atom) = chars.next() else {
            refuse!("'{notation}' ends in a modifier; it goes before its atom, as in vW")
        };
        let (leaps, usual_range) = leaps(atom, notation, grid)?;
        let is_doubled = chars.next_if_eq(&atom).is_some();
        let digits: String = chars.peeking_take_while(char::is_ascii_digit).collect();
        let range = match digits.parse() {
            _ if digits.is_empty() && !is_doubled => usual_range,
            Ok(0) | Err(_) => UNLIMITED,
            Ok(range) => range,
        };
        if !directions.is_empty() {
            require_squares(&format!("the modifier '{directions}' in '{notation}'"), grid)?;
            if leaps.iter().any(|leap| leap.x == leap.y) {
                refuse!(
                    "in '{notation}', {atom} has diagonal moves, which are neither vertical nor sideways"
                );
            }
        }
        let is_meant = |Ride { step, .. }: &Ride| {
            directions.is_empty() || directions.contains(if step.y.abs() > step.x.abs() { 'v' } else { 's' })
        };
        rides.extend(leaps.into_iter().flat_map(|leap| all_ways(leap, range, grid)).filter(is_meant));
    }
    Ok(rides)
}

/// One of each kind of an atom's leaps, and its range unless the notation gives another.
fn leaps(atom: char, notation: &str, grid: &Grid) -> Result<(Vec<Offset>, u32)> {
    let all_around = [&grid.sides[..1], grid.diagonals].concat();
    Ok(match (atom, ATOMS.iter().find(|(letters, _)| letters.contains(atom))) {
        ('K', _) => (all_around, 1),
        ('Q', _) => (all_around, UNLIMITED),
        ('R', _) => (vec![grid.leap(1, 0)], UNLIMITED),
        ('B', _) => (vec![grid.leap(1, 1)], UNLIMITED),
        (_, Some(&(_, (a, b)))) => (vec![grid.leap(a, b)], 1),
        _ if atom.is_ascii_lowercase() => {
            let meaning = MODIFIERS
                .iter()
                .find(|entry| entry.0 == atom)
                .map_or(String::new(), |entry| format!(" ({})", entry.1));
            refuse!(
                "the Betza modifier '{atom}'{meaning} in '{notation}' is not supported; the named pieces are {}",
                names().join(", ")
            )
        }
        _ => refuse!(
            "{atom:?} in '{notation}' is no Betza atom (WFDNAHCLZJGKRBQ); the named pieces are {}",
            names().join(", ")
        ),
    })
}
