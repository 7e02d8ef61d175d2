//! What stands for `render` in a build without the feature `png`.

use crate::base::{Result, refuse};

pub fn png(_: &str) -> Result<Vec<u8>> {
    refuse!("this build has no feature png; write the picture as SVG")
}

pub fn outlines(_: &str, _: fn((f64, f64)) -> String) -> Result<String> {
    refuse!("this build has no feature png, which TikZ needs for such characters; write the picture as SVG")
}
