//! Recognises the errors that tools print when the environment is at fault, and not the code.

use regex::bytes::RegexBuilder;

use self::SymptomKind::*;

#[derive(Debug, PartialEq)]
pub struct Symptom {
    pub kind: SymptomKind,
    /// The tool, module, path or port. It is empty where the message names none.
    pub subject: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SymptomKind {
    Untrusted,
    BadSyntax,
    MissingTool,
    /// The subject is the module as it was imported, which may be one of the project's own.
    MissingModule,
    /// The subject is the whole line, since tools put the path anywhere in it.
    MissingFile,
    PortInUse,
    NothingSelected,
    NoRegistry,
}

/// A known error message: its kind; a literal part, without which the pattern is not compiled; a
/// pattern for one line, whose group captures the subject; and a real message with its subject.
type Row = (SymptomKind, &'static str, &'static str, (&'static str, &'static str));

/// The more specific causes come first.
#[rustfmt::skip]
const ROWS: &[Row] = &[
    (Untrusted, "not trusted", r"^(mise) .*not trusted",
        ("mise ERROR Config files in ~/app/mise.toml are not trusted.", "mise")),
    (Untrusted, "is blocked", r"(direnv): error .* is blocked",
        ("direnv: error /app/.envrc is blocked. Run `direnv allow` to approve its content", "direnv")),

    (BadSyntax, "yntax error", r"\Ash: (?:\d+|-c): .*[Ss]yntax error",
        ("sh: 1: Syntax error: end of file unexpected", "")),

    (MissingTool, ": not found", r"^\S+: \d+: (?:exec: )?(\S+): not found$",
        ("sh: 1: jest: not found", "jest")),
    (MissingTool, "command not found", r"^\S+: (?:line \d+: )?(\S+): command not found$",
        ("bash: line 1: pytset: command not found", "pytset")),
    (MissingTool, "command not found", r"^\S+ command not found: (\S+)$",
        ("bundler: command not found: rspec", "rspec")),
    (MissingTool, "No such file", r"^(?:\S*/)?(?:env|g?make(?:\[\d+\])?): (?:'|\xE2\x80\x98)?([\w.+-]+)\W*: No such file",
        ("/usr/bin/env: ‘node’: No such file or directory", "node")),
    (MissingTool, "Failed to spawn", r"^error: Failed to spawn: `([^`]+)`",
        ("error: Failed to spawn: `pytest`", "pytest")),
    (MissingTool, "Command not found", r"^Command not found: (\S+)",
        ("Command not found: pytest", "pytest")),
    (MissingTool, "\" not found", r#"Command "([^"]+)" not found"#,
        (r#" ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "vitest" not found"#, "vitest")),
    (MissingTool, "no such command", r"^error: no such command: `([^`]+)`",
        ("error: no such command: `nextest`", "nextest")),
    (MissingTool, "is not installed", r"^error: '([^']+)' is not installed for",
        ("error: 'cargo-clippy' is not installed for the toolchain 'stable'.", "cargo-clippy")),
    (MissingTool, "linker", r"^error: linker `([^`]+)` not found",
        ("error: linker `cc` not found", "cc")),
    (MissingTool, "JAVA_HOME", r"JAVA_HOME .*no '(java)' command",
        ("ERROR: JAVA_HOME is not set and no 'java' command could be found in your PATH.", "java")),

    (MissingModule, "No module named", r"^(?:E\s+)?(?:ModuleNotFoundError|ImportError|\S*python[\d.]*|/.*/python[\d.]*): No module named '?([\w.]+)",
        ("E   ModuleNotFoundError: No module named 'yaml'", "yaml")),
    (MissingModule, "Cannot find", r"^[\s#]*(?:\w*Error(?: \[\w+\])?: )?Cannot find (?:module|package) '(@?\w[^']*)'",
        ("Error [ERR_MODULE_NOT_FOUND]: Cannot find package '@scope/pad' imported from /a.js", "@scope/pad")),
    (MissingModule, "Failed to ", r#"Error: Failed to (?:resolve import "|load url )(@?\w[^" ]*)"#,
        (r#"Error: Failed to resolve import "left-pad" from "src/a.ts". Does the file exist?"#, "left-pad")),
    (MissingModule, "no required module", r"no required module provides package ([^\s;]+)",
        ("a.go:3:8: no required module provides package example.com/pad; to add it:", "example.com/pad")),
    (MissingModule, "no matching package", r"^error: no matching package named `([^`]+)`",
        ("error: no matching package named `itoa` found", "itoa")),
    (MissingModule, "Could not find", r"^Could not find (?:gem ')?([\w-]+).* in (?:locally installed gems|any of the)",
        ("Could not find gem 'rspec' in locally installed gems.", "rspec")),
    (MissingModule, "cannot load such file", r"cannot load such file -- (\w\S*)",
        ("a.rb:1:in `require': cannot load such file -- nokogiri (LoadError)", "nokogiri")),
    (MissingModule, "Could not resolve", r"^\[ERROR\] .*Could not resolve dependencies for project (\S+?):? ",
        ("[ERROR] Failed to execute goal on project a: Could not resolve dependencies for project a:a:jar:1: x", "a:a:jar:1")),

    (PortInUse, "in use", r"(?i)(?:error|exception|listen|bind|EADDRINUSE).*address (?:already )?in use(?:.*:(\d+)$)?",
        ("Error: listen EADDRINUSE: address already in use :::3000", "3000")),
    (PortInUse, "already in use", r"(?i)^\W*(?:error.*)?port (\d+) (?:is|was) already in use",
        ("Error: Port 5173 is already in use", "5173")),

    (NothingSelected, "no tests ran", r"^=* ?no tests ran in ",
        ("no tests ran in 0.01s", "")),
    (NothingSelected, "deselected", r"^=* ?\d+ deselected(?:, \d+ warnings?)? in ",
        ("===== 3 deselected in 0.01s =====", "")),
    (NothingSelected, "Ran 0 tests", r"^Ran 0 tests in ",
        ("Ran 0 tests in 0.000s", "")),
    (NothingSelected, " tests 0", r"^(?:#|\xE2\x84\xB9) tests 0$",
        ("ℹ tests 0", "")),
    (NothingSelected, "No test", r"^\s*(?:Error: |error: )?No test(?:s| files) found",
        ("No test files found, exiting with code 1", "")),
    (NothingSelected, "no tests to run", r"^error: no tests to run",
        ("error: no tests to run", "")),
    (NothingSelected, "No tests ", r"No tests (?:were executed!|matching pattern|found for given includes)",
        ("> No tests found for given includes: [Nope](--tests filter)", "")),

    (NoRegistry, "ENOT", r"^npm (?:error|ERR!) code (?:ENOTCACHED|ENOTFOUND)",
        ("npm error code ENOTCACHED", "")),
    (NoRegistry, "EAI_AGAIN", r"getaddrinfo EAI_AGAIN",
        ("request to https://registry.example/pad failed, reason: getaddrinfo EAI_AGAIN", "")),
    (NoRegistry, "E40", r"^npm (?:error|ERR!) code E40[13]",
        ("npm error code E401", "")),
    (NoRegistry, "ERR_PNPM_", r"ERR_PNPM_(?:META_FETCH_FAIL|FETCH_40[13]|NO_OFFLINE)",
        (" ERR_PNPM_META_FETCH_FAIL  GET https://registry.example/pad: request failed", "")),
    (NoRegistry, "NewConnectionError", r"Retrying .*NewConnectionError",
        ("WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError('x')'", "")),
    (NoRegistry, "Failed to ", r"Failed to (?:fetch|download):? `",
        ("  ├─▶ Failed to fetch: `https://registry.example/simple/pad/`", "")),
    (NoRegistry, "failed to ", r"^error: failed to (?:download|get `.*` as a dependency)",
        ("error: failed to get `itoa` as a dependency of package `a v0.1.0`", "")),
    (NoRegistry, "dial tcp", r"^(?:go: |\S+\.go:\d+:\d+: ).*dial tcp",
        (r#"go: example.com/pad@v1.0.0: Get "https://proxy.example/": dial tcp: lookup failed"#, "")),

    (MissingFile, "o such ", r"^(.*[Nn]o such (?:file|target).*)$",
        ("cat: ../rates.txt: No such file or directory", "cat: ../rates.txt: No such file or directory")),
    (MissingFile, "not found", r"^(.*not found.*)$",
        ("ERROR: file or directory not found: tests/new.py", "ERROR: file or directory not found: tests/new.py")),
    (MissingFile, "ot find", r"^(.*(?:Cannot|[Cc]ould not) find .*)$",
        ("Error: Cannot find module './dist/a.js'", "Error: Cannot find module './dist/a.js'")),
    (MissingFile, "issing script", r"^(.*[Mm]issing script.*)$",
        (r#"npm error Missing script: "tset""#, r#"npm error Missing script: "tset""#)),
    (MissingFile, "No rule to make", r"^(.*No rule to make target.*)$",
        ("make: *** No rule to make target 'tset'.  Stop.", "make: *** No rule to make target 'tset'.  Stop.")),
];

/// The most matches kept for each row. A tool that misses a hundred things has one cause for them.
const MAX_MATCHES: usize = 20;

/// The symptoms in a command's `output`, which must have no colour codes.
pub fn symptoms(output: &str) -> Vec<Symptom> {
    let mut found = Vec::new();
    for &(kind, _, pattern, _) in ROWS.iter().filter(|(_, literal, ..)| output.contains(literal)) {
        let pattern = RegexBuilder::new(pattern).unicode(false).multi_line(true).crlf(true).build();
        let pattern = pattern.expect("a test compiles every row");
        for captures in pattern.captures_iter(output.as_bytes()).take(MAX_MATCHES) {
            let subject = captures.get(1).map_or(&[][..], |group| group.as_bytes());
            found.push(Symptom { kind, subject: String::from_utf8_lossy(subject).into_owned() });
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_knows_its_example() {
        for (kind, .., (message, subject)) in ROWS {
            let expected = Symptom { kind: *kind, subject: subject.to_string() };
            let found = symptoms(&format!("{message}\r\nmore\n"));
            assert_eq!(found.first(), Some(&expected), "{message}");
        }
    }

    #[test]
    fn a_test_that_is_about_such_a_message_shows_no_symptom() {
        for output in [
            ">       assert out == \"sh: 1: jest: not found\"",
            "E       assert 'ok' == \"ModuleNotFoundError: No module named 'x'\"",
            "test retries_when_the_address_is_in_use ... FAILED",
            "Error: Cannot find modules to bundle",
            "1 failed, 3 deselected in 0.1s",
        ] {
            let specific: Vec<_> =
                symptoms(output).into_iter().filter(|it| it.kind != MissingFile).collect();
            assert_eq!(specific, [], "{output}");
        }
    }
}
