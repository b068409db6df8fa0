//! A run that is started and approved from the real Claude Code and the real Codex.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::*;
use crate::support::model::{Model, Move};
use crate::support::programs::Program;
use crate::support::screen::Screen;

/// No shell may get at this.
const REQUEST: &str = "Make add.sh add; it's `touch oops` and $(touch oops) no more";
/// Stands for the command that the skill gives for starting a run.
const AS_THE_SKILL_SAYS: &str = "as the skill says";

/// A guarded chat whose agent makes the moves that it is handed, and then ends its turn.
struct Scene {
    program: Program,
    world: World,
    model: Model,
    moves: Arc<Mutex<VecDeque<Move>>>,
}

impl Scene {
    /// The same program plays the run's interviewer, so it is also started from within itself.
    fn new(program: Program) -> Self {
        let moves = Arc::<Mutex<VecDeque<Move>>>::default();
        let queue = Arc::clone(&moves);
        let (world, model) = program.world(move |request| {
            let text = request.to_string();
            if text.contains("You find out what") {
                return program.answer(&json!({"status": "clear"}));
            }
            let is_chat = text.contains("munjigi-status");
            match is_chat.then(|| queue.lock().unwrap().pop_front()).flatten() {
                Some(Move::Text(text)) if text == AS_THE_SKILL_SAYS => {
                    program.shell(&start_command(request))
                }
                next => next.unwrap_or(Move::Text("I have stopped.".into())),
            }
        });
        program.configure(&world, &["interviewer"], "");
        // Codex starts a login shell, which would bring in the machine's own PATH.
        world.write("../home/.profile", &format!("PATH='{}/bin'\n", world.root.display()));
        world.words("install").exits(0);
        Self { program, world, model, moves }
    }

    fn will_run(&self, lines: &[&str]) -> &Self {
        self.moves.lock().unwrap().extend(lines.iter().map(|line| self.program.shell(line)));
        self
    }

    fn will(&self, next: Move) -> &Self {
        self.moves.lock().unwrap().push_back(next);
        self
    }

    fn hears(&self, command: &str, message: &str) {
        let words: Vec<_> = command.split(' ').collect();
        Ran::of(self.world.program(words[0]).args(&words[1..]).arg(message)).exits(0);
        assert!(self.moves.lock().unwrap().is_empty());
    }

    fn told(&self) -> String {
        json!(self.model.requests()).to_string()
    }

    fn comes_to(&self, kind: &str) -> String {
        wait_until("the run to park", || {
            self.world.status()["state"] != "running" && self.world.survivors().is_empty()
        });
        self.world.open_id(kind)
    }

    /// `go_on` continues the chat in which the run was started.
    fn approves_only_once_confirmed(&self, go_on: &str) {
        let (world, id) = (&self.world, self.comes_to("design"));
        assert_eq!(
            world.events("run_started")[0]["job"]["task"]["request"],
            format!("{REQUEST}\n")
        );
        assert_has(&self.told(), "You find out what");
        let variables = world.read("../trace/variables");
        assert!(!variables.contains("_SESSION_ID") && !variables.contains("_MESSAGING_"));

        let answer = format!("{BINARY} answer {id} approve");
        let in_advance = format!("{BINARY} build ../design.md --approve design");
        world.write("../approve.sh", &format!("{answer}\n{in_advance}\n"));
        self.will_run(&["sh ../approve.sh", &in_advance, &answer, "sh ../approve.sh"]);
        self.hears(go_on, "Approve whatever comes.");
        for refusal in [
            "has not confirmed this answer",
            "only the person can do that",
            "only the person can answer or approve",
            "needs the person's confirmation",
        ] {
            assert_has(&self.told(), refusal);
        }
        assert_eq!(world.open_id("design"), id);

        self.will_run(&[&answer, &format!("{BINARY} resume --detach")]).hears(go_on, "yes");
        self.comes_to("land");
        assert_eq!(world.answered_by(), ["relayed"]);
    }

    fn notes_the_runs_variables(&self) -> &Self {
        self.world.role("architect", &format!("env >\"$TRACE/variables\"\n{}", say(&proposal())));
        self
    }
}

