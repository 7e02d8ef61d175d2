//! One step on a ranked layer: worked out on the flanks, and then carried out on the rows.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::blocks::{Block, Gathered, Gathering};
use super::matrix::Ranked;
use super::row::{Columns, Row, Term};
use super::shapes::{Change, Member, View};
use super::sides::{Divide, Flank, WORDS};
use crate::base::{Control, Lists, Result, UnionFind, pool};
use crate::engine::frontier::step::Step;

/// About a tenth of a millisecond of additions.
const COUNTS_PER_JOB: usize = 1 << 16;

pub struct Transition {
    pub next: Gathered,
    maps: Maps,
}

#[derive(Default)]
struct Maps {
    /// For each side, the ways in which the step maps some of its flanks: from ranks to lines.
    of_side: [Vec<Vec<[u32; 2]>>; 2],
    /// For each rectangle of counts that is added to the next layer: its map of rows, and its map of columns with what
    /// the merits gain.
    rectangles: Vec<(u32, (usize, i64))>,
}

/// Works a step out, block by block.
struct Planner<'a> {
    step: &'a Step<WORDS>,
    before: &'a Divide,
    after: &'a Divide,
    views: [View<'a>; 2],
    gathering: Gathering,
    maps: Maps,
    /// The rows of the earlier blocks.
    first_row: u32,
}

impl Planner<'_> {
    /// Steps one state for each shape of row and each shape of column.
    fn plan(&mut self, block: &Block, rows: &[Arc<Row>]) {
        let reached = reached(rows, block.flanks[1].len());
        let groups = [0, 1].map(|side| self.views[side].group(&block.flanks[side], &reached[side]));
        let mut known = FxHashMap::default();
        for pair in iproduct!(0..groups[0].len(), 0..groups[1].len()).map(<[usize; 2]>::from) {
            let members = [0, 1].map(|side| &groups[side][pair[side]][..]);
            let flanks = [0, 1].map(|side| &block.flanks[side][members[side][0].rank as usize]);
            self.step.successors(&self.before.whole(&block.link, flanks), |mut key, _| {
                let gain = self.after.objective.map_or(0, |objective| objective.take(&mut key));
                let closes = self.step.borders.iter().any(|border| key.get(border.finished) == 1);
                let (link, images) = self.after.split(&key);
                let link = self.gathering.link(link);
                let [rows, columns] = [0, 1].map(|side| {
                    *known.entry((side, pair[side], link, images[side])).or_insert_with(|| {
                        let change =
                            self.views[side].change(&members[side][0], [flanks[side], &images[side]], closes);
                        self.map(&block.flanks[side], members[side], &change, link, side)
                    })
                });
                self.gathering.join(self.maps.of_side[0][rows][0][1], self.maps.of_side[1][columns][0][1]);
                self.maps.rectangles.push((rows as u32, (columns, gain)));
            });
        }
        self.first_row += rows.len() as u32;
    }

    /// Adds the map that makes one change to all these members, and returns its number. Its lines share a block.
    fn map(
        &mut self,
        flanks: &[Flank],
        members: &[Member],
        change: &Change,
        link: u32,
        side: usize,
    ) -> usize {
        let first = if side == 0 { self.first_row } else { 0 };
        let mut map: Vec<[u32; 2]> = Vec::with_capacity(members.len());
        self.gathering.reserve(link, side, flanks.len().min(4 * members.len()));
        for member in members {
            let image = self.views[side].apply(change, member, &flanks[member.rank as usize]);
            let line = self.gathering.line(link, side, image);
            map.push([first + member.rank, line]);
            self.gathering.join(map[0][1], line);
        }
        self.maps.of_side[side].push(map);
        self.maps.of_side[side].len() - 1
    }
}

/// Which rows and which columns have a count that is not 0. The others would only breed more such.
fn reached(rows: &[Arc<Row>], columns: usize) -> [Vec<bool>; 2] {
    let mut unreached = (0..columns).collect_vec();
    for row in rows {
        unreached.retain(|&column| !row.is_reached(column));
    }
    let mut of_columns = vec![true; columns];
    for column in unreached {
        of_columns[column] = false;
    }
    [rows.iter().map(|row| (0..columns).any(|column| row.is_reached(column))).collect(), of_columns]
}

