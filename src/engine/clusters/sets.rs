//! Sets of choices that have a given weight, and of which no two exclude each other.
//!
//! Let I(G) be the series that counts such sets in the graph G of rivals, by weight. Putting the vertex v into the
//! graph multiplies it by 1 + r(v), where r(v) = z^weight I(G - v - its rivals) / I(G - v). Taking those rivals away one
//! at a time shows that this *ratio* is z^weight over the product of their own 1 + r. Each level of that recursion
//! (Weitz, 2006) needs a degree less, so it looks only at the connected clusters of conflicts round v.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use super::series;
use super::surroundings::{self, Class};
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Lists, Result, limits};
use crate::engine::run::Run;
use crate::problem::{Constraint, OpenPart, Sum};

/// From this degree on, the recursion looks whether it is to stop.
const DEGREE_TO_CHECK: usize = 4;
/// In nanoseconds: a call of the recursion, a word of rivals that it reads, and a rival that is listed.
const CALL: f64 = 8.0;
const WORD: f64 = 0.7;
const RIVAL: f64 = 3.0;
/// The share of a vertex's rivals that are still there deep in the recursion, if the graph is sparse.
const SHARE_LEFT: f64 = 0.85;

pub struct Sets {
    weights: Vec<u32>,
    total: usize,
    cliques: Lists<u32>,
    cliques_of: Lists<u32>,
    /// With repeats.
    mean_rivals: f64,
    /// Left out for two choices or fewer, where each vertex is looked at once, and its rivals may be very many.
    graph: Option<Graph>,
}

struct Graph {
    /// The rivals of each vertex as the words of a bit set that are not 0, the last first.
    rivals: Lists<Word>,
    /// The vertices that weigh 1.
    light: Vec<u64>,
    classes: Vec<Class>,
}

#[derive(Clone, Copy)]
struct Word {
    index: usize,
    bits: u64,
}

impl Sets {
    /// `None` unless the open choices all weigh something, and are otherwise under at-most-ones alone.
    pub fn new(open: &OpenPart, sum: &Sum) -> Option<Sets> {
        let (terms, total) = open.rest_of(sum);
        if terms.len() < open.choices().count() {
            return None;
        }
        let vertex =
            |choice| terms.binary_search_by_key(choice, |term| term.0).ok().map(|vertex| vertex as u32);
        let mut cliques = Lists::default();
        for constraint in &open.constraints {
            match constraint {
                Constraint::AtMostOne(choices) => cliques.push(choices.iter().filter_map(vertex)),
                Constraint::Sum(_) => {}
                _ => return None,
            }
        }
        let members =
            (0..).zip(cliques.iter()).flat_map(|(clique, own)| own.iter().map(move |&v| (v, clique)));
        let cliques_of = Lists::grouped(terms.len(), members);
        let rivals =
            |own: &[u32]| own.iter().map(|&clique| cliques[clique as usize].len() - 1).sum::<usize>();
        let most_rivals = cliques_of.iter().map(rivals).max().unwrap_or(0);
        let all_rivals: usize = cliques_of.iter().map(rivals).sum();
        // A coefficient of a ratio is at most the number of trees that branch so many ways.
        let bits = f64::from(total.saturating_sub(1)) * (3.0 * (most_rivals + 1) as f64).log2();
        if bits > 61.0 || (total > 2 && limits::ENTRIES.check(all_rivals).is_err()) {
            return None;
        }
        let (weights, mean_rivals) =
            (terms.iter().map(|term| term.1).collect(), all_rivals as f64 / terms.len().max(1) as f64);
        let sets = Sets { weights, total: total as usize, cliques, cliques_of, mean_rivals, graph: None };
        Some(Sets { graph: (total > 2).then(|| sets.graph()), ..sets })
    }

    /// With repeats, and with the vertex itself.
    fn rivals(&self, vertex: usize) -> impl Iterator<Item = u32> {
        self.cliques_of[vertex].iter().flat_map(|&clique| &self.cliques[clique as usize]).copied()
    }

    fn graph(&self) -> Graph {
        let (mut neighbours, mut rivals) = (Lists::default(), Lists::default());
        let mut light = vec![0; self.weights.len().div_ceil(64)];
        for (vertex, &weight) in self.weights.iter().enumerate() {
            neighbours.push(self.rivals(vertex).filter(|&rival| rival as usize != vertex).sorted().dedup());
            rivals.push(neighbours[vertex].chunk_by(|a, b| a / 64 == b / 64).rev().map(|same| Word {
                index: same[0] as usize / 64,
                bits: same.iter().map(|rival| 1 << (rival % 64)).sum(),
            }));
            light[vertex / 64] |= u64::from(weight == 1) << (vertex % 64);
        }
        let classes = surroundings::classes(&neighbours, self.weights.iter(), self.total as u32 - 1);
        Graph { rivals, light, classes }
    }

    pub fn work(&self) -> f64 {
        let listing = RIVAL * self.mean_rivals * self.weights.len() as f64;
        let Some(graph) = &self.graph else { return listing };
        let mean = |sum: usize| sum as f64 / self.weights.len().max(1) as f64;
        let words = mean(graph.rivals.iter().map(<[Word]>::len).sum());
        let rivals = mean(graph.rivals.iter().flatten().map(|word| word.bits.count_ones() as usize).sum());
        let sparsity = 1.0 - rivals / self.weights.len().max(1) as f64;
        let calls = (SHARE_LEFT * sparsity * sparsity.sqrt() * rivals).max(1.0).powi(self.total as i32 - 2);
        listing * self.total as f64 + graph.classes.len() as f64 * calls * (CALL + WORD * words)
    }

