//! Forcing the paths that are meant for large problems on small ones, where a brute force can check them.

use std::sync::LazyLock;

/// Set to anything, this makes every threshold take its value for tests.
const VARIABLE: &str = "BOARDSAT_EAGER";

/// A size from which some method pays. No answer depends on it.
#[derive(Clone, Copy)]
pub struct Threshold<T> {
    pub usual: T,
    pub eager: T,
}

impl<T> Threshold<T> {
    pub fn get(self) -> T {
        static IS_EAGER: LazyLock<bool> = LazyLock::new(|| std::env::var_os(VARIABLE).is_some());
        if *IS_EAGER { self.eager } else { self.usual }
    }
}
