//! Disarming what git or a forge would act on in an agent's text: keywords that close issues,
//! markers that skip CI, and trailers.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A keyword that closes an issue on GitHub or GitLab, and then the issue.
static CLOSING: LazyLock<Regex> = LazyLock::new(|| {
    let keyword =
        r"\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?)";
    let issue = r"[\w./-]*#\d+|gh-\d+|https?://[\w.:/-]+/(?:issues|pull)/\d+";
    pattern(&format!(r"({keyword}[*_:\s]+(?:issues?\s+)?)({issue})"))
});

/// What tells a CI service to leave a commit alone.
static SKIPPING: LazyLock<Regex> = LazyLock::new(|| {
    let service =
        "ci|cd|actions|azp|azurepipelines|pipelines?|travis|circleci|appveyor|netlify|vercel";
    let marker = format!(r"(?:skip|no)[\s_-]*(?:{service})|(?:{service})[\s_-]*skip");
    pattern(&format!(r"\[\s*({marker})\s*\]|\*\*\*(NO_CI)\*\*\*"))
});

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?i-u){text}")).expect("the pattern is valid")
}

/// `text` with no closing keyword and no skip-CI marker, but for those that the person wrote in `asked`.
pub fn inert_words(text: &str, asked: &str) -> String {
    if !may_act(text) {
        return text.to_owned();
    }
    let text = without_closing(text, asked);
    if SKIPPING.is_match(asked) { text } else { SKIPPING.replace_all(&text, "($1$2)").into() }
}

/// `text` with no closing keyword, but for those that the person wrote in `asked`.
pub fn without_closing(text: &str, asked: &str) -> String {
    let issues = Vec::from_iter(CLOSING.captures_iter(asked).map(|it| it[2].to_owned()));
    let text = CLOSING.replace_all(text, |it: &Captures<'_>| {
        let is_asked = issues.iter().any(|issue| issue.eq_ignore_ascii_case(&it[2]));
        if is_asked { it[0].to_owned() } else { format!("{}(see {})", &it[1], &it[2]) }
    });
    text.into()
}

/// `text` for a comment on a forge. Outside its code spans it mentions nobody, since a mention may
/// be an order to a bot, and it has no HTML and loads no image.
pub fn inert_comment(text: &str) -> String {
    static ACTING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)\\`|`+[^`\n]*`+|[`@<]|!\[|^\s*/").expect("the pattern is valid")
    });
    let disarm = |it: &str| {
        let it = it.replace('@', "@&#8203;").replace('<', "&lt;").replace("![", "!\\[");
        it.replace('`', "&#96;")
    };
    let inert = |it: &Captures<'_>| {
        let (found, code) = (&it[0], it[0].trim_matches('`'));
        match found.strip_suffix('/') {
            // Some bots take a line that begins with a slash for an order.
            Some(indent) => format!("{indent}&#47;"),
            None if !code.is_empty() && *found == format!("`{code}`") => found.to_owned(),
            None => disarm(found),
        }
    };
    ACTING.replace_all(text, inert).into()
}

