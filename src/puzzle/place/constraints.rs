//! A placement as constraints.

use itertools::{Itertools, iproduct};

use super::cells::Cells;
use super::placement::Placement;
use super::regular::Lattices;
use super::sides::Sides;
use crate::base::{Result, limits};
use crate::board::Cell;
use crate::problem::{Choice, Problem, Totals, made};
use crate::puzzle::rules::{Request, Statement};
use crate::puzzle::span::Span;

/// Refuses rules whose constraints would be too many to hold.
pub fn check_size(rules: &Placement, request: Request) -> Result<()> {
    let cells = rules.board.size();
    let kinds = rules.kinds();
    let switches = rules.switches;
    // Each attack is an entry of each rule that counts or follows attacks, and two of a pair with each other kind.
    let counts_victims = !rules.is_peaceful() && !rules.victims.is_all();
    let uses = usize::from(!rules.guards.is_all())
        + kinds * (usize::from(counts_victims) + usize::from(switches.connected))
        + 2 * (kinds - 1);
    let places: usize = rules.patterns.iter().map(|pattern| pattern.size()).sum();
    let mut entries = (rules.quotas.len() + places) * kinds * cells;
    for kind in 0..kinds {
        rules.attacks(kind).check_size(1)?;
        entries += if uses > 0 { uses * rules.attacks(kind).most_targets() } else { 0 };
    }
    if switches.irregular {
        let length = rules.number.fixed().map_or(cells, |number| number.max(0) as usize);
        entries += Lattices::new(rules).len() * length;
    }
    if switches.sides && request.faithful && !request.may_repeat {
        // Each pair of cells has 21.
        entries += 11 * cells * cells;
    }
    limits::ENTRIES.check(entries)?;
    limits::WEIGHT.check((kinds + usize::from(switches.sides)) * cells)
}

/// Without `is_whole` it lacks the steps that may hide a symmetry, and keep it: `--minimal`, `--maximal`, and the lines
/// and the tie of two sides.
pub fn state(rules: &Placement, request: Request, is_whole: bool) -> Result<Statement> {
    if rules.switches.sides {
        return state_sides(rules, request, is_whole);
    }
    let mut problem = Problem::new();
    let choices = Cells::new(rules, &mut problem);
    let placed = rules.placed.iter().map(|&(cell, kind)| choices.of(cell, kind)).collect_vec();
    if is_whole && rules.switches.extremity.is_asked() {
        require_rules(rules, &choices, &[], &mut problem);
        rules.switches.extremity.require(choices.all(), &mut problem)?;
        placed.into_iter().for_each(|piece| problem.any_of([piece], []));
    } else {
        require_rules(rules, &choices, &placed, &mut problem);
    }
    require_numbers(rules, &choices, &mut problem);
    if rules.switches.irregular {
        forbid_lattices(rules, &choices, &mut problem);
    }
    if request.graded {
        choices.all().for_each(|piece| problem.grade(piece, 1));
    }
    Ok(Statement::new(problem, choices))
}

fn state_sides(rules: &Placement, request: Request, is_whole: bool) -> Result<Statement> {
    let mut problem = Problem::new();
    let extremity = rules.switches.extremity;
    let is_faithful = request.faithful && !request.may_repeat;
    let mut sides = Sides::new(rules, is_faithful, &mut problem);
    if is_whole && rules.pieces[0].is_rider() && !extremity.is_asked() {
        sides.share_out_lines(rules, &mut problem);
    } else {
        sides.keep_peace(rules, &mut problem);
    }
    require_rules(rules, &sides.armies, &[], &mut problem);
    if is_whole {
        extremity.require(sides.armies.all(), &mut problem)?;
    }
    sides.require_pieces(rules, request.graded, &mut problem);
    // Where motions act on the pieces themselves, the check must see that the tie breaks the symmetry.
    if !request.may_repeat && (is_whole || !is_faithful) {
        sides.break_tie(rules, &mut problem);
    }
    sides.define_rivals(&mut problem);
    Ok(Statement::new(problem, sides))
}

