//! The templates ask only for messages that the catalogues have. The build script sees to it that
//! each language has the same ones, with the same variables.

use std::fs;

use munjigi_views::messages::IDS;

/// The text between the brackets of each call of `function`.
fn calls<'a>(source: &'a str, function: &str) -> Vec<&'a str> {
    let opening = format!("{function}(");
    let arguments = |(at, _): (usize, &str)| {
        let (rest, mut depth) = (&source[at + opening.len()..], 1);
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        &rest[..end.expect("a call ends")]
    };
    source.match_indices(&opening).map(arguments).collect()
}

fn variables_of(id: &str) -> Option<&'static [&'static str]> {
    IDS.iter().find(|(known, _)| *known == id).map(|(_, variables)| *variables)
}

fn fault_of(function: &str, arguments: &str) -> Option<&'static str> {
    let written_out = arguments.strip_prefix('"').and_then(|it| it.split_once('"'));
    let Some((id, rest)) = written_out.filter(|(_, it)| it.is_empty() || it.starts_with(','))
    else {
        return Some("the id is not written out");
    };
    let Some(variables) = variables_of(id) else { return Some("there is no such message") };
    if function == "count" {
        return variables_of(&format!("{id}-one")).is_none().then_some("it has no form for one");
    }
    let given = rest.replace(char::is_whitespace, "");
    let is_missing = |name: &&str| !given.contains(&format!(",{name}="));
    variables.iter().any(is_missing).then_some("a variable is not given")
}

#[test]
fn every_message_of_every_template_is_in_the_catalogues() {
    let (mut faults, mut seen) = (Vec::new(), 0);
    for entry in fs::read_dir("templates").expect("the folder is there") {
        let path = entry.expect("the folder can be read").path();
        let source = fs::read_to_string(&path).expect("a template is text");
        for function in ["say", "count"] {
            for arguments in calls(&source, function) {
                seen += 1;
                let place = format!("{}: {function}({arguments})", path.display());
                faults.extend(fault_of(function, arguments).map(|why| format!("{place}: {why}")));
            }
        }
    }
    assert!(seen > 0 && faults.is_empty(), "{faults:#?}");
}
