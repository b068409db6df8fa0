//! Maps each tool call of Claude Code and Codex to the capabilities that it needs.

use munjigi_policy::Capability::{self, *};
use munjigi_policy::wildcard::listed;
use munjigi_policy::{Analysis, Need, Opaque, ToolRules, analyse, is_secret, quoted};
use serde_json::Value;

use super::snake_case;

pub struct ToolCall {
    pub name: String,
    pub input: Value,
    pub id: Option<String>,
}

/// Tools that only plan, ask or wait. A subagent's own calls reach the hook one by one.
const HARMLESS: &str = "Agent Task AskUserQuestion TodoWrite TodoRead TaskCreate TaskGet TaskList \
    TaskUpdate TaskOutput TaskStop BashOutput KillShell EnterPlanMode ExitPlanMode Skill ToolSearch \
    StructuredOutput ListAgents SendMessage ReportFindings Workflow ScheduleWakeup CronCreate \
    CronList CronDelete ListMcpResourcesTool ReadMcpResourceTool update_plan request_user_input \
    tool_search spawn_agent wait wait_agent close_agent send_input list_mcp_resources \
    list_mcp_resource_templates read_mcp_resource";

impl ToolCall {
    pub fn analyse(&self, settings: &ToolRules) -> Analysis {
        self.needs(settings).within_limits(&self.command().unwrap_or_default())
    }

    /// Refuses a file tool whose paths exceed the policy's limits, since no approval could show it.
    pub(super) fn within_limits(self) -> Result<Self, String> {
        let excess = self.is_file_tool().then(|| self.needs(&ToolRules::default()).excess(""));
        excess.flatten().map_or(Ok(self), |why| Err(why.to_string()))
    }

    fn is_file_tool(&self) -> bool {
        listed("Read Write Edit MultiEdit NotebookEdit Grep Glob apply_patch", &self.name)
    }

    fn needs(&self, settings: &ToolRules) -> Analysis {
        let of = |needs| Analysis { needs, ..Analysis::default() };
        let only = |capability, path| of(vec![need(capability, path)]);
        let opaque = |why| Analysis { opaque: Some(why), ..Analysis::default() };
        if let Some(capabilities) = settings.tools.get(&self.name) {
            return of(capabilities.iter().map(|&it| need(it, self.paths())).collect());
        }
        let target = self.text("file_path").or(self.text("notebook_path")).or(self.text("path"));
        let folder = target.or(Some("."));
        match self.name.as_str() {
            "Read" | "NotebookRead" | "LSP" | "view_image" => only(FileReadProject, target),
            "Write" => only(FileWriteOutsideModules, target),
            "Edit" | "MultiEdit" | "NotebookEdit" => of(edit(target)),
            "Grep" => of(showing(need(FileReadProject, folder), self.text("glob"))),
            "Glob" | "LS" => only(FileReadProject, folder),
            "WebSearch" | "web_search" => only(NetworkWebResearch, None),
            "WebFetch" => {
                of(vec![Need { targets: vec![self.host()], ..need(self.fetch(settings), None) }])
            }
            "apply_patch" => with_patch(of(vec![]), self.text("command").or(self.text("input"))),
            "PowerShell" => opaque(Opaque::PowerShell),
            name if name.starts_with("collaboration") || listed(HARMLESS, name) => of(vec![]),
            _ if self.is_shell() => {
                let Some(line) = self.shell_line() else { return opaque(Opaque::NoCommand) };
                let analysis = analyse(&line, &settings.programs);
                // Codex also takes a patch as a shell command.
                let mut programs = analysis.commands.iter().filter_map(|words| words.first());
                let has_patch = programs.any(|program| program == "apply_patch");
                if has_patch { with_patch(analysis, Some(&line)) } else { analysis }
            }
            _ => of(vec![need(self.guess_from_name(settings), self.paths())]),
        }
    }

