//! The socket through which one turn's hook asks about tool calls. It answers nothing else.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use munjigi_agents::PermissionJudge;
use munjigi_agents::hook::{Host, Response, deny_on_panic, quoted};
use munjigi_protocol::Size;

use crate::Error;

/// The first argument that makes the munjigi binary a role's hook.
pub const ARGUMENT: &str = "__permit";

const START_TIMEOUT: Duration = Duration::from_secs(10);

/// Answers until it is dropped.
pub(crate) struct PermissionServer {
    socket: PathBuf,
    is_closed: Arc<AtomicBool>,
}

impl PermissionServer {
    pub(crate) fn open(dir: &Path, host: Host, judge: Arc<PermissionJudge>) -> Result<Self, Error> {
        let (socket, is_closed) = (dir.join("permit"), Arc::<AtomicBool>::default());
        let listener = UnixListener::bind(&socket).map_err(Error::at(&socket))?;
        let closed = Arc::clone(&is_closed);
        thread::spawn(move || {
            for caller in listener.incoming().take_while(|_| !closed.load(Ordering::Relaxed)) {
                let _ = caller.and_then(|caller| answer(&caller, host, &judge));
            }
        });
        Ok(Self { socket, is_closed })
    }

    /// The shell line that asks this server. `program` is the munjigi binary.
    pub(crate) fn hook(&self, program: &Path) -> String {
        let word = |path: &Path| quoted(&path.to_string_lossy());
        format!("{} {ARGUMENT} {}", word(program), word(&self.socket))
    }
}

impl Drop for PermissionServer {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        let _ = UnixStream::connect(&self.socket);
    }
}

/// The reply ends in a line feed, so that silence can be told from a server that has gone.
fn answer(mut caller: &UnixStream, host: Host, judge: &PermissionJudge) -> io::Result<()> {
    caller.set_read_timeout(Some(START_TIMEOUT))?;
    let event = Size::ROLE_CALL.read(caller)?;
    let reply = judge.answer(host, &event).map_or(String::new(), |reply| reply.to_string());
    writeln!(caller, "{reply}")
}

/// The role's hook, whose argument is the socket. It always exits with 0, and any fault becomes a
/// denial.
pub fn main(arguments: &[OsString]) -> ExitCode {
    deny_on_panic(|| Response::Deny("munjigi met a bug of its own in this call's hook".into()));
    let ask = || {
        let event = Size::ROLE_CALL.read(io::stdin())?;
        let mut server = UnixStream::connect(arguments.first().ok_or(io::ErrorKind::NotFound)?)?;
        server.write_all(&event)?;
        server.shutdown(Shutdown::Write)?;
        let reply = io::read_to_string(server)?;
        reply.strip_suffix('\n').map(str::to_owned).ok_or(io::Error::other("it gave no answer"))
    };
    let reply = ask().unwrap_or_else(|error| {
        let reason = match error.kind() {
            io::ErrorKind::FileTooLarge => {
                format!("This call is refused: {error}. Do it in smaller steps.")
            }
            _ => format!("munjigi could not be asked about this call: {error}"),
        };
        Response::Deny(reason).to_json().unwrap_or_default().to_string()
    });
    let _ = io::stdout().write_all(reply.as_bytes());
    ExitCode::SUCCESS
}
