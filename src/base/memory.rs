//! How much memory the process holds, and how much it may.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use rustix::process::{Resource, getrlimit};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Most of the least of: what the process holds and the machine has free, its cgroups' limits and those of
/// `ulimit -v` and `ulimit -d`.
pub fn default_limit() -> u64 {
    // A narrow pointer limits the address space as `ulimit -v` does.
    let narrow = (usize::BITS < 64).then_some(usize::MAX as u64);
    let address_space = [getrlimit(Resource::As).current, getrlimit(Resource::Data).current, narrow];
    let address_space = address_space.into_iter().flatten().min();
    // The limit is on the whole process, and a program that calls us may hold much already.
    let limits =
        [available().map(|free| free + resident()), cgroup_limit(), address_space.map(|bytes| bytes / 4 * 3)];
    limits.into_iter().flatten().min().map_or(u64::MAX, |bytes| bytes / 100 * 85)
}

/// The bytes in use now, or 0 where the system does not tell.
pub fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64)
}

/// Hands freed memory back to the system. glibc would keep it for the thread that had it, and it would still count.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call is thread-safe, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

fn available() -> Option<u64> {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    Some(system.ok()?.available_memory()).filter(|&bytes| bytes > 0)
}

/// A limit may be set on the process's own cgroup or on any above it, in version 1 or 2. sysinfo sees none
/// where the process's own has no memory controller.
fn cgroup_limit() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let groups = memberships.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    let files = groups.flat_map(|group| Path::new(group).ancestors()).flat_map(|group| {
        let group = group.display();
        [
            format!("/sys/fs/cgroup{group}/memory.max"),
            format!("/sys/fs/cgroup/memory{group}/memory.limit_in_bytes"),
        ]
    });
    files.unique().filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}
