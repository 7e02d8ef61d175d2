//! How much memory the process holds, and how much it may.

use std::fs;
use std::path::Path;

/// Most of the least of: the machine's free memory, its cgroups' limits and the address-space limit.
pub fn default_limit() -> u64 {
    let limits = [available(), cgroup_limit(), address_space_limit().map(|bytes| bytes / 4 * 3)];
    limits.into_iter().flatten().min().map_or(u64::MAX, |bytes| bytes / 100 * 85)
}

/// The bytes in use now, or at the peak where the system tells only that.
pub fn resident() -> u64 {
    let statm = fs::read_to_string("/proc/self/statm").ok();
    let pages = statm.and_then(|text| text.split(' ').nth(1)?.parse::<u64>().ok());
    pages.map_or_else(peak, |pages| pages * sysconf(libc::_SC_PAGESIZE))
}

fn peak() -> u64 {
    // SAFETY: all zeros is a valid rusage, and getrusage writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
}

fn available() -> Option<u64> {
    let from_linux = || {
        let text = fs::read_to_string("/proc/meminfo").ok()?;
        let kilobytes = text.split_once("MemAvailable:")?.1.split_whitespace().next()?;
        Some(kilobytes.parse::<u64>().ok()? * 1024)
    };
    let physical = sysconf(libc::_SC_PHYS_PAGES) * sysconf(libc::_SC_PAGESIZE);
    from_linux().or((physical > 0).then_some(physical))
}

/// A limit may be set on the process's own cgroup or on any above it, in version 1 or 2.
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
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

fn address_space_limit() -> Option<u64> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: getrlimit writes only to `limit`.
    let is_known = unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) } == 0;
    (is_known && limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur)
}

fn sysconf(name: libc::c_int) -> u64 {
    // SAFETY: sysconf takes any integer and touches no memory.
    unsafe { libc::sysconf(name) }.try_into().unwrap_or(0)
}