impl Transition {
    /// The keys are divided in the first way before the step, and in the second after it.
    pub fn new(layer: &Ranked, step: &Step<WORDS>, [before, after]: [&Divide; 2]) -> Transition {
        let views = before.sides.each_ref().map(|side| View::new(side, step));
        let (gathering, maps) = Default::default();
        let mut planner = Planner { step, before, after, views, gathering, maps, first_row: 0 };
        for (block, rows) in layer.matrices() {
            planner.plan(block, rows);
        }
        Transition { next: planner.gathering.blocks(), maps: planner.maps }
    }

    /// Replaces the blocks and the rows. Each row is given up as soon as it has been used.
    pub fn apply(self, layer: &mut Ranked, threads: usize, control: &Control) -> Result<()> {
        let Gathered { blocks, ranks, lengths } = self.next;
        let Maps { of_side: [row_maps, column_maps], rectangles } = self.maps;
        let ranked = |[from, to]: [u32; 2]| [from, ranks[to as usize]];
        let columns = column_maps
            .into_iter()
            .map(|map| Columns::new(map.into_iter().map(ranked).collect()))
            .collect_vec();
        let ways = Lists::grouped(row_maps.len(), rectangles.into_iter());
        let way = |&(map, gain): &(usize, i64)| (&columns[map], gain);
        let ways = ways.iter().map(|own| own.iter().map(way).collect_vec()).collect_vec();
        let arcs = (0..).zip(&row_maps).flat_map(|(map, pairs)| pairs.iter().map(move |&pair| (pair, map)));
        let sources =
            Lists::grouped(lengths.len(), arcs.map(|([from, to], map)| (ranks[to as usize], [from, map])));

        let term = |&[from, map]: &[u32; 2]| Term {
            row: layer.rows[from as usize].clone(),
            ways: &ways[map as usize],
        };
        let mut jobs: Vec<Job> = Vec::new();
        for target in near_their_sources(&sources, layer.rows.len()) {
            let job = match jobs.last_mut().filter(|job| job.counts < COUNTS_PER_JOB) {
                Some(job) => job,
                None => jobs.push_mut(Job::default()),
            };
            job.counts += lengths[target];
            job.targets.push(target);
            job.terms.extend(sources[target].iter().map(term));
        }
        layer.rows.clear();
        let work = |sums: &mut Vec<(usize, Arc<Row>)>, job: Job| {
            control.check()?;
            let (mut all, mut terms) = (job.terms.into_iter(), Vec::new());
            for target in job.targets {
                terms.extend(all.by_ref().take(sources[target].len()));
                sums.push((target, Row::sum(&mut terms, lengths[target])));
            }
            Ok(())
        };
        let mut rows = vec![None; lengths.len()];
        for (target, sum) in pool::share(threads, jobs, Vec::new, work, |sums| sums)?.into_iter().flatten() {
            rows[target] = Some(sum);
        }
        (layer.blocks, layer.rows) = (blocks, rows.into_iter().flatten().collect());
        Ok(())
    }
}

/// Some rows of the next layer, and the terms of one after the other.
#[derive(Default)]
struct Job<'a> {
    targets: Vec<usize>,
    terms: Vec<Term<'a>>,
    counts: usize,
}

/// The new rows, with those that share sources together. So a source is still in the cache for its next user, and the
/// two layers take hardly more memory than one.
fn near_their_sources(sources: &Lists<[u32; 2]>, old_rows: usize) -> Vec<usize> {
    let mut sharing = UnionFind::new(old_rows);
    for (a, b) in sources.iter().flat_map(|own| own.iter().tuple_windows()) {
        sharing.join(a[0], b[0]);
    }
    let clusters = sources.iter().map(|own| sharing.least(own[0][0])).collect_vec();
    Lists::grouped(old_rows, clusters.into_iter().zip(0..)).iter().flatten().copied().collect()
}
