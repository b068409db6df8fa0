//! Telling a check that fails from one that never got as far as failing.

use munjigi_model::{BLOCKED_WRITE, Evidence, Exit, Flaw, RepoPath, UnsoundCheck};

/// Why this run of a check is no proof that it fails. `to_build` is what the design will write.
pub(super) fn why_not_red(evidence: &Evidence, to_build: &[RepoPath]) -> Option<Flaw> {
    match evidence.exit {
        Exit::Code(0) => Some(Flaw::AlreadyPasses),
        Exit::TimedOut => Some(Flaw::TimesOut),
        Exit::SetupFailed => Some(Flaw::CannotStart),
        _ if evidence.excerpt.contains(BLOCKED_WRITE) => Some(Flaw::CannotStart),
        Exit::Code(code) => cannot_start(code, evidence, to_build).then_some(Flaw::CannotStart),
    }
}

/// A hang or a missing program may be the very bug, which only the person can say.
pub(super) fn may_count_as_red(checks: &[UnsoundCheck]) -> bool {
    checks.iter().all(|check| matches!(check.flaw, Flaw::CannotStart | Flaw::TimesOut))
}

fn cannot_start(code: i32, evidence: &Evidence, to_build: &[RepoPath]) -> bool {
    const MISSING: [&str; 7] = [
        "not found",
        "no such",
        "permission denied",
        "no module named",
        "cannot find module",
        "could not find",
        "missing script",
    ];
    let complains = |line: &&str| MISSING.iter().any(|words| line.to_lowercase().contains(words));
    let complaints: Vec<_> = evidence.excerpt.lines().filter(complains).flat_map(words).collect();
    let names = |word: &str| {
        complaints.iter().any(|said| *said == word || said.ends_with(&format!("/{word}")))
    };
    // A check may well fail for want of a file that the change is to create.
    let missing: Vec<_> = words(&evidence.command).filter(|word| names(word)).collect();
    let will_exist = |word: &&str| to_build.iter().any(|path| path.covers(word));
    let will_import = |word: &&str| to_build.iter().any(|path| is_module(path, word));
    if missing.iter().chain(&complaints).any(will_exist) || missing.iter().any(will_import) {
        return false;
    }
    let first = evidence.excerpt.lines().next().unwrap_or("").to_lowercase();
    let bad_syntax = first.starts_with("sh:") && first.contains("syntax error");
    let at_once = evidence.excerpt.lines().count() <= 8;
    matches!(code, 126 | 127) || bad_syntax || (at_once && !missing.is_empty())
}

/// Whether `python -m NAME` or the like would find `path`.
fn is_module(path: &RepoPath, name: &str) -> bool {
    let stem = path.as_str().split('.').next().unwrap_or("");
    format!("/{stem}/").contains(&format!("/{}/", name.replace('.', "/")))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || "'\"`:;,()[]$=".contains(c);
    let words = text.split(separates).map(|word| word.trim_start_matches("./"));
    words.filter(|word| word.chars().any(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use munjigi_model::{CheckId, Hash, ObjectId};

    use super::*;

    fn flaw(command: &str, code: i32, output: &str) -> Option<Flaw> {
        let evidence = Evidence {
            check: CheckId::new("C1"),
            command: command.into(),
            tree: ObjectId::new("1"),
            exit: Exit::Code(code),
            millis: 1,
            output: Hash::of(output),
            excerpt: output.into(),
            gist: String::new(),
            flaked: false,
        };
        let to_build = ["neg.sh", "bin/", "src/tool.py", "src/file.sh"]
            .map(|path| RepoPath::parse(path).unwrap());
        why_not_red(&evidence, &to_build)
    }

    #[test]
    fn a_missing_runner_or_script_is_not_a_failure() {
        for (command, code, output) in [
            ("pytset -q", 127, "sh: 1: pytset: not found"),
            ("npm test", 127, "> jest\n\n/bin/sh: 1: jest: not found"),
            ("sh tets.sh", 2, "sh: 0: cannot open tets.sh: No such file"),
            ("python3 t.py", 2, "python3: can't open file '/x/t.py': [Errno 2] No such file"),
            ("python3 -m pytest", 1, "/usr/bin/python3: No module named pytest"),
            ("if true", 2, "sh: 1: Syntax error: end of file unexpected"),
        ] {
            assert_eq!(flaw(command, code, output), Some(Flaw::CannotStart), "{command}");
        }
    }

    #[test]
    fn the_lack_of_what_is_to_be_built_is_a_failure() {
        for (command, code, output) in [
            ("sh test.sh", 1, ""),
            ("[ \"$(sh neg.sh 2)\" = -2 ]", 1, "sh: 0: cannot open neg.sh: No such file"),
            ("./bin/tool --help", 127, "sh: 1: ./bin/tool: not found"),
            ("sh test.sh", 127, "test.sh: 1: ./neg.sh: not found"),
            ("python3 -m tool", 1, "/usr/bin/python3: No module named tool"),
            ("sh test.sh", 1, "expected 5, but key not found"),
        ] {
            assert_eq!(flaw(command, code, output), None, "{command}");
        }
    }
}
