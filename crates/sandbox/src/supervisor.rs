//! The process between munjigi and each child.
//!
//! The supervisor's standard input is a pipe that only munjigi holds, and that first says what to
//! start. When it closes, or the child exits, the supervisor ends every descendant. Killing a
//! process group would miss daemons, and munjigi itself cannot clean up after `kill -9`.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1};
use signal_hook::iterator::Signals;

use crate::descendants::ORPHANS_ARE_ADOPTED;
use crate::launch::Received;
use crate::{confine, descendants};

/// The first argument that makes the munjigi binary a supervisor.
pub const ARGUMENT: &str = "__supervise";

/// The signal that makes the supervisor interrupt the child, as Ctrl-C would.
pub(crate) const INTERRUPT: Signal = Signal::USR1;

/// The exit code that a shell gives when it cannot find a program.
const CANNOT_START: u8 = 127;
/// How long descendants have between SIGTERM and SIGKILL.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
/// How long the supervisor keeps trying to end its descendants.
const KILL_TIMEOUT: Duration = Duration::from_secs(10);
/// How many chunks of input, of up to 16 KiB each, may wait for a child that is not reading.
const MAX_UNREAD_CHUNKS: usize = 4096;

enum Event {
    Stop,
    Exited(u8),
    NoChildren,
}

/// Takes the path of the run's lock, and exits as the child did.
pub fn main(arguments: &[OsString]) -> ExitCode {
    ExitCode::from(supervise(arguments).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "munjigi: {error}");
        CANNOT_START
    }))
}

fn supervise(arguments: &[OsString]) -> io::Result<u8> {
    let [lock] = arguments else {
        return Err(io::Error::other("the supervisor is for munjigi's own use"));
    };
    // A new session shields the child from the terminal, and from signals to munjigi's group.
    process::setsid()?;
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    let lock = File::open(lock)?;
    lock.lock_shared()?;

    let launch = Received::read(&mut io::stdin().lock())?;
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGUSR1])?;
    let mut child = spawn(launch)?;
    let (child_input, child) = (child.stdin.take(), Pid::from_child(&child));

    let (reaped, events) = mpsc::channel();
    let (closed, signalled) = (reaped.clone(), reaped.clone());
    thread::spawn(move || reap(child, &reaped));
    thread::spawn(move || {
        relay(child_input);
        closed.send(Event::Stop)
    });
    thread::spawn(move || {
        for _ in signals.forever().take_while(|&signal| signal == SIGUSR1) {
            let _ = process::kill_process_group(child, Signal::INT);
        }
        signalled.send(Event::Stop)
    });

    let code = match events.recv() {
        Ok(Event::Exited(code)) => code,
        _ => 128 + SIGTERM as u8,
    };
    end_descendants(child, &events);
    Ok(code)
}

fn spawn(launch: Received) -> io::Result<Child> {
    let (program, arguments) = launch.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = match &launch.rules {
        None => Command::new(program),
        Some(rules) => confine::command(program, rules)?,
    };
    // Setting `PATH`, even to what it is, makes the standard library fork, which is slower.
    let differs = |[name, value]: &[OsString; 2]| env::var_os(name).as_ref() != Some(value);
    command.args(arguments).envs(launch.env.into_iter().filter(differs).map(<(_, _)>::from));
    if !ORPHANS_ARE_ADOPTED {
        command.env(descendants::marker_variable(process::getpid()), "1");
    }
    if launch.merge_output {
        command.stderr(io::stdout());
    }
    let input = launch.input.map(File::open).transpose()?.map_or_else(Stdio::piped, Stdio::from);
    let child = command.stdin(input).current_dir(launch.dir).process_group(0).spawn();
    child.map_err(|error| io::Error::other(format!("cannot start {}: {error}", program.display())))
}

/// Forwards standard input to the child. Returns when munjigi's pipe closes, even if the child has
/// stopped reading, or when too much input is waiting.
fn relay(child_input: Option<ChildStdin>) {
    let (sender, chunks) = mpsc::sync_channel::<Vec<u8>>(MAX_UNREAD_CHUNKS);
    if let Some(mut child_input) = child_input {
        thread::spawn(move || chunks.iter().try_for_each(|chunk| child_input.write_all(&chunk)));
    }
    let mut buffer = [0; 16 << 10];
    while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
        if let Err(TrySendError::Full(_)) = sender.try_send(buffer[..count].to_vec()) {
            let _ = writeln!(io::stderr(), "munjigi: the program does not read its input");
            return;
        }
    }
}

/// Waits for every child process, adopted orphans included, until none is left.
fn reap(child: Pid, events: &Sender<Event>) {
    loop {
        match process::wait(WaitOptions::empty()) {
            Ok(Some((pid, status))) if pid == child => {
                let signal = status.terminating_signal().map(|signal| 128 + signal);
                let code = status.exit_status().or(signal).and_then(|code| code.try_into().ok());
                let _ = events.send(Event::Exited(code.unwrap_or(u8::MAX)));
            }
            Ok(_) | Err(Errno::INTR) => {}
            Err(_) => {
                let _ = events.send(Event::NoChildren);
                return;
            }
        }
    }
}

/// Sends SIGTERM first, on which agent programs end their commands and save their conversation.
fn end_descendants(child: Pid, events: &Receiver<Event>) {
    let started = Instant::now();
    let mut sent_term = false;
    while started.elapsed() < KILL_TIMEOUT {
        match events.recv_timeout(Duration::from_millis(10)) {
            Ok(Event::NoChildren) | Err(RecvTimeoutError::Disconnected) => break,
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) if !sent_term => {
                signal_all(child, Signal::TERM);
                sent_term = true;
            }
            Err(RecvTimeoutError::Timeout) if started.elapsed() > GRACE_PERIOD => {
                signal_all(child, Signal::KILL);
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    // Without a subreaper, the loop above did not wait for orphans.
    if !ORPHANS_ARE_ADOPTED {
        signal_all(child, Signal::KILL);
    }
}

fn signal_all(child: Pid, signal: Signal) {
    let found = descendants::of(process::getpid());
    // An orphan whose environment cannot be read may still be in the child's process group.
    if found.is_empty() || !ORPHANS_ARE_ADOPTED {
        let _ = process::kill_process_group(child, signal);
    }
    for descendant in found {
        let _ = process::kill_process(descendant.pid, signal);
    }
}
