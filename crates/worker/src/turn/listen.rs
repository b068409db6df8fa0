//! Following an agent's turn, and deciding when it is over.

use std::path::Path;
use std::time::{Duration, Instant};

use munjigi_agents::{Denial, Home, Lines, PermissionJudge, Progress, Reader, Report};
use munjigi_protocol::{Pause, TurnFailure, reasons};
use munjigi_sandbox::{Capture, Child, Stream};

use crate::child::{Watcher, millis_since};
use crate::turn::agent_home::share_login;
use crate::turn::idle::Idleness;
use crate::{Amounts, Error, Execution};

/// How long a program that has answered, or has been interrupted, may take to save its
/// conversation and exit.
const TIME_TO_EXIT: Duration = Duration::from_secs(3);
/// The most denials that are logged for one turn. The agent is told of later ones all the same.
const LOGGED_DENIALS: usize = 100;

pub(crate) struct Listener<'a> {
    execution: &'a Execution<'a>,
    agent: &'a str,
    home: Option<&'a Home>,
    dir: &'a Path,
    judge: &'a PermissionJudge,
    reader: Box<dyn Reader + 'a>,
    is_dialogue: bool,
    lines: Lines,
    /// The lines that the latest output completed, without the pieces of a streaming reply.
    kept: String,
    stderr: Capture,
    idleness: Idleness,
    began: Instant,
    denials: usize,
    finished: Option<Instant>,
    interrupted: Option<Instant>,
    /// Why munjigi cut the turn short.
    cut: Option<TurnFailure>,
}

impl<'a> Listener<'a> {
    pub(crate) fn new(
        execution: &'a Execution<'a>,
        agent: &'a str,
        home: Option<&'a Home>,
        dir: &'a Path,
        judge: &'a PermissionJudge,
        reader: Box<dyn Reader + 'a>,
        is_dialogue: bool,
    ) -> Self {
        let idle = Duration::from_secs(execution.config().limits.idle_seconds.get());
        Self {
            execution,
            agent,
            home,
            dir,
            judge,
            reader,
            is_dialogue,
            lines: Lines::default(),
            kept: String::new(),
            stderr: Capture::new(4000),
            idleness: Idleness::new(idle),
            began: Instant::now(),
            denials: 0,
            finished: None,
            interrupted: None,
            cut: None,
        }
    }

    pub(crate) fn finish(mut self, exit: Option<i32>) -> Result<Report, Error> {
        self.lines.flush(|line| drop(self.reader.line(line)));
        self.report_news()?;
        let mut report = self.reader.finish(exit, &self.stderr.into_text());
        // An answer that arrived despite the interruption still counts.
        if let Some(cut) = self.cut.filter(|_| report.answer.is_err() || self.finished.is_none()) {
            report.answer = Err(cut);
        }
        Ok(report)
    }

    /// Tells the caller of the denials and limitations that it has not heard of yet.
    fn report_news(&mut self) -> Result<(), Error> {
        let room = LOGGED_DENIALS - self.denials;
        for Denial { call, reason } in self.judge.take_denials().into_iter().take(room) {
            self.execution.caller.report(crate::Report::Denied { call, reason })?;
            self.denials += 1;
        }
        for limitation in self.reader.take_limitations() {
            let agent = self.agent.to_owned();
            self.execution.caller.report(crate::Report::Limited { agent, limitation })?;
        }
        Ok(())
    }

    fn interrupt(&mut self, child: &mut Child) {
        if self.interrupted.is_some() {
            return;
        }
        self.interrupted = Some(Instant::now());
        self.reader.cancel();
        if self.is_dialogue { child.tell(&self.reader.reply()) } else { child.interrupt() }
    }

    fn reason_to_cut(&mut self, child: &Child) -> Option<TurnFailure> {
        let (usage, calls) = (self.reader.usage(), self.judge.calls());
        let used = Amounts { usage, calls, millis: millis_since(self.began) };
        if let Some(pause) = self.execution.caller.pause(used) {
            return Some(cut_short(pause));
        }
        let silent = CutShort::Silent(self.execution.config().limits.idle_seconds.get());
        self.idleness.is_idle(child, self.dir).then(|| TurnFailure::new(silent))
    }
}

impl Watcher for Listener<'_> {
    fn started(&mut self, child: &mut Child) {
        child.tell(&self.reader.reply());
    }

    fn output(&mut self, child: &mut Child, stream: Stream, bytes: &[u8]) {
        self.idleness.saw_output();
        if stream == Stream::Stderr {
            return self.stderr.push(bytes);
        }
        let (mut doing, mut is_stuck) = (None, false);
        self.kept.clear();
        self.lines.push(bytes, |line| {
            match self.reader.line(line) {
                Some(Progress::Streaming) => return,
                Some(Progress::Doing(activity)) => (doing, self.finished) = (Some(activity), None),
                Some(Progress::Finished) => self.finished = self.finished.or(Some(Instant::now())),
                Some(Progress::Stuck) => is_stuck = true,
                None => {}
            }
            if self.reader.streams() {
                self.kept.extend([line, "\n"]);
            }
        });
        child.tell(&self.reader.reply());
        if is_stuck {
            self.interrupt(child);
        }
        if let Some(activity) = doing {
            self.execution.show_activity(&activity);
        }
    }

    fn transcribe<'b>(&'b mut self, stream: Stream, bytes: &'b [u8]) -> &'b [u8] {
        if stream == Stream::Stdout && self.reader.streams() { self.kept.as_bytes() } else { bytes }
    }

    fn is_over(&mut self, child: &mut Child) -> Result<bool, Error> {
        share_login(self.home)?;
        self.report_news()?;

        if let Some(since) = self.interrupted.or(self.finished) {
            // A program in a dialogue waits for the next prompt, and would never exit.
            let is_done = self.is_dialogue && self.finished.is_some();
            return Ok(is_done || since.elapsed() > TIME_TO_EXIT);
        }
        self.cut = self.reason_to_cut(child);
        if self.cut.is_some() {
            self.interrupt(child);
        }
        Ok(false)
    }
}

/// How a turn ends that its caller has paused.
pub fn cut_short(pause: Pause) -> TurnFailure {
    let reason = if pause == Pause::Person { CutShort::BrokeIn } else { CutShort::Budget };
    TurnFailure::new(reason).paused(pause)
}

reasons! {
    /// Why munjigi ended a turn that the agent had not finished.
    enum CutShort: "turn" {
        BrokeIn = "you broke in",
        Budget = "a budget is used up",
        Silent(seconds: u64) = "it showed no sign of life for {seconds} s and was stopped",
    }
}
