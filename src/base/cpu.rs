//! Compiling a hot loop once for each kind of processor, and picking one at run time.
//!
//! A loop is generic over [`Cpu`], marked `#[inline(always)]`, and entered through [`Cpu::run`], so
//! the compiler builds it with that processor's instructions. On AArch64 the portable build already
//! has NEON and its population count.

use std::ffi::{OsStr, OsString};
use std::sync::OnceLock;

use super::error::{Result, refuse};
use super::text;

/// Set to `portable`, this keeps every loop to the instructions that all processors have. Set to `avx2`, it
/// keeps them from AVX-512.
const VARIABLE: &str = "BOARDSAT_CPU";

fn asked() -> &'static OsStr {
    static ASKED: OnceLock<OsString> = OnceLock::new();
    ASKED.get_or_init(|| std::env::var_os(VARIABLE).unwrap_or_default())
}

fn is_portable_forced() -> bool {
    asked() == "portable"
}

/// A misspelt request must not pass for a test of the portable loops.
pub fn check_request() -> Result<()> {
    if !asked().is_empty() && !is_portable_forced() && asked() != "avx2" {
        refuse!(
            "{VARIABLE} is '{}'; set it to portable or avx2, or leave it unset",
            text::one_line(&asked().to_string_lossy())
        );
    }
    Ok(())
}

/// Asks for the memory at an address, which need not be valid, to be brought into the cache.
#[inline(always)]
pub fn prefetch(_address: *const u64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

pub trait Cpu: Copy + Send + Sync {
    /// Calls `work`, which should be inlined, with this processor's instructions enabled.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Packs the bits of `word` that `mask` selects into the low end.
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        let mut packed = 0;
        let mut rest = word & mask;
        while rest != 0 {
            packed |= 1 << (mask & !rest & (rest - 1)).count_ones();
            rest &= rest - 1;
        }
        packed
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Proof that the processor has AVX2, BMI2 and a population count: only `detect` makes one.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        if is_portable_forced() {
            return None;
        }
        let has_bits = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        (has_bits && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"))
            .then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: as above.
        unsafe { std::arch::x86_64::_pext_u64(word, mask) }
    }
}

/// Proof that the processor has that, and AVX-512 with its population counts of short lanes.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Avx512(());

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        let has_lanes = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        let has_counts = is_x86_feature_detected!("avx512bitalg");
        (Avx2::detect().is_some() && asked() != "avx2" && has_lanes && has_counts).then_some(Avx512(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl,avx512bitalg")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { enabled(work) }
    }
}

/// Evaluates `$body` with `$cpu` bound to the best kind of processor that this one is.
macro_rules! with_best_cpu {
    (|$cpu:ident| $body:expr) => {
        'dispatch: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::base::cpu::Avx2::detect() {
                break 'dispatch ($body);
            }
            let $cpu = $crate::base::cpu::Portable;
            $body
        }
    };
}

/// The same for a loop over vectors, which is worth compiling once more for the widest.
macro_rules! with_widest_cpu {
    (|$cpu:ident| $body:expr) => {
        'widest: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::base::cpu::Avx512::detect() {
                break 'widest ($body);
            }
            $crate::base::cpu::with_best_cpu!(|$cpu| $body)
        }
    };
}

pub(crate) use {with_best_cpu, with_widest_cpu};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_loops_are_used_when_they_are_asked_for() {
        let is_portable = with_best_cpu!(|cpu| std::any::type_name_of_val(&cpu).ends_with("Portable"));
        #[cfg(target_arch = "x86_64")]
        let is_plain = !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"));
        #[cfg(not(target_arch = "x86_64"))]
        let is_plain = true;
        assert_eq!(is_portable, is_plain || std::env::var(VARIABLE).is_ok_and(|asked| asked == "portable"));
    }

    #[test]
    fn the_portable_extract_packs_the_selected_bits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (word, mask) = (rng.u64(..), rng.u64(..));
            let selected = (0..64).filter(|bit| mask >> bit & 1 == 1);
            let expected: u64 = selected.enumerate().map(|(place, bit)| (word >> bit & 1) << place).sum();
            assert_eq!(Portable.extract(word, mask), expected);
            assert_eq!(with_best_cpu!(|cpu| cpu.extract(word, mask)), expected);
        }
    }
}