/// Stored work depends on their order.
fn require_rules(rules: &Placement, choices: &Cells, placed: &[Choice], problem: &mut Problem) {
    if rules.is_peaceful() {
        forbid_attacks(rules, choices, problem);
    }
    for &cell in &rules.given {
        problem.any_of(choices.on(cell), []);
    }
    for &piece in placed {
        problem.any_of([piece], []);
    }
    count_neighbours(rules, choices, problem);
    for quota in &rules.quotas {
        for region in quota.regions(&rules.board) {
            quota.span.require(region.cells.iter().flat_map(|&cell| choices.on(cell)).collect(), problem);
        }
    }
    avoid_patterns(rules, choices, problem);
    if rules.switches.connected {
        connect(rules, choices, problem);
    }
}

/// Like pieces exclude each other along whole lines, and unlike ones in pairs.
fn forbid_attacks(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    for kind in choices.kinds() {
        for rivals in rules.attacks(kind).cliques().iter() {
            problem.at_most_one(rivals.iter().map(|&cell| choices.of(cell, kind)));
        }
    }
    for (kind, other) in iproduct!(choices.kinds(), choices.kinds()).filter(|(kind, other)| kind != other) {
        for cell in rules.board.cells() {
            for victim in rules.attacks(kind).around(cell) {
                problem.at_most_one([choices.of(cell, kind), choices.of(victim, other)]);
            }
        }
    }
}

/// Each piece has so many victims, and each empty cell so many guards.
fn count_neighbours(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    let counts_victims = !rules.is_peaceful() && !rules.victims.is_all();
    if !counts_victims && rules.guards.is_all() {
        return;
    }
    for cell in rules.board.cells() {
        let targets = choices.kinds().map(|kind| rules.attacks(kind).targets(cell)).collect_vec();
        let guards =
            choices.kinds().flat_map(|kind| targets[kind].iter().map(move |&post| choices.of(post, kind)));
        // For like pieces the two counts are one, which may not depend on the cell itself at all.
        if targets.len() == 1 && rules.victims == rules.guards {
            problem.count_if([], guards, &rules.guards);
            continue;
        }
        problem.count_if(choices.on(cell).map(|piece| !made(piece)), guards, &rules.guards);
        if counts_victims {
            for kind in choices.kinds() {
                let victims = targets[kind].iter().flat_map(|&target| choices.on(target));
                problem.count_if([made(choices.of(cell, kind))], victims, &rules.victims);
            }
        }
    }
}

/// Where the cells that a pattern leaves empty are so, some of its others lack a piece.
fn avoid_patterns(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    for occurrence in rules.patterns.iter().flat_map(|pattern| pattern.occurrences(&rules.board)) {
        let cells =
            |has_piece: bool| occurrence.iter().filter(move |own| own.1 == has_piece).map(|own| own.0);
        let pieces = |has_piece: bool| cells(has_piece).flat_map(|cell| choices.on(cell));
        let fewer = Totals::at_least(cells(true).count() as u32).complement();
        problem.count_if(pieces(false).map(|piece| !made(piece)), pieces(true), &fewer);
    }
}

fn connect(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    let attacks = |(kind, cell): (usize, Cell)| {
        let own = choices.of(cell, kind);
        let victims = rules.attacks(kind).targets(cell).into_iter().flat_map(|target| choices.on(target));
        victims.map(move |victim| (own.min(victim), own.max(victim)))
    };
    let pairs = iproduct!(choices.kinds(), rules.board.cells()).flat_map(attacks).sorted_unstable().dedup();
    problem.connected(&choices.all().collect_vec(), pairs);
}

fn require_numbers(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    for (kind, &number) in rules.army.iter().enumerate() {
        Span::exactly(number).require(choices.of_kind(kind).collect(), problem);
    }
    if rules.army.is_empty()
        && let Some(number) = rules.number.fixed()
    {
        problem.exactly(u32::try_from(number).unwrap_or(u32::MAX), problem.choices());
    }
}

/// A solution lacks a cell of each regular set, or if the number is free, it may have one more instead.
fn forbid_lattices(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    let lattices = Lattices::new(rules);
    let extras = if rules.number.fixed().is_some() { 0..0 } else { problem.choices() };
    for lattice in 0..lattices.len() as Choice {
        let own = lattices.cells(lattice).map(|cell| choices.of(cell, 0)).sorted_unstable().collect_vec();
        problem.any_of(extras.clone().filter(|extra| own.binary_search(extra).is_err()), own.iter().copied());
    }
}
