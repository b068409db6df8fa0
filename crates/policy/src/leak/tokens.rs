//! The tokens of common services, told by how they start.

use std::ops::Range;

use memchr::memmem;

use super::SecretKind::{self, *};

pub(super) struct Shape {
    pub(super) kind: SecretKind,
    pub(super) starts: &'static [&'static str],
    /// What may follow the start, beside ASCII letters and digits.
    marks: &'static str,
    /// The shortest text that may follow the start. It is stored without the start, so that secret
    /// scanners do not flag this file.
    example: &'static str,
}

const fn shape(
    kind: SecretKind,
    starts: &'static [&'static str],
    marks: &'static str,
    example: &'static str,
) -> Shape {
    Shape { kind, starts, marks, example }
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    shape(AnthropicKey, &["sk-ant-"], "-_", "api03-q7Zk2Lm9_w4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2"),
    shape(OpenAiKey, &["sk-proj-", "sk-svcacct-", "sk-admin-"], "-_", "q7Zk2L_9Xw4R_8Vb1N_6Hy3J_5Fg0P-Ae2Uo7Ki4"),
    shape(OpenAiKey, &["sk-"], "", "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2Uo7Ki4Bn8Cx1Ew"),
    shape(OpenRouterKey, &["sk-or-v1-"], "", "9f8e7d6c5b4a39281706f5e4d3c2b1a09f8e7d6c5b4a39281706f5e4d3c2b1a0"),
    shape(GoogleKey, &["AIza"], "-_", "Sy7Zk2Lm9Xw4Rt8Vb1Nc-Hy3Jd5Fg0PsAe2"),
    shape(GoogleKey, &["GOCSPX-"], "-_", "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg"),
    shape(GitHubToken, &["ghp_", "gho_", "ghs_", "ghu_", "ghr_"], "", "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2Uo"),
    shape(GitHubToken, &["github_pat_"], "_", "11Zk2Lm9Xw4Rt8Vb1Nc6Hy_3Jd5Fg0PsAe2Uo7Ki4Bn8Cx1Ewq7Zk2Lm9Xw4"),
    shape(GitLabToken, &["glpat-"], "-_", "q7Zk2Lm9Xw4Rt8-b1Nc6"),
    shape(SlackToken, &["xoxb-", "xoxp-", "xapp-"], "-", "2048163264-q7Zk2Lm9Xw4Rt8Vb1Nc"),
    shape(StripeKey, &["sk_live_", "rk_live_"], "", "q7Zk2Lm9Xw4Rt8Vb1Nc6"),
    shape(NpmToken, &["npm_"], "", "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2Uo"),
    shape(PypiToken, &["pypi-AgE"], "-_", "IcHlwaS5vcmcq7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2Uo7K"),
    shape(HuggingFaceToken, &["hf_"], "", "qwZkeLmrXwtRtyVbuNciHyoJdpFgaPsAed"),
    shape(DigitalOceanToken, &["dop_v1_"], "", "9f8e7d6c5b4a39281706f5e4d3c2b1a09f8e7d6c5b4a39281706f5e4d3c2b1a0"),
    shape(JsonWebToken, &["eyJhbGci", "eyJ0eXAi", "eyJraWQi"], "-_.", "OiJIUzI1NiJ9.q7Zk2Lm9Xw4Rt8Vb.1Nc6Hy3Jd5Fg0PsAe2Uo7Ki4Bn8Cx1Ew-7Zk2Lm9Xw4"),
    shape(AwsKey, &["AKIA", "ASIA"], "", "Q7ZK2LM5XW4RT6VB"),
];

/// Each token in `text`, with its kind.
pub(super) fn whole(text: &[u8]) -> Vec<(Range<usize>, SecretKind)> {
    let mut found = Vec::new();
    // Most texts of a setting or an event are too short to be worth a search for each shape.
    if SHAPES.iter().all(|shape| text.len() < shape.example.len()) {
        return found;
    }
    for_each_candidate(text, |shape, range, rest| {
        // A word such as `ASIAPacificRegionEndpoint` starts as a token in capitals does.
        let has_lowercase = |text: &[u8]| text.iter().any(u8::is_ascii_lowercase);
        let fits = has_lowercase(shape.example.as_bytes()) || !has_lowercase(rest);
        if fits && rest.len() >= shape.example.len() && is_random(&text[range.clone()]) {
            found.push((range, shape.kind));
        }
    });
    found
}

