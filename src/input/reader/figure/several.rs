//! One or several placements in a text, on a square torus whose side nothing else tells.

use itertools::Itertools;

use super::forms;
use crate::base::{Result, input, refuse};
use crate::input::reader::body::{Body, Noted};
use crate::input::reader::{line, nested, table};
use crate::puzzle::piece::Piece;
use crate::puzzle::place::Placement;
use crate::puzzle::place::compose::torus;
use crate::puzzle::{Rules, Solution};

/// Grids above one another might pass for one large grid with blank cells on its right, so those are tried first.
/// Lists on a line each might pass for the rows of one grid, which is the likelier, so those are tried last.
pub fn placements(text: &str, piece: &Piece) -> Result<Noted<Vec<Solution>>> {
    let is_grid = |part: &str| part.contains('\n') || part.matches(['[', '(']).count() > 1;
    let (grids, lists): (Vec<_>, Vec<_>) = splits(text).into_iter().partition(|parts| is_grid(&parts[0]));
    let mut errors = Vec::new();
    for parts in grids.into_iter().chain([vec![text.to_owned()]]).chain(lists) {
        let error = match read_parts(&parts, piece) {
            Ok(placements) => return Ok(placements),
            Err(error) => error,
        };
        // The error to show is that of the split whose first part makes the most sense.
        let first = read_one(&parts[0], parts.len() == 1, piece, &mut Vec::new());
        errors.push((first.map_or(2 + u8::from(parts.len() > 1), |first| first.is_err().into()), error));
    }
    Err(errors.into_iter().min_by_key(|(doubt, _)| *doubt).expect("the whole text was tried").1)
}

/// The ways in which a text might be several: the items of an array, its paragraphs, and runs of equally many
/// lines, the shortest first. A title alone stays with what follows it.
fn splits(text: &str) -> Vec<Vec<String>> {
    let items = nested::parse(text).ok().flatten().map_or(Vec::new(), |node| node.items);
    let items = items.iter().filter(|item| item.is_list && item.key.is_empty()).map(|item| item.text.into());
    let mut lines = text.lines().filter(|line| !line::is_fence(line)).collect_vec();
    let paragraphs = lines.split(|line| line::is_blank(line)).filter(|lines| !lines.is_empty());
    let is_title = |text: &str| !text.contains(['\n', '[']) && line::is_sentence(text, 0);
    let join = |a: String, b: String| if is_title(&a) { Ok(a + "\n" + &b) } else { Err((a, b)) };
    let paragraphs = paragraphs.map(|lines| lines.join("\n")).coalesce(join).collect();
    lines.retain(|line| !line::is_blank(line));
    let lengths = (1..lines.len()).filter(|&length| lines.len() % length == 0);
    let runs = lengths.map(|length| lines.chunks(length).map(|run| run.join("\n")).collect_vec());
    [items.collect(), paragraphs].into_iter().chain(runs).filter(|parts| parts.len() > 1).collect()
}

fn read_parts(parts: &[String], piece: &Piece) -> Result<Noted<Vec<Solution>>> {
    let (mut placements, mut notes) = Noted::<Vec<Solution>>::default();
    for (number, part) in (1..).zip(parts) {
        let place = format!("solution {number} of {}", parts.len());
        let own = read_one(part, parts.len() == 1, piece, &mut notes).flatten();
        let own = own.map_err(|error| if parts.len() > 1 { error.within(&place) } else { error })?;
        if let Some(first) = placements.first().filter(|first| first.board != own.board) {
            refuse!("{place} is on {}, but the first is on {}", own.board.describe(), first.board.describe());
        }
        placements.push(own);
    }
    Ok((placements, notes))
}

/// Reads a placement, and says what is wrong with it, if anything.
fn read_one(text: &str, is_whole: bool, piece: &Piece, notes: &mut Vec<String>) -> Result<Result<Solution>> {
    let read = |rules: Placement| Ok((forms::solution(text, &rules.blank())?, rules));
    let tries = possible_sides(text, is_whole)?.into_iter().map(|side| read(torus(side, piece)?));
    let (mut readings, rules) = tries.find_or_first(Result::is_ok).expect("there is a side")?;
    notes.append(&mut readings.notes);
    let (laid, fault) = readings.judge(|solution| rules.check(solution).err())?;
    let solution = fault.map_or(laid, Err);
    Ok(solution.map_err(|fault| input!("this is no solution on {}: {fault}", rules.board.describe())))
}

/// The likeliest first: the length of a list, or the lines less those that may be titles and labels.
fn possible_sides(text: &str, is_whole: bool) -> Result<Vec<usize>> {
    let body = Body::new(text)?;
    let rows = table::unruled(&body.lines, usize::MAX).iter().filter(|line| !line.is_empty()).count();
    let list = body.around_list();
    let entries = match (nested::parse(list.span()), line::words(list.span()).count()) {
        (Ok(Some(node)), _) => node.get("grid").unwrap_or(&node).items.len(),
        (_, 1) if list.lines.len() == 1 => line::width(list.span()),
        (_, words) => words.max(list.lines.len()),
    };
    let first = (list.lines.len() == 1 || nested::is_part(list.span())).then_some(entries);
    let heights = (rows.saturating_sub(4).max(2)..=rows).rev().chain([list.lines.len(), entries]);
    // One row of a grid might pass for all the rows of a smaller one.
    Ok(first.into_iter().chain(heights).chain(is_whole.then_some(entries.isqrt())).unique().collect())
}
