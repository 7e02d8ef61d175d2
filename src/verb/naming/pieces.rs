//! A dissection by cells and pieces, and how that is tied to the seams.
//!
//! Take the cuts of a solution, and a set of cells that no uncut seam leaves. If it has one cell of each orbit, it is
//! one of the pieces. So those two claims make labels mean what they say, whichever piece each is given to.
//! Where there is no turn, all the pieces are named: as many such sets as there are parts, each with a cell of its own.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::legend::Legend;
use crate::base::{Result, refuse, text};
use crate::cnf::{Formula, Name};
use crate::problem::{Choice, Lit, Pieces, made};
use crate::verb::instance::Instance;

/// A clause that the names promise, and what is wrong with a model that breaks it.
pub struct Claim {
    pub clause: Vec<Lit>,
    pub cells: Vec<u32>,
    pub complaint: String,
}

/// The variables that put cells in pieces.
pub struct Holdings {
    pieces: Pieces,
    cell_of: FxHashMap<String, u32>,
    /// For each piece that is named, the literal of each cell.
    held: BTreeMap<usize, BTreeMap<u32, Lit>>,
    /// The piece that is named as an export names its first.
    first: Option<usize>,
}

impl Holdings {
    /// `None` unless the instance is a dissection.
    pub fn new(instance: &impl Instance) -> Option<Holdings> {
        let pieces = instance.pieces()?;
        let cells = pieces.orbits.iter().flatten();
        let cell_of = cells.map(|&cell| (instance.cell_name(cell).to_lowercase(), cell)).collect();
        Some(Holdings { pieces, cell_of, held: BTreeMap::new(), first: None })
    }

    /// Takes in a name whose variable has become `lit`.
    pub fn add(&mut self, name: &Name, lit: Lit) -> Result<()> {
        let piece = name.piece.unwrap_or(1);
        if !(1..=self.pieces.number).contains(&piece) {
            refuse!("the pieces are numbered from 1 to {}", self.pieces.number);
        }
        let [word] = &name.cells[..] else { refuse!("the kind {} takes one cell", Pieces::HOLDS) };
        let Some(&cell) = self.cell_of.get(word) else {
            refuse!("the board has no cell {:.40}", text::one_line(word))
        };
        if self.held.entry(piece).or_default().insert(cell, lit).is_some_and(|other| other != lit) {
            refuse!(
                "another variable says already that piece {piece} holds {word}; is its key piece missing?"
            );
        }
        if name.name.as_ref().is_some_and(|words| words.starts_with(Pieces::FIRST)) {
            self.first = Some(piece);
        }
        Ok(())
    }

    /// Gives a literal to each cell that a named piece lacks.
    pub fn complete(&mut self, mut missing: impl FnMut(usize, u32) -> Result<Lit>) -> Result<()> {
        if !self.pieces.are_turns && !self.held.is_empty() {
            for piece in 1..=self.pieces.number {
                self.held.entry(piece).or_default();
            }
        }
        for (&piece, held) in &mut self.held {
            for &cell in self.pieces.orbits.iter().flatten().sorted() {
                if let Entry::Vacant(entry) = held.entry(cell) {
                    entry.insert(missing(piece, cell)?);
                }
            }
        }
        Ok(())
    }

    /// The literals of each piece that is named.
    pub fn by_piece(&self) -> Vec<Vec<Lit>> {
        self.held.values().map(|held| held.values().copied().collect()).collect()
    }

    /// A literal that says the edge of a piece runs along one of these seams. `None` if no piece is named.
    pub fn parts(&self, seams: impl Iterator<Item = Vec<u32>>, formula: &mut Formula) -> Option<Lit> {
        // The turns of a seam stand in for the turns of a piece.
        let needed = if self.pieces.are_turns { 1 } else { self.pieces.number };
        let sides = seams.cartesian_product(self.held.values().take(needed));
        let differences = sides.map(|(seam, held)| formula.xor(held[&seam[0]], held[&seam[1]])).collect_vec();
        (!self.held.is_empty()).then(|| formula.or(differences))
    }

    pub fn claims<I: Instance>(&self, legend: &Legend<I>) -> Vec<Claim> {
        let name = |cell: u32| legend.instance.cell_name(cell);
        let mut claims = Vec::new();
        let mut claim = |clause: Vec<Lit>, cells: &[u32], complaint: String| {
            claims.push(Claim { clause, cells: cells.to_vec(), complaint });
        };
        for (piece, held) in &self.held {
            if !self.pieces.are_turns {
                claim(held.values().copied().collect(), &[], format!("piece {piece} holds no cell"));
                continue;
            }
            for orbit in &self.pieces.orbits {
                let names = orbit.iter().copied().map(name).join(", ");
                let complaint =
                    format!("piece {piece} holds none of {names}, which are turns of one another");
                claim(orbit.iter().map(|cell| held[cell]).collect(), orbit, complaint);
                for [&a, &b] in orbit.iter().array_combinations() {
                    let complaint =
                        format!("piece {piece} holds {} and also {}, a turn of it", name(a), name(b));
                    claim(vec![!held[&a], !held[&b]], &[a, b], complaint);
                }
            }
        }
        for [(one, first), (other, second)] in self.held.iter().array_combinations() {
            for (&cell, &lit) in first {
                let complaint = format!("pieces {one} and {other} both hold {}", name(cell));
                claim(vec![!lit, !second[&cell]], &[cell], complaint);
            }
        }
        for (piece, held) in &self.held {
            for (cut, [a, b]) in seams_both_ways(legend) {
                let complaint =
                    format!("piece {piece} holds {} and not {}, but no cut parts them", name(a), name(b));
                claim(vec![!held[&a], held[&b], made(cut)], &[a, b], complaint);
            }
        }
        if let Some(piece) = self.first {
            let cell = self.pieces.orbits[0][0];
            let complaint =
                format!("{} is the one that holds {}, which piece {piece} lacks", Pieces::FIRST, name(cell));
            claim(vec![self.held[&piece][&cell]], &[cell], complaint);
        }
        claims
    }
}

fn seams_both_ways<I: Instance>(legend: &Legend<I>) -> impl Iterator<Item = (Choice, [u32; 2])> {
    let both_ways = |cut, seam: Vec<u32>| [(cut, [seam[0], seam[1]]), (cut, [seam[1], seam[0]])];
    (0..legend.defining()).flat_map(move |cut| legend.spots(cut).flat_map(move |seam| both_ways(cut, seam)))
}
