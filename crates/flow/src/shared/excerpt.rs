//! Choosing the part of long output that a reader needs.

use std::collections::HashSet;

use munjigi_text::{printable, shorten};

const OUTPUT_BYTES: usize = 6000;
const GIST_BYTES: usize = 900;
const LINE_CHARS: usize = 400;
const LINES_READ: usize = 10_000;
const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 8;
/// Fewer repeated lines than this are easier to read again than to look up.
const REPEATED_LINES: usize = 5;

pub(crate) fn of_output(output: &str) -> String {
    within(OUTPUT_BYTES, output)
}

/// The part of a command's output that a person needs, in a few lines.
pub fn gist(output: &str) -> String {
    within(GIST_BYTES, output)
}

/// The excerpt and the gist of the `outputs` of failed tests, of which there are `count` in all.
pub(crate) fn of_failures(outputs: &[(&str, &str)], count: usize) -> (String, String) {
    let shown = |bytes: usize, most: usize| {
        let some = &outputs[..outputs.len().min(most)];
        let mut seen = HashSet::new();
        let each = some.iter().map(|(name, output)| {
            let own = within(bytes / some.len(), &without_repeats(output, &seen));
            seen.extend(lines_of(output));
            format!("--- {}\n{own}", printable(name))
        });
        let more = (count > some.len()).then(|| format!("[… {} more]", count - some.len()));
        each.chain(more).collect::<Vec<_>>().join("\n")
    };
    (shown(OUTPUT_BYTES, 5), shown(GIST_BYTES, 1))
}

/// `output` without its long stretches of lines that have been `seen`. Tests that fail in one place
/// each quote the source of that place. A line that signals trouble stays, to say how each failed.
fn without_repeats(output: &str, seen: &HashSet<String>) -> String {
    let is_repeat = |line: &String| seen.contains(line) && !signals_trouble(line);
    let lines = lines_of(output);
    let stretches = lines.chunk_by(|a, b| is_repeat(a) == is_repeat(b)).map(|stretch| {
        let is_left_out = stretch.len() >= REPEATED_LINES && is_repeat(&stretch[0]);
        if is_left_out { "[… as in an earlier failure]".to_owned() } else { stretch.join("\n") }
    });
    Vec::from_iter(stretches).join("\n")
}

/// The part of a patch that is for these files.
pub(crate) fn of_files(patch: &str, files: &[String]) -> String {
    let (mut is_wanted, mut part) = (false, String::new());
    for line in patch.split_inclusive('\n') {
        if let Some(paths) = line.strip_prefix("diff --git ") {
            is_wanted = files.iter().any(|file| paths.contains(&format!("/{file}")));
        }
        if is_wanted && !line.starts_with("index ") {
            part.push_str(line);
        }
    }
    of_patch(&part)
}

/// At most `bytes` of output: the first signs of trouble with the lines around them, and the end,
/// where runners sum up.
fn within(bytes: usize, output: &str) -> String {
    let lines = lines_of(output);
    let mut kept = vec![false; lines.len()];
    let mut spent = 0;
    let mut keep = |index: usize, budget: usize| {
        let fits = kept[index] || spent + lines[index].len() < budget;
        if fits && !kept[index] {
            kept[index] = true;
            spent += lines[index].len() + 1;
        }
        fits
    };
    let backwards = || (0..lines.len()).rev();
    let trouble = (0..lines.len()).filter(|&index| signals_trouble(&lines[index]));
    let mut around = trouble.flat_map(|index| {
        index.saturating_sub(LINES_BEFORE)..lines.len().min(index + LINES_AFTER + 1)
    });
    backwards().all(|index| keep(index, bytes / 3));
    around.all(|index| keep(index, bytes));
    backwards().all(|index| keep(index, bytes));

    let mut excerpt = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if kept[index] {
            excerpt.push(line.as_str());
        } else if index == 0 || kept[index - 1] {
            excerpt.push("[…]");
        }
    }
    excerpt.join("\n")
}

/// The last lines, and the earlier totals of a runner that has several, so that a reader sees how
/// many tests ran.
pub(crate) fn of_success(output: &str) -> String {
    let mut lines = lines_of(output);
    if lines.len() > 20 {
        let earlier: Vec<_> = lines.drain(..lines.len() - 20).collect();
        let totals = earlier.into_iter().filter(|line| line.contains(" passed")).take(10);
        lines.splice(..0, totals.chain(["[…]".to_owned()]));
    }
    lines.join("\n")
}

/// The output's lines. Of very long output, only those from the first sign of trouble and those at
/// the end.
fn lines_of(output: &str) -> Vec<String> {
    // A progress bar redraws its line after a carriage return; only the last drawing counts.
    let shown = || output.trim_end().lines().filter_map(|line| line.rsplit('\r').next());
    let shown = || shown().filter(|line| !is_filler(line));
    let tail = shown().count().saturating_sub(LINES_READ);
    let first =
        shown().take(tail).position(signals_trouble).unwrap_or(0).saturating_sub(LINES_BEFORE + 1);
    let is_read =
        |(index, _): &(usize, &str)| *index >= tail || (first..first + LINES_READ).contains(index);
    let lines = shown().enumerate().filter(is_read);
    lines.map(|(_, line)| printable(&shorten(line.trim_end(), LINE_CHARS))).collect()
}

