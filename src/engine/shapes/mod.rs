//! Components that are to be alike, taken case by case: one for each number of them, and for each shape.
//!
//! Many small parts may have any shape that fits, and so each is tried. For a few large ones that is hopeless, and
//! `motions` finds the shapes that do tile the graph. Either way a shape is then laid in all its forms, so a cut is met
//! once, however many motions explain it.

mod motions;
mod tilings;

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::base::{Control, Result, thresholds};
use crate::problem::{Components, Form, Forms, Likeness, Problem, each_connected_set};
use tilings::Tiler;

/// Reading the clock costs about as much as ruling out a shape.
const SHAPES_BETWEEN_CHECKS: u64 = 256;

/// Each solution is in one case.
pub enum Case {
    /// A few, as the values of the choices.
    Solutions(Vec<Vec<bool>>),
    /// Its components need not be alike, and any further choices are derived ones.
    Problem(Box<Problem>),
}

type Visit<'a> = &'a mut dyn FnMut(Case) -> Result<ControlFlow<()>>;

/// `rules` is the constraint of the problem that asks for like components.
pub fn each_case(problem: &Problem, rules: &Components, control: &Control, visit: Visit) -> Result<()> {
    let rest = problem.without(rules);
    for number in rules.even_numbers() {
        let rules = rules.with_even_number(number);
        let flow = match &rules.likeness {
            Likeness::Shape(forms) => Shapes { rest: &rest, rules: &rules, forms, control }.each(visit)?,
            _ => {
                let mut case = rest.clone();
                case.require_components(rules);
                visit(Case::Problem(Box::new(case)))?
            }
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

/// The cases of one number of congruent components.
struct Shapes<'a> {
    /// All the other constraints.
    rest: &'a Problem,
    rules: &'a Components,
    forms: &'a Forms,
    control: &'a Control,
}

impl Shapes<'_> {
    fn each(&self, visit: Visit) -> Result<ControlFlow<()>> {
        let (number, size) = (*self.rules.number.start(), *self.rules.sizes.start());
        let neighbours = self.rules.graph.neighbours();
        let mut tiler = Tiler::new(self.forms);
        let mut seen = FxHashSet::default();
        let mut tried = 0u64;
        let mut take = |part: &[u32]| {
            tried += 1;
            if tried.is_multiple_of(SHAPES_BETWEEN_CHECKS) {
                self.control.check()?;
            }
            if tiler.may_tile_from(part) {
                let shape = self.forms.of(part);
                if seen.insert(shape[0].clone()) {
                    self.control.check()?;
                    return visit(self.case(shape, &mut tiler)?);
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        match number {
            1 if self.rules.graph.parts(|_| true).1 > 1 => Ok(ControlFlow::Continue(())),
            1 => take(&(0..size).collect_vec()),
            _ if size <= thresholds::SIZE_PER_PART.get().saturating_mul(number) => {
                each_connected_set(&neighbours, size as usize, &mut take)
            }
            _ => motions::each_first_part(&neighbours, self.forms, size as usize, self.control, &mut take),
        }
    }

    fn case(&self, shape: Vec<Form>, tiler: &mut Tiler) -> Result<Case> {
        let Shapes { rest, rules, forms, .. } = *self;
        // A tiling tells only the cuts and the digits.
        let tells_all = rules.cuts().chain(rules.digits.iter().copied()).unique().count() == rest.len();
        if let Some(tilings) = tells_all.then(|| tiler.few_tilings(&shape)).flatten() {
            return Ok(Case::Solutions(
                tilings.iter().filter_map(|part_of| self.solution(part_of)).collect(),
            ));
        }
        let mut case = rest.clone();
        let others = std::mem::take(&mut case.constraints);
        case.cover_by_one_of(&[shape], rules, forms)?;
        if tells_all && rules.cuts().all_unique() {
            case.mark_outputs(case.defining());
        }
        case.constraints.extend(others);
        Ok(Case::Problem(Box::new(case)))
    }

    /// `None` if the tiling breaks another rule, or if two bonds that share a choice differ in it.
    fn solution(&self, part_of: &[u32]) -> Option<Vec<bool>> {
        let part = |vertex: &u32| part_of[*vertex as usize];
        let bonds = self.rules.graph.bonds.iter();
        let cuts = bonds.map(|bond| (bond.on.vidx32(), part(&bond.ends[0]) != part(&bond.ends[1])));
        let mut values = vec![false; self.rest.len()];
        for (choice, value) in cuts.clone().chain(self.rules.spelling(*self.rules.number.start())) {
            values[choice as usize] = value;
        }
        let is_solution = cuts.into_iter().all(|(cut, value)| values[cut as usize] == value)
            && self.rules.keeps_groups(part_of)
            && self.rest.is_solved_by(&values);
        is_solution.then_some(values)
    }
}
