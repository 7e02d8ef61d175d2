//! Dropping a state once its total, with the least that its open demands will still add, is more than a sum allows.
//!
//! Each *demand*, a flag that one of its choices must set, gets a price, so that no choice meets demands worth more
//! than it weighs. Whatever meets some demands then weighs at least their prices together. The best prices solve the dual
//! of the linear programme, and any others give a weaker bound, never a wrong one.

use itertools::Itertools;

use super::key::{Field, Key};
use super::kinds;
use super::memory::{Counter, Lifetime, Memories, Shape};
use crate::base::{Lists, thresholds};
use crate::problem::{Problem, Propagator};

/// Prices are in fixed point, and rounded down.
const ONE: i64 = 1 << 16;
/// The prices then add up to within about a hundredth of a choice of the best.
const ITERATIONS: usize = 400;
/// A sweep for the best total is never replayed, and so has less to lose by them.
const SHARE_FOR_A_GOAL: f64 = 0.6;

/// Those of one counter.
pub struct Prices {
    counter: usize,
    /// The total that it may have.
    most: u32,
    of_memory: Vec<i64>,
}

/// The least that the last sum of a problem can be, by its demands.
pub fn least_total(problem: &Problem) -> u32 {
    let Some(propagator) = Propagator::new(problem) else { return 0 };
    let memories = kinds::remember(problem, propagator.fixed().to_vec());
    Prices::of(&memories, memories.counters.len() - 1).map_or(0, |prices| prices.least_total())
}

impl Prices {
    /// Those of each counter for which they come near the most that it may have. Any others would drop too few states
    /// to make up for reading every flag at every step.
    pub fn useful(memories: &Memories) -> Vec<Prices> {
        let share = if memories.goal.is_some() { SHARE_FOR_A_GOAL } else { thresholds::PRICED_SHARE.get() };
        let all = (0..memories.counters.len()).filter_map(|index| Prices::of(memories, index));
        all.filter(|prices| f64::from(prices.least_total()) >= share * f64::from(prices.most)).collect()
    }

    /// `None` if there is no demand that only the counter's choices can meet.
    fn of(memories: &Memories, index: usize) -> Option<Prices> {
        let counter = &*memories.counters[index];
        let is_demand = |&memory: &usize| {
            matches!(&memories.all[memory].shape, Shape::Flag(flag) if flag.is_demand())
                && memories.choices[memory].iter().all(|&choice| counter.gain(&[choice]) > 0)
        };
        let demands = (0..memories.all.len()).filter(is_demand).collect_vec();
        if demands.is_empty() {
            return None;
        }
        let mut of_memory = vec![0; memories.all.len()];
        for (&memory, price) in demands.iter().zip(best_prices(memories, &demands, counter)) {
            of_memory[memory] = price;
        }
        Some(Prices { counter: index, most: *counter.range().end(), of_memory })
    }

    /// That of any solution.
    fn least_total(&self) -> u32 {
        ((self.of_memory.iter().sum::<i64>() + ONE - 1) / ONE) as u32
    }

    /// For the keys after a step, in which these memories are open as these flags.
    pub fn after(
        &self,
        step: u32,
        open: &[(usize, Field)],
        lifetimes: &[Lifetime],
        counters: &[Field],
    ) -> Allowance {
        let unmet = self.of_memory.iter().zip(lifetimes).filter(|(_, lifetime)| lifetime.last > step);
        let most = ONE * i64::from(self.most) - unmet.map(|(price, _)| price).sum::<i64>();
        let mut allowance = Allowance { counter: counters[self.counter], most, refunds: Vec::new() };
        for &(memory, flag) in open.iter().filter(|&&(memory, _)| self.of_memory[memory] > 0) {
            let byte = Field { shift: flag.shift / 8 * 8, mask: 255, ..flag };
            let place = allowance.refunds.iter().position(|refund| refund.0 == byte);
            let (_, refunds) = match place {
                Some(place) => &mut allowance.refunds[place],
                None => allowance.refunds.push_mut((byte, [0; 256])),
            };
            for value in (0..256).filter(|value| value >> (flag.shift % 8) & 1 == 1) {
                refunds[value] += self.of_memory[memory];
            }
        }
        allowance
    }
}

/// What a state may have spent by the end of one step.
#[derive(PartialEq)]
pub struct Allowance {
    counter: Field,
    /// If it has met no open demand.
    most: i64,
    /// For each byte of a key that has such flags, the prices of those that are set in each of its values.
    refunds: Vec<(Field, [i64; 256])>,
}

impl Allowance {
    #[inline(always)]
    pub fn covers<const K: usize>(&self, key: &Key<K>) -> bool {
        let mut most = self.most;
        for (byte, refunds) in &self.refunds {
            most += refunds[usize::from(key.get(*byte) as u8)];
        }
        ONE * key.get(self.counter) as i64 <= most
    }
}

/// By the primal-dual method of Chambolle and Pock (2011). Only exactly rounded arithmetic is used, so that every
/// machine drops the same states.
fn best_prices(memories: &Memories, demands: &[usize], counter: &dyn Counter) -> Vec<i64> {
    let options = |demand: usize| &memories.choices[demands[demand]];
    let mentions =
        (0..demands.len()).flat_map(|demand| options(demand).iter().map(move |&choice| (choice, demand)));
    let meets = Lists::grouped(memories.fixed.len(), mentions);
    let weights = (0..meets.len() as u32).map(|choice| f64::from(counter.gain(&[choice]))).collect_vec();
    let worth =
        |choice: usize, prices: &[f64]| meets[choice].iter().map(|&demand| prices[demand]).sum::<f64>();

    // The primal solution makes each choice to some degree, and is looked at one stride ahead.
    let (mut prices, mut degrees, mut ahead) =
        (vec![0.0; demands.len()], vec![0.0; meets.len()], vec![0.0; meets.len()]);
    for _ in 0..ITERATIONS {
        for (choice, degree) in degrees.iter_mut().enumerate() {
            let profit = worth(choice, &prices) - weights[choice];
            let next = f64::max(0.0, *degree + profit / meets[choice].len().max(1) as f64);
            (ahead[choice], *degree) = (2.0 * next - *degree, next);
        }
        for (demand, price) in prices.iter_mut().enumerate() {
            let shortfall = 1.0 - options(demand).iter().map(|&choice| ahead[choice as usize]).sum::<f64>();
            *price = f64::max(0.0, *price + shortfall / options(demand).len() as f64);
        }
    }
    // Each price gives way to the choice that is the most overpaid. The last term outweighs any rounding.
    let excess = |&choice: &u32| worth(choice as usize, &prices) / weights[choice as usize];
    let fair = |demand: usize| {
        prices[demand] / options(demand).iter().map(excess).fold(1.0, f64::max) * (1.0 - 1e-9)
    };
    (0..demands.len()).map(|demand| (fair(demand) * ONE as f64) as i64).collect()
}
