//! Chess pieces, orthodox and fairy, as sets of rides.

use itertools::Itertools;

use crate::board::{Board, Frame, Motion, Offset, Turn};
use crate::error::{Result, input, refuse};
use crate::{limits, text};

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

pub const UNLIMITED: u32 = u32::MAX;

/// A step and its opposite, each repeated up to `range` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ride {
    pub step: Offset,
    pub range: u32,
}

impl Ride {
    pub fn back(self) -> Ride {
        Ride { step: (-self.step.0, -self.step.1), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub letter: char,
    pub symbol: char,
    /// The longest first, and rows before columns before the rest.
    pub rides: Vec<Ride>,
}

pub fn names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|&(name, _)| name)
}

impl Piece {
    pub fn parse(text: &str) -> Result<Piece> {
        let parts: Vec<Piece> = text.split('+').map(|part| Piece::parse_part(part.trim())).try_collect()?;
        let rides =
            parts.iter().flat_map(|part| &part.rides).map(|ride| Ride { step: forward(ride.step), ..*ride });
        let rides = rides.sorted_by_key(|&Ride { step: (x, y), range }| (!range, x.abs() + y, y, x));
        let (letter, symbol) =
            if let [only] = &parts[..] { (only.letter, only.symbol) } else { ('X', '●') };
        let name = parts.iter().map(|part| &part.name).join("+");
        Ok(Piece { name, letter, symbol, rides: rides.unique_by(|ride| ride.step).collect() })
    }

    /// "queens", or "rook+knight pieces".
    pub fn plural(&self) -> String {
        if self.is_word() { text::many(&self.name) } else { format!("{} pieces", self.name) }
    }

    /// "1 queen", "8 queens", or "13 of rook+knight".
    pub fn counted(&self, number: i64) -> String {
        match number {
            _ if !self.is_word() => format!("{number} of {}", self.name),
            1 => format!("1 {}", self.name),
            _ => format!("{number} {}", self.plural()),
        }
    }

    fn is_word(&self) -> bool {
        self.name.chars().all(|c| c.is_ascii_lowercase())
    }

    fn parse_part(word: &str) -> Result<Piece> {
        let fairy = |rides| Piece { name: word.to_owned(), letter: 'X', symbol: '●', rides };
        if let Some((name, (moves, letter, symbol))) =
            text::look_up(word, &NAMED.map(|entry| (entry.0, entry)))
        {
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

    pub fn is_rider(&self) -> bool {
        self.rides.iter().any(|ride| ride.range > 1)
    }

    /// The first step of each ride, both ways.
    pub fn leaps(&self) -> Vec<Offset> {
        self.rides.iter().flat_map(|&Ride { step: (x, y), .. }| [(x, y), (-x, -y)]).collect()
    }

    /// Every offset that the piece attacks on an open frame, wrapped, in order.
    pub fn attacks(&self, frame: &Frame) -> Vec<Offset> {
        let fits = |&(x, y): &Offset| (x, y) != (0, 0) && x.abs() < frame.cols && y.abs() < frame.rows;
        let along = |&Ride { step: (x, y), range }: &Ride| {
            [(x, y), (-x, -y)].into_iter().flat_map(move |(dx, dy)| {
                let next = move |&(x, y): &Offset| Some(frame.wrap((x + dx, y + dy)));
                std::iter::successors(next(&(0, 0)), next).take(range as usize).take_while(fits)
            })
        };
        self.rides.iter().flat_map(along).sorted_unstable().dedup().collect()
    }

    /// An attack that has no image under the motion. Where holes block, the steps themselves must match.
    pub fn lacks(&self, board: &Board, motion: &Motion, is_blocked: bool) -> Option<String> {
        // A move that is longer than the cells reach is never made.
        let [(left, top), (right, bottom)] = board.bounds();
        let frame = &Frame { rows: bottom - top + 1, cols: right - left + 1, ..board.frame };
        let attacks = self.attacks(frame);
        let stray = attacks
            .iter()
            .copied()
            .find(|&offset| attacks.binary_search(&frame.wrap(motion.turn(offset))).is_err());
        let has_image =
            |ride: &&Ride| self.rides.contains(&Ride { step: forward(motion.turn(ride.step)), ..**ride });
        let (x, y) = stray.or_else(|| {
            self.rides.iter().find(|ride| is_blocked && !has_image(ride)).map(|ride| ride.step)
        })?;
        let (x, y) = forward((x, y));
        Some(format!(
            "the {}'s move {} {} and {y} down has no image",
            self.name,
            x.abs(),
            if x < 0 { "left" } else { "right" }
        ))
    }
}

/// Of a step and its opposite, the one that goes down, or else right.
fn forward((x, y): Offset) -> Offset {
    if (y, x) < (0, 0) { (-x, -y) } else { (x, y) }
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
