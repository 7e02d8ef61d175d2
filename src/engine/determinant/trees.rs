//! Spanning trees: bonds that connect every vertex, and hold no cycle or number one fewer than the vertices.
//!
//! They are the determinant of the Laplacian less one row and its column (Kirchhoff, 1847).

use itertools::Itertools;

use super::matrix::{Entry, Matrix, Start, breadth_first};
use crate::problem::{Constraint, OpenPart, Problem};

pub fn may_be(problem: &Problem) -> bool {
    problem.constraints.iter().any(|constraint| matches!(constraint, Constraint::Spanning(_)))
}

pub fn kirchhoff<'a>(open: &OpenPart<'a>, start: Start) -> Option<Matrix> {
    let spanning =
        |own: &&'a Constraint| if let Constraint::Spanning(graph) = own { Some(graph) } else { None };
    let graph = open.constraints.iter().find_map(spanning)?;
    let graph_left = graph.under(|choice| open.fixed[choice as usize]);
    let others = open.constraints.iter().filter(|own| spanning(own).is_none()).collect_vec();
    // How many of the open bonds are on.
    let left = match others[..] {
        _ if open.constraints.len() != 2 => return None,
        // Propagation has switched off the bonds that contracting would make loops.
        [Constraint::Acyclic(same)] if same == graph => graph_left.vertices as u32 - 1,
        [Constraint::Sum(sum)] => {
            let (terms, left) = open.rest_of(sum);
            terms.into_iter().eq(open.choices().map(|choice| (choice, 1))).then_some(left)?
        }
        _ => return None,
    };
    let bonds = graph.bonds.iter().filter(|bond| open.has(bond.on.vidx32()));
    let is_tree = bonds.clone().all(|bond| bond.on.is_pos())
        && bonds.map(|bond| bond.on.vidx32()).sorted_unstable().eq(open.choices())
        && (left as usize) < graph_left.vertices;
    if !is_tree {
        return None;
    } else if left as usize + 1 < graph_left.vertices {
        return Some(Matrix::singular());
    }

    let edges = graph_left.bonds.iter().map(|bond| bond.ends).collect_vec();
    // The first vertex is the one that is left out.
    let mut place = vec![None; graph_left.vertices];
    for (number, (vertex, _)) in
        (0..).zip(breadth_first(graph_left.vertices, &edges, start).into_iter().skip(1))
    {
        place[vertex as usize] = Some(number);
    }
    let mut entries = Vec::new();
    for bond in &graph_left.bonds {
        let ends = bond.ends.iter().filter_map(|&end| place[end as usize]);
        for (row, column) in ends.clone().cartesian_product(ends) {
            let value = if row == column { 1 } else { -1 };
            entries.push((row, Entry { column, value, choice: bond.on.vidx32() }));
        }
    }
    Some(Matrix::new(left as usize, &entries, false))
}
