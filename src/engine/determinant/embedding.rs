//! A graph drawn in the plane without crossings, and Kasteleyn's orientation of it.
//!
//! The drawing only suggests in which order the edges leave each vertex. Euler's formula then says whether that order
//! is planar, so a misleading drawing can lose this engine a problem, but cannot change a count.

use itertools::Itertools;

use crate::base::{Lists, UnionFind};

/// Edge e has the darts 2e, from its first end, and 2e + 1, from its second.
type Dart = u32;

pub struct Embedding {
    /// The darts round each face.
    faces: Lists<Dart>,
    face_of: Vec<usize>,
}

impl Embedding {
    /// `angles` has the direction of each dart. `None` unless they make the graph planar. Each vertex has an edge.
    pub fn new(vertices: usize, edges: &[[u32; 2]], angles: &[f64]) -> Option<Embedding> {
        let leaving = Lists::grouped(vertices, edges.as_flattened().iter().copied().zip(0..));
        let mut next_around = vec![0; angles.len()];
        for darts in leaving.iter() {
            let by_angle = |a: &Dart, b: &Dart| angles[*a as usize].total_cmp(&angles[*b as usize]);
            let darts = darts.iter().copied().sorted_by(by_angle).collect_vec();
            for (&dart, &next) in darts.iter().zip(darts.iter().cycle().skip(1)) {
                next_around[dart as usize] = next;
            }
        }
        let (mut faces, mut face_of) = (Lists::default(), vec![usize::MAX; angles.len()]);
        for first in 0..angles.len() as Dart {
            if face_of[first as usize] == usize::MAX {
                let next = |&dart: &Dart| Some(next_around[dart as usize ^ 1]).filter(|&next| next != first);
                let (face, darts) = (faces.len(), std::iter::successors(Some(first), next));
                faces.push(darts.inspect(|&dart| face_of[dart as usize] = face));
            }
        }
        let mut parts = UnionFind::new(vertices);
        let components = vertices - edges.iter().filter(|&&[u, v]| parts.join(u, v)).count();
        (vertices + faces.len() == edges.len() + 2 * components).then_some(Embedding { faces, face_of })
    }

    /// For each edge, whether to reverse it, so that an odd number run with the darts of each face. One face of each
    /// component is left out, as the outer one.
    pub fn kasteleyn(&self) -> Vec<bool> {
        // A spanning forest of the faces, as the dart by which each is entered.
        let (mut entries, mut is_reached) = (Vec::new(), vec![false; self.faces.len()]);
        for outer in 0..self.faces.len() {
            let mut stack =
                if std::mem::replace(&mut is_reached[outer], true) { Vec::new() } else { vec![outer] };
            while let Some(face) = stack.pop() {
                for opposite in self.faces[face].iter().map(|&dart| dart as usize ^ 1) {
                    if !std::mem::replace(&mut is_reached[self.face_of[opposite]], true) {
                        entries.push(opposite);
                        stack.push(self.face_of[opposite]);
                    }
                }
            }
        }
        // From the leaves inwards, the edge by which a face was entered is the last of its edges to be settled.
        let mut is_reversed = vec![false; self.face_of.len() / 2];
        for entry in entries.into_iter().rev() {
            let runs_with = |&&dart: &&Dart| is_reversed[dart as usize / 2] == (dart % 2 == 1);
            let is_even = self.faces[self.face_of[entry]].iter().filter(runs_with).count() % 2 == 0;
            is_reversed[entry / 2] ^= is_even;
        }
        is_reversed
    }
}