/// Where `text` ends in what may be the beginning of a token.
pub(super) fn start_of_unfinished(text: &[u8]) -> Option<usize> {
    let mut start = None;
    for_each_candidate(text, |_, range, rest| {
        if range.end == text.len() && is_jumble(rest) {
            start = Some(range.start);
        }
    });
    start
}

/// Gives each word that starts as a token does, and what follows that start.
fn for_each_candidate(text: &[u8], mut each: impl FnMut(&Shape, Range<usize>, &[u8])) {
    for shape in SHAPES {
        let belongs =
            |byte: &&u8| byte.is_ascii_alphanumeric() || shape.marks.as_bytes().contains(byte);
        for start in shape.starts {
            // No byte is read twice for one start, however often a word repeats it.
            let mut end = 0;
            for at in memmem::find_iter(text, start) {
                if at >= end && ends_word(&text[..at]) {
                    let rest = at + start.len();
                    end = rest + text[rest..].iter().take_while(belongs).count();
                    each(shape, at..end, &text[rest..end]);
                }
            }
        }
    }
}

/// Whether a new word can start after `text`. The letters and digits of an escape are no word: those
/// of JSON, of a URL and of a terminal's colours.
fn ends_word(text: &[u8]) -> bool {
    match text {
        [.., b'\\', _] | [.., b'%', _, _] | [.., b'\\', b'u', _, _, _, _] => true,
        [before @ .., b'm' | b'K'] => {
            let mut back = before.iter().rev().take(24);
            back.find(|byte| !byte.is_ascii_digit() && **byte != b';') == Some(&b'[')
        }
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// Whether `text` looks random, and not like a placeholder or a name made of words.
fn is_random(text: &[u8]) -> bool {
    let mut seen = [false; 256];
    text.iter().for_each(|byte| seen[usize::from(*byte)] = true);
    let is_placeholder = ["EXAMPLE", "xxxxxx", "XXXXXX", "000000000000"]
        .iter()
        .any(|mark| memmem::find(text, mark.as_bytes()).is_some());
    let is_words = text.iter().all(|byte| byte.is_ascii_lowercase() || b"-_".contains(byte))
        && text.iter().filter(|byte| b"-_".contains(byte)).count() > 3;
    seen.iter().filter(|is_seen| **is_seen).count() >= 12 && !is_placeholder && !is_words
}

/// Whether a piece that is too short to judge well mixes its characters as a key does.
pub(super) fn is_jumble(text: &[u8]) -> bool {
    let classes = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    text.len() >= 4 && classes.iter().filter(|class| text.iter().any(class)).count() >= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_is_found_whole_wherever_a_word_can_start() {
        for shape in SHAPES {
            for start in shape.starts {
                let token = format!("{start}{}", shape.example);
                for before in ["", "a=\"", "-", "a\\n", "a%20", "\u{1b}[1;31m", "\\u001b[0m"] {
                    let range = before.len()..before.len() + token.len();
                    let text = format!("{before}{token}\".");
                    assert_eq!(whole(text.as_bytes()), [(range, shape.kind)], "{text}");
                }
                assert_eq!(whole(&token.as_bytes()[..token.len() - 1]), [], "{token}");
            }
        }
    }

    #[test]
    fn placeholders_names_and_hashes_are_no_tokens() {
        let random = SHAPES[2].example;
        for text in [
            format!("ghp_{}", "x".repeat(36)),
            format!("sk-ant-api03-{}", "X".repeat(60)),
            "sk-ant-put-your-own-key-here-before-you-run-the-demo".to_owned(),
            "AKIAIOSFODNN7EXAMPLE".to_owned(),
            "ASIAPacificRegionEndpoint".to_owned(),
            "npm_config_fetch_retry_maxtimeout_in_millis".to_owned(),
            format!("integrity sha512-{random}AIza{random}"),
            format!("task-{random}"),
        ] {
            assert_eq!(whole(text.as_bytes()), [], "{text}");
        }
    }
}
