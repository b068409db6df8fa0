//! What Ctrl-C does to this process.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use munjigi_views::Exit;
use signal_hook::consts::SIGINT;
use signal_hook::low_level::unregister;
use signal_hook::{SigId, flag};

thread_local! {
    /// The flag that Ctrl-C sets while a run is driven.
    static INTERRUPT: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
    static ACTIONS: RefCell<Vec<SigId>> = const { RefCell::new(Vec::new()) };
}

/// From now on Ctrl-C sets `interrupt`.
pub(crate) fn sets(interrupt: &Arc<AtomicBool>) -> io::Result<()> {
    INTERRUPT.set(Some(Arc::clone(interrupt)));
    replace_actions(on_signal(SIGINT, interrupt)?.into());
    Ok(())
}

/// The first `signal` sets `interrupt`, and a second ends this process at once. The supervisors
/// still end the agents.
pub(crate) fn on_signal(signal: i32, interrupt: &Arc<AtomicBool>) -> io::Result<[SigId; 2]> {
    let code = Exit::Interrupted as i32;
    let second = flag::register_conditional_shutdown(signal, code, Arc::clone(interrupt))?;
    Ok([second, flag::register(signal, Arc::clone(interrupt))?])
}

/// The terminal sends Ctrl-C to this process too while `child` has it. The person means only to
/// stop their server or pager, so meanwhile it does nothing here.
pub(crate) fn left_to_child<T>(child: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    replace_actions(vec![flag::register(SIGINT, Arc::default())?]);
    let result = child();
    match INTERRUPT.take() {
        Some(interrupt) => sets(&interrupt)?,
        None => {
            let always = Arc::new(AtomicBool::new(true));
            replace_actions(vec![flag::register_conditional_default(SIGINT, always)?]);
        }
    }
    result
}

fn replace_actions(actions: Vec<SigId>) {
    for old in ACTIONS.replace(actions) {
        unregister(old);
    }
}
