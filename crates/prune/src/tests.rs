//! A folder in, its findings out.

use std::fs;
use std::os::unix::fs::symlink;

use jiff::{SignedDuration, Timestamp};
use munjigi_protocol::config::Prune;
use serde_json::json;
use tempfile::TempDir;

use crate::chats::Chats;
use crate::folder::Folder;
use crate::inventory::audit;
use crate::unused::Evidence;
use crate::{Finding, KEEP_FILE, Target};

const DESCRIBED: &str = "---\ndescription: Does a job\n---\n";
const NOTHING: [&str; 0] = [];

struct Sample {
    dir: TempDir,
    is_personal: bool,
    evidence: Evidence,
}

impl Sample {
    /// A repository whose files are all new.
    fn new(files: &[(&str, &str)]) -> Self {
        let (dir, evidence) = (TempDir::new().unwrap(), Evidence::default());
        let sample = Self { dir, is_personal: false, evidence };
        sample.write(".git/HEAD", "");
        files.iter().for_each(|(path, text)| sample.write(path, text));
        sample
    }

    fn personal(self) -> Self {
        Self { is_personal: true, ..self }
    }

    fn old(mut self) -> Self {
        self.evidence.since = Timestamp::now() + SignedDuration::from_hours(1);
        self
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.dir.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn findings(&self) -> Vec<String> {
        let root = self.dir.path().canonicalize().unwrap();
        let target =
            Target { focus: root.clone(), root, is_personal: self.is_personal, home: None };
        let findings = audit(&Folder::read(target), &self.evidence, &Prune::default());
        let brief = |Finding { path, line, problem }: &Finding| {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            let doubt = if problem.is_certain() { "" } else { "?" };
            let target = problem.target().map(|it| format!(" {it}")).unwrap_or_default();
            format!("{}{line} {}{doubt}{target}", path.display(), problem.kind())
        };
        findings.iter().map(brief).collect()
    }
}

fn lines(count: usize) -> String {
    "Be brief.\n".repeat(count)
}

fn settings(event: &str, command: &str) -> String {
    json!({"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}).to_string()
}

#[test]
fn each_kind_has_its_cap_and_front_matter_does_not_count() {
    for (path, cap) in [
        ("CLAUDE.md", 100),
        ("web/AGENTS.md", 100),
        (".claude/rules/style.md", 30),
        (".claude/agents/coder.md", 40),
        (".claude/agents/security-auditor.md", 60),
        (".claude/commands/ship.md", 80),
        (".agents/skills/ship/SKILL.md", 80),
        (".munjigi/facets/personas/reviewer.md", 60),
        (".munjigi/facets/policies/style.md", 30),
    ] {
        let findings =
            |count| Sample::new(&[(path, &format!("{DESCRIBED}\n{}\n", lines(count)))]).findings();
        assert_eq!(findings(cap), NOTHING);
        assert_eq!(findings(cap + 1), [format!("{path} too-long")]);
    }
}

#[test]
fn what_is_no_instruction_has_no_cap() {
    let long = lines(200);
    let files = [
        ".claude/agents/UPGRADE_NOTES.md",
        ".claude/commands/README.md",
        ".claude/skills/munjigi-run/SKILL.md",
        ".claude/skills/ship/references/detail.md",
        ".claude/worktrees/other/CLAUDE.md",
        "node_modules/lib/CLAUDE.md",
        "tests/fixtures/CLAUDE.md",
    ];
    let sample = Sample::new(&files.map(|path| (path, long.as_str())));
    sample.write(".claude/skills/ship/SKILL.md", DESCRIBED);
    assert_eq!(sample.findings(), NOTHING);
    let program = Sample::new(&[("rules/no-eval.md", &long), ("prompts/chat.md", &long)]);
    assert_eq!(program.findings(), NOTHING);
}

#[test]
fn a_file_with_two_names_is_reported_once() {
    let sample = Sample::new(&[("CLAUDE.md", &lines(101))]);
    symlink("CLAUDE.md", sample.dir.path().join("AGENTS.md")).unwrap();
    assert_eq!(sample.findings(), ["CLAUDE.md too-long"]);
}

fn memory_says(text: &str) -> Vec<String> {
    let others = [(".claude/rules/git.md", ""), ("docs/설계 안.md", ""), ("web/docs/ui.md", "")];
    let sample = Sample::new(&others);
    sample.write(".gitignore", "build/\n");
    sample.write(".gitmodules", "[submodule \"lib\"]\n\tpath = lib\n");
    sample.write("CLAUDE.md", text);
    sample.findings()
}

#[test]
fn references_to_nothing_are_found_in_each_form() {
    for (text, target) in [
        ("See [the guide](docs/guide.md#top).", "docs/guide.md"),
        ("See [the guide][g].\n\n[g]: docs/guide.md", "docs/guide.md"),
        ("@docs/guide.md", "docs/guide.md"),
        ("<context> @NOTES.md </context>", "NOTES.md"),
        ("Before you write code, read `docs/guide.md`.", "docs/guide.md"),
        ("Read `docs/guide.md`.\n\nWrite tests. Skip step 2 of `docs/guide.md`.", "docs/guide.md"),
        ("[Missing values](docs/file-formats.md)", "docs/file-formats.md"),
        ("Follow .claude/rules/code_style.md.", ".claude/rules/code_style.md"),
        ("Run `sh .claude/hooks/lint.sh --all`.", ".claude/hooks/lint.sh"),
        ("먼저 .claude/rules/style.md를 읽는다.", ".claude/rules/style.md"),
    ] {
        assert_eq!(memory_says(text), [format!("CLAUDE.md:1 broken-reference {target}")], "{text}");
    }
}

#[test]
fn what_only_looks_like_a_broken_reference_is_none() {
    for text in [
        "[ok](.claude/rules/git.md), [ok](docs/설계%20안.md), [ok](.claude\\rules\\git.md)",
        "[target](https://example.com/a.md), [top](#top), [Title](URL), handlers[kind](event)",
        "Use @types/node, ask @some.one, mail a@b.md, and mark it @app.route.",
        "```\n[guide](docs/guide.md)\n```",
        "<!--\n@docs/guide.md\n-->",
        "`.claude/rules/*.md`, `.claude/agents/<name>.md`, [it](docs/{topic}.md)",
        "See `.claude/agents/agent-name.md` or [it](docs/YYYY-MM.md).",
        "A skill lives in `.claude/skills/my-skill/SKILL.md`.",
        "Read [the notes](docs/notes.md) if that file exists.",
        "Keep one page a topic, e.g. `docs/caching.md`.",
        "Write the plan to `docs/plan.md`.\n\nLater, read `docs/plan.md`.",
        "The step creates:\n\n- `docs/plan.md`",
        "Extracted from .claude/commands/plan.md.",
        "@CLAUDE.local.md and `.claude/settings.local.json`",
        "Touch `.claude/hooks/.skip.sh`, and see `.claude/state/run.md`.",
        "[report](build/report.md), [vendored](lib/README.md), [beside us](../other/README.md)",
        "Follow `~/.claude/rules/mine.md`.",
        "In the web app, read `docs/ui.md`.",
    ] {
        assert_eq!(memory_says(text), NOTHING, "{text}");
    }
}

#[test]
fn a_template_whose_fences_nest_is_still_a_template() {
    let template = "```markdown\n# Title\n```sh\nmake\n```\nSee [more](docs/more.md).\n```\n";
    assert_eq!(memory_says(template), NOTHING);
    let after_a_sound_one =
        "````markdown\n```sh\nmake\n```\n````\n[a](docs/a.md)\n```\nmake\n```\n";
    assert_eq!(memory_says(after_a_sound_one), ["CLAUDE.md:6 broken-reference docs/a.md"]);
}

#[test]
fn a_skill_counts_from_its_own_folder() {
    let sample = Sample::new(&[
        ("ship/SKILL.md", "`steps/tag.md`, `steps/gone.md`, `scripts/build.sh`, [it](README.md)"),
        ("ship/steps/tag.md", "[Next](steps/push.md). Agents live in `.claude/agents/coder.md`."),
        ("undo/steps/gone.md", ""),
        ("ship/steps/push.md", "[Back](../SKILL.md), [on](announce.md)"),
    ]);
    let expected = [
        "ship/SKILL.md:1 broken-reference steps/gone.md",
        "ship/steps/push.md:1 broken-reference announce.md",
    ];
    assert_eq!(sample.findings(), expected);
}

#[test]
fn a_persons_folder_is_judged_on_itself_and_not_on_their_projects() {
    let text = "`~/.claude/rules/gone.md`, `~/.claude/rules/git.md`, `~/.codex/rules/a.md`\n\n\
        `.claude/rules/team.md`, [the plan](docs/plan.md), @.planning/STATE.md";
    let sample = Sample::new(&[("rules/git.md", text), ("plugins/a/CLAUDE.md", &lines(200))]);
    assert_eq!(
        sample.personal().findings(),
        ["rules/git.md:1 broken-reference ~/.claude/rules/gone.md"]
    );
}

#[test]
fn a_page_gives_the_same_findings_however_it_was_saved() {
    let clean = format!("---\npaths: src/**\n---\n{}[한글](안내.md)\n", lines(30));
    let wide: Vec<_> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let crlf = format!("\u{feff}{}\r\n\r\n", clean.replace('\n', " \r\n"));
    let sample = Sample::new(&[]);
    for saved in [clean.as_bytes(), crlf.as_bytes(), clean.trim_end().as_bytes(), &wide] {
        sample.write(".claude/rules/a.md", saved);
        let expected =
            [".claude/rules/a.md too-long", ".claude/rules/a.md:34 broken-reference 안내.md"];
        assert_eq!(sample.findings(), expected);
    }
    sample.write(".claude/rules/a.md", "---\npaths: src/**\nBe brief.");
    assert_eq!(sample.findings(), [".claude/rules/a.md:1 unreadable"]);
}

#[test]
fn a_hook_whose_script_is_gone_is_found() {
    for (command, script) in [
        ("\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/a.sh", "$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh"),
        ("uv run --with x \"${CLAUDE_PROJECT_DIR}/a.py\"", "${CLAUDE_PROJECT_DIR}/a.py"),
        ("jq -r .path | ./bin/format || true", "./bin/format"),
        ("python3 \"$(git rev-parse --show-toplevel)/a.py\"", "$CLAUDE_PROJECT_DIR/a.py"),
    ] {
        let sample = Sample::new(&[(".claude/settings.json", &settings("Stop", command))]);
        assert_eq!(sample.findings(), [format!(".claude/settings.json:1 broken-hook {script}")]);
    }
    let plugin = Sample::new(&[
        (".claude-plugin/plugin.json", "{}"),
        ("agents/a.md", "---\nhooks:\n  Stop:\n    - command: ${CLAUDE_PLUGIN_ROOT}/b.sh\n---\n"),
        ("hooks/hooks.json", &settings("Stop", "node \"${CLAUDE_PLUGIN_ROOT}\"/a.js")),
    ]);
    let expected = [
        "agents/a.md:4 broken-hook ${CLAUDE_PLUGIN_ROOT}/b.sh",
        "hooks/hooks.json:1 broken-hook ${CLAUDE_PLUGIN_ROOT}/a.js",
    ];
    assert_eq!(plugin.findings(), expected);
    let torn = Sample::new(&[(".codex/hooks.json", "{\n\"hooks\": {,}}")]);
    assert_eq!(torn.findings(), [".codex/hooks.json:2 unreadable"]);
}

#[test]
fn a_hook_that_may_well_work_is_let_pass() {
    for command in [
        "npx prettier --write src/a.js",
        "[ -x ./local.sh ] && ./local.sh",
        "cd web && ./check.sh",
        "echo done >> $CLAUDE_PROJECT_DIR/out.js",
        "echo 'see scripts/setup.sh'",
        "$CLAUDE_PROJECT_DIR/node_modules/.bin/eslint",
        "sh {{ROOT}}/a.sh; $TOOLS/a.sh; ~/bin/notify; /opt/bin/notify",
        "./target/munjigi hook claude",
    ] {
        let sample = Sample::new(&[(".claude/settings.json", &settings("Stop", command))]);
        assert_eq!(sample.findings(), NOTHING, "{command}");
    }
}

#[test]
fn only_a_hook_that_enforces_something_needs_a_rule() {
    let is_reported = |event, name: &str, script, rule| {
        let path = format!(".claude/hooks/{name}");
        let settings = settings(event, &path);
        let files = [
            (".claude/settings.json", &*settings),
            (&path, script),
            (".claude/rules/git.md", rule),
        ];
        let findings = Sample::new(&files).findings();
        assert!(findings.iter().all(|it| it.contains("hook-without-rule")), "{findings:?}");
        !findings.is_empty()
    };
    assert!(is_reported("PreToolUse", "force-push.sh", "exit 2", "Sign commits."));
    assert!(is_reported("Stop", "check-tone.sh", "echo rude >>log", "Sign commits."));
    assert!(!is_reported("PreToolUse", "force-push.sh", "# rules/git.md\nexit 2", "Sign commits."));
    assert!(!is_reported("PreToolUse", "a1.sh", "exit 2", "Held by `hooks/a1.sh`."));
    assert!(!is_reported(
        "PreToolUse",
        "block-force-push.sh",
        "exit 2",
        "Never push with --force."
    ));
    assert!(!is_reported("Stop", "linter.py", "sys.exit(2)", "Leave no lint errors."));
    assert!(!is_reported("PostToolUse", "scan.py", "sys.exit(2)", "Sign commits."));
    assert!(!is_reported("Stop", "chime.sh", "printf '\\a'", "Sign commits."));
}

#[test]
fn a_script_that_nothing_runs_is_idle() {
    let sample = Sample::new(&[
        (".claude/hooks/start.py", "import shared"),
        (".claude/hooks/shared.py", ""),
        (".claude/hooks/__init__.py", ""),
        (".claude/hooks/test_start.py", ""),
        (".claude/hooks/lib/paths.py", ""),
        (".claude/hooks/leftover.sh", "# leftover.sh"),
    ]);
    assert_eq!(sample.findings(), NOTHING, "without settings, an installer may register them");
    sample
        .write(".claude/settings.json", settings("SessionStart", "python3 .claude/hooks/start.py"));
    assert_eq!(sample.findings(), [".claude/hooks/leftover.sh idle-hook"]);
}

#[test]
fn an_old_file_is_unused_unless_it_loads_by_itself_or_is_named() {
    let sample = Sample::new(&[
        ("CLAUDE.md", "용어는 glossary.md를 본다. Ask the planner. Try /todo-add."),
        ("src/a.rs", "// Our pricing is simple."),
        (".claude/agents/planner.md", DESCRIBED),
        (".claude/agents/stray.md", "No description, so nothing offers stray."),
        (".claude/commands/todo/add.md", ""),
        (".claude/knowledge/glossary.md", ""),
        (".claude/knowledge/pricing.md", ""),
        (".claude/rules/always.md", ""),
        (".claude/rules/go.md", "---\npaths: '**/*.go'\n---\n"),
        (".claude/rules/rust.md", "---\npaths: '**/*.rs'\n---\n"),
        (".claude/skills/ship/SKILL.md", DESCRIBED),
        (".claude/skills/ship/notes.md", "Part of /ship."),
        (KEEP_FILE, "path = '.claude/knowledge/pricing.md'"),
        ("facets/builtin/knowledge/lenses.md", ""),
        (".munjigi/facets/contracts/terse.md", ""),
        (".munjigi/facets/personas/builder.md", ""),
    ]);
    assert_eq!(sample.findings(), NOTHING);
    let sample = sample.old();
    let expected = [
        ".claude/agents/stray.md unused",
        ".claude/knowledge/pricing.md unused",
        ".claude/rules/go.md unused",
        ".claude/skills/ship/SKILL.md unused?",
    ];
    assert_eq!(sample.findings(), expected);
    sample.write("AGENTS.md", "Look things up in `.claude/knowledge/`.");
    assert!(!sample.findings().iter().any(|it| it.contains("pricing")));
}

#[test]
fn a_facet_that_a_run_took_is_in_use() {
    let facets = [".munjigi/facets/personas/a1.md", ".munjigi/facets/personas/b1.md"];
    let mut sample = Sample::new(&facets.map(|path| (path, ""))).old();
    assert_eq!(sample.findings(), facets.map(|path| format!("{path} unused?")));
    let taken = sample.dir.path().canonicalize().unwrap().join(facets[0]);
    sample.evidence.used.insert(taken, sample.evidence.since);
    assert_eq!(sample.findings(), [format!("{} unused", facets[1])]);
}

#[test]
fn a_chat_uses_what_it_starts_or_reads_and_not_what_it_is_shown() {
    let names = ["called", "delegated", "elsewhere", "listed", "opened", "stale", "typed"];
    let mut sample = Sample::new(&[]).old();
    for name in names {
        sample.write(&format!(".claude/skills/{name}/SKILL.md"), DESCRIBED);
    }
    let now = Timestamp::now();
    let ago = |days: i64| now - SignedDuration::from_hours(24 * days);
    let said = |days, dir, content| json!({"cwd": dir, "timestamp": ago(days), "message": {"content": content}});
    let call = |input| json!([{"type": "tool_use", "input": input}]);
    let claude = [
        said(40, "/app", call(json!({"skill": "stale"}))),
        said(2, "/app", call(json!({"skill": "kit:called"}))),
        said(2, "/app", call(json!({"subagent_type": "delegated"}))),
        said(2, "/app", json!("<command-name>/typed</command-name>")),
        said(2, "/app", json!([{"type": "tool_result", "content": "tool_use skills/listed"}])),
    ];
    let read = json!({"type": "function_call", "arguments": "cat .claude/skills/opened/SKILL.md"});
    let codex = [json!({"payload": {"cwd": "/app/web"}}), json!({"payload": read})];
    let other = [said(2, "/other", call(json!({"skill": "elsewhere"})))];
    let home = Sample::new(&[]);
    for (file, entries) in
        [("projects/a/1", &claude[..]), ("sessions/2", &codex), ("projects/b/3", &other)]
    {
        let text: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
        home.write(&format!("{file}.jsonl"), text + "{\"torn");
    }
    sample.evidence.chats =
        Chats::read(&[home.dir.path().into()], Some("/app".as_ref()), ago(30)..now);
    let unused = ["elsewhere", "listed", "stale"];
    assert_eq!(
        sample.findings(),
        unused.map(|name| format!(".claude/skills/{name}/SKILL.md unused"))
    );
}