    /// The call's exact text, for an approval that covers nothing else. `None` for a file tool.
    pub fn command(&self) -> Option<String> {
        let line = self.shell_line().filter(|_| self.is_shell());
        (!self.is_file_tool())
            .then(|| line.unwrap_or_else(|| format!("{} {}", self.name, self.input)))
    }

    /// The call's input, with a variable set before its command. `None` for any tool but `Bash`.
    pub fn with_variable(&self, name: &str, value: &str) -> Option<Value> {
        let line = self.text("command").filter(|_| self.name == "Bash")?;
        let mut input = self.input.clone();
        input["command"] = format!("{name}={value} {}", line.trim_start()).into();
        Some(input)
    }

    /// The MCP server that provides this tool, if any.
    pub(crate) fn server(&self) -> Option<&str> {
        self.name.strip_prefix("mcp__")?.split("__").next()
    }

    /// A short description of the call, without the text that it would write.
    pub(crate) fn summary(&self) -> String {
        let mut objects = self.paths();
        objects.extend(self.text("url").into_iter().chain(self.text("query")));
        let patched = patch_headers(self.patch()).filter(|(action, _)| action.ends_with(" File"));
        objects.extend(patched.map(|(_, path)| path));
        let line = self.shell_line().filter(|_| objects.is_empty());
        line.unwrap_or_else(|| format!("{} {}", self.name, objects.join(" ")))
    }

    /// The files that the call changes in place, as opposed to making or generating them.
    pub fn edited_files(&self) -> Vec<&str> {
        let updated = patch_headers(self.patch()).filter(|(action, _)| *action == "Update File");
        let file = self.text("file_path").or(self.text("notebook_path"));
        let edits = listed("Write Edit MultiEdit NotebookEdit", &self.name);
        updated.map(|(_, path)| path).chain(file.filter(|_| edits)).collect()
    }

    pub fn asks_the_person(&self) -> bool {
        listed("AskUserQuestion request_user_input", &self.name)
    }

    /// Text that the agent schedules to be sent to itself later.
    pub fn scheduled_prompt(&self) -> Option<&str> {
        self.text("prompt")
            .filter(|_| listed("ScheduleWakeup CronCreate RemoteTrigger", &self.name))
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.input[key].as_str()
    }

    fn patch(&self) -> Option<&str> {
        self.text("command").filter(|_| self.name == "apply_patch")
    }

    fn is_shell(&self) -> bool {
        // An editor's "command" is one word, such as `view`, beside a path.
        let is_verb = |line: &str| !line.contains(' ') && !self.paths().is_empty();
        listed("Bash shell exec_command", &self.name)
            || self.shell_line().is_some_and(|line| !is_verb(&line))
    }

    /// The call's shell command. Any tool with a `command` or `cmd` argument is assumed to run it.
    fn shell_line(&self) -> Option<String> {
        let quoted = |word: &Value| word.as_str().map(quoted);
        match [&self.input["command"], &self.input["cmd"]].into_iter().find(|v| !v.is_null())? {
            Value::Array(words) => {
                Some(words.iter().map(quoted).collect::<Option<Vec<_>>>()?.join(" "))
            }
            line => line.as_str().map(str::to_owned),
        }
    }

    fn paths(&self) -> Vec<&str> {
        let keys =
            ["path", "paths", "file_path", "filePath", "relative_path", "source", "destination"];
        let values = keys.into_iter().map(|key| &self.input[key]);
        let lists = values
            .flat_map(|value| value.as_array().map_or(vec![value], |all| all.iter().collect()));
        lists.filter_map(Value::as_str).collect()
    }

    fn host(&self) -> String {
        let url = self.text("url").unwrap_or("").to_lowercase();
        let address = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        let authority = address.split(['/', '\\', '?', '#']).next();
        let host = authority.and_then(|a| a.rsplit('@').next()?.split(':').next()).unwrap_or("");
        host.trim_end_matches('.').to_owned()
    }