/// Whether a line says nothing of the project: a row of progress marks, a rule between frames, or a
/// frame inside Node.
fn is_filler(line: &str) -> bool {
    let is_mark = |c: char| "._sxXFE []%".contains(c) || c.is_ascii_digit();
    let is_row =
        line.chars().all(is_mark) && (line.contains("..........") || line.starts_with("_ _ _"));
    is_row || line.trim_start().starts_with("at ") && line.contains("(node:")
}

fn signals_trouble(line: &str) -> bool {
    const TROUBLE: [&str; 9] =
        ["error", "fail", "panic", "assert", "expected", "traceback", "not ok", "✖", "✗"];
    let line = line.trim().to_lowercase();
    // The name of a test that passes, or the text of a warning, may have such a word in it.
    let harmless = [" ok", " ignored"].iter().any(|end| line.ends_with(end))
        || ["ok ", "✓", "✔", "pass", "--- pass", "compiling "].iter().any(|s| line.starts_with(s))
        || [" passed ", " 0 failed", "warning"].iter().any(|words| line.contains(words));
    !harmless && TROUBLE.iter().any(|word| line.contains(word))
}

const PATCH_BYTES: usize = 150_000;
const FILE_BYTES: usize = 40_000;
const PATCH_FILES: usize = 300;

/// Shortens a patch so that no file crowds out the others, and marks each cut.
pub(crate) fn of_patch(patch: &str) -> String {
    if patch.len() <= FILE_BYTES {
        return patch.to_owned();
    }
    let files = patch.lines().filter(|line| line.starts_with("diff --git ")).count();
    let share = FILE_BYTES.min(PATCH_BYTES / files.clamp(1, PATCH_FILES));
    let mut excerpt = String::new();
    let (mut used, mut seen) = (0, 0);
    for line in patch.split_inclusive('\n') {
        if line.starts_with("diff --git ") {
            (used, seen) = (0, seen + 1);
        }
        if seen > PATCH_FILES {
            let more = files - PATCH_FILES;
            return excerpt
                + &format!("[… {more} more files are left out; read them in the folder …]\n");
        }
        if used == 0 || used + line.len() <= share {
            excerpt.push_str(line);
        } else if used <= share {
            excerpt.push_str("[… the rest of this file's diff is left out; read the file …]\n");
            used = share;
        }
        used += line.len();
    }
    excerpt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_in_the_middle_of_noise_is_kept_with_the_summary() {
        let noise = "test parse::reports_an_error ... ok\n".repeat(3000);
        let output = format!("{noise}assertion failed\n  left: 4\n right: 5\n{noise}1 of 6001\n");
        let excerpt = of_output(&output);
        assert!(excerpt.contains("assertion failed\n  left: 4\n right: 5"));
        assert!(excerpt.starts_with("[…]") && excerpt.ends_with("1 of 6001"));
        assert!(excerpt.len() < OUTPUT_BYTES + 100);
    }

    #[test]
    fn progress_marks_and_what_an_earlier_failure_has_quoted_are_left_out() {
        let dots = format!("{}ss.x [ 49%]\n", ".".repeat(60)).repeat(30);
        assert_eq!(of_success(&format!("{dots}2457 passed\n")), "2457 passed");

        let source = "def parse(value):\n  a\n  b\n  c\n  d";
        let failure = |value| {
            format!(
                "value = {value}\n_ _ _ _ _ _\n{source}\nE  TypeError\n  at run (node:test:1:2)"
            )
        };
        let (excerpt, _) = of_failures(&[("one", &failure(1)), ("two", &failure(2))], 2);
        let second = "--- two\nvalue = 2\n[… as in an earlier failure]\nE  TypeError";
        assert_eq!(excerpt, format!("--- one\nvalue = 1\n{source}\nE  TypeError\n{second}"));
    }

    #[test]
    fn short_output_is_whole_and_plain() {
        assert_eq!(of_output("10%\r100%\n\u{1b}[31mred\u{1b}[0m\n"), "100%\nred");
    }

    #[test]
    fn a_patch_of_very_many_files_names_only_the_first() {
        let patch = String::from_iter((0..20_000).map(|n| format!("diff --git a/{n} b/{n}\n+x\n")));
        let excerpt = of_patch(&patch);
        assert_eq!(excerpt.matches("diff --git").count(), PATCH_FILES);
        assert!(excerpt.contains("19700 more files"));
    }

    #[test]
    fn a_huge_file_does_not_push_others_out_of_a_patch() {
        let lock = "+checksum\n".repeat(50_000);
        let patch = format!("diff --git a/a.lock b/a.lock\n{lock}diff --git a/z b/z\n+the fix\n");
        let excerpt = of_patch(&patch);
        assert!(excerpt.ends_with("read the file …]\ndiff --git a/z b/z\n+the fix\n"));
        assert_eq!(excerpt.matches("left out").count(), 1);
        assert!(excerpt.len() < FILE_BYTES + 200);
    }
}
