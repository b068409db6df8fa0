//! The fixed phrases in the `Relaxed`, `Sandbox` and `Cost` trailers.
//!
//! A commit message holds text, so these phrases are part of the receipt's format. They are parsed
//! when a receipt is read, like the rest of it, and their English cannot be reworded.

use munjigi_protocol::{Reason, Relaxed, reasons};

use crate::Spending;

reasons! {
    pub(super) enum Phrase: "receipt" {
        NoSandbox = "none",
        UnknownCost = "unknown",
        Calls(count: String) = "{count} calls",
        Tokens(count: String) = "{count} tokens",
        AtLeastTokens(count: String) = "at least {count} tokens",
        AtLeast(amount: String) = "at least {amount}",
    }
}

pub(super) fn cost(spending: Spending) -> Reason {
    let dollars = format!("${:.2}", spending.cost.dollars());
    let dollars = match spending.priced_calls {
        0 => Phrase::UnknownCost.into(),
        priced if priced == spending.calls => Reason::Verbatim(dollars),
        _ => Phrase::AtLeast(dollars).into(),
    };
    let is_partial = spending.counted_calls < spending.calls;
    let tokens = if is_partial { Phrase::AtLeastTokens } else { Phrase::Tokens };
    let mut parts = vec![dollars, Phrase::Calls(spending.calls.to_string()).into()];
    parts.extend(spending.tokens.map(|count| tokens(count.to_string()).into()));
    Reason::joined(&parts, ", ")
}

pub(super) fn parse_cost(text: &str) -> Reason {
    use Phrase::*;
    let part = |text| parse(text, [UnknownCost], &[AtLeastTokens, AtLeast, Calls, Tokens]);
    Reason::joined(&Vec::from_iter(text.split(", ").map(part)), ", ")
}

pub(super) fn parse_sandbox(text: &str) -> Reason {
    parse(text, [Phrase::NoSandbox], &[])
}

pub(super) fn parse_relaxed(text: &str) -> Reason {
    use Relaxed::*;
    let lists = [
        ExtraFiles,
        ByHand,
        TestsChanged,
        SecondTry,
        Reused,
        NoSecret,
        Dismissed,
        Claims,
        Judged,
        OnlyProxy,
        HeldBack,
    ];
    parse(text, [Fix, OnSnapshot, HooksSkipped, Untested, QaOverruled], &lists)
}

/// The first phrase that is written as `text`. One that only a later release knows stays verbatim.
fn parse<P: ToString + Into<Reason>>(
    text: &str,
    whole: impl IntoIterator<Item = P>,
    with_value: &[fn(String) -> P],
) -> Reason {
    let around_value = |phrase: &fn(String) -> P| {
        let written = phrase("\0".to_owned()).to_string();
        let (before, after) = written.split_once('\0')?;
        Some(phrase(text.strip_prefix(before)?.strip_suffix(after)?.to_owned()))
    };
    let whole = whole.into_iter().filter(|phrase| phrase.to_string() == text);
    let found = whole.chain(with_value.iter().filter_map(around_value)).next();
    found.map_or_else(|| Reason::verbatim(text), Into::into)
}

#[cfg(test)]
mod tests {
    use munjigi_protocol::ToReason;

    use super::*;

    #[test]
    fn the_phrases_of_release_0_1_0_are_read_and_written_back_unchanged() {
        for text in [
            "a fix, with no design gate",
            "built on uncommitted work",
            "commit hooks skipped",
            "tests that the test designer asked for are left out",
            "QA overruled",
            "extra files: a, b",
            "edited by hand: a, b",
            "tests changed: a, b",
            "passed at the second try: a, b",
            "no secret in a, b",
            "findings dismissed in dispute: a, b",
            "claims not borne out: a, b",
            "only proxy evidence for a, b",
            "slices held back: a, b",
        ] {
            let read = parse_relaxed(text);
            assert!(matches!(read, Reason::Named(_)) && read.to_string() == text, "{text}");
        }
        let parts = [
            Phrase::AtLeast("$0.10".into()),
            Phrase::Calls("3".into()),
            Phrase::AtLeastTokens("9".into()),
        ];
        assert_eq!(
            parse_cost("at least $0.10, 3 calls, at least 9 tokens"),
            Reason::joined(&parts, ", ")
        );
        assert_eq!(parse_sandbox("none"), Phrase::NoSandbox.to_reason());
        assert_eq!(parse_relaxed("something new"), Reason::verbatim("something new"));
    }
}
