//! Pieces by name, by their leap, or in Betza's notation.

use itertools::Itertools;

use crate::base::{Result, input, limits, refuse, text};
use crate::board::{Offset, Turn};
use crate::puzzle::piece::{Piece, Ride, UNLIMITED, forward};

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

const ATOMS: [(&str, Offset); 9] = [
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

const MODIFIERS: [(char, &str); 15] = [
    ('f', "forward"),
    ('b', "backward"),
    ('l', "left"),
    ('r', "right"),
    ('s', "sideways"),
    ('v', "vertical"),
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

pub fn parse(text: &str) -> Result<Piece> {
    let parts: Vec<Piece> = text.split('+').map(|part| parse_part(part.trim())).try_collect()?;
    let rides =
        parts.iter().flat_map(|part| &part.rides).map(|ride| Ride { step: forward(ride.step), ..*ride });
    let rides = rides.sorted_by_key(|&Ride { step: (x, y), range }| (!range, x.abs() + y, y, x));
    let (letter, symbol) = if let [only] = &parts[..] { (only.letter, only.symbol) } else { ('X', '●') };
    let name = parts.iter().map(|part| &part.name).join("+");
    Ok(Piece { name, letter, symbol, rides: rides.unique_by(|ride| ride.step).collect() })
}

fn parse_part(word: &str) -> Result<Piece> {
    let fairy = |rides| Piece { name: word.to_owned(), letter: 'X', symbol: '●', rides };
    if let Some((name, (moves, letter, symbol))) = text::look_up(word, &NAMED.map(|entry| (entry.0, entry))) {
        let mut rides = betza(moves)?;
        // Betza has no letter for one diagonal alone.
        if name == "semiqueen" {
            rides.push(Ride { step: (1, 1), range: UNLIMITED });
        }
        return Ok(Piece { name: name.to_owned(), letter, symbol, rides });
    }
    if let Some((kind, leap)) = word.split_once(':') {
        let range = text::choose("kind of piece", kind, &[("leaper", 1), ("rider", UNLIMITED)])?;
        let sides = leap.split(',').map(|side| side.trim().parse::<u32>().ok()).collect_tuple();
        let Some((Some(a), Some(b))) = sides.filter(|&sides| sides != (Some(0), Some(0))) else {
            refuse!("'{word}' needs two numbers that are not both 0, as in {kind}:1,3");
        };
        limits::LEAP.check(a.max(b))?;
        return Ok(fairy(all_ways((a as i32, b as i32), range).collect()));
    }
    let is_word = word.chars().skip(1).filter(char::is_ascii_lowercase).count() > 2;
    let is_betza = !is_word && word.contains(|c: char| c.is_ascii_uppercase());
    let unknown =
        || text::unknown("piece", word, names().chain(["leaper:a,b", "rider:a,b", "Betza such as NN"]));
    if is_betza { betza(word).map(fairy) } else { Err(unknown()) }
}

fn all_ways(leap: Offset, range: u32) -> impl Iterator<Item = Ride> {
    Turn::ALL.into_iter().map(move |turn| Ride { step: turn.linear().turn(leap), range })
}

/// Atoms in capitals. A doubled one rides, and a number caps its range, with 0 for no cap.
fn betza(notation: &str) -> Result<Vec<Ride>> {
    let mut rides = Vec::new();
    let mut chars = notation.chars().peekable();
    while let Some(c) = chars.next() {
        if c.is_ascii_lowercase() {
            let meaning = MODIFIERS
                .iter()
                .find(|entry| entry.0 == c)
                .map_or(String::new(), |entry| format!(" ({})", entry.1));
            refuse!(
                "the Betza modifier '{c}'{meaning} in '{notation}' is not supported; the named pieces are {}",
                names().join(", ")
            );
        }
        let (atoms, usual_range) = match c {
            'K' => ("WF".to_owned(), 1),
            'Q' => ("WF".to_owned(), UNLIMITED),
            'R' => ("W".to_owned(), UNLIMITED),
            'B' => ("F".to_owned(), UNLIMITED),
            atom => (atom.to_string(), 1),
        };
        let is_doubled = chars.next_if_eq(&c).is_some();
        let digits: String = chars.peeking_take_while(char::is_ascii_digit).collect();
        let range = match digits.parse() {
            _ if digits.is_empty() && !is_doubled => usual_range,
            Ok(0) | Err(_) => UNLIMITED,
            Ok(range) => range,
        };
        for atom in atoms.chars() {
            let leap = ATOMS.iter().find(|(letters, _)| letters.contains(atom));
            let unknown = || {
                input!(
                    "{c:?} in '{notation}' is no Betza atom (WFDNAHCLZJGKRBQ); the named pieces are {}",
                    names().join(", ")
                )
            };
            rides.extend(all_ways(leap.ok_or_else(unknown)?.1, range));
        }
    }
    Ok(rides)
}