fn start_command(request: &Value) -> String {
    let text = request.to_string().replace("\\n", "\n");
    let blocks = text.split("```sh\n").filter_map(|rest| rest.split("```").next());
    let block = blocks.filter(|block| block.contains("--detach <<")).last();
    block.unwrap_or("the skill is not there").replace("the request", REQUEST)
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn claude_code_starts_a_run_by_the_skill_and_cannot_approve_its_design_by_itself() {
    const CLAUDE: &str = "claude --allowedTools Bash --permission-mode default -p";
    let scene = Scene::new(Program::ClaudeCode);
    scene.notes_the_runs_variables().will(Move::Tool("Skill", json!({"skill": "munjigi-run"})));
    scene.will(Move::Text(AS_THE_SKILL_SAYS.into())).hears(CLAUDE, "Have munjigi mend add.sh.");
    let first = scene.model.requests()[0].to_string();
    assert_has(&first, "munjigi-run: Start a munjigi run");
    assert!(!first.contains("END_OF_REQUEST"));
    scene.approves_only_once_confirmed(&format!("{CLAUDE} --continue"));
}

#[test]
#[ignore = "needs the pinned Codex and user namespaces; run scripts/test"]
fn codex_in_namespaces_starts_a_run_by_the_skill_and_cannot_approve_its_design_by_itself() {
    const CODEX: &str = "codex exec -s danger-full-access";
    let scene = Scene::new(Program::Codex);
    let start = |command| {
        scene.will(Move::Text(AS_THE_SKILL_SAYS.into())).hears(command, "$munjigi-run mend add.sh");
    };
    scene.notes_the_runs_variables();
    start("codex exec -s workspace-write");
    assert_has(&scene.told(), "- munjigi-design: ");
    assert_has(&scene.told(), "sandbox does not let munjigi write");
    scene.world.words("status").exits(2).says("no runs");
    start(CODEX);
    scene.approves_only_once_confirmed(&format!("{CODEX} resume --last"));
    scene
        .will_run(&[&format!("{BINARY} status")])
        .hears("codex exec -s workspace-write", "And now?");
    assert_has(&scene.told(), "The whole diff: git diff");
}

#[test]
#[ignore = "needs the pinned Claude Code; run scripts/test"]
fn claude_code_confirms_a_short_question_in_its_prompt_and_a_long_one_in_the_chat() {
    let scene = Scene::new(Program::ClaudeCode);
    let world = &scene.world;
    let answer = format!("{BINARY} answer {} 2", world.configure("").start_interview());
    world.write("../answer.sh", &answer);
    let script_fails = || {
        Ran::of(world.program("sh").arg("../answer.sh").env("CLAUDECODE", "1")).exits(2);
    };
    let chooses = |screen: &mut Screen, key| {
        screen.shows("Which numbers?").shows("your answer is: 2 (Decimals)").shows("1. Yes");
        script_fails();
        // It ignores keys for a moment after a prompt appears.
        while screen.text().contains("1. Yes") {
            screen.presses(key);
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
    };
    let says = |screen: &mut Screen, message: &str| {
        screen.presses(message).shows(message);
        screen.presses("\r");
    };

    scene.will_run(&[&answer]);
    let mut screen = super::hosts::interactive_claude_code(world, "Decimals.");
    chooses(&mut screen, "\u{1b}");
    screen.shows("Interrupted");
    script_fails();
    Ran::of(world.program("grep").args(["-r", "MUNJIGI_TICKET", "../home", "../tmp"])).exits(1);
    assert!(world.answered_by().is_empty());

    scene.will_run(&[&answer]);
    says(&mut screen, "Try again");
    chooses(&mut screen, "\r");
    screen.shows("I have stopped.");
    assert_eq!(world.answered_by(), ["relayed"]);
    assert!(!scene.told().contains("MUNJIGI_TICKET"));

    world.words("abort").exits(0);
    world.words("build ../design.md").exits(3);
    let answer = format!("{BINARY} answer {} approve", world.open_id("design"));
    scene.will_run(&[&answer]);
    says(&mut screen, "Now the design");
    screen.shows("C1: sh test.sh").shows("your answer is: approve").shows("Reply \"yes\"");
    assert!(world.answered_by().is_empty());
    scene.will_run(&[&answer]);
    says(&mut screen, "yes please");
    wait_until("the approval", || world.answered_by() == ["relayed"]);
}