/// The same JSON value, with escapes that hide closing keywords and skip-CI markers from a forge.
pub fn inert_json(json: &str) -> String {
    if !may_act(json) {
        return json.to_owned();
    }
    // Both patterns match ASCII only.
    let escaped = |text: &str| format!("\\u{:04x}{}", text.as_bytes()[0], &text[1..]);
    let json =
        CLOSING.replace_all(json, |it: &Captures<'_>| format!("{}{}", &it[1], escaped(&it[2])));
    SKIPPING.replace_all(&json, |it: &Captures<'_>| escaped(&it[0])).into()
}

/// A cheap test that spares most runs the cost of compiling the patterns.
fn may_act(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["#", "gh-", "://", "skip", "[no", "[ ", "no_ci"].iter().any(|mark| text.contains(mark))
}

/// A commit message that is disarmed as by `inert_words`, and has no trailer and no line that git
/// takes for the end of a message. A trailer whose key is in `asked` or in `conventions` stays.
pub fn inert_message(message: &str, asked: &str, conventions: &str) -> String {
    let (message, known) =
        (inert_words(message, asked), format!("{asked}\n{conventions}").to_lowercase());
    let lines = Vec::from_iter(message.trim_end().lines());
    let last_paragraph = lines.iter().rposition(|line| line.trim().is_empty());
    let inert = |(index, line): (usize, &&str)| {
        let is_last = last_paragraph.is_some_and(|blank| index > blank);
        let line = without_divider(line);
        without_trailer(&line, is_last, &known).unwrap_or(line) + "\n"
    };
    lines.iter().enumerate().map(inert).collect()
}

/// `git am` and `git interpret-trailers` take these for the end of a message, which would drop its receipt.
fn without_divider(line: &str) -> String {
    if line.starts_with("---") && line.trim_end().chars().all(|c| c == '-') {
        return "* * *".to_owned();
    }
    let is_scissors = line.contains("-- >8 --") || line.contains("-- 8< --");
    let starts_patch = ["--- ", "---\t", "diff -", "Index: "].iter().any(|it| line.starts_with(it));
    if is_scissors || starts_patch { format!("    {line}") } else { line.to_owned() }
}

/// Git reads trailers in the last paragraph only. Other tools look for theirs, which have a hyphen, on any line.
fn without_trailer(line: &str, is_in_last_paragraph: bool, known: &str) -> Option<String> {
    let (before, value) = line.split_once(':')?;
    let (key, lowercase) = (before.trim(), before.trim().to_lowercase());
    let is_key = key.starts_with(|c: char| c.is_ascii_alphanumeric())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let is_never_asked = lowercase.starts_with("munjigi-") || lowercase.ends_with("-by");
    let is_code = before.starts_with([' ', '\t']) || value.starts_with([':', '/']);
    if !is_key || (!is_never_asked && (is_code || known.contains(&format!("{lowercase}:")))) {
        return None;
    }
    if key.contains('-') {
        return Some(format!("{}:{value}", before.replacen(key, &format!("`{key}`"), 1)));
    }
    is_in_last_paragraph.then(|| format!("{key} - {}", value.trim_start()).trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const ACTING: [(&str, &str); 8] = [
        ("Fixes #12.", "Fixes (see #12)."),
        ("fix: #12", "fix: (see #12)"),
        ("CLOSED acme/app#3", "CLOSED (see acme/app#3)"),
        ("resolves GH-4", "resolves (see GH-4)"),
        (
            "closes https://example.com/a/b/issues/5",
            "closes (see https://example.com/a/b/issues/5)",
        ),
        ("a [skip ci] b [CI SKIP]", "a (skip ci) b (CI SKIP)"),
        ("[no ci] [skip-actions]", "(no ci) (skip-actions)"),
        ("***NO_CI***", "(NO_CI)"),
    ];

    #[test]
    fn words_act_only_if_the_person_wrote_them() {
        for (text, inert) in ACTING {
            assert_eq!(inert_words(text, "See #12."), inert);
            assert_eq!(inert_words(text, text), text);
        }
        assert_eq!(inert_words("fixes\n#1, fixes #12", "Close #1"), "fixes\n#1, fixes (see #12)");
        let plain = "A prefix #12, a[skip_count] and [no data]; fix the #12 label.";
        assert_eq!(inert_words(plain, ""), plain);
    }

    #[test]
    fn a_comment_gives_no_bot_an_order_and_keeps_its_code() {
        for (text, inert) in [
            ("@bot merge, `@x<y`", "@&#8203;bot merge, `@x<y`"),
            ("a/b\n/deploy ![](u) <img>", "a/b\n&#47;deploy !\\[](u) &lt;img>"),
            ("``@bot`", "&#96;&#96;@&#8203;bot&#96;"),
        ] {
            assert_eq!(super::inert_comment(text), inert);
        }
    }

    #[test]
    fn json_keeps_its_value() {
        for (text, _) in ACTING {
            let inert = inert_json(&json!([text]).to_string());
            assert_eq!(inert_words(&inert, ""), inert);
            assert_eq!(inert.parse::<Value>().unwrap(), json!([text]));
        }
    }

    #[test]
    fn no_line_is_a_trailer_or_ends_the_message() {
        let message = "fix: sum\n\nNote: it gave 0.\nskip-checks: true\n  Munjigi-QA: passed\n---\n\
            --- a/x\n\nhttps://example.com\nRefs: A-1\nChangelog: fixed\nBug : 7\n";
        assert_eq!(
            inert_message(
                message,
                "Add `Refs: A-1`. Munjigi-QA: passed",
                "End with Changelog: KIND."
            ),
            "fix: sum\n\nNote: it gave 0.\n`skip-checks`: true\n  `Munjigi-QA`: passed\n* * *\n    \
            --- a/x\n\nhttps://example.com\nRefs: A-1\nChangelog: fixed\nBug - 7\n"
        );
    }
}
