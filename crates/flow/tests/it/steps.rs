//! Steps in memory. The project has `src/api.rs` of 40 lines, and `big/` with 30 files. The recipe
//! `probe 3 no` exits 3 and prints `no`; any other times out.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::future::ready;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use jiff::Timestamp;
use munjigi_durable::Scheduler;
use munjigi_flow::*;
use munjigi_protocol::step::{Request, Turn, Work, Workspace};
use munjigi_protocol::{Outcome, Revision, *};

use crate::answers::honest;
use crate::played::Played;
use crate::script::Script;

pub(crate) struct Scripted {
    script: RefCell<Script>,
    played: RefCell<Played>,
    blobs: RefCell<BTreeMap<Hash, String>>,
    /// Of the roster that was last shown.
    seats: RefCell<Vec<String>>,
    pub(crate) scheduler: Scheduler,
    live_turns: Cell<usize>,
}

impl Scripted {
    pub(crate) fn new(script: Script) -> Self {
        let (played, blobs, seats) = Default::default();
        Self {
            script: script.into(),
            played,
            blobs,
            seats,
            scheduler: Scheduler::simulated(),
            live_turns: Cell::new(0),
        }
    }

    pub(crate) fn into_parts(self) -> (Script, Played) {
        (self.script.into_inner(), self.played.into_inner())
    }

    /// A key that is used twice would be replayed wrongly after a crash.
    fn step(&self, key: &StepKey) -> RefMut<'_, Played> {
        let mut played = self.played.borrow_mut();
        assert!(!played.keys.contains(&key.to_string()), "{key} is used twice");
        played.keys.push(key.to_string());
        played
    }

    fn put(&self, text: &str) -> Hash {
        self.blobs.borrow_mut().insert(Hash::of(text), text.to_owned());
        Hash::of(text)
    }

    fn reply(&self, question: &Question) -> Result<Reply, Halt> {
        let (script, kind) = (&mut *self.script.borrow_mut(), question.topic.kind());
        if let Topic::Roster { roster, .. } = &question.topic {
            self.seats.replace(roster.seats.iter().map(|seat| seat.name.clone()).collect());
        }
        let line = script.person.pop_front_if(|line| line.starts_with(&format!("{kind} ")));
        let typed = match (&line, kind) {
            (Some(line), _) => &line[kind.len() + 1..],
            (None, "roster" | "design") => "approve",
            _ => return Err(Halt::Waiting),
        };
        if matches!(typed, "edit" | "lapse") {
            let file = question.topic.revision().map_or(DesignFile::Draft, |shown| shown.file);
            let text = &mut script.files.get_mut(&format!("{file:?}")).unwrap()[0];
            let (old, new) = script.edits.pop_front().unwrap();
            assert!(text.contains(&old), "no {old:?} in\n{text}");
            *text = text.replacen(&old, &new, 1);
        }
        if typed == "lapse" {
            return Ok(Reply::Lapsed);
        }
        let (choice, note) =
            typed.split_once(": ").map_or((typed, None), |(a, b)| (a, Some(b.into())));
        let answer = Answer::new(choice.to_string().try_into().unwrap(), note);
        assert!(question.admits(&answer), "{typed} is no answer to {question:?}");
        let is_refused =
            answer.note.is_some() && question.note_use(&answer.choice) == NoteUse::Ignored;
        assert!(!is_refused, "a terminal would refuse the note in {typed}");
        Ok(Reply::Answered(answer))
    }
}

