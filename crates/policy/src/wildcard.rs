//! Matching names against shell wildcards and lists, without the start-up cost of a regular
//! expression.

/// Whether `pattern`, with `*`, `?` and `[a-z]`, matches the whole of `text`.
pub fn matches(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.as_bytes(), text.as_bytes());
    let mut last_star = None;
    while let Some((&byte, later)) = text.split_first() {
        if let [b'*', rest @ ..] = pattern {
            pattern = rest;
            last_star = Some((rest, later));
        } else if let Some(rest) = after_one(pattern, byte) {
            (pattern, text) = (rest, later);
        } else if let Some((after_star, resume)) = last_star {
            (pattern, text) = (after_star, resume);
            last_star = resume.get(1..).map(|later| (after_star, later));
        } else {
            return false;
        }
    }
    pattern.iter().all(|&byte| byte == b'*')
}

/// Whether one of `patterns`, which are set apart by white space, matches the whole of `text`.
pub fn matches_any(patterns: &str, text: &str) -> bool {
    patterns.split_ascii_whitespace().any(|pattern| matches(pattern, text))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn is_pattern(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

/// The rest of `pattern`, if its first element matches `byte`.
fn after_one(pattern: &[u8], byte: u8) -> Option<&[u8]> {
    let (&first, rest) = pattern.split_first()?;
    if first == b'['
        && let Some(end) = rest.iter().position(|&b| b == b']')
    {
        let (negated, class) = match &rest[..end] {
            [b'!' | b'^', class @ ..] => (true, class),
            class => (false, class),
        };
        let in_range = class.windows(3).any(|w| w[1] == b'-' && (w[0]..=w[2]).contains(&byte));
        return ((in_range || class.contains(&byte)) != negated).then(|| &rest[end + 1..]);
    }
    (first == b'?' || first == byte).then_some(rest)
}

/// Whether `word` is in `list`, whose entries are set apart by white space.
///
/// Lists are kept as one string because a slice of strings costs a relocation for each entry
/// every time the hook starts.
pub fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| entry == word)
}
