//! A tiling as constraints.

use itertools::Itertools;

use super::layings::Layings;
use super::tiling::Tiling;
use crate::base::{Result, limits};
use crate::board::Cell;
use crate::problem::{Choice, Problem, Totals};
use crate::puzzle::gaps::Gaps;
use crate::puzzle::rules::{Request, Statement};
use crate::puzzle::span::Span;

pub fn state(rules: &Tiling, mut layings: Layings, request: Request) -> Result<Statement> {
    let (mut problem, frame) = (Problem::new(), rules.board.frame);
    problem.is_literal = request.is_literal;
    let (mut covering, mut of_tile) = (vec![Vec::new(); frame.area()], vec![Vec::new(); rules.tiles.len()]);
    for (cells, &tile) in layings.cells.iter().zip(&layings.tile_of) {
        let laying = problem.choice(cells.iter().map(|&cell| frame.centred(cell)));
        of_tile[tile].push(laying);
        for &cell in cells {
            covering[cell as usize].push(laying);
        }
        if request.by_copies {
            problem.grade(laying, u32::from(Some(tile) == rules.counted));
        } else if request.graded {
            problem.grade(laying, 1);
        }
    }
    // Stored work depends on the order of the constraints.
    if rules.extremity.is_asked() {
        for cell in rules.board.cells() {
            problem.at_most_one(covering[cell as usize].iter().copied());
        }
        require_copies(rules, of_tile, &mut problem)?;
        require_joints(rules, &covering, &mut problem);
        rules.extremity.require(problem.choices(), &mut problem)?;
        require_part(rules, &layings, &covering, &mut problem);
        if let Some(number) = rules.number.fixed() {
            problem.exactly(u32::try_from(number).unwrap_or(u32::MAX), problem.choices());
        }
    } else {
        require_part(rules, &layings, &covering, &mut problem);
        if let Some(number) = rules.number.fixed() {
            require_number(rules, number, &mut problem);
        }
        require_joints(rules, &covering, &mut problem);
        layings.gaps = cover_cells(rules, covering, &mut problem);
        require_copies(rules, of_tile, &mut problem)?;
    }
    Ok(Statement::new(problem, layings))
}

/// `covering` has the layings on each cell of the frame, in order.
fn require_part(rules: &Tiling, layings: &Layings, covering: &[Vec<Choice>], problem: &mut Problem) {
    for laid in &rules.laid {
        let is_it = |&&laying: &&Choice| {
            layings.cells[laying as usize] == laid.cells
                && laid.may_be(&rules.tiles[layings.tile_of[laying as usize]])
        };
        problem.any_of(covering[laid.cells[0] as usize].iter().filter(is_it).copied(), []);
    }
}

fn require_copies(rules: &Tiling, of_tile: Vec<Vec<Choice>>, problem: &mut Problem) -> Result<()> {
    for (tile, layings) in rules.tiles.iter().zip(of_tile) {
        match tile.copies.fixed() {
            Some(1) => problem.exactly_one(layings),
            Some(copies) => problem.exactly(copies, layings),
            None if tile.copies == Span::ANY => {}
            None => {
                limits::WEIGHT.check(layings.len())?;
                tile.copies.require(layings, problem);
            }
        }
    }
    Ok(())
}

fn require_joints(rules: &Tiling, covering: &[Vec<Choice>], problem: &mut Problem) {
    // Each laying on some of these cells, after how many of them it covers.
    let laid_on = |cells: &[Cell]| {
        cells.iter().map(|&cell| &covering[cell as usize]).kmerge().copied().dedup_with_count().collect_vec()
    };
    let across = |cells: &[Cell]| laid_on(cells).into_iter().filter(|own| own.0 > 1).map(|own| own.1);
    for cells in rules.joints.points(&rules.board) {
        if rules.gaps {
            let corners = laid_on(&cells).into_iter().filter(|own| own.0 == 1).map(|own| own.1);
            problem.count_if([], corners, &Totals::new([0..=3]));
        } else {
            problem.any_of(across(&cells), []);
        }
    }
    for (_, seams) in rules.joints.lines(&rules.board) {
        problem.any_of(seams.iter().flat_map(|seam| across(seam)), []);
    }
}

/// The problem has only the layings so far.
fn require_number(rules: &Tiling, number: i64, problem: &mut Problem) {
    let Some(uncovered) = rules.uncovered() else {
        return match u32::try_from(number) {
            Ok(number) if problem.is_literal => problem.exactly(number, problem.choices()),
            _ => problem.any_of([], []),
        };
    };
    // Where the gaps are counted, tiles of one size leave the number no choice.
    let is_alike = rules.tiles.iter().map(|tile| tile.size()).all_equal();
    let most = *uncovered.end() as usize;
    if !(is_alike && (most == 0 || Gaps::are_few(most, &rules.board))) {
        problem.exactly(number as u32, problem.choices());
    }
}

/// Each cell is covered once, unless it may be a gap.
fn cover_cells(rules: &Tiling, mut covering: Vec<Vec<Choice>>, problem: &mut Problem) -> Option<Gaps> {
    // Where the areas do not fit, no gap would help.
    let (fewest, most) = rules.uncovered().map_or((0, 0), |uncovered| uncovered.into_inner());
    let gaps = Gaps::are_few(most as usize, &rules.board).then(|| Gaps::new(&rules.board, problem));
    let is_left_to_solver = problem.is_literal && rules.gaps && rules.uncovered().is_none();
    for cell in rules.board.cells() {
        let layings = std::mem::take(&mut covering[cell as usize]);
        match &gaps {
            Some(gaps) => problem.exactly_one(layings.into_iter().chain([gaps.at(cell)])),
            None if most == 0 && !is_left_to_solver => problem.exactly_one(layings),
            None => problem.at_most_one(layings),
        }
    }
    if let Some(gaps) = &gaps {
        Span { least: fewest, most: Some(most) }.require(gaps.choices(), problem);
    }
    gaps
}
