//! One step on a ranked layer: worked out on the flanks, and then carried out on the rows.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::blocks::{Block, Gathered, Gathering, Line};
use super::row::{Columns, Row, Term};
use super::shapes::{Member, View};
use super::sides::{Divide, Flank, WORDS, Wide};
use crate::base::{Control, Lists, Result, UnionFind, pool};
use crate::engine::frontier::step::Step;

/// About a tenth of a millisecond of additions.
const COUNTS_PER_JOB: usize = 1 << 16;

pub struct Transition {
    pub next: Gathered,
    /// For each side, the ways in which the step maps some of its flanks: from ranks to lines.
    maps: [Vec<Vec<[u32; 2]>>; 2],
    /// A map of rows and a map of columns, for each rectangle of counts that is added to the next layer.
    rectangles: Vec<(u32, usize)>,
}

impl Transition {
    /// The keys are divided in the first way before the step, and in the second after it.
    pub fn new(blocks: &[Block], step: &Step<WORDS>, [before, after]: [&Divide; 2]) -> Transition {
        let views = before.sides.each_ref().map(|side| View::new(side, step));
        let is_closed = |key: &Wide| step.borders.iter().any(|border| key.get(border.finished) == 1);
        let mut gathering = Gathering::default();
        let (mut maps, mut rectangles) = ([Vec::new(), Vec::new()], Vec::new());
        let mut first_row = 0;
        for block in blocks {
            let groups = [0, 1].map(|side| views[side].group(&block.flanks[side]));
            let mut known: FxHashMap<(usize, usize, u32, Flank), usize> = FxHashMap::default();
            for pair in iproduct!(0..groups[0].len(), 0..groups[1].len()).map(<[usize; 2]>::from) {
                let members = [0, 1].map(|side| &groups[side][pair[side]][..]);
                let flanks = [0, 1].map(|side| &block.flanks[side][members[side][0].rank as usize]);
                step.successors(&before.whole(&block.link, flanks), |key, _| {
                    let (link, images) = after.split(&key);
                    let link = gathering.link(link);
                    let [rows, columns] = [0, 1].map(|side| {
                        *known.entry((side, pair[side], link, images[side])).or_insert_with(|| {
                            let view = &views[side];
                            let change = view.change(
                                &members[side][0],
                                [flanks[side], &images[side]],
                                is_closed(&key),
                            );
                            let image = |member: &Member| {
                                view.apply(&change, member, &block.flanks[side][member.rank as usize])
                            };
                            let first = if side == 0 { first_row } else { 0 };
                            let images =
                                members[side].iter().map(|member| (first + member.rank, image(member)));
                            maps[side].push(gather(images, link, side, &mut gathering));
                            maps[side].len() - 1
                        })
                    });
                    gathering.join(maps[0][rows][0][1], maps[1][columns][0][1]);
                    rectangles.push((rows as u32, columns));
                });
            }
            first_row += block.flanks[0].len() as u32;
        }
        Transition { next: gathering.finish(), maps, rectangles }
    }

    /// The blocks and the rows of the next layer. Each row is given up as soon as it has been used.
    pub fn apply(self, rows: Vec<Row>, threads: usize, control: &Control) -> Result<(Vec<Block>, Vec<Row>)> {
        let Transition {
            next: Gathered { blocks, ranks, lengths },
            maps: [row_maps, column_maps],
            rectangles,
        } = self;
        let ranked = |[from, to]: [u32; 2]| [from, ranks[to as usize]];
        let columns = column_maps
            .into_iter()
            .map(|map| Columns::new(map.into_iter().map(ranked).collect()))
            .collect_vec();
        let ways = Lists::grouped(row_maps.len(), rectangles.into_iter());
        let ways = ways.iter().map(|own| own.iter().map(|&map| &columns[map]).collect_vec()).collect_vec();
        let arcs =
            row_maps.iter().enumerate().flat_map(|(map, pairs)| pairs.iter().map(move |&pair| (pair, map)));
        let sources =
            Lists::grouped(lengths.len(), arcs.map(|([from, to], map)| (ranks[to as usize], (from, map))));

        let order = near_their_sources(&sources, rows.len());
        let rows = rows.into_iter().map(Arc::new).collect_vec();
        let mut jobs: Vec<Job> = Vec::new();
        for target in order {
            let job = match jobs.last_mut().filter(|job| job.counts < COUNTS_PER_JOB) {
                Some(job) => job,
                None => jobs.push_mut(Job::default()),
            };
            job.counts += lengths[target];
            job.targets.push(target);
            job.terms.extend(
                sources[target]
                    .iter()
                    .map(|&(from, map)| Term { row: rows[from as usize].clone(), ways: &ways[map] }),
            );
        }
        drop(rows);
        let work = |sums: &mut Vec<(usize, Row)>, job: Job| {
            control.check()?;
            let (mut all, mut terms) = (job.terms.into_iter(), Vec::new());
            for target in job.targets {
                terms.extend(all.by_ref().take(sources[target].len()));
                sums.push((target, Row::sum(&mut terms, lengths[target])));
            }
            Ok(())
        };
        let mut next = vec![Row::zeros(0, 1); lengths.len()];
        for (target, sum) in pool::share(threads, jobs, Vec::new, work, |sums| sums)?.into_iter().flatten() {
            next[target] = sum;
        }
        Ok((blocks, next))
    }
}

/// Some rows of the next layer, and the terms of one after the other.
#[derive(Default)]
struct Job<'a> {
    targets: Vec<usize>,
    terms: Vec<Term<'a>>,
    counts: usize,
}

/// Each rank with the line of its image. Those lines belong to one block.
fn gather(
    images: impl ExactSizeIterator<Item = (u32, Flank)>,
    link: u32,
    side: usize,
    gathering: &mut Gathering,
) -> Vec<[Line; 2]> {
    gathering.reserve(link, side, images.len());
    let map = images.map(|(rank, image)| [rank, gathering.line(link, side, image)]).collect_vec();
    for &[_, line] in &map {
        gathering.join(map[0][1], line);
    }
    map
}

/// The new rows, with those that share sources together. So a source is still in the cache for its next user, and the
/// two layers take hardly more memory than one.
fn near_their_sources(sources: &Lists<(u32, usize)>, old_rows: usize) -> Vec<usize> {
    let mut sharing = UnionFind::new(old_rows);
    for (a, b) in sources.iter().flat_map(|own| own.iter().tuple_windows()) {
        sharing.join(a.0, b.0);
    }
    let clusters = sources.iter().map(|own| sharing.least(own[0].0)).collect_vec();
    Lists::grouped(old_rows, clusters.into_iter().zip(0..)).iter().flatten().copied().collect()
}
