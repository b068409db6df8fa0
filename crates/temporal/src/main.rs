//! Carries munjigi's steps to other machines, through Temporal.
//!
//! It reads neither orders nor results; `munjigi_wire` shows who says what to whom. `dispatch` starts
//! one `workflow` for each step, whose `activity` a `worker` hands to its own munjigi.

mod activity;
mod dispatch;
mod munjigi;
mod server;
mod worker;
mod workflow;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Parser};

#[derive(Parser)]
#[command(version, about, after_help = SERVER_SETTINGS)]
enum Command {
    /// Carry out agent turns and checks for other machines
    #[command(after_help = SERVER_SETTINGS)]
    Worker(WorkerOptions),
    /// Give away the steps of one run, which munjigi writes to standard input
    #[command(hide = true)]
    Dispatch {
        #[arg(long)]
        address: String,
        /// The seconds after which a worker that says nothing counts as lost
        #[arg(long, default_value = "15")]
        silence: NonZeroU64,
    },
}

const SERVER_SETTINGS: &str = "The namespace, TLS and API key come from Temporal's own settings: \
    TEMPORAL_NAMESPACE, TEMPORAL_TLS, TEMPORAL_API_KEY and the like, or temporal.toml.";

#[derive(Args)]
struct WorkerOptions {
    /// The Temporal server
    #[arg(long, value_name = "HOST:PORT")]
    address: String,
    /// Read this file as well as your own configuration
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// What logs and receipts call this worker. No other worker may have the name
    #[arg(long)]
    name: Option<String>,
    /// How many steps to carry out at once
    #[arg(long, value_name = "N", default_value = "4")]
    places: NonZeroUsize,
}

#[tokio::main(worker_threads = 2)]
#[expect(clippy::print_stderr, reason = "this is where errors are shown")]
async fn main() -> ExitCode {
    let ended = match Command::parse() {
        Command::Worker(options) => worker::serve(options).await,
        Command::Dispatch { address, silence } => {
            dispatch::serve(address, Duration::from_secs(silence.get())).await
        }
    };
    let Err(error) = ended else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
