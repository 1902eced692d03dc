//! How everything is timed.

use std::time::{Duration, Instant};

/// The time that one library took for one item of work.
#[derive(Clone)]
pub struct Timing {
    pub name: String,
    pub ns: f64,
}

/// Times Heading and its peers in the same way.
pub struct Timer {
    pub quick: bool,
    pub ours_only: bool,
    pub verbose: bool,
}

impl Timer {
    /// The median nanoseconds an item, over repeated calls of `run`, which does `items` of them.
    pub fn time(&self, items: usize, run: impl FnMut()) -> f64 {
        let (calls, millis) = if self.quick { (3, 60) } else { (9, 500) };
        median_ns(calls, Duration::from_millis(millis), run) / items as f64
    }

    /// Times one peer or baseline, unless only Heading is wanted.
    pub fn peer(&self, name: &str, items: usize, run: impl FnMut()) -> Option<Timing> {
        (!self.ours_only).then(|| self.noted(name, self.time(items, run)))
    }

    /// Times the fastest of several set-ups, and hands it back so that its answers can be checked.
    /// A short heat spares the clear losers a full timing.
    pub fn fastest<T>(
        &self,
        items: usize,
        setups: impl IntoIterator<Item = (String, T)>,
        mut run: impl FnMut(&mut T),
    ) -> Option<(Timing, T)> {
        if self.ours_only {
            return None;
        }
        let calls = if self.quick { 1 } else { 3 };
        let mut best: Option<(Timing, T)> = None;
        for (name, mut setup) in setups {
            let mut ns = median_ns(calls, Duration::ZERO, || run(&mut setup)) / items as f64;
            let record = best.as_ref().map_or(f64::INFINITY, |(timing, _)| timing.ns);
            if ns < 1.3 * record {
                ns = self.time(items, || run(&mut setup));
            }
            let timing = self.noted(&name, ns);
            if ns < record {
                best = Some((timing, setup));
            }
        }
        best
    }

    /// Names a time, and lists it if asked to.
    pub fn noted(&self, name: &str, ns: f64) -> Timing {
        if self.verbose {
            eprintln!("    {ns:>12.1} ns  {name}");
        }
        Timing { name: name.to_owned(), ns }
    }
}

/// The median time of at least `calls` calls that last at least `span`, after one to warm up.
fn median_ns(calls: usize, span: Duration, mut run: impl FnMut()) -> f64 {
    run();
    let start = Instant::now();
    let mut samples = Vec::new();
    while samples.len() < calls || start.elapsed() < span {
        samples.push(once_ns(&mut run));
    }
    median(samples)
}

/// The time of one call.
pub fn once_ns(run: impl FnOnce()) -> f64 {
    let start = Instant::now();
    run();
    start.elapsed().as_nanos() as f64
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Runs `work` with this many threads at Heading's disposal. Workloads start with one.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.expect("the system can start threads").install(work)
}

/// Runs `work` on two pinned threads. Some schedulers would leave both on one core for longer than
/// a timing lasts.
pub fn on_two_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let cores = core_affinity::get_core_ids().unwrap_or_default();
    let ends = [cores.first(), cores.last()];
    on_threads(2, || {
        rayon::broadcast(|thread| {
            ends[thread.index()].copied().map(core_affinity::set_for_current)
        });
        work()
    })
}