    fn fetch(&self, settings: &ToolRules) -> Capability {
        let host = format!(".{}", self.host());
        let covers = |live: &String| host.ends_with(&format!(".{}", live.to_lowercase()));
        if settings.live_hosts.iter().any(covers) { NetworkLiveTarget } else { NetworkWebResearch }
    }

    /// Guesses what an unknown tool needs, such as an MCP server's, from the words of its name.
    fn guess_from_name(&self, settings: &ToolRules) -> Capability {
        let own = self.name.rsplit("__").next().unwrap_or("");
        let name = snake_case(self.text("command").unwrap_or(own));
        let words: Vec<_> = name.split(['_', '-']).filter(|word| !word.is_empty()).collect();
        let has_word = |list| words.iter().any(|word| listed(list, word));
        let (has_paths, is_git) =
            (!self.paths().is_empty(), self.name.to_lowercase().contains("git"));
        let is_remote = self.input.get("repo").is_some() && self.input.get("owner").is_some();
        let changes =
            has_word("create write edit update replace insert append set add delete remove");
        let only_reads = !changes
            && has_word("get list read search find show view query describe status diff log");
        let statement =
            self.text("sql").or(self.text("query")).filter(|_| has_word("sql query execute"));
        let fetches = self.text("url").is_some() && (only_reads || has_word("fetch navigate open"));
        let pushes = has_word("push") || (is_remote && (has_word("merge commit") || has_paths));
        let drops = has_word("drop") && has_word("table database schema collection index");

        match () {
            () if statement.is_some_and(|sql| destroys_data(sql, settings)) => ExecDestructive,
            () if only_reads && has_paths && !is_remote => FileReadProject,
            () if fetches => self.fetch(settings),
            () if only_reads => ExecReadonlyInfo,
            () if is_git && pushes => GitPush,
            () if is_git && has_word("commit merge rebase") => GitCommit,
            () if has_word("delete remove") && has_paths => FileDelete,
            () if has_word("delete truncate destroy purge") || drops => ExecDestructive,
            () if has_word("move rename") && has_paths => FileMove,
            () if changes && has_paths => FileWriteOutsideModules,
            () if has_word("install") => PackageInstall,
            () => ExecMutating,
        }
    }
}

/// Whether an SQL statement is destructive, which the policy already decides for `psql`.
fn destroys_data(sql: &str, settings: &ToolRules) -> bool {
    let needs = analyse(&format!("psql -c {}", quoted(sql)), &settings.programs).needs;
    needs.iter().any(|need| need.capability == ExecDestructive)
}

/// The action and path of each `*** Update File: PATH` or the like in Codex's `apply_patch` format.
fn patch_headers(patch: Option<&str>) -> impl Iterator<Item = (&str, &str)> {
    let headers = patch.unwrap_or("").lines().filter_map(|line| line.trim().strip_prefix("*** "));
    headers.filter_map(|line| line.split_once(':')).map(|(action, path)| (action, path.trim()))
}

/// Adds what a patch needs.
fn with_patch(mut analysis: Analysis, patch: Option<&str>) -> Analysis {
    let mut latest = None;
    for (action, path) in patch_headers(patch) {
        let path = Some(path);
        analysis.needs.extend(match action {
            "Add File" => vec![need(FileWriteOutsideModules, path)],
            "Update File" => edit(path),
            "Delete File" => vec![need(FileDelete, path)],
            "Move to" => vec![need(FileMove, latest.into_iter().chain(path))],
            _ => continue,
        });
        if matches!(action, "Add File" | "Update File") {
            latest = path;
        }
    }
    if analysis.needs.is_empty() {
        analysis.opaque = Some(Opaque::EmptyPatch);
    }
    analysis
}

/// What changing a part of a file needs. An edit shows the lines around it, so it reads too.
fn edit(path: Option<&str>) -> Vec<Need> {
    showing(need(FileWriteOutsideModules, path), path)
}

