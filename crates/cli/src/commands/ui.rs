//! `ui`: the web app's server, and the links to it.

use std::io::{self, IsTerminal, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use munjigi_app::commands::notify;
use munjigi_app::{KnownRepositories, caller, folders};
use munjigi_views::{Messages, say, ui};
use munjigi_web::{Options, Server, Site};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::getpgrp;
use rustix::termios::tcgetpgrp;
use serde_json::json;

use crate::args::Ui;
use crate::context::Context;
use crate::output::{Result, to_stderr, warn};

const OPENER: &str = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };

pub(super) fn ui(Ui { port, listen, no_open }: Ui, context: &Context) -> Result {
    caller::require_person()?;
    let (words, file) = (context.words(), context.config_file());
    let printer = Printer { is_json: context.json, is_for_phone: listen.is_some(), words };
    let server = Server::bind(Options {
        port,
        listen,
        repositories: KnownRepositories::around(&folders::current()?, file)?,
        language: caller::chosen_language(file),
        alarm: Box::new(move |alarm| warn(&alarm.text(words), words)),
    })?;
    let site = server.site();
    notify::link_to(site.origin())?;
    printer.print_link(&site);
    if !no_open {
        let site = Arc::clone(&site);
        thread::spawn(move || open_browser(&site, words));
    }
    if io::stdin().is_terminal() {
        to_stderr(&say!(words, "ui-keys"));
        thread::spawn(move || {
            while wait_for_enter() {
                printer.print_link(&site);
            }
        });
    }
    match server.run()? {}
}

#[derive(Clone, Copy)]
struct Printer {
    is_json: bool,
    is_for_phone: bool,
    words: Messages,
}

impl Printer {
    fn print_link(self, site: &Site) {
        let (url, words) = (site.link().url, self.words);
        if self.is_for_phone && !ui::is_encrypted(&url) {
            warn(&say!(words, "ui-unencrypted"), words);
        }
        let text = match self.is_json {
            true => json!({"url": url}).to_string(),
            false => ui::link_text(&url, self.is_for_phone, words),
        };
        let _ = writeln!(io::stdout(), "{text}");
    }
}

/// Any process can read the opener's arguments. If no browser comes to use the link, nothing would
/// show that another has, so the link is withdrawn.
fn open_browser(site: &Site, words: Messages) {
    let (link, mut opener) = (site.link_for_opener(), Command::new(OPENER));
    // In a group of its own, the browser outlives Ctrl-C.
    opener.arg(&link.url).process_group(0);
    let status = opener.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    if !status.is_ok_and(|status| status.success()) {
        site.withdraw(&link);
        warn(&say!(words, "ui-no-browser"), words);
    }
}

/// False at the end of input. A background job that read its terminal would be stopped.
fn wait_for_enter() -> bool {
    let input = io::stdin();
    loop {
        let is_ready = poll(&mut [PollFd::new(&input, PollFlags::IN)], None).is_ok();
        match tcgetpgrp(&input) {
            Ok(group) if is_ready && group == getpgrp() => {
                return input.read_line(&mut String::new()).is_ok_and(|length| length > 0);
            }
            Ok(_) => thread::sleep(Duration::from_millis(500)),
            Err(_) => return false,
        }
    }
}
