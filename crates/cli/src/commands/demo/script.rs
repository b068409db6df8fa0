//! The demo's agent. It speaks the `command` protocol, and calls no model.

use std::process::ExitCode;
use std::{env, fs, io};

use serde_json::{Map, Value, json};

use super::invoices;

pub(crate) const AGENT_ARGUMENT: &str = "__demo-agent";

pub(crate) fn agent() -> ExitCode {
    let act = if env::args_os().any(|it| it == invoices::ARGUMENT) { invoices::act } else { act };
    let play = || {
        let answer = act(&serde_json::from_reader(io::stdin())?)?;
        io::Result::Ok(serde_json::to_writer(io::stdout(), &answer)?)
    };
    if play().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn act(request: &Value) -> io::Result<Value> {
    let pass = |grounds| json!({"verdict": "pass", "grounds": grounds, "findings": []});
    let was_caught = request["prompt"].as_str().is_some_and(|prompt| prompt.contains("FAIL 2000"));
    let team: Value = serde_json::from_str(include_str!("sample/team.json"))?;
    let step = request["step"].as_str().unwrap_or("");
    Ok(match request["role"].as_str().unwrap_or("") {
        "interviewer" => {
            json!({"status": "clear", "size": {"surfaces": ["leap.sh"], "is_bug": true}})
        }
        "explorer" => team["reproduction"].clone(),
        "lead" => team["roster"].clone(),
        "seat" if step.starts_with("round/") => {
            team[&step[.."round/1".len()]][request["player"].as_str().unwrap_or("")].clone()
        }
        "seat" => json!({"grounds": "Compared it with my position.", "findings": []}),
        "architect" if step.starts_with("synthesis/2") => team["revision"].clone(),
        "architect" => {
            let mut design: Map<_, _> = serde_json::from_str(include_str!("sample/design.json"))?;
            let more = team["synthesis"].as_object().filter(|_| step.starts_with("synthesis"));
            design.extend(more.cloned().unwrap_or_default());
            design.into()
        }
        "plan_reviewer" => pass("leap.sh:3 tests only for 4, so C1 fails today on 1900."),
        "tester" => {
            fs::write("test.sh", include_str!("sample/test.sh"))?;
            json!({"status": "done", "summary": "Wrote four cases."})
        }
        "test_designer" => team["test_plan"].clone(),
        "test_reviewer" => {
            pass("test.sh has a year for each branch of the rule, and runs the real leap.sh.")
        }
        "qa" => team["inspection"].clone(),
        "builder" if !was_caught => {
            fs::write("leap.sh", include_str!("sample/leap-wrong.sh"))?;
            json!({"status": "done", "summary": "Fixed. All tests pass.", "critique": "I tried 2024 and 2023."})
        }
        "builder" => {
            fs::write("leap.sh", include_str!("sample/leap-right.sh"))?;
            let message = "fix: apply the century rule to leap years\n\n\
                1900 counted as a leap year, since only divisibility by 4 was tested.";
            json!({"status": "done", "summary": "Added the rule of 400.", "commit_message": message,
                "critique": "I had not tried 2000, which failed."})
        }
        _ => pass("leap.sh:3 states the whole Gregorian rule, and special-cases no year."),
    })
}
