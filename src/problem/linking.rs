//! Stating the constraints on graphs: regions, spanning graphs, forests, cycles and paths.

use itertools::Itertools;

use super::choice::{Choice, Lit, literal};
use super::constraint::Constraint;
use super::definition::Problem;
use super::graph::{Bond, Bonds, Cycle, Edge, Region};

impl Problem {
    /// Requires that the choices made among `members` are connected through the pairs in `neighbours`,
    /// and that there is at least one. A pair that names another choice is ignored.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [a, b, c] = [0, 1, 2].map(|x| problem.choice([(x, 0)]));
    /// problem.connected(&[a, b, c], [(a, b), (b, c)]);
    /// assert_eq!(problem.count(&Default::default())?, 6u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn connected(&mut self, members: &[Choice], neighbours: impl IntoIterator<Item = (Choice, Choice)>) {
        let members = members.iter().copied().sorted().dedup().collect_vec();
        let vertex = |choice| members.binary_search(&choice).ok().map(|vertex| vertex as u32);
        let pairs = neighbours.into_iter().filter_map(|(a, b)| Some([vertex(a)?, vertex(b)?]));
        let pairs = pairs.filter(|[a, b]| a != b).collect();
        self.constraints.push(Constraint::Connected(Region { members, pairs }));
    }

    /// Requires that `vertices`, and all others that an edge names, are connected. An edge of `links` is
    /// there if its choice is made, and one of `cuts` unless its choice is made.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let roads = [['a', 'b'], ['b', 'c'], ['c', 'a']].map(|towns| (problem.choice([]), towns));
    /// problem.spanning('a'..='c', roads, []); // Any two roads, or all three.
    /// assert_eq!(problem.count(&Default::default())?, 4u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn spanning<V: Ord + Copy>(
        &mut self,
        vertices: impl IntoIterator<Item = V>,
        links: impl IntoIterator<Item = (Choice, [V; 2])>,
        cuts: impl IntoIterator<Item = (Choice, [V; 2])>,
    ) {
        let links = links.into_iter().map(|(choice, ends)| (literal(choice), ends));
        let cuts = cuts.into_iter().map(|(choice, ends)| (!literal(choice), ends));
        let graph = bonds(vertices, &links.chain(cuts).collect_vec());
        if graph.vertices > 0 {
            self.constraints.push(Constraint::Spanning(graph));
        }
    }

    /// Requires that the edges whose choices are made hold no cycle. Each edge is its choice and its two ends. Two edges
    /// with the same ends make a cycle, and so does one from a vertex to itself.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let roads = [['a', 'b'], ['b', 'c'], ['c', 'a']].map(|towns| (problem.choice([]), towns));
    /// problem.acyclic(roads); // Any roads but all three.
    /// assert_eq!(problem.count(&Default::default())?, 7u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn acyclic<V: Ord + Copy>(&mut self, edges: impl IntoIterator<Item = (Choice, [V; 2])>) {
        let edges = edges.into_iter().map(|(choice, ends)| (literal(choice), ends)).collect_vec();
        for &(on, _) in edges.iter().filter(|(_, [u, v])| u == v) {
            self.clause([!on]);
        }
        let graph = bonds([], &edges);
        if !graph.bonds.is_empty() {
            self.constraints.push(Constraint::Acyclic(graph));
        }
    }

    /// Requires that the edges whose choices are made form one cycle, which visits at least the vertices
    /// of `through`. Each edge is its choice and its two ends. Two edges with the same ends make a cycle.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let edges = [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2]].map(|ends| (problem.choice([]), ends));
    /// problem.cycle(edges, [1]); // The square, or one of the triangles.
    /// assert_eq!(problem.count(&Default::default())?, 2u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn cycle<V: Ord + Copy>(
        &mut self,
        edges: impl IntoIterator<Item = (Choice, [V; 2])>,
        through: impl IntoIterator<Item = V>,
    ) {
        let (edges, through) = (edges.into_iter().collect_vec(), through.into_iter().collect_vec());
        if let Some(&(choice, _)) = edges.iter().find(|(_, [u, v])| u == v) {
            return self.find_fault(format!("the edge of {} joins a vertex to itself", self.name(choice)));
        }
        let mut vertices = Vertices::new(through.iter().copied());
        let number = |vertices: &Vertices<V>, &(choice, [u, v]): &(Choice, [V; 2])| {
            Some(Edge { ends: [vertices.find(u)?, vertices.find(v)?], choice })
        };
        // The ends are far more to sort than the vertices, and in a tour they add none.
        let mut numbered: Option<Vec<Edge>> = edges.iter().map(|edge| number(&vertices, edge)).collect();
        if numbered.is_none() {
            vertices = Vertices::new(through.iter().copied().chain(edges.iter().flat_map(|edge| edge.1)));
            numbered = edges.iter().map(|edge| number(&vertices, edge)).collect();
        }
        let mut required = vec![false; vertices.len()];
        for &vertex in &through {
            required[vertices.number(vertex) as usize] = true;
        }
        // With no vertex to visit, the degrees alone would allow no edge at all.
        if through.is_empty() {
            self.any_of(edges.iter().map(|edge| edge.0), []);
        }
        if let Some(edges) = numbered.filter(|_| vertices.len() > 0) {
            self.constraints.push(Constraint::Cycle(Cycle { required, edges }));
        }
    }

    /// Requires that the edges whose choices are made form one path between `ends`, which visits at least
    /// the vertices of `through`. To leave the ends free, state a [`cycle`](Self::cycle) through one more
    /// vertex, which has an edge to each possible end.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let edges = [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2]].map(|ends| (problem.choice([]), ends));
    /// problem.path(edges, [0, 2], []); // Straight across, or round either side.
    /// assert_eq!(problem.count(&Default::default())?, 3u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn path<V: Ord + Copy>(
        &mut self,
        edges: impl IntoIterator<Item = (Choice, [V; 2])>,
        ends: [V; 2],
        through: impl IntoIterator<Item = V>,
    ) {
        if ends[0] == ends[1] {
            return self.find_fault("the two ends of a path are the same vertex; state a cycle".into());
        }
        let edges = edges.into_iter().collect_vec();
        for end in ends {
            self.exactly_one(edges.iter().filter(|edge| edge.1.contains(&end)).map(|edge| edge.0));
        }
        // With its ends run together the path is a cycle, and needs no choice of its own to close it.
        let stop = |vertex: V| if ends.contains(&vertex) { Stop::Ends } else { Stop::Inner(vertex) };
        let mut closed = Vec::new();
        for (index, (choice, [u, v])) in edges.into_iter().enumerate() {
            if u != v && stop(u) == stop(v) {
                closed.extend([(choice, [Stop::Ends, Stop::Halfway(index)]); 2]);
            } else {
                closed.push((choice, [stop(u), stop(v)]));
            }
        }
        self.cycle(closed, through.into_iter().map(stop).chain([Stop::Ends]));
    }
}

