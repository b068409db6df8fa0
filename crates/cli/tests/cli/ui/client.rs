//! A server in a world, and HTTP written by hand, so that a test can send what no browser would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::*;

pub(crate) struct Ui {
    pub(crate) process: Child,
    /// The link that it printed.
    pub(crate) link: String,
    /// `127.0.0.1:PORT`.
    pub(crate) host: String,
    /// Empty until [`Ui::entered`].
    pub(crate) secret: String,
}

pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl World {
    /// A server whose link has been used.
    pub(crate) fn ui(&self) -> Ui {
        self.serve(&["--no-open"]).entered()
    }

    pub(crate) fn serve(&self, flags: &[&str]) -> Ui {
        let mut command = self.program(BINARY);
        command.args(["ui", "--json"]).args(flags).stdout(Stdio::piped());
        command.args(if flags.contains(&"--port") { &[][..] } else { &["--port", "0"] });
        let errors = std::fs::File::create(self.root.join("ui.err")).unwrap();
        let (mut process, mut line) = (command.stderr(errors).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let printed: Value =
            serde_json::from_str(&line).unwrap_or_else(|_| panic!("{}", self.read("../ui.err")));
        let link = printed["url"].as_str().unwrap().to_owned();
        let host = link.split('/').nth(2).unwrap().to_owned();
        Ui { process, link, host, secret: String::new() }
    }
}

impl Ui {
    pub(crate) fn entered(mut self) -> Self {
        self.secret = self.enter(&self.link).is(200).json()["secret"].as_str().unwrap().to_owned();
        self
    }

    /// Uses a link, as a browser that has no secret yet.
    pub(crate) fn enter(&self, link: &str) -> Response {
        let code = link.split_once('#').unwrap().1;
        self.send("POST /enter", &[], &json!({"code": code}).to_string())
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}"), &[&self.bearer()], "")
    }

    pub(crate) fn post(&self, path: &str, body: &Value) -> Response {
        self.send(&format!("POST {path}"), &[&self.bearer()], &body.to_string())
    }

    pub(crate) fn bearer(&self) -> String {
        format!("Authorization: Bearer {}", self.secret)
    }

    /// `/api/runs/REPO/RUN` of the first run in the inbox.
    pub(crate) fn first_run(&self) -> String {
        format!("/api/runs/{}", between(&self.get("/api/").body, "href=\"/runs/", "\""))
    }

    /// `headers` take the place of the usual ones of the same name.
    pub(crate) fn send(&self, line: &str, headers: &[&str], body: &str) -> Response {
        Response::of(self.begin(line, headers, body))
    }

    /// Sends a request, and leaves the reply unread.
    pub(crate) fn begin(&self, line: &str, headers: &[&str], body: &str) -> TcpStream {
        let usual = [format!("Host: {}", self.host), format!("Content-Length: {}", body.len())];
        let name = |header: &str| header.split(':').next().unwrap().to_owned();
        let kept = usual.iter().filter(|it| headers.iter().all(|other| name(other) != name(it)));
        let head = Vec::from_iter(kept.map(String::as_str).chain(headers.iter().copied()));
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.join("\r\n");
        let request = format!("{line} HTTP/1.1\r\nConnection: close\r\n{head}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }
}

impl Drop for Ui {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Response {
    pub(crate) fn of(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").expect(&text);
        // Templates escape the slash too.
        let body = body.replace("&#x2f;", "/");
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body }
    }

    #[track_caller]
    pub(crate) fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.body);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, part: &str) -> Self {
        assert_has(&self.body, part);
        self
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }
}

#[track_caller]
pub(crate) fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).expect(text).1.split(end).next().unwrap()
}

impl World {
    /// The answer that a page would send to the open question.
    pub(crate) fn page_answer(&self, option: &str) -> Value {
        let status = self.status();
        let dir = Path::new(status["log"].as_str().unwrap()).parent().unwrap().to_owned();
        let id = munjigi_protocol::RunId::new(status["run"].as_str().unwrap());
        let run = munjigi_app::RunDir { id, trees: dir.join("trees"), dir };
        let summary = run.summary().unwrap();
        let asked = summary.open_questions().next().unwrap();
        json!({"question": asked.id, "shown": asked.shown(), "option": option})
    }

    pub(crate) fn wait_for_state(&self, state: &str) {
        wait_until(state, || self.status()["state"] == state);
    }
}
