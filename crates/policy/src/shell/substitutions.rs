//! Finding substitutions in the places where tree-sitter-bash sees only text.

/// The script of each outermost `$(…)` and `` `…` `` in `text`; `None` for one left open.
pub(super) fn scripts(text: &str) -> Vec<Option<String>> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(rest) = text.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        at += match rest {
            [b'\\', ..] => 2,
            // Arithmetic runs nothing, but may hold a substitution.
            [b'$', b'(', b'(', ..] if is_arithmetic(&text[at..]) => 3,
            [b'$', b'(', ..] | [b'`', ..] => {
                let Some(length) = length(&text[at..]) else {
                    found.push(None);
                    break;
                };
                found.push(Some(script_of(&text[at..at + length])));
                length
            }
            _ => 1,
        };
    }
    found
}

/// The length of the `$(…)`, `${…}`, `<(…)` or `` `…` `` that `text` starts with.
pub(super) fn length(text: &str) -> Option<usize> {
    let mut closers = Vec::new();
    let mut bytes = text.bytes().enumerate();
    let mut previous = 0;
    while let Some((at, byte)) = bytes.next() {
        match (closers.last().copied(), byte) {
            (Some(closer), _) if closer == byte => {
                closers.pop();
                if closers.is_empty() {
                    return Some(at + 1);
                }
            }
            (Some(b'\''), _) => {}
            (_, b'\\') => drop(bytes.next()),
            (Some(b'`'), _) => {}
            (_, b'`') => closers.push(byte),
            (Some(b'"'), _) if previous != b'$' => {}
            (_, b'(') => closers.push(b')'),
            (_, b'{') if previous == b'$' => closers.push(b'}'),
            (_, b'"' | b'\'') => closers.push(byte),
            _ => {}
        }
        previous = byte;
    }
    None
}

fn is_arithmetic(text: &str) -> bool {
    length(&text[2..]).is_some_and(|inner| text[2 + inner..].starts_with(')'))
}

fn script_of(substitution: &str) -> String {
    let open = &substitution[..substitution.len() - 1];
    let Some(escaped) = open.strip_prefix('`') else { return open[2..].to_owned() };
    let unescape = |piece: &str| piece.replace("\\`", "`").replace("\\$", "$");
    escaped.split("\\\\").map(unescape).collect::<Vec<_>>().join("\\")
}
