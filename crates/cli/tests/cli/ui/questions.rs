//! Every kind of question, as the form that a page makes of it.

use munjigi_app::{RunDir, Summary};
use munjigi_protocol::{Language, NoteUse, Question, RunId, Topic};
use munjigi_views::pages::{escaped, question};
use munjigi_views::{options, questions};
use serde_json::{Value, json};

use crate::support::team::with;
use crate::support::*;

const HOSTILE: &str = "<img src=x>\u{200b}\u{202e}";

/// Serde names them all when it meets one that it does not know.
fn kinds() -> Vec<String> {
    let error = serde_json::from_value::<Topic>(json!({"kind": ""})).unwrap_err().to_string();
    error.split('`').skip(3).step_by(2).map(String::from).collect()
}

/// A question takes the facts that it knows from one heap, in which all free text is hostile.
fn topic(kind: &str, asked: &[Value], summary: &Summary) -> Topic {
    if let Some(real) =
        asked.iter().map(|it| &it["question"]["topic"]).find(|it| it["kind"] == kind)
    {
        return serde_json::from_value(real.clone()).unwrap();
    }
    let (gate, text) = (summary.land_gate.as_ref().unwrap(), HOSTILE);
    let (evidence, commit) = (with(json!(gate.checks[0]), json!({"gist": text})), &gate.commit);
    let finding =
        json!({"id": "F1", "severity": "major", "problem": text, "fix": text, "remaining": false});
    let publication = json!({"remote": {"name": "origin", "url": text}, "branch": "main",
        "commit": commit.id, "act": {"kind": "pull_request", "into": "main", "title": text, "body": text}});
    let suggestions = json!([{"label": text, "detail": ""}, {"label": "Two", "detail": ""}]);
    let mut facts = json!({
        "kind": kind, "slice": "A", "slices": ["A"], "role": "builder", "files": ["add.sh"],
        "revision": {"file": "given", "hash": summary.design}, "hash": summary.design,
        "evidence": evidence, "failed": [evidence], "finding": finding, "findings": [finding],
        "checks": [{"flaw": "already_passes", "evidence": evidence}], "publication": publication,
        "suggestions": suggestions, "answers": suggestions, "base": commit, "commit": commit.id,
    });
    let more = json!({
        "about": "applied_by", "phase": "research", "moment": "design", "category": "decision",
        "roster": {"research": [text], "seats": [{"name": "a", "kind": "domain", "scope": text}]},
        "stall": "nothing_changed", "rejection": {"kind": "checks", "detail": [evidence]},
        "failure": {"reason": text}, "defects": [{"kind": "bug", "problem": text}],
        "leaks": [{"path": text, "kind": text, "fingerprint": ""}], "obstacle": "elsewhere",
        "span": "run", "measure": "calls", "stops": [[null, text]], "branch": "main",
    });
    facts = with(facts, more);
    let texts = "path text observed problem claim recipe why who reason reply seat said dir arbiter \
        detail command output question title investigation";
    let lists =
        "settings to_do not_changing done_when surfaces problems issues pieces on_hold gaps";
    for (names, value) in [
        (texts, json!(text)),
        (lists, json!([text])),
        ("risks holds acts parked", json!([])),
        ("repositories number of calls left lines limit spent raised", json!(2)),
    ] {
        names.split(' ').for_each(|name| facts[name] = value.clone());
    }
    let own = match kind {
        "base_changed" => json!({"base": text}),
        "outgrown" => json!({"files": 30}),
        "disputed" => json!({"evidence": text}),
        "refuted" => json!({"claim": {"id": "R1", "claim": text, "expected": text, "seen": text}}),
        "obstructed" => json!({"commit": commit}),
        "not_green" => json!({"url": text, "setback": {"failing":
            {"jobs": [text], "output": text, "stall": "nothing_changed", "said": text}}}),
        "publish_each" => json!({"publications": [publication, publication]}),
        "publish" => publication,
        _ => json!({}),
    };
    serde_json::from_value(with(facts, own)).unwrap_or_else(|error| panic!("{kind}: {error}"))
}

#[test]
fn every_question_has_its_words_its_options_and_their_notes_in_every_language() {
    let world = World::new();
    world.build_to_land_gate();
    let id = RunId::new(world.status()["run"].as_str().unwrap());
    let dir = world.repo.join(".git/munjigi/runs").join(id.as_str());
    let mut summary = RunDir { id, trees: dir.join("trees"), dir }.summary().unwrap();
    let (mut asked, logged, kinds) = (summary.pending[0].clone(), world.events("asked"), kinds());
    assert!(kinds.len() > 45, "{kinds:?}");
    for language in [Language::English, Language::Korean, Language::Japanese] {
        summary.job.language = language;
        for kind in &kinds {
            asked.question = Question::from(topic(kind, &logged, &summary));
            let (topic, page) = (&asked.question.topic, question::card(&asked, &summary, "/run"));
            assert!(!page.contains("<img") && !page.contains(['\u{200b}', '\u{202e}']), "{page}");
            assert_has(&page, &format!(r#"name="shown" value="{}""#, asked.shown()));
            let text = questions::text(topic, &summary);
            let lines = text.split(['\n', '`']).map(|it| it.trim_start_matches([' ', '│', '-']));
            // A design is rendered, and not quoted line by line.
            for line in lines.skip(if kind == "refine" { 3 } else { 0 }) {
                assert_has(&page, &escaped(line));
            }
            let radios = Vec::from_iter(page.split(r#"name="option" value="#).skip(1));
            assert_eq!(radios.len(), asked.question.options.len(), "{kind}");
            for (choice, radio) in asked.question.options.iter().zip(radios) {
                let (radio, _) = radio.split_once("</label>").unwrap();
                assert!(radio.starts_with(&format!(r#""{choice}""#)), "{radio}");
                let takes_note = asked.question.note_use(choice) != NoteUse::Ignored;
                assert_eq!(radio.contains("data-note="), takes_note, "{kind} {choice}");
                match choice.to_string().as_str() {
                    "edit" => assert_has(&page, r#"name="text""#),
                    _ => assert_has(radio, &escaped(&options::label(topic, choice, &summary))),
                }
            }
        }
    }
}
