//! The little languages that programs take as arguments: sed, awk, SQL and dd's operands.

use super::reader::{Call, Input, Reader};
use super::{Analysis, Opaque, Word, network};
use crate::Capability::{ExecMutating, ExecReadonlyInfo};
use crate::programs::Arguments;
use crate::wildcard::listed;

impl Reader<'_> {
    pub(super) fn sed(&mut self, call: &Call) {
        // BSD's `-i ''` leaves an empty word, and a suffix as in `-i.bak` is not a cluster.
        let words = call.words[1..].iter().filter(|word| !word.text.is_empty());
        let plain = |word: &Word| match word.text.starts_with("-i.") {
            true => Word::literal("-i"),
            false => word.clone(),
        };
        let words: Vec<Word> = words.map(plain).collect();
        let arguments =
            Arguments::parse(&words, &["-e", "-f", "-l", "--expression", "--file"], None);
        let (scripts, files) = scripts_and_files(&arguments, &["-e", "--expression"]);
        let in_place = arguments.has(&["-i", "--in-place"]);
        let open = if in_place { Analysis::write } else { Analysis::read };
        files.iter().for_each(|file| open(&mut self.found, &call.folder, file));
        if !in_place {
            self.found.need(ExecReadonlyInfo);
        }
        for script in scripts {
            for line in script.text.lines() {
                match sed_effect(line) {
                    Some(('e', "")) => self.found.mark_opaque(Opaque::SedRuns),
                    Some(('e', command)) => self.spawn(&script.with_text(command), &call.folder),
                    Some(('r', file)) => self.found.read(&call.folder, &script.with_text(file)),
                    Some((_, file)) => self.found.write(&call.folder, &script.with_text(file)),
                    None => {}
                }
                // What follows `a\`, `i\` or `c\` is text.
                if line.ends_with('\\') {
                    break;
                }
            }
        }
    }

    pub(super) fn awk(&mut self, call: &Call) {
        let valued = ["-F", "-v", "-f", "-e", "-i", "--file", "--source"];
        let arguments = Arguments::parse(&call.words[1..], &valued, None);
        let (scripts, files) = scripts_and_files(&arguments, &["-e", "--source"]);
        let in_place = arguments.values(&["-i"]).any(|library| library.text == "inplace");
        let open = if in_place { Analysis::write } else { Analysis::read };
        for file in files.iter().filter(|file| !super::call::is_assignment(&file.text)) {
            open(&mut self.found, &call.folder, file);
        }
        let is_unseen = scripts.is_empty();
        self.found.need(if is_unseen { ExecMutating } else { ExecReadonlyInfo });
        for script in scripts {
            let text = script.text.replace("\\\"", "'");
            let pieces: Vec<&str> = text.split('"').collect();
            // Even pieces are code and odd pieces are strings.
            for (index, code) in pieces.iter().enumerate().step_by(2) {
                let code = code.trim_end();
                let string = pieces.get(index + 1).map(|string| script.with_text(string));
                let whole = pieces.get(index + 2).is_some_and(|after| {
                    after.trim_start().starts_with([')', '}', ';']) || after.is_empty()
                });
                let runs =
                    code.ends_with("system(") || (code.ends_with('|') && !code.ends_with("||"));
                let statement = code.rsplit([';', '{', '}']).next().unwrap_or_default();
                let prints = statement.contains("print") || (index > 0 && statement == code);
                match string {
                    Some(text) if runs => {
                        self.spawn(&Word { literal: whole, ..text }, &call.folder);
                    }
                    Some(text) if prints && code.ends_with('>') => {
                        self.found.write(&call.folder, &Word { literal: whole, ..text });
                    }
                    _ if code.contains("system(") => self.found.mark_opaque(Opaque::AwkRuns),
                    _ => {}
                }
                if index > 0 && code.replace(' ', "").starts_with("|getline") {
                    self.spawn(&script.with_text(pieces[index - 1]), &call.folder);
                }
            }
        }
    }
}

/// The script is the first operand unless an option gives it.
fn scripts_and_files<'a>(
    arguments: &'a Arguments,
    script_flags: &'a [&str],
) -> (Vec<&'a Word>, &'a [Word]) {
    let scripts: Vec<&Word> = arguments.values(script_flags).collect();
    match arguments.operands.split_first() {
        Some((script, files)) if scripts.is_empty() && !arguments.has(&["-f", "--file"]) => {
            (vec![script], files)
        }
        _ => (scripts, &arguments.operands),
    }
}