/// The graph on these vertices, and all others that an edge names, less its loops.
pub(super) fn bonds<V: Ord + Copy>(vertices: impl IntoIterator<Item = V>, edges: &[(Lit, [V; 2])]) -> Bonds {
    let vertices = Vertices::new(vertices.into_iter().chain(edges.iter().flat_map(|edge| edge.1)));
    let bonds = edges.iter().map(|&(on, ends)| Bond { ends: ends.map(|end| vertices.number(end)), on });
    Bonds { vertices: vertices.len(), bonds: bonds.filter(|bond| bond.ends[0] != bond.ends[1]).collect() }
}

/// A vertex of the cycle that stands for a path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stop<V> {
    Inner(V),
    Ends,
    /// The middle of an edge from end to end, which would otherwise be a loop.
    Halfway(usize),
}

/// A caller's vertices, numbered in their order.
struct Vertices<V>(Vec<V>);

impl<V: Ord + Copy> Vertices<V> {
    fn new(mentions: impl Iterator<Item = V>) -> Self {
        Vertices(mentions.sorted_unstable().dedup().collect())
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn find(&self, vertex: V) -> Option<u32> {
        self.0.binary_search(&vertex).ok().map(|number| number as u32)
    }

    fn number(&self, vertex: V) -> u32 {
        self.0.partition_point(|&other| other < vertex) as u32
    }
}
