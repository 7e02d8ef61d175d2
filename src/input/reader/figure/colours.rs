//! Which colour each mark of a colouring stands for.

use itertools::Itertools;

use super::target::{Expect, Readings, Target};
use crate::base::text;
use crate::input::reader::field;
use crate::input::reader::refusal::{Read, refuse_at};
use crate::puzzle::LEFT_OUT;

/// Colours are numbers from 1, or in a whole solution from 0, or else any names, in the order of the alphabet.
pub fn read(target: Target, fields: &[&str]) -> Read<Readings> {
    let marks = target.board.cells().map(|cell| (cell, fields[cell as usize]));
    let marks = marks.filter(|&(_, field)| !target.is_blank(field)).collect_vec();
    let mut figure = target.blank.clone();
    let mut note = None;
    if marks.iter().any(|(_, field)| field::number(field).is_some()) {
        let zero = marks.iter().map(|mark| mark.1).find(|field| field::number(field) == Some(0));
        let first = match zero {
            Some(_) if target.expect == Expect::Whole => 0,
            Some(zero) if marks.len() < target.board.size() => {
                refuse_at!(
                    zero,
                    "beside other blanks, 0 may be a colour or an open cell; number the colours from 1"
                )
            }
            _ => 1,
        };
        note = zero.map(|_| {
            ["the colours were taken to be numbered from 0", "0 was taken for an open cell"][first].into()
        });
        for (cell, field) in marks {
            figure.labels[cell as usize] =
                match field::number(field).and_then(|number| u32::try_from(number).ok()) {
                    Some(0) if first == 1 => LEFT_OUT,
                    Some(number) if number < LEFT_OUT - 1 => number + 1 - first as u32,
                    _ => refuse_at!(field, "this is not the number of a colour"),
                };
        }
    } else if !marks.is_empty() {
        let names = marks.iter().map(|mark| mark.1).sorted_unstable().dedup().collect_vec();
        for (cell, field) in marks {
            figure.labels[cell as usize] = 1 + names.partition_point(|&name| name < field) as u32;
        }
        note = Some(format!(
            "the colours from 1 on were taken to be {:.200}",
            text::one_line(&names.join(", "))
        ));
    }
    let blank = if target.covers_board { figure.left_out().next() } else { None };
    let laid = blank.map_or(Ok(figure), |cell| target.fault(cell, "is left blank"));
    Ok(Readings::one(laid).noting(note))
}
