//! Sharing a list of jobs among threads.

use itertools::Itertools;
use parking_lot::Mutex;

use super::error::{Error, Result};
use super::limits;

/// Hands the jobs, in order, to up to `threads` workers, and returns what `finish` makes of each worker.
/// A worker is made on its own thread, since not every solver may cross to another. The first error
/// stops the handing out.
pub fn share<Job: Send, Worker, Output: Send>(
    threads: usize,
    jobs: Vec<Job>,
    start: impl Fn() -> Worker + Sync,
    work: impl Fn(&mut Worker, Job) -> Result<()> + Sync,
    finish: impl Fn(Worker) -> Output + Sync,
) -> Result<Vec<Output>> {
    let helpers = threads.min(jobs.len()).min(limits::THREADS as usize).saturating_sub(1);
    let queue = Mutex::new(jobs.into_iter());
    let next = || queue.lock().next();
    let drain = || {
        let mut worker = start();
        while let Some(job) = next() {
            work(&mut worker, job).inspect_err(|_| *queue.lock() = Vec::new().into_iter())?;
        }
        Ok::<_, Error>(finish(worker))
    };
    std::thread::scope(|scope| {
        // A thread that the system refuses only leaves more jobs for the others.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, drain).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(spawn).collect();
        let own = drain();
        let joined =
            helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
        std::iter::once(own).chain(joined).collect()
    })
}

/// What `work` makes of each job, in the order of the jobs.
pub fn map<Job: Send, Output: Send>(
    threads: usize,
    jobs: Vec<Job>,
    work: impl Fn(Job) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
    map_with(threads, jobs, || (), |(), job| work(job))
}

/// The same, where each thread has a worker, which gets its jobs in order.
pub fn map_with<Job: Send, Worker, Output: Send>(
    threads: usize,
    jobs: Vec<Job>,
    start: impl Fn() -> Worker + Sync,
    work: impl Fn(&mut Worker, Job) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
    let keep = |(worker, done): &mut (Worker, Vec<(usize, Output)>), (index, job)| {
        done.push((index, work(worker, job)?));
        Ok(())
    };
    let jobs = jobs.into_iter().enumerate().collect();
    let shares = share(threads, jobs, || (start(), Vec::new()), keep, |(_, done)| done)?;
    Ok(shares.into_iter().kmerge_by(|a, b| a.0 < b.0).map(|(_, output)| output).collect())
}
