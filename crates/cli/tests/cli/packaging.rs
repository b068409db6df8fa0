//! Completions and the schema, in the programs that read them.

use std::process::Command;

use crate::manual::{blocks, pages, root};
use crate::support::*;

#[test]
fn bash_completes_commands_flags_and_values() {
    let world = World::new();
    let script = world.cli(&["completions", "bash"]).exits(0).out;
    let json = world.cli(&["completions", "bash", "--json"]).exits(0).json();
    assert_eq!(json["script"].as_str().unwrap().trim_end(), script.trim_end());
    world.write("../completions.bash", &script);
    let press_tab = r#". ../completions.bash; COMP_WORDS=(munjigi "$@"); COMP_CWORD=$#
        _munjigi munjigi "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("re", "review report rewind resume"),
        ("gate su", "submit"),
        ("verify --re", "--rerun"),
        ("resume --d", "--detach"),
        ("run --tier t", "team"),
    ] {
        let mut bash = world.program("bash");
        bash.args(["-c", press_tab, "bash"]).args(typed.split(' '));
        assert_eq!(Ran::of(&mut bash).exits(0).out.trim_end(), offered);
    }
    world.cli(&["completions", "csh"]).exits(2).says("bash");
}

#[test]
#[ignore = "needs jsonschema; run scripts/test"]
fn the_schema_and_munjigi_agree_on_the_manuals_examples_what_init_writes_and_mistakes() {
    let world = World::new();
    let mut sound = examples_in_the_manual();
    assert!(sound.iter().any(|example| example.contains("[[guard.programs]]")));
    for file in ["README", "Cargo.toml", "package.json", "pyproject.toml", "go.mod"] {
        world.write(file, if file == "package.json" { "{}" } else { "" });
        let written = world.cli(&["init", "--json"]).exits(0).json();
        sound.push(written["text"].as_str().unwrap().to_owned());
        world.sh("rm munjigi.toml");
    }
    sound.push("permissions.qa = ['Host: Example.com']\nproject.designs = '~/designs'".into());
    let mistaken = [
        "langauge = 'en'",
        "language = 'fr'",
        "roles.bulder = 'claude'",
        "agents.mine = { kind = 'claude', modle = 'opus' }",
        "checks.test.seconds = 5",
        "limits.parallel = 0",
        "limits.run.dolars = 1",
        "prune.day = 1",
        "prune.days = 70000",
        "guard.module = []",
        "guard.gates.commit = 'allow'",
        "guard.tools.query = ['network.live']",
        "guard.programs = [{ names = ['a'], needs = [], flag = [] }]",
    ];

    let sound = sound.iter().map(|text| (text.as_str(), true));
    let cases = Vec::from_iter(sound.chain(mistaken.map(|text| (text, false))));
    let mut validator = Command::new("jsonschema");
    validator.current_dir(&world.root).args(["--error-format", "<{file_name}> {error.message}\n"]);
    for (number, (text, is_sound)) in cases.iter().enumerate() {
        world.write("../case.toml", text);
        let ran = world.cli(&["perm", "explain", "true", "--config", "../case.toml"]);
        assert_eq!(ran.code, Some(if *is_sound { 0 } else { 2 }), "{text}\n{}", ran.err);
        let json = serde_json::to_string(&text.parse::<toml::Table>().unwrap()).unwrap();
        world.write(&format!("../{number}.json"), &json);
        validator.args(["--instance", &format!("{number}.json")]);
    }
    let errors = Ran::of(validator.arg(root().join("share/munjigi.schema.json"))).err;
    for (number, (text, is_sound)) in cases.iter().enumerate() {
        assert_eq!(!errors.contains(&format!("<{number}.json>")), *is_sound, "{text}\n{errors}");
    }
}

/// Less those of the other TOML files: a roster, and the reasons that `prune` remembers.
fn examples_in_the_manual() -> Vec<String> {
    let pages = pages();
    let examples = pages.iter().flat_map(|(_, text)| blocks(text, "toml"));
    let is_configuration = |text: &&str| !text.contains("[[seats]]") && !text.contains("[[keep]]");
    examples.filter(is_configuration).map(str::to_owned).collect()
}
