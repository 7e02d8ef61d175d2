//! A graph that is cut into components, and what may be asked of those.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::choice::Choice;
use super::forms::Forms;
use super::graph::Bonds;
use crate::base::Lists;

/// Each bond that is off runs between two different components of those that are on. So each way to share out the
/// vertices among connected parts is one assignment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Components {
    /// It has a vertex. A bond is on unless its choice, the *cut*, is made.
    pub graph: Bonds,
    /// Neither is empty, and both lie between 1 and the number of vertices.
    pub number: RangeInclusive<u32>,
    pub sizes: RangeInclusive<u32>,
    pub likeness: Likeness,
    /// Groups of vertices that lie in one component, and groups of which no two do.
    pub together: Vec<Vec<u32>>,
    pub apart: Vec<Vec<u32>>,
    /// Choices that spell the number of components in binary, the lowest first. Empty if none do.
    pub digits: Vec<Choice>,
}

/// What the components have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Likeness {
    Nothing,
    /// Only where several sizes are possible. One alone is a matter of `sizes`.
    Size,
    Shape(Forms),
}

impl Components {
    /// One that asks nothing more.
    pub fn of(graph: Bonds) -> Components {
        let any = 1..=graph.vertices as u32;
        Components {
            graph,
            number: any.clone(),
            sizes: any,
            likeness: Likeness::Nothing,
            together: Vec::new(),
            apart: Vec::new(),
            digits: Vec::new(),
        }
    }

    pub fn vertices(&self) -> u32 {
        self.graph.vertices as u32
    }

    pub fn cuts(&self) -> impl Iterator<Item = Choice> {
        self.graph.bonds.iter().map(|bond| bond.on.vidx32())
    }

    pub fn has_any_sizes(&self) -> bool {
        self.sizes == (1..=self.vertices())
    }

    pub fn has_groups(&self) -> bool {
        !self.together.is_empty() || !self.apart.is_empty()
    }

    /// The numbers of components that the sizes alone allow so many vertices.
    pub fn numbers_for(&self, vertices: u32) -> RangeInclusive<u32> {
        vertices.div_ceil(*self.sizes.end())..=vertices / self.sizes.start()
    }

    /// The numbers that components of one size may have, in order.
    pub fn even_numbers(&self) -> Vec<u32> {
        let vertices = self.vertices();
        let fits =
            |&number: &u32| vertices.is_multiple_of(number) && self.sizes.contains(&(vertices / number));
        self.number.clone().filter(fits).collect()
    }

    /// The same with so many components, all of one size.
    pub fn with_even_number(&self, number: u32) -> Components {
        let size = self.vertices() / number;
        let likeness = match &self.likeness {
            Likeness::Size => Likeness::Nothing,
            other => other.clone(),
        };
        Components { number: number..=number, sizes: size..=size, likeness, ..self.clone() }
    }

    /// Each digit, and whether it is made where there are so many components.
    pub fn spelling(&self, number: u32) -> impl Iterator<Item = (Choice, bool)> {
        (0..).zip(&self.digits).map(move |(bit, &digit)| (digit, number >> bit & 1 == 1))
    }

    pub fn keeps_groups(&self, part_of: &[u32]) -> bool {
        let part = |vertex: &u32| part_of[*vertex as usize];
        self.together.iter().all(|group| group.iter().map(part).all_equal())
            && self.apart.iter().all(|group| group.iter().map(part).all_unique())
    }

    pub fn holds(&self, values: &[bool]) -> bool {
        let (part_of, number) = self.graph.parts(|on| !values[on.vidx()]);
        let part = |vertex: &u32| part_of[*vertex as usize];
        let parts = Lists::grouped(number, part_of.iter().copied().zip(0..));
        let mut cuts = self.graph.bonds.iter().filter(|bond| values[bond.on.vidx()]);
        cuts.all(|bond| part(&bond.ends[0]) != part(&bond.ends[1]))
            && self.number.contains(&(number as u32))
            && self.spelling(number as u32).all(|(digit, value)| values[digit as usize] == value)
            && parts.iter().all(|part| self.sizes.contains(&(part.len() as u32)))
            && self.keeps_groups(&part_of)
            && self.likeness.holds(&parts)
    }
}

impl Likeness {
    /// Each part has its vertices in order.
    pub fn holds(&self, parts: &Lists<u32>) -> bool {
        match self {
            Likeness::Nothing => true,
            Likeness::Size => parts.iter().map(<[u32]>::len).all_equal(),
            Likeness::Shape(forms) => {
                let of_first = forms.of(&parts[0]);
                parts.iter().all(|part| of_first.contains(&forms.as_laid(part)))
            }
        }
    }
}
