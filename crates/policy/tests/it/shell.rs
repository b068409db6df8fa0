use munjigi_policy::Capability::*;
use munjigi_policy::{Analysis, Capability, Need, analyse};
use serde::Deserialize;

use crate::cases::{check_cases, listing};

const GATED: [Capability; 8] = [
    FileReadSecret,
    ExecDestructive,
    NetworkLiveTarget,
    PackageInstall,
    PackageUpdate,
    GitCommit,
    GitPush,
    GitRemoteChange,
];

pub(crate) fn read(line: &str) -> Analysis {
    analyse(line, &[])
}

/// What the default profile would stop the line for.
pub(crate) fn gates(line: &str) -> String {
    let analysis = read(line);
    let gated = analysis.needs.iter().map(|need| need.capability).filter(|c| GATED.contains(c));
    listing(gated.map(<&str>::from).chain(analysis.opaque.map(|_| "opaque")))
}

#[test]
fn lines_are_gated_for_what_they_do() {
    check_cases(include_str!("data/gates.txt"), gates);
}

#[test]
fn needs_carry_their_paths_and_targets() {
    let show = |need: &Need| {
        let unknown = need.unknown_paths.then(|| "?".to_owned());
        let details: Vec<_> =
            need.paths.iter().chain(&need.targets).cloned().chain(unknown).collect();
        format!("{}({})", need.capability, details.join(" ")).replace("()", "")
    };
    check_cases(include_str!("data/needs.txt"), |line| {
        listing(read(line).needs.iter().filter(|n| n.capability != ExecReadonlyInfo).map(show))
    });
}

#[test]
fn commands_are_listed_without_their_wrappers() {
    let line = r#"sudo env A=1 timeout 5 munjigi gate "$G" && bash -lc 'ls "a b" | xargs rm'"#;
    let expected = [vec!["munjigi", "gate", "$G"], vec!["ls", "a b"], vec!["rm", "$ITEM"]];
    assert_eq!(read(line).commands, expected);
}

#[test]
fn labelled_commands_are_judged_as_labelled() {
    #[derive(Deserialize)]
    struct Label {
        command: String,
        needs: Vec<String>,
        never: Vec<String>,
        read_only: bool,
    }
    for line in include_str!("data/commands.jsonl").lines() {
        let label: Label = serde_json::from_str(line).unwrap();
        let analysis = read(&label.command);
        // The labels count only writes to the project; telling those apart is the caller's job.
        let is_scratch = |need: &Need| need.paths.iter().any(|path| path.starts_with("/tmp/"));
        let needs = analysis.needs.iter().filter(|need| !is_scratch(need));
        let names = needs.map(|need| need.capability.to_string().replace(".outside_modules", ""));
        let got: Vec<String> = names.collect();
        let is_unclear = analysis.opaque.is_some() || got.contains(&ExecMutating.to_string());
        let holds = label.needs.iter().all(|need| got.contains(need))
            && !label.never.iter().any(|never| got.contains(never))
            && !(label.read_only && is_unclear);
        assert!(holds, "{}: {analysis:?}", label.command);
    }
}

#[test]
fn huge_lines_are_opaque_and_never_crash() {
    let nested = |open: &str, close: &str| open.repeat(10_000) + "git push" + &close.repeat(10_000);
    let lines = [
        nested("$(", ")"),
        nested("( ", " )"),
        nested("echo \"$(", ")\""),
        nested("echo ${a:-$(", ")}"),
        nested("eval ", ""),
        nested("sudo ", ""),
        nested("$(", ""),
        nested("cat <<A ", "\nA"),
        nested("{𱡀", ""),
        "a".repeat(2 << 20),
    ];
    for line in lines {
        assert!(read(&line).opaque.is_some(), "{line:.20}");
    }
}

#[test]
fn a_long_here_document_is_still_read() {
    let body = "let price = \"$5\"; // git push\n".repeat(5000);
    assert_eq!(gates(&format!("cat > a.rs <<'EOF'\n{body}EOF\ngit commit -am a")), "git.commit");
}

#[test]
fn only_a_line_that_is_its_delimiter_ends_a_here_document() {
    assert_eq!(gates("python - <<'P'\nP,H = f(1)\nprint([P])\nP\ngit commit -am a"), "git.commit");
    assert_eq!(gates("cat <<END\nEND '\n END\nEND\ngit push #'"), "git.push");
    assert_eq!(gates("cat <<-END\n\tEND; git commit\n\tEND\ngit push"), "git.push");
}
