//! What the process needs from whoever runs it.

use std::error::Error;

use futures_util::future::{LocalBoxFuture, join_all};
use munjigi_protocol::step::{Request, RunCheck};
use munjigi_protocol::{Hash, Note, Outcome, Question, Reply, StepKey};

/// No key is used twice in a run. After a crash, each call that had finished gives its recorded
/// result and does nothing.
pub trait Steps {
    fn take(&self, key: StepKey, request: Request) -> LocalBoxFuture<'_, Result<Outcome, Halt>>;

    /// Opens all the questions at once, and gives their replies in order. An `Abort` halts.
    fn ask(
        &self,
        questions: Vec<(StepKey, Question)>,
    ) -> LocalBoxFuture<'_, Result<Vec<Reply>, Halt>>;

    /// Lets other branches go on until `holds`. Replay orders only steps, so a branch that has
    /// waited or just begun must take a step before it reads state that branches share.
    fn until<'a>(&'a self, holds: &'a dyn Fn() -> bool) -> LocalBoxFuture<'a, ()>;

    /// Logs something that the process has decided.
    fn note(&self, key: StepKey, note: Note) -> Result<(), Halt>;

    /// Says that these checks will be asked for next, in this order, if each goes as expected. It is
    /// only a hint, which can save trips to another machine.
    fn expect(&self, _checks: Vec<RunCheck>) {}

    /// The content that a step's result names by hash.
    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, Halt>;
}

/// Why the process goes no further for now.
#[derive(Debug)]
pub enum Halt {
    /// A question is open and nobody is there to answer it.
    Waiting,
    Interrupted,
    Aborted,
    /// The design is to change. Only the process itself raises this, and it never ends a run.
    Redesigning,
    /// A step could not be carried out. It can be tried again.
    Failed(Box<dyn Error + Send + Sync>),
}

impl Halt {
    /// When several branches halt, the run halts for the gravest reason.
    fn gravity(&self) -> u8 {
        match self {
            Self::Waiting | Self::Redesigning => 0,
            Self::Interrupted => 1,
            Self::Failed(_) => 2,
            Self::Aborted => 3,
        }
    }
}

/// Runs the branches side by side, and gives their results in order. One that halts does not cut
/// the others short, since their turns are being paid for.
pub(crate) async fn all<T>(
    branches: Vec<impl Future<Output = Result<T, Halt>>>,
) -> Result<Vec<T>, Halt> {
    let (mut results, mut halts) = (Vec::new(), Vec::new());
    for ended in join_all(branches).await {
        ended.map_or_else(|halt| halts.push(halt), |result| results.push(result));
    }
    halts.into_iter().max_by_key(Halt::gravity).map_or(Ok(results), Err)
}

/// As [`all`], for two different things.
pub(crate) async fn both<A, B>(
    first: impl Future<Output = Result<A, Halt>>,
    second: impl Future<Output = Result<B, Halt>>,
) -> Result<(A, B), Halt> {
    match futures_util::future::join(first, second).await {
        (Err(one), Err(other)) => Err(std::cmp::max_by_key(one, other, Halt::gravity)),
        (first, second) => Ok((first?, second?)),
    }
}
