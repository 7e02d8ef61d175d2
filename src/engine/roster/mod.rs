//! The engines, each as an [`Algorithm`]. To add one, write its file and enter it in [`ROSTER`].

use super::interface::Algorithm;
use super::run::Engine;

mod alike;
#[cfg(test)]
mod brute_force;
mod cases;
mod catalogue;
mod clusters;
mod cubes;
mod determinant;
mod forecast;
mod frontier;
mod sat;
mod search;

pub use frontier::Frontier;

/// Of equal bids, the earlier is tried first.
pub const ROSTER: &[&dyn Algorithm] = &[
    &frontier::Frontier,
    &sat::Sat,
    &search::Search,
    &determinant::Determinant,
    &clusters::Clusters,
    &catalogue::Catalogue,
    &alike::Alike,
    #[cfg(test)]
    &brute_force::BruteForce,
];

impl Engine {
    /// As `--engine` takes them, `auto` first.
    pub fn names() -> Vec<(&'static str, Engine)> {
        let engines = ROSTER.iter().map(|own| own.engine()).filter(|&own| own != Engine::Auto);
        [Engine::Auto].into_iter().chain(engines).map(|engine| (engine.name(), engine)).collect()
    }
}