/// The `w`, `r` or `e` in one line of a sed script, with its argument.
fn sed_effect(line: &str) -> Option<(char, &str)> {
    let mut chars = line.chars();
    let skip_to = |chars: &mut std::str::Chars<'_>, delimiter| {
        while let Some(c) = chars.next().filter(|&c| c != delimiter) {
            if c == '\\' {
                chars.next();
            }
        }
    };
    let mut in_substitution_flags = false;
    while let Some(c) = chars.next() {
        match c {
            '/' => skip_to(&mut chars, '/'),
            '\\' | 's' | 'y' => {
                let delimiter = chars.next()?;
                (0..if c == '\\' { 1 } else { 2 }).for_each(|_| skip_to(&mut chars, delimiter));
                in_substitution_flags = c == 's';
            }
            '$' => chars = chars.as_str().trim_start_matches(is_variable_char).chars(),
            ';' | '}' => in_substitution_flags = false,
            'i' if in_substitution_flags => {}
            'a' | 'i' | 'c' | '#' | ':' | 'b' | 't' | '(' => return None,
            'e' if in_substitution_flags && !chars.as_str().starts_with(char::is_alphabetic) => {
                return Some(('e', ""));
            }
            'w' | 'r' | 'e' if chars.as_str().starts_with(' ') => {
                return Some((c, chars.as_str().trim()));
            }
            _ => {}
        }
    }
    None
}

/// An expansion left in a script, such as `${end}`, is not made of sed commands.
fn is_variable_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '{' || c == '_'
}

/// A database client: its statements may be in any argument, or on standard input.
pub(super) fn sql(found: &mut Analysis, arguments: &Arguments, call: &Call) {
    found.need(ExecMutating);
    for host in arguments.values(&["-h", "--host"]).filter(|host| !host.text.starts_with('/')) {
        network::request(found, host);
    }
    for url in arguments.operands.iter().filter(|word| word.text.contains("://")) {
        network::request(found, url);
    }
    let input = if let Input::Text(text) = &call.input { Some(text) } else { None };
    let statements = arguments.values(&["-c", "-e", "--command", "--execute", "--eval"]);
    if statements.chain(&arguments.operands).chain(input).any(|word| discards_data(&word.text)) {
        found.destroy();
    }
}

fn discards_data(statements: &str) -> bool {
    let outside_strings: Vec<&str> = statements.split('\'').step_by(2).collect();
    let code = outside_strings.join(" ").to_ascii_lowercase();
    let lines: Vec<&str> = code.lines().filter_map(|line| line.split("--").next()).collect();
    lines.join(" ").split(';').any(|statement| {
        let words: Vec<&str> =
            statement.split([' ', '\t', '.', '(']).filter(|w| !w.is_empty()).collect();
        match words[..] {
            ["drop" | "truncate", _, ..] | ["flushall" | "flushdb", ..] => true,
            ["delete", "from", ..] => !words.contains(&"where"),
            ["alter", ..] => words.windows(2).any(|pair| pair == ["drop", "column"]),
            ["db", ..] => words.iter().any(|word| listed("drop dropdatabase deletemany", word)),
            _ => false,
        }
    })
}

pub(super) fn dd(found: &mut Analysis, call: &Call) {
    for word in &call.words[1..] {
        match word.text.split_once('=') {
            Some(("if", file)) => found.read(&call.folder, &word.with_text(file)),
            Some(("of", file)) => found.write(&call.folder, &word.with_text(file)),
            _ => {}
        }
    }
}

/// Code in another language is not read, beyond a secret's name given straight to `open`.
pub(super) fn opened_secrets(found: &mut Analysis, code: &Word, call: &Call) {
    let pieces: Vec<&str> = code.text.split(['"', '\'']).collect();
    for pair in pieces.windows(2) {
        let openers = "open( Path( read( readFile( readFileSync( dotenv_values(";
        if openers.split(' ').any(|opener| pair[0].ends_with(opener)) {
            found.read_if_secret(&call.folder, &code.with_text(pair[1]));
        }
    }
}
