//! What the transcripts of Claude Code and Codex show to have been used.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use jiff::Timestamp;
use serde_json::Value;

use crate::folder::modified;

/// A transcript says where and when it began within this many lines.
const OPENING_LINES: usize = 50;
/// A line without one of these records no call, so it is not parsed.
const CALL_MARKS: [&str; 5] =
    ["\"tool_use\"", "_call\"", "<command-name>", "<skill>", "\"user_message\""];

#[derive(Default)]
pub(crate) struct Chats {
    /// The commands, skills and agents that were started, each as `/name`, and the paths that were read.
    pub(crate) calls: String,
    /// Whether the transcripts go back far enough to show that something was not used.
    pub(crate) reach_back: bool,
}

impl Chats {
    /// Reads the transcripts in `agent_folders`. With `project`, only the chats held in it count.
    pub(crate) fn read(
        agent_folders: &[PathBuf],
        project: Option<&Path>,
        period: Range<Timestamp>,
    ) -> Self {
        // Claude Code deletes transcripts after 30 days, so they seldom cover a whole period.
        let midway = period.start + period.start.duration_until(period.end) / 2;
        let (mut calls, mut reach_back) = (BTreeSet::new(), false);
        for file in agent_folders.iter().flat_map(|folder| transcripts(folder, period.start)) {
            let mut opening = lines(&file).take(OPENING_LINES).filter_map(|line| parsed(&line));
            let began = opening.find_map(|entry| {
                let dir = entry["cwd"].as_str().or(entry["payload"]["cwd"].as_str())?;
                Some((PathBuf::from(dir), time_of(&entry)))
            });
            let (dir, began) = began.unzip();
            if dir.zip(project).is_some_and(|(dir, project)| !dir.starts_with(project)) {
                continue;
            }
            reach_back |= began.flatten().is_some_and(|at| at <= midway);
            let marked = lines(&file).filter(|line| CALL_MARKS.iter().any(|it| line.contains(it)));
            let entries = marked.filter_map(|line| parsed(&line));
            for entry in entries.filter(|it| time_of(it).is_none_or(|at| at >= period.start)) {
                calls.extend(calls_in(&entry));
            }
        }
        Self { calls: Vec::from_iter(calls).join("\n"), reach_back }
    }
}

fn transcripts(agent_folder: &Path, since: Timestamp) -> Vec<PathBuf> {
    let mut walk = WalkBuilder::new(agent_folder.join("projects"));
    walk.add(agent_folder.join("sessions")).add(agent_folder.join("archived_sessions"));
    let is_transcript =
        |file: &Path| file.extension().is_some_and(|it| it == "jsonl") && file.is_file();
    let files = walk.standard_filters(false).build().flatten().map(ignore::DirEntry::into_path);
    files.filter(|file| is_transcript(file) && modified(file) >= Some(since)).collect()
}

fn lines(file: &Path) -> impl Iterator<Item = String> {
    let lines = File::open(file).into_iter().flat_map(|file| BufReader::new(file).split(b'\n'));
    lines.map_while(Result::ok).filter_map(|line| String::from_utf8(line).ok())
}

fn parsed(line: &str) -> Option<Value> {
    serde_json::from_str(line).ok()
}

fn time_of(entry: &Value) -> Option<Timestamp> {
    entry["timestamp"].as_str()?.parse().ok()
}

/// What the agent or the person started or read. The list of skills that every chat is given and
/// the output of tools are left out, since they name files that nobody used.
fn calls_in(entry: &Value) -> Vec<String> {
    let (content, payload) = (&entry["message"]["content"], &entry["payload"]);
    let parts = [content, &payload["content"]].into_iter().filter_map(Value::as_array).flatten();
    let mut calls = Vec::new();
    for part in parts.chain([content]) {
        let input = &part["input"];
        let started = ["skill", "subagent_type"].iter().filter_map(|key| input[key].as_str());
        let text = part.as_str().or(part["text"].as_str()).unwrap_or("");
        let typed = [between(text, "<command-name>"), between(text, "<name>")];
        for name in started.chain(typed.into_iter().flatten()) {
            calls.extend(name.rsplit([':', '/']).next().map(|name| format!("/{name}")));
        }
        calls.extend(["file_path", "command"].iter().filter_map(|key| text_of(&input[key])));
    }
    calls.extend(["arguments", "input", "message"].iter().filter_map(|key| text_of(&payload[key])));
    calls
}

fn text_of(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn between<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    text.split_once(tag)?.1.split('<').next()
}