impl Steps for Scripted {
    fn take(&self, key: StepKey, request: Request) -> LocalBoxFuture<'_, Result<Outcome, Halt>> {
        drop(self.step(&key));
        Box::pin(async move {
            Ok(match request {
                Request::Work(Work::Turn(turn)) => {
                    Outcome::Turn(self.turn(key, *turn).await.into())
                }
                Request::Work(Work::VetCommand(it)) => Outcome::VetCommand(
                    it.command.contains("curl").then(|| "it needs the network".to_owned()),
                ),
                Request::Work(Work::RunRecipe(it)) => Outcome::RunRecipe(self.recipe(&it.command)),
                Request::Work(Work::MeasurePaths(it)) => {
                    Outcome::MeasurePaths(it.paths.iter().map(extent).collect())
                }
                Request::ReadClock(_) => Outcome::ReadClock(Timestamp::UNIX_EPOCH),
                Request::Listen(_) => Outcome::Listen(Vec::new()),
                Request::TakeSurvey(_) => Outcome::TakeSurvey(Survey::default()),
                Request::ReadDesign(it) => Outcome::ReadDesign(self.read_design(it.file)),
                Request::WriteDesign(it) => {
                    self.script
                        .borrow_mut()
                        .files
                        .insert(format!("{:?}", it.file), [it.text.clone()].into());
                    Outcome::WriteDesign(Revision { file: it.file, hash: self.put(&it.text) })
                }
                Request::SaveDesign(it) => {
                    self.played.borrow_mut().saved =
                        Some(self.blobs.borrow()[&it.design.revision.hash].clone());
                    Outcome::SaveDesign(it.design.name)
                }
                _ => panic!("there is to be no step {key}"),
            })
        })
    }

    fn ask(
        &self,
        questions: Vec<(StepKey, Question)>,
    ) -> LocalBoxFuture<'_, Result<Vec<Reply>, Halt>> {
        let ask = |(key, question): &(StepKey, Question)| {
            self.step(key).questions.push(question.clone());
            self.reply(question)
        };
        Box::pin(ready(questions.iter().map(ask).collect()))
    }

    fn until<'a>(&'a self, holds: &'a dyn Fn() -> bool) -> LocalBoxFuture<'a, ()> {
        Box::pin(self.scheduler.until(holds))
    }

    fn note(&self, key: StepKey, note: Note) -> Result<(), Halt> {
        self.step(&key).notes.push(note);
        Ok(())
    }

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, Halt> {
        Ok(self.blobs.borrow()[hash].clone().into())
    }
}

impl Scripted {
    async fn turn(&self, key: StepKey, turn: Turn) -> TurnResult {
        assert!(!matches!(turn.workspace, Workspace::Write { .. }), "{key} may write");
        let prompt = self.put(&turn.prompt);
        self.played.borrow_mut().turns.push((key.to_string(), turn));
        self.wait_beside_others().await;
        let mut script = self.script.borrow_mut();
        let own =
            script.agents.iter_mut().filter(|(start, _)| format!("{key}/").starts_with(start));
        let answer = own.into_iter().find_map(|(_, answers)| answers.pop_front());
        let answer = answer.unwrap_or_else(|| honest(&key.to_string(), &self.seats.borrow()));
        TurnResult {
            agent: "scripted".to_owned(),
            model: None,
            answer: if answer.is_null() {
                Err(TurnFailure::new(Reason::verbatim("it died")))
            } else {
                Ok(answer.to_string())
            },
            session: Some(Session { id: key.to_string(), ..Session::default() }),
            usage: Usage::default(),
            tool_calls: 0,
            written: None,
            unstorable: Vec::new(),
            left_out: Vec::new(),
            consulted: Vec::new(),
            transcript: prompt.clone(),
            prompt,
            millis: 0,
        }
    }

    /// Of turns that start together the last ends first, so that nothing can rest on their order.
    async fn wait_beside_others(&self) {
        self.live_turns.update(|count| count + 1);
        match (self.live_turns.get(), &mut self.played.borrow_mut().widths) {
            (1, _) => {}
            (2, widths) => widths.push(2),
            (count, widths) => *widths.last_mut().unwrap() = count,
        }
        let length = Duration::from_secs(100 - self.live_turns.get() as u64);
        self.scheduler.perform(self.scheduler.sleep(length)).await;
        self.live_turns.update(|count| count - 1);
    }

    fn recipe(&self, command: &str) -> CommandResult {
        self.played.borrow_mut().recipes.push(command.to_owned());
        let (exit, output) = match command.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["probe", code, output] => (Exit::Code(code.parse().unwrap()), output),
            _ => (Exit::TimedOut, ""),
        };
        CommandResult {
            exit,
            output: self.put(output),
            millis: 0,
            remembered: false,
            obstacle: None,
            tests: None,
        }
    }

    fn read_design(&self, file: DesignFile) -> Revision {
        let mut script = self.script.borrow_mut();
        let texts = script.files.get_mut(&format!("{file:?}")).unwrap();
        let hash = self.put(&texts[0]);
        texts.drain(..usize::from(texts.len() > 1));
        Revision { file, hash }
    }
}

fn extent(path: &RepoPath) -> Extent {
    match path.as_str() {
        "src/api.rs" => Extent::Lines(40),
        "big/" => Extent::Files(30),
        _ => Extent::Absent,
    }
}