/// `main`, and also the reading of a secret if the call shows the text of one at `path`.
fn showing(main: Need, path: Option<&str>) -> Vec<Need> {
    if path.is_some_and(is_secret) { vec![main, need(FileReadSecret, path)] } else { vec![main] }
}

fn need<'a>(capability: Capability, paths: impl IntoIterator<Item = &'a str>) -> Need {
    let paths = paths.into_iter().map(str::to_owned).collect();
    Need { capability, paths, unknown_paths: false, targets: Vec::new() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn needs(name: &str, input: Value) -> String {
        let settings = ToolRules {
            live_hosts: vec!["shop.example".into()],
            tools: [("mcp__db__query".into(), vec![NetworkLiveTarget])].into(),
            ..ToolRules::default()
        };
        let analysis = ToolCall { name: name.into(), input, id: None }.analyse(&settings);
        let shown = |need: &Need| format!("{} {}", need.capability, need.paths.join(" "));
        let mut needs = Vec::from_iter(analysis.needs.iter().map(shown));
        needs.extend(analysis.opaque.map(|_| "opaque".into()));
        needs.join("; ").trim().into()
    }

    #[test]
    fn the_summary_of_a_patch_has_none_of_its_text() {
        let input = json!({"command": "*** Add File: a\n+Key File: private\n*** Delete File: b"});
        let call = ToolCall { name: "apply_patch".into(), input, id: None };
        assert_eq!(call.summary(), "apply_patch a b");
    }

    #[test]
    fn each_kind_of_tool_is_mapped() {
        let patch = "*** Begin Patch\n*** Update File: a\n*** Move to: b\n+*** Add File: no\n*** Delete File: c";
        for (name, input, expected) in [
            ("Read", json!({"file_path": "/r/a"}), "file.read.project /r/a"),
            (
                "Edit",
                json!({"file_path": ".env"}),
                "file.write.outside_modules .env; file.read.secret .env",
            ),
            (
                "Grep",
                json!({"pattern": "x", "glob": ".env*"}),
                "file.read.project .; file.read.secret .env*",
            ),
            (
                "apply_patch",
                json!({ "command": patch }),
                "file.write.outside_modules a; file.move a b; file.delete c",
            ),
            ("apply_patch", json!({"command": "?"}), "opaque"),
            ("Bash", json!({}), "opaque"),
            ("Monitor", json!({"command": "git commit"}), "git.commit"),
            ("shell", json!({"command": ["bash", "-lc", "git commit -m 'x'"]}), "git.commit"),
            ("WebFetch", json!({"url": "https://docs.rs/shop.example"}), "network.web_research"),
            ("WebFetch", json!({"url": "https://API.shop.example:8443/x"}), "network.live_target"),
            ("Agent", json!({"prompt": "commit this"}), ""),
            ("collaborationspawn_agent", json!({"message": "commit this"}), ""),
            ("mcp__git__git_commit", json!({}), "git.commit"),
            ("mcp__github__list_commits", json!({"owner": "a", "repo": "b"}), "exec.readonly_info"),
            (
                "mcp__github__create_or_update_file",
                json!({"owner": "a", "repo": "b", "path": "x"}),
                "git.push x",
            ),
            ("mcp__fs__readFile", json!({"path": "a"}), "file.read.project a"),
            ("mcp__db__execute_sql", json!({"query": "DROP TABLE users"}), "exec.destructive"),
            ("mcp__ide__editor", json!({"command": "view", "path": "a"}), "file.read.project a"),
            ("mcp__web__browser_drop", json!({}), "exec.mutating"),
            ("mcp__db__drop_table", json!({}), "exec.destructive"),
            ("mcp__db__query", json!({}), "network.live_target"),
            ("mcp__demo__echo", json!({"text": "hi"}), "exec.mutating"),
        ] {
            assert_eq!(needs(name, input), expected, "{name}");
        }
    }
}
