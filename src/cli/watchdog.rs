//! Turning signals and limits into a prompt stop.

use std::time::{Duration, Instant};

use boardsat::{Cancel, Error, Result, Stop};
use memory_stats::memory_stats;
use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::console::Console;
use super::output;

/// Short enough that a stop feels immediate.
const TICK: Duration = Duration::from_millis(20);
/// How long the work has to wind itself up. varisat cannot, so its thread is then abandoned.
const GRACE: Duration = Duration::from_millis(700);
/// What a terminal, a scheduler or a limit sends to end a process. Each is taken as SIGTERM is, since
/// dying of it would leave an outside solver running.
const LIKE_SIGTERM: [libc::c_int; 6] = [SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU];

pub fn start(cancel: Cancel, console: Console, timeout: Option<Duration>, max_memory: u64) -> Result<()> {
    let failed = |source| Error::Io { action: "cannot watch for signals".into(), source };
    let others = LIKE_SIGTERM.into_iter().filter(|&signal| !is_ignored(signal));
    // SIGXFSZ is caught only so that a file-size limit becomes an error from the write.
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(others)).map_err(failed)?;
    // A parent may leave SIGCHLD ignored, and the system would then keep no child's exit status.
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    let started = Instant::now();
    let watch = move || {
        let stop = loop {
            std::thread::sleep(TICK);
            match signals.pending().find(|&signal| signal != SIGXFSZ) {
                Some(SIGINT) => break Stop::Interrupted,
                Some(_) => break Stop::Terminated,
                None if timeout.is_some_and(|timeout| started.elapsed() > timeout) => break Stop::Timeout,
                None if memory_stats().is_some_and(|usage| usage.physical_mem as u64 > max_memory) => {
                    break Stop::Memory;
                }
                None => {}
            }
        };
        cancel.stop(stop);
        std::thread::sleep(if stop == Stop::Memory { GRACE / 4 } else { GRACE });
        if stop != Stop::Memory && cancel.is_held() {
            console.say("saving the sweep; Ctrl-C stops at once, and loses the work since the last save");
            await_save(&cancel, &mut signals);
        }
        let code = console.fail(&Error::Stopped(stop));
        output::remove_drafts();
        // Unlike the usual exit, this runs no destructors under the other threads.
        signal_hook::low_level::exit(code.into())
    };
    std::thread::Builder::new().spawn(watch).map(drop).map_err(failed)
}

fn await_save(cancel: &Cancel, signals: &mut Signals) {
    // One Ctrl-C may arrive twice, from the terminal and from a parent that passes it on.
    signals.pending().count();
    while cancel.is_held() {
        if signals.pending().any(|signal| signal == SIGINT) {
            return;
        }
        std::thread::sleep(TICK);
    }
    std::thread::sleep(GRACE);
}

/// `nohup` ignores SIGHUP, and a handler would undo that. rustix has no call that tells.
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid sigaction, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
