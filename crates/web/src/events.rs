//! Telling open pages which runs have changed, as server-sent events.
//!
//! One thread watches for all of them, and sleeps while no page is open.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Sse};
use futures_util::stream;
use munjigi_app::{Changes, KnownRepositories, Watcher};
use munjigi_views::ui::Refused;
use serde_json::json;
use tokio::sync::broadcast::{self, Sender};

use crate::Site;
use crate::access::Session;
use crate::extract::Words;
use crate::reply::{Refusal, Reply};

const INTERVAL: Duration = Duration::from_millis(80);
/// The tabs of one browser share a stream.
const MOST_STREAMS: usize = 24;
/// A stream that falls this far behind is ended. Its page opens another, and so catches up.
const BACKLOG: usize = 64;

pub(crate) struct Events {
    sender: Sender<Event>,
    watching: Thread,
    /// Whether the next event is to have every page shown anew.
    is_refresh_due: Arc<AtomicBool>,
}

impl Events {
    pub(crate) fn of(repositories: Arc<KnownRepositories>) -> Self {
        let (sender, is_refresh_due) = (broadcast::channel(BACKLOG).0, Arc::default());
        let (to_pages, is_due) = (sender.clone(), Arc::clone(&is_refresh_due));
        let watching = thread::spawn(move || watch(Watcher::new(repositories), &to_pages, &is_due));
        Self { sender, watching: watching.thread().clone(), is_refresh_due }
    }

    /// Also ends the streams of those who have been shut out.
    pub(crate) fn refresh_all(&self) {
        self.is_refresh_due.store(true, Ordering::SeqCst);
        self.watching.unpark();
    }
}

fn watch(mut watcher: Watcher, pages: &Sender<Event>, is_refresh_due: &AtomicBool) {
    loop {
        while pages.receiver_count() == 0 {
            thread::park();
        }
        let is_refresh = is_refresh_due.swap(false, Ordering::SeqCst);
        // A page meets the same error when it loads, and shows it.
        let Changes { runs, is_logged, waiting } = watcher.look().unwrap_or_default();
        if is_refresh || is_logged || !runs.is_empty() {
            let runs = (!is_refresh).then_some(runs);
            let news = json!({"runs": runs, "logged": is_logged || is_refresh, "waiting": waiting});
            let _ = pages.send(Event::default().data(news.to_string()));
        }
        thread::park_timeout(INTERVAL);
    }
}

/// Each event is `{runs, logged, waiting}`, as in [`Changes`]. `runs` is null when any run may have
/// changed, as it may have before the stream was opened.
pub(crate) async fn stream(
    State(site): State<Arc<Site>>,
    Extension(session): Extension<Session>,
    Words(words): Words,
) -> Reply<impl IntoResponse> {
    if site.events.sender.receiver_count() >= MOST_STREAMS {
        return Err(Refusal::of(Refused::TooManyStreams, words));
    }
    let receiver = site.events.sender.subscribe();
    site.events.refresh_all();
    let events =
        stream::unfold((receiver, site, session), async |(mut receiver, site, session)| {
            let event = receiver.recv().await.ok().filter(|_| site.access.is_in(&session))?;
            Some((Ok::<_, Infallible>(event), (receiver, site, session)))
        });
    Ok(Sse::new(events).keep_alive(KeepAlive::new()))
}
