//! Compiling a hot loop once for each kind of processor, and picking one at run time.
//!
//! A loop is generic over [`Cpu`], marked `#[inline(always)]`, and entered through [`Cpu::run`], so
//! the compiler builds it with that processor's instructions. On AArch64 the portable build already
//! has NEON and its population count.

pub trait Cpu: Copy + Send + Sync {
    /// Calls `work`, which should be inlined, with this processor's instructions enabled.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Packs the bits of `word` that `mask` selects into the low end.
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        let (mut packed, mut rest) = (0, word & mask);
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

#[cfg(target_arch = "x86_64")]
macro_rules! x86_tier {
    ($name:ident: $($feature:tt),*) => {
        /// Proof that the processor has these instructions: only `detect` makes one.
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some($name(()))
            }
        }

        impl Cpu for $name {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` exists only if `detect` found these features.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            fn extract(self, word: u64, mask: u64) -> u64 {
                // SAFETY: as above; every tier has BMI2.
                unsafe { std::arch::x86_64::_pext_u64(word, mask) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
x86_tier!(Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
#[cfg(target_arch = "x86_64")]
x86_tier!(Avx512: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512vl", "avx512vpopcntdq");

/// Evaluates `$body` with `$cpu` bound to the best of these x86 tiers that the processor has.
macro_rules! with_best_cpu {
    ([$($tier:ident),*], |$cpu:ident| $body:expr) => {
        'dispatch: {
            $(
                #[cfg(target_arch = "x86_64")]
                if let Some($cpu) = $crate::run::cpu::$tier::detect() {
                    break 'dispatch ($body);
                }
            )*
            let $cpu = $crate::run::cpu::Portable;
            $body
        }
    };
}

pub(crate) use with_best_cpu;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_extract_packs_the_selected_bits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (word, mask) = (rng.u64(..), rng.u64(..));
            let selected = (0..64).filter(|bit| mask >> bit & 1 == 1);
            let expected: u64 = selected.enumerate().map(|(place, bit)| (word >> bit & 1) << place).sum();
            assert_eq!(Portable.extract(word, mask), expected);
            assert_eq!(with_best_cpu!([Avx2], |cpu| cpu.extract(word, mask)), expected);
        }
    }
}
