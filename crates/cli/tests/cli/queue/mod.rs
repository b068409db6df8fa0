//! The queue. Each task asks for one file, such as `a.txt`, and the scripted builder makes it.

mod issues;
mod tasks;

use std::process::Child;

use serde_json::{Value, json};

use crate::support::*;

/// Lines for a role's script that set NAME to the `a` of the request's "make a.txt", and note the call.
const READ_NAME: &str = r#"NAME=$(grep -o 'make [a-z]*\.txt' "$REQUEST" | head -1 | sed 's/make //; s/.txt//')
echo "$NAME" >>"$TRACE/built"; touch "$TRACE/began-$NAME""#;
/// Holds the builder back while TRACE has the file `hold-NAME`.
const HOLD: &str = r#"while [ -e "$TRACE/hold-$NAME" ]; do sleep 0.05; done"#;

impl World {
    /// `first` may do something else for some names.
    fn builds_named_files(&self, first: &str) -> &Self {
        let work = format!("{READ_NAME}\n{HOLD}\n{first}\necho made >>$NAME.txt");
        // Later prompts quote the subjects of commits, which must not look like requests.
        let answer = json!({"status": "done", "summary": "Done.", "commit_message": "Add a file"});
        self.role("builder", &format!("{work}\n{}", say(&answer)))
    }

    /// The names that builders have been called for, in order.
    fn built(&self) -> Vec<String> {
        self.read("../trace/built").lines().map(String::from).collect()
    }

    fn queue(&self) -> Value {
        self.cli(&["queue", "list", "--json"]).exits(0).json()
    }

    fn standings(&self) -> Vec<String> {
        let queue = self.queue();
        let entries = queue["entries"].as_array().unwrap().iter();
        entries.map(|it| it["state"].as_str().unwrap().to_owned()).collect()
    }

    fn wait_for_standings(&self, states: &[&str]) {
        wait_until(&states.join(", "), || self.standings() == states);
    }

    /// The entry whose request asks for `name`.
    fn entry(&self, name: &str) -> Value {
        let is_it = |it: &&Value| it["request"].as_str().unwrap().contains(&format!(" {name}.txt"));
        self.queue()["entries"].as_array().unwrap().iter().find(is_it).cloned().unwrap_or_default()
    }

    fn id_of(&self, name: &str) -> String {
        self.entry(name)["id"].as_str().unwrap().to_owned()
    }

    fn answer_entry(&self, name: &str, kind: &str, option: &str) {
        let question = &self.entry(name)["questions"][0];
        assert_eq!(question["kind"], kind);
        self.cli(&["answer", question["id"].as_str().unwrap(), option]).exits(0);
    }

    fn interrupt(&self, mut queue: Child) {
        self.sh(&format!("kill -INT {}", queue.id()));
        assert_eq!(queue.wait().unwrap().code(), Some(130));
    }
}
