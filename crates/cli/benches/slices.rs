//! How a build scales with parallel slices, with many slices, and with a large repository.
//!
//! `cargo bench -p munjigi --bench slices [-- parallel|many|large]`. The agents are shell scripts, so
//! all time that they do not sleep is munjigi's own.
#![expect(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use jiff::Timestamp;
use serde_json::Value;
use tempfile::TempDir;

const MUNJIGI: &str = env!("CARGO_BIN_EXE_munjigi");
const BUILD: &str = "build ../design.md --config ../config.toml --approve design,land";
const AGENT: &str = r#"
read -r request
[ "$1" = 0 ] || sleep "$1"
step=${request#*\"step\":\"build/}
slice=${step%%/*} step=${step#*/}
round=${step%%/*}
case $step in
"$round"/build*) echo "built $round" >"$slice.txt"; echo '{"status": "done", "summary": "Done."}' ;;
"$2"/*) echo '{"verdict": "pass", "grounds": "Read it.", "findings": []}' ;;
*) echo '{"verdict": "fail", "grounds": "Read it.", "findings": [{"severity": "major", "problem": "Not yet.", "fix": "Again."}]}' ;;
esac
"#;

#[derive(Clone, Copy)]
struct Build {
    slices: usize,
    /// That each turn of an agent takes.
    seconds: u32,
    rounds: u32,
    files: usize,
}

fn main() {
    let wanted = |name: &str| {
        let names: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
        names.is_empty() || names.iter().any(|word| word == name)
    };
    let plain = Build { slices: 1, seconds: 0, rounds: 1, files: 1 };
    if wanted("parallel") {
        let [one, eight] = [1, 8].map(|slices| median(Build { slices, seconds: 2, ..plain }));
        println!("2 s a turn: one slice {one:.2} s, eight {eight:.2} s, {:.2} times", eight / one);
    }
    if wanted("many") {
        let [few, many] = [20, 200].map(|slices| median(Build { slices, ..plain }));
        println!("20 slices {few:.2} s, 200 slices {many:.2} s, {:.1} times", many / few);
    }
    if wanted("large") {
        let mut rounds = rounds(Build { rounds: 12, files: 50_000, ..plain });
        let first = rounds.remove(0);
        rounds.sort_by(f64::total_cmp);
        let (middle, worst) = (rounds[rounds.len() / 2], rounds[rounds.len() - 1]);
        println!(
            "50,000 files: the first round {first:.1} s, later ones {middle:.2} s, at worst {worst:.2} s"
        );
    }
}

/// The seconds from each of the builder's turns to its next.
fn rounds(build: Build) -> Vec<f64> {
    let root = TempDir::new().unwrap();
    prepare(root.path(), build);
    run(root.path(), MUNJIGI, BUILD);
    let log: Vec<Value> = serde_json::from_slice(&run(root.path(), MUNJIGI, "log --json")).unwrap();
    let turns = log.iter().filter(|record| record["event"]["action"]["role"] == "builder");
    let times = Vec::from_iter(
        turns.map(|record| record["at"].as_str().unwrap().parse::<Timestamp>().unwrap()),
    );
    times.windows(2).map(|pair| pair[1].duration_since(pair[0]).as_secs_f64()).collect()
}

fn median(build: Build) -> f64 {
    let mut times = [(); 3].map(|()| time(build));
    times.sort_by(f64::total_cmp);
    times[1]
}

fn time(build: Build) -> f64 {
    let root = TempDir::new().unwrap();
    let root = root.path();
    prepare(root, build);
    let began = Instant::now();
    run(root, MUNJIGI, BUILD);
    began.elapsed().as_secs_f64()
}

fn prepare(root: &Path, Build { slices, seconds, rounds, files }: Build) {
    let write = |path: &str, text: &str| {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    };
    for number in 0..files {
        write(&format!("repo/src/{}/{number}.txt", number / 50), &format!("{number}\n"));
    }
    write("home/.gitconfig", "[user]\nname = Dev\nemail = dev@example.com\n[gc]\nauto = 0\n");
    for git in ["init -q -b main", "add -A", "commit -qm Start", "repack -adq"] {
        run(root, "git", git);
    }

    let check =
        |n| format!("### C{n}. Built\n**Run**: `grep -q built S{n}.txt`\n**Proves**: REQ1\n\n");
    let slice =
        |n| format!("### Slice S{n}\n**Files**: `S{n}.txt`\n**Checks**: C{n}\n**After**: none\n\n");
    let (checks, slices) =
        (String::from_iter((1..=slices).map(check)), String::from_iter((1..=slices).map(slice)));
    write(
        "design.md",
        &format!(
            "# Parts\n\n## Requirements\n- **REQ1**: All is built.\n\n## Checks\n{checks}## Slices\n{slices}"
        ),
    );
    write("agent.sh", AGENT);
    let agent = root.join("agent.sh");
    let command = format!("['sh', '{}', '{seconds}', '{rounds}']", agent.display());
    write(
        "config.toml",
        &format!(
            "[agents.sh]\nkind = 'command'\ncommand = {command}\n[limits]\nparallel = 8\nrejections = 100\n"
        ),
    );
}

fn run(root: &Path, program: &str, arguments: &str) -> Vec<u8> {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", "/usr/bin:/bin").env("HOME", root.join("home"));
    let output = command
        .args(arguments.split(' '))
        .current_dir(root.join("repo"))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