    pub fn count(&self, run: &Run) -> Result<BigUint> {
        let ratios = match &self.graph {
            Some(graph) => {
                let start = || Recursion::new(self, graph, &run.control);
                surroundings::at_each(&graph.classes, run, start, Recursion::among_later)?
            }
            None => self.short_ratios(&run.control)?,
        };
        let mut whole = vec![BigInt::ZERO; self.total + 1];
        whole[0] += 1;
        for (ratio, vertices) in ratios.into_iter().into_grouping_map().sum() {
            let mut factor = ratio.into_iter().map(BigInt::from).collect_vec();
            factor[0] += 1;
            whole = series::product(&whole, &series::power(&factor, vertices));
        }
        Ok(whole[self.total].to_biguint().expect("a number of sets is not negative"))
    }

    /// Up to the second degree, a ratio needs only the number of the later rivals.
    fn short_ratios(&self, control: &Control) -> Result<Vec<(Vec<i64>, u64)>> {
        let (mut ratios, mut seen_by) = (Vec::new(), vec![usize::MAX; self.weights.len()]);
        for (vertex, &weight) in self.weights.iter().enumerate() {
            let mut ratio = (0..=self.total).map(|degree| i64::from(degree == weight as usize)).collect_vec();
            if self.total == 2 && weight == 1 {
                control.check()?;
                for rival in self.rivals(vertex).map(|rival| rival as usize).filter(|&rival| rival > vertex) {
                    let is_new = std::mem::replace(&mut seen_by[rival], vertex) != vertex;
                    ratio[2] -= i64::from(is_new && self.weights[rival] == 1);
                }
            }
            ratios.push((ratio, 1));
        }
        Ok(ratios)
    }
}

/// One thread's graph, from which it takes vertices and puts them back.
struct Recursion<'a> {
    sets: &'a Sets,
    graph: &'a Graph,
    control: &'a Control,
    is_there: Vec<u64>,
    /// The vertices before this one are gone for good.
    first: usize,
}

impl<'a> Recursion<'a> {
    fn new(sets: &'a Sets, graph: &'a Graph, control: &'a Control) -> Self {
        Recursion { sets, graph, control, is_there: vec![u64::MAX; graph.light.len()], first: 0 }
    }

    /// The ratio of a vertex in the graph of those from it on.
    fn among_later(&mut self, vertex: u32) -> Result<Vec<i64>> {
        while self.first <= vertex as usize {
            self.is_there[self.first / 64] &= !(1 << (self.first % 64));
            self.first += 1;
        }
        let len = self.sets.total + 1;
        let (mut ratio, mut spare) = (vec![0; len], vec![0; len * len]);
        with_best_cpu!(|cpu| self.ratio(vertex as usize, &mut ratio, &mut spare, cpu))?;
        Ok(ratio)
    }

    /// Fills in that of a vertex which has just been taken out. `spare` is room for the deeper levels.
    #[inline(always)]
    fn ratio(&mut self, vertex: usize, ratio: &mut [i64], spare: &mut [i64], cpu: impl Cpu) -> Result<()> {
        ratio.fill(0);
        match ratio.get_mut(self.sets.weights[vertex] as usize..).unwrap_or_default() {
            [] => {}
            [only] => *only = 1,
            [first, second] => (*first, *second) = (1, -self.light_rivals(vertex)),
            quotient => self.divide_by_rivals(vertex, quotient, spare, cpu)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn rivals(&self, vertex: usize) -> impl Iterator<Item = Word> + use<'a> {
        let first = self.first / 64;
        self.graph.rivals[vertex].iter().copied().take_while(move |word| word.index >= first)
    }

    #[inline(always)]
    fn light_rivals(&self, vertex: usize) -> i64 {
        let mut rivals = 0;
        for Word { index, bits } in self.rivals(vertex) {
            rivals += (bits & self.is_there[index] & self.graph.light[index]).count_ones();
        }
        rivals.into()
    }

    /// Makes the quotient 1 over the product of 1 + r, as the rivals are taken out in order.
    fn divide_by_rivals(
        &mut self,
        vertex: usize,
        quotient: &mut [i64],
        spare: &mut [i64],
        cpu: impl Cpu,
    ) -> Result<()> {
        if quotient.len() >= DEGREE_TO_CHECK {
            self.control.check()?;
        }
        let (theirs, spare) = spare.split_at_mut(quotient.len());
        let there = |word: Word| Word { bits: word.bits & self.is_there[word.index], ..word };
        let taken = self.rivals(vertex).map(there).collect_vec();
        quotient[0] = 1;
        cpu.run(
            #[inline(always)]
            || {
                for &Word { index, mut bits } in &taken {
                    while bits != 0 {
                        let bit = bits.ilog2() as usize;
                        bits ^= 1 << bit;
                        self.is_there[index] ^= 1 << bit;
                        self.ratio(64 * index + bit, theirs, spare, cpu)?;
                        series::divide(quotient, theirs);
                    }
                }
                for word in &taken {
                    self.is_there[word.index] |= word.bits;
                }
                Ok(())
            },
        )
    }
}
