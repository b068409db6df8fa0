//! Runs the branches of a process on one thread, in an order that replay can repeat.
//!
//! Branches share state, so the order in which they get their results decides what they do. Each
//! therefore queues for its turn. The scheduler lets one go on only when all the others are waiting.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use futures_channel::oneshot;

/// What a branch is queueing for. Those that are listed first go first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Turn {
    /// To take the result that the log has at this place.
    Recorded(u64),
    /// To take the result of an effect that has just ended.
    Finished,
    /// To start an effect.
    Start,
    /// For a moment when no effect is under way.
    Idle,
}

/// Those who wait, in the order of `K` and then of their arrival.
type Queue<K> = RefCell<BTreeMap<(K, u64), oneshot::Sender<()>>>;

#[derive(Default)]
pub struct Scheduler {
    turns: Queue<Turn>,
    /// By the time at which each is due.
    timers: Queue<Duration>,
    /// The branches that wait for a condition, and look again whenever another has gone on.
    watchers: RefCell<Vec<oneshot::Sender<()>>>,
    /// Whether any branch has gone on since the watchers last looked.
    has_moved: Cell<bool>,
    arrivals: Cell<u64>,
    effects_under_way: Cell<usize>,
    clock: Clock,
}

enum Clock {
    Real(Instant),
    Simulated(Cell<Duration>),
}

impl Default for Clock {
    fn default() -> Self {
        Self::Real(Instant::now())
    }
}

impl Scheduler {
    /// For a process whose effects only [`sleep`](Self::sleep). Time jumps to the next timer, and
    /// a process that would wait for ever panics.
    pub fn simulated() -> Self {
        Self { clock: Clock::Simulated(Cell::default()), ..Self::default() }
    }

    pub fn block_on<T>(&self, process: impl Future<Output = T>) -> T {
        let alarm = Arc::new(Alarm { thread: thread::current(), is_set: AtomicBool::new(true) });
        let (waker, mut process) = (Waker::from(Arc::clone(&alarm)), pin!(process));
        loop {
            self.fire_timers();
            if alarm.is_set.swap(false, Ordering::AcqRel) {
                if let Poll::Ready(result) = process.as_mut().poll(&mut Context::from_waker(&waker))
                {
                    return result;
                }
            } else if !self.wake_watchers() && !self.give_turn() {
                self.wait_for_timer();
            }
        }
    }

    /// Returns when `holds`. Waiting puts branches in no order, so one that has waited must take a
    /// step before it reads what they share.
    pub async fn until(&self, holds: impl Fn() -> bool) {
        while !holds() {
            let (sender, receiver) = oneshot::channel();
            self.watchers.borrow_mut().push(sender);
            let _ = receiver.await;
        }
        self.has_moved.set(true);
    }

    pub async fn sleep(&self, length: Duration) {
        self.join(&self.timers, self.now() + length).await;
    }

    /// Returns when no effect is under way and no branch can go on.
    pub async fn idle(&self) {
        self.turn(Turn::Idle).await;
    }

    /// Gives the result of `effect`, in its turn. The branch must log it before it awaits anything
    /// else, so that the order of the log is the order in which branches went on.
    pub async fn perform<T>(&self, effect: impl Future<Output = T>) -> T {
        self.effects_under_way.update(|count| count + 1);
        let counted = async {
            let result = effect.await;
            self.effects_under_way.update(|count| count - 1);
            result
        };
        self.perform_in_background(counted).await
    }

    /// As [`perform`](Self::perform), for an effect that [`idle`](Self::idle) does not wait for.
    pub async fn perform_in_background<T>(&self, effect: impl Future<Output = T>) -> T {
        let result = effect.await;
        self.turn(Turn::Finished).await;
        result
    }

    pub(crate) async fn turn(&self, turn: Turn) {
        self.join(&self.turns, turn).await;
    }

    async fn join<K: Ord>(&self, queue: &Queue<K>, rank: K) {
        let (sender, receiver) = oneshot::channel();
        self.arrivals.update(|count| count + 1);
        queue.borrow_mut().insert((rank, self.arrivals.get()), sender);
        let _ = receiver.await;
    }

    /// Says whether there were any to wake.
    fn wake_watchers(&self) -> bool {
        // Dropping a sender wakes its receiver.
        self.has_moved.take() && !self.watchers.take().is_empty()
    }

    /// Says whether any branch's turn had come.
    fn give_turn(&self) -> bool {
        let mut turns = self.turns.borrow_mut();
        let is_busy = self.effects_under_way.get() > 0;
        match turns.first_entry() {
            Some(first) if first.key().0 != Turn::Idle || !is_busy => {
                first.remove();
                self.has_moved.set(true);
                true
            }
            _ => {
                turns.retain(|_, waiter| !waiter.is_canceled());
                false
            }
        }
    }

    /// Returns when the next timer is due, or earlier if another thread wakes the process.
    fn wait_for_timer(&self) {
        let due = self.timers.borrow().first_key_value().map(|((due, _), _)| *due);
        match (&self.clock, due) {
            (Clock::Real(_), Some(due)) => thread::park_timeout(due.saturating_sub(self.now())),
            (Clock::Real(_), None) => thread::park(),
            (Clock::Simulated(now), due) => now.set(due.expect("every branch waits for another")),
        }
    }

    fn fire_timers(&self) {
        let mut timers = self.timers.borrow_mut();
        while let Some(first) = timers.first_entry().filter(|first| first.key().0 <= self.now()) {
            first.remove();
            self.has_moved.set(true);
        }
    }

    fn now(&self) -> Duration {
        match &self.clock {
            Clock::Real(began) => began.elapsed(),
            Clock::Simulated(now) => now.get(),
        }
    }
}

/// Has the process polled again.
struct Alarm {
    thread: Thread,
    is_set: AtomicBool,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.is_set.store(true, Ordering::Release);
        self.thread.unpark();
    }
}
