//! A set of moves: `a1-b3 a2-c1`, chains such as `a1-b3-c5`, or two cells on each line or in each pair of brackets.

use itertools::Itertools;

use super::lists::ARROWS;
use super::target::{Readings, Target};
use crate::board::Cell;
use crate::input::reader::body::Body;
use crate::input::reader::line::regex;
use crate::input::reader::refusal::{Read, refuse_at};
use crate::input::reader::{names, nested};
use crate::puzzle::NO_LINKS;

pub fn read(target: Target, mut list: Body) -> Read<Readings> {
    list.skip_around(1, |line| !regex!(r"(?i)\b[a-z]+\d|no moves").is_match(line));
    let mut text = list.span();
    // What `solve --json` prints has the moves under a key.
    if text.trim_start().starts_with('{')
        && let Ok(Some(node)) = nested::parse(text)
        && let Some(links) = node.get("links")
    {
        text = links.text;
    }
    let mut links = Vec::new();
    if !text.trim().eq_ignore_ascii_case(NO_LINKS) && text.trim() != "[]" {
        for group in text.split(['\n', '(', ')', '[', ']', '{', '}']).flat_map(between_semicolons) {
            links.extend(moves(target, group)?);
        }
        if links.is_empty() {
            refuse_at!(text, "there is no move in it; for none, write '{NO_LINKS}'");
        }
    }
    let fault = |cell: Cell, what: &str| Readings::one(target.fault(cell, what));
    let readings = if let Some(&hole) = links.as_flattened().iter().find(|&&cell| !target.board.has(cell)) {
        fault(hole, "is not on the board")
    } else if let Some([from, to]) = links.iter().map(|&[a, b]| [a.min(b), a.max(b)]).duplicates().next() {
        fault(from, &format!("is linked to {} twice", target.board.frame.name(to)))
    } else {
        Readings::one(Ok(target.blank.clone().linked(links)))
    };
    Ok(readings.noting(list.notes()))
}

/// A semicolon parts moves, unless it stands between the only two cells of a line.
fn between_semicolons(line: &str) -> impl Iterator<Item = &str> {
    let is_one_move = regex!(r"[[:alpha:]]+\d+").find_iter(line).count() == 2;
    line.split(move |mark| mark == ';' && !is_one_move)
}

/// Those of one line, or of one pair of brackets.
fn moves(target: Target, group: &str) -> Read<Vec<[Cell; 2]>> {
    let mut chains: Vec<Vec<Cell>> = Vec::new();
    let mut end = 0;
    for name in regex!(r"[[:alpha:]]+\d+(\.\d+)?").find_iter(group) {
        let between = &group[end..name.start()];
        refuse_stray(between)?;
        let cell = names::cell(&target.board.frame, name.as_str())
            .or_else(|off| refuse_at!(name.as_str(), "{off}"))?;
        match chains.last_mut() {
            Some(chain) if between.is_empty() || between.contains(ARROWS) => chain.push(cell),
            _ => chains.push(vec![cell]),
        }
        end = name.end();
    }
    refuse_stray(&group[end..])?;
    if chains.len() == 2 && chains.iter().all(|chain| chain.len() == 1) {
        chains = vec![chains.concat()];
    } else if chains.iter().any(|chain| chain.len() == 1) {
        refuse_at!(group, "it is not clear which of these cells are linked");
    }
    Ok(chains.iter().flat_map(|chain| chain.iter().tuple_windows().map(|(&a, &b)| [a, b])).collect())
}

fn refuse_stray(between: &str) -> Read<()> {
    let is_punctuation = |c: char| c.is_whitespace() || ARROWS.contains(&c) || ",;'\"|<↔".contains(c);
    if !between.chars().all(is_punctuation) {
        refuse_at!(between.trim(), "this is not the name of a cell");
    }
    Ok(())
}
