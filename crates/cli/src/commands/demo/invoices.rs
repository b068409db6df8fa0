//! The agents of `demo --ui`, which play the parts that `sample/invoices.txt` gives them.

use std::io::Write;
use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

use munjigi_text::{one_line, slug};
use serde_json::{Value, json};

/// Follows the agent's own argument.
pub(super) const ARGUMENT: &str = "invoices";

/// Each run's name in the sample, and the arguments that start it. The first lands before the others
/// begin.
pub(super) const RUNS: [(&str, &[&str]); 5] = [
    ("cents", &["fix", "1205 cents are printed as 12.5", "--approve=land"]),
    ("discount", &["run", "Take a discount code off the invoice", "--approve=design"]),
    ("export", &["run", "Export the items as CSV or JSON"]),
    ("other", &["run", "Support other currencies"]),
    ("blank", &["fix", "A blank line is billed as an item", "--detach"]),
];

/// The builder of `blank` takes its time, so that the inbox has a run that is at work.
const SLOW_WORK: [&str; 4] =
    ["Reading lib/items.sh", "Writing a test", "Editing lib/items.sh", "Running sh tests/run.sh"];
const SLOW_STEP: Duration = Duration::from_secs(15);

/// The sample's files whose names begin with `prefix`, each with the rest of its name.
pub(super) fn files(prefix: &str) -> Vec<(&'static str, String)> {
    let all = include_str!("sample/invoices.txt").split("\n-- ").filter_map(|part| {
        let (name, text) = part.split_once(" --\n")?;
        Some((name.strip_prefix(prefix)?, format!("{}\n", text.trim_end())))
    });
    all.collect()
}

pub(super) fn write(file: &Path, text: &str) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, text)
}

pub(super) fn act(request: &Value) -> io::Result<Value> {
    let [run, step, role, slice, prompt] =
        ["run", "step", "role", "slice", "prompt"].map(|it| request[it].as_str().unwrap_or(""));
    let own = RUNS.iter().find(|(_, arguments)| run.starts_with(&slug(arguments[1], 16)));
    let name = own.map_or("other", |(name, _)| name);
    let (part, usual) = match role {
        "interviewer" if step.starts_with("interview/1") => (role, json!({"status": "clear"})),
        "interviewer" => ("read-back", json!({})),
        "architect" | "tester" | "builder" => (role, json!({"status": "done", "summary": "Done."})),
        _ => (role, json!({"verdict": "pass", "grounds": "Read it all.", "findings": []})),
    };
    let mut answer = usual;
    for (_, text) in files(&format!("{name}/{part}.json")) {
        let given: serde_json::Map<_, _> = serde_json::from_str(&text.replace("{run}", run))?;
        given.into_iter().for_each(|(field, value)| answer[field] = value);
    }
    let with_run = |(path, text): (&str, String)| [path, &text].map(|it| it.replace("{run}", run));
    let own = Vec::from_iter(files(&format!("{name}/{role}/{slice}/")).into_iter().map(with_run));
    match role {
        "architect" => note_wishes(prompt, &mut answer),
        "tester" | "builder" if prompt.contains("<comment id=") => {
            answer["replies"] = reply_to_comments(prompt, &own)?.into();
        }
        "tester" | "builder" if !prompt.contains("<work-so-far>") => {
            for doing in SLOW_WORK.iter().filter(|_| name == "blank") {
                writeln!(io::stdout(), "{doing}")?;
                thread::sleep(SLOW_STEP);
            }
            own.iter().try_for_each(|[path, text]| write(Path::new(path), text))?;
        }
        _ => {}
    }
    Ok(answer)
}

/// The text from each `opening` of a comment to its end.
fn comments<'a>(prompt: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    prompt.split(opening).skip(1).filter_map(|rest| Some(rest.split_once("</comment>")?.0))
}

/// Adds each of the person's comments to the design's approach.
fn note_wishes(prompt: &str, design: &mut Value) {
    let mut approach = design["approach"].as_str().unwrap_or("").to_owned();
    for (part, body) in comments(prompt, "<comment part=\"").filter_map(|it| it.split_once("\">")) {
        let words = Vec::from_iter(body.lines().filter(|line| !line.starts_with('>')));
        approach += &format!("\n\nAs you asked of {part}: {}", one_line(&words.join(" ")));
    }
    design["approach"] = approach.into();
}

/// Declines a question, and writes any other comment into the code above its line.
fn reply_to_comments(prompt: &str, own: &[[String; 2]]) -> io::Result<Vec<Value>> {
    let read = |comment: &str| {
        let (id, rest) = comment.split_once("\" at=\"")?;
        let (path, line) = rest.split_once("\">")?.0.rsplit_once(':')?;
        let words = rest.split_once("</lines>\nThe person: ")?.1;
        let is_new = !words.contains("\nThe reply, ");
        is_new
            .then(|| (line.parse::<usize>().ok(), path.to_owned(), id.to_owned(), one_line(words)))
    };
    let mut due = Vec::from_iter(comments(prompt, "<comment id=\"").filter_map(read));
    // From the last line up, so that no note moves the line of another.
    due.sort_by(|a, b| b.cmp(a));
    let mut replies = Vec::new();
    for (line, path, id, words) in due {
        let is_own = own.iter().any(|[own, _]| *own == path);
        let line = line.filter(|_| is_own && !words.ends_with(['?', '？']));
        if let Some(line) = line {
            let text = fs::read_to_string(&path)?;
            let mut lines = Vec::from_iter(text.lines());
            // A script's first line must stay the first.
            let at = (line - 1).max(usize::from(text.starts_with("#!"))).min(lines.len());
            let indent = lines.get(at).map_or(0, |it| it.len() - it.trim_start().len());
            let note = match path.ends_with(".md") {
                true => format!("<!-- TODO: {words} -->"),
                false => format!("{:indent$}# TODO: {words}", ""),
            };
            lines.insert(at, &note);
            fs::write(&path, lines.join("\n") + "\n")?;
        }
        let text = match line {
            Some(_) => {
                "I am scripted, so I wrote your words above that line. A real agent would do it."
            }
            None => "I am scripted, so I left it as it is. A real agent would tell you why.",
        };
        replies.push(json!({"comment": id, "changed": line.is_some(), "text": text}));
    }
    Ok(replies)
}
