//! A program in a real pseudo-terminal, and what that terminal shows.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::World;

pub(crate) struct Screen {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    terminal: Arc<Mutex<vt100::Parser>>,
    has_rung: Arc<AtomicBool>,
    _master: Box<dyn MasterPty + Send>,
}

impl Screen {
    /// Tall enough that nothing scrolls away.
    pub(crate) fn start(world: &World, program: &str, arguments: &[&str]) -> Self {
        Self::of_size(world, program, arguments, [600, 140])
    }

    /// munjigi, at 80 columns and 24 rows.
    pub(crate) fn small(world: &World, arguments: &[&str]) -> Self {
        Self::of_size(world, super::BINARY, arguments, [24, 80])
    }

    fn of_size(world: &World, program: &str, arguments: &[&str], size: [u16; 2]) -> Self {
        let [rows, columns] = size.map(|count| NonZeroU16::new(count).unwrap());
        let size = PtySize { rows: rows.get(), cols: columns.get(), ..PtySize::default() };
        let pty = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(&world.repo);
        command.env_clear();
        command.env("TERM", "xterm");
        world.env.iter().for_each(|(name, value)| command.env(name, value));
        let child = pty.slave.spawn_command(command).unwrap();

        let terminal = Arc::new(Mutex::new(vt100::Parser::new(rows, columns, 0)));
        let (mut output, shared) = (pty.master.try_clone_reader().unwrap(), Arc::clone(&terminal));
        let has_rung = Arc::<AtomicBool>::default();
        let bell = Arc::clone(&has_rung);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                bell.fetch_or(buffer[..count].contains(&7), Ordering::Relaxed);
                shared.lock().unwrap().process(&buffer[..count]);
            }
        });
        Self {
            child,
            keyboard: pty.master.take_writer().unwrap(),
            terminal,
            has_rung,
            _master: pty.master,
        }
    }

    pub(crate) fn has_rung(&self) -> bool {
        self.has_rung.load(Ordering::Relaxed)
    }

    pub(crate) fn has_colour(&self) -> bool {
        let terminal = self.terminal.lock().unwrap();
        let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        cells.any(|(row, column)| {
            terminal
                .screen()
                .cell(row, column)
                .is_some_and(|it| it.fgcolor() != vt100::Color::Default)
        })
    }

    pub(crate) fn text(&self) -> String {
        self.terminal.lock().unwrap().screen().contents()
    }

    #[track_caller]
    pub(crate) fn wait_until(&self, what: &str, holds: impl Fn(&str) -> bool) {
        let began = Instant::now();
        while !holds(&self.text()) {
            assert!(began.elapsed() < Duration::from_secs(60), "no {what:?} in:\n{}", self.text());
            thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub(crate) fn shows(&self, part: &str) -> &Self {
        self.wait_until(part, |text| text.contains(part));
        self
    }

    /// Waits until `question` is on the screen with an empty prompt after it.
    #[track_caller]
    pub(crate) fn asks(&mut self, question: &str) -> &mut Self {
        self.wait_until(question, |text| {
            let last = text.trim_end().lines().last().unwrap_or("");
            last == question || (last == ">" && text.contains(question))
        });
        self
    }

    /// Types a line, and waits for its echo so that the prompt no longer looks empty.
    pub(crate) fn types(&mut self, line: &str) -> &mut Self {
        let before = self.text();
        self.presses(&format!("{line}\n"));
        if !line.is_empty() {
            self.wait_until(line, |text| text != before);
        }
        self
    }

    pub(crate) fn presses(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn exits(&mut self, code: u32) {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < Duration::from_secs(60), "still running:\n{}", self.text());
            thread::sleep(Duration::from_millis(20));
        }
        assert_eq!(self.child.wait().unwrap().exit_code(), code, "{}", self.text());
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
