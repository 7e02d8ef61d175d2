//! The sizes from which one method takes over from another, in one table. No answer depends on them.
//!
//! Each has its usual value, and then an eager one. The tests use that to force the methods that are meant for large
//! problems on small ones, where a brute force can check them.

use std::sync::LazyLock;

/// Set to 1, this selects the eager values.
const VARIABLE: &str = "BOARDSAT_EAGER";

pub struct Threshold<T>([T; 2]);

impl<T: Copy> Threshold<T> {
    pub fn get(&self) -> T {
        static IS_EAGER: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os(VARIABLE).is_some_and(|value| value == "1"));
        self.0[usize::from(*IS_EAGER)]
    }
}

/// A search that costs less than this, a hundredth of a second, is not worth trying to avoid.
pub const A_MOMENT: Threshold<f64> = Threshold([5e5, 0.0]);
/// With so many choices, even sizing up the search tree takes longer than a local search.
pub const LOCAL_LEAST_CHOICES: Threshold<usize> = Threshold([3000, 0]);
/// The cost, for each choice, of stating and probing a problem with one choice made.
pub const MARGINAL_SETUP: Threshold<f64> = Threshold([300.0, 0.0]);
/// A search that has its first solutions will find more of them much faster than local search.
pub const LOCAL_MOST_TO_LIST: Threshold<usize> = Threshold([1000, 3]);
/// With fewer live options, the rest of the search is cheaper than setting up the lanes.
pub const OPTIONS_WORTH_LANES: Threshold<u32> = Threshold([64, 6]);
/// A node of a scan, for each of its pages, and of the lanes, where one of the kernel on narrow sets costs 1.
pub const SCAN_NODE: Threshold<f64> = Threshold([0.7, 0.3]);
/// A scan's tables take as long to make as so many of those nodes.
pub const SCAN_SETUP: Threshold<f64> = Threshold([3e4, 0.0]);
/// The cost of one cube of a hitting problem: a few milliseconds.
pub const HITTING_PER_CUBE: Threshold<f64> = Threshold([5e5, 20.0]);
pub const LEAST_CUBES_FOR_ORBITS: Threshold<usize> = Threshold([24, 1]);
/// A subtree with so few solutions is listed sooner than its branches are counted.
pub const CUBE_MOST_TO_LIST: Threshold<u32> = Threshold([500, 2]);
/// The layers that a walk back keeps, beside what the memory allows.
pub const MOST_CHECKPOINTS: Threshold<usize> = Threshold([usize::MAX, 3]);
/// A replayer may lose this share of what hashing its states would cost, since it records most at the start.
pub const REPLAY_STAKE: Threshold<f64> = Threshold([0.1, 1e9]);
/// A share of fewer bytes is not worth starting a shard for.
pub const LEAST_SHARE: Threshold<usize> = Threshold([1 << 21, 4000]);
/// The first shard sweeps alone until a layer is this large, which is worth a second or so of work.
pub const WORTH_SHARING: Threshold<usize> = Threshold([1 << 25, 1]);
/// A count by itself stays in memory for as long as it fits.
pub const WORTH_SPILLING: Threshold<usize> = Threshold([usize::MAX, 1]);
/// The share of the steps beyond which half a sweep saves little.
pub const LONGEST_HALF: Threshold<f64> = Threshold([0.7, 1.0]);
/// Remembering the middle keeps apart states that would merge, which is borne up to this many times the states.
pub const HALF_MOST_SWELL: Threshold<f64> = Threshold([3.0, f64::INFINITY]);
/// Two tables of this many states fit in a core's own cache.
pub const STATES_PER_PART: Threshold<usize> = Threshold([4096, 1]);
/// Grouping the states costs more than hashing them once, so shorter phases gain nothing.
pub const LEAST_STEPS_TO_REPLAY: Threshold<usize> = Threshold([3, 1]);
/// A sweep of fewer states, some milliseconds, is over before a better one is laid out.
pub const RACE_LEAST_STATES: Threshold<f64> = Threshold([3e5, 0.0]);
/// Nor is one raced unless it is forecast so many times its states: a rival's first forecasts are too low.
pub const RACE_HEAD_START: Threshold<f64> = Threshold([10.0, 0.0]);
/// The states that every sweep is given: a fraction of a millisecond.
pub const RACE_TRIAL: Threshold<f64> = Threshold([4000.0, 2.0]);
/// The bytes that a sweep needs for each thread, whose tables and open chunks take about a quarter of this.
pub const ROOM_PER_THREAD: Threshold<usize> = Threshold([1 << 23, 1]);
/// The fewest bytes for the states of a sweep. Under a limit that leaves less, the count stops at that limit.
pub const LEAST_ROOM: Threshold<usize> = Threshold([1 << 20, 1]);
/// The most bytes for them, beside what the memory allows.
pub const MOST_ROOM: Threshold<usize> = Threshold([usize::MAX, 40_000]);
/// The share of the frontier that a phase may have to leave alone.
pub const MOST_UNTOUCHED: Threshold<f64> = Threshold([1.0, 0.3]);
/// Up to this side of a torus, a search soon finds a placement, and one that need not be regular.
pub const LONGEST_SIDE_FOR_SEARCH: Threshold<i32> = Threshold([24, 0]);
/// With so many cells to a row, queens are placed about as easily as on the whole board.
pub const CELLS_PER_PIECE: Threshold<usize> = Threshold([48, 2]);
/// A layer of fewer states is stepped sooner than it is ranked.
pub const RANK_LEAST_STATES: Threshold<f64> = Threshold([5e3, 2.0]);
/// What a state with a key is taken to cost, where the ranks would cost 1.
pub const RANK_BIAS: Threshold<f64> = Threshold([1.0, 1e9]);
/// The steps after which a layer gets its keys again, and how much it must then grow to lose them once more.
pub const RANK_MOST_STEPS: Threshold<usize> = Threshold([usize::MAX, 11]);
pub const RANK_AGAIN: Threshold<f64> = Threshold([2.0, 0.0]);
/// The share of a sweep for which a memory must lie untouched, to be part of a seam.
pub const DORMANT_SHARE: Threshold<f64> = Threshold([0.5, 0.3]);
/// The states that the cases of a trace are expected to have together, and the fewest cases of such a batch.
pub const STATES_PER_BATCH: Threshold<usize> = Threshold([1 << 21, 1]);
pub const LEAST_CASES_PER_BATCH: Threshold<usize> = Threshold([64, 3]);
/// The share of a sum's greatest total that the prices of its demands must come to, to be used.
pub const PRICED_SHARE: Threshold<f64> = Threshold([0.88, 0.4]);
/// How many numbers are refuted one by one, before a count looks for the greatest of the others in one sweep. An upper
/// bound is often reached, or missed by one or two for a congruence, and such a number has the tighter statement.
pub const TRIES_BEFORE_MAXIMUM: Threshold<usize> = Threshold([3, 0]);
/// The states that such a sweep may take before the search that it would save is sized up.
pub const OPTIMUM_TRIAL: Threshold<f64> = Threshold([2e5, 30.0]);
/// Recording a line costs several times what sweeping it does, so a strip must be so many times its short board.
pub const STRIP_LEAST_TIMES: Threshold<f64> = Threshold([6.0, 1.3]);
/// Congruent parts that are larger than so many times their number have more shapes than sets of motions.
pub const SIZE_PER_PART: Threshold<u32> = Threshold([2, 0]);
/// The layings that a search for the tilings by one shape may try, which take as long as stating it for an engine.
pub const LAYINGS_OF_A_SHAPE: Threshold<usize> = Threshold([2000, 5]);
/// Adding whole rows is several times as quick as adding within each, and a transposition costs about two such steps.
pub const STEPS_WORTH_TRANSPOSING: Threshold<usize> = Threshold([3, 1]);
