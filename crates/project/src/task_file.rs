//! Reading a Makefile or a justfile. Both have `name: prerequisites` at the margin, with the recipe
//! indented below it.

use munjigi_policy::wildcard::listed;

/// Each program, with the files that it looks for.
pub(crate) const TASK_RUNNERS: [(&str, &[&str]); 2] = [
    ("make", &["GNUmakefile", "makefile", "Makefile"]),
    ("just", &["justfile", "Justfile", ".justfile"]),
];

pub(crate) struct TaskFile<'a> {
    pub(crate) blocks: Vec<Block<'a>>,
}

/// A rule, an assignment, or any other line.
#[derive(PartialEq)]
pub(crate) struct Block<'a> {
    /// The first target or the variable. It is empty for any other line.
    pub(crate) name: &'a str,
    pub(crate) is_rule: bool,
    /// The line at the margin, with the lines that continue it.
    pub(crate) head: &'a str,
    /// The indented lines below a rule.
    pub(crate) body: &'a str,
}

impl<'a> TaskFile<'a> {
    pub(crate) fn read(mut text: &'a str) -> Self {
        let mut blocks = Vec::new();
        while !text.is_empty() {
            let (head, rest) = text.split_at(line_length(text));
            let (name, is_rule) = name_of(head);
            let (mut length, mut seen) = (0, 0);
            while is_rule && seen < rest.len() {
                let line = &rest[seen..][..line_length(&rest[seen..])];
                seen += line.len();
                if line.trim().is_empty() || line.starts_with('#') {
                    continue;
                } else if !line.starts_with([' ', '\t']) {
                    break;
                }
                length = seen;
            }
            blocks.push(Block { name, is_rule, head, body: &rest[..length] });
            text = &rest[length..];
        }
        Self { blocks }
    }

    pub(crate) fn default_target(&self) -> Option<&'a str> {
        let first = self.blocks.iter().find(|it| it.is_rule && !it.name.starts_with(['.', '%']));
        self.value(".DEFAULT_GOAL").or(first.map(|rule| rule.name))
    }

    /// The targets that run when `goal` is asked for: itself, its prerequisites, and those that
    /// their recipes pass to make or just. There are none if the file lacks `goal`.
    pub(crate) fn reached<'b>(&'b self, goal: &'b str) -> Vec<&'b str> {
        let recurses =
            |line: &&str| ["$(MAKE)", "make ", "just "].iter().any(|it| line.contains(it));
        let (mut reached, mut pending) = (Vec::new(), vec![goal]);
        while let Some(target) = pending.pop() {
            if !reached.contains(&target) && self.rules(target).next().is_some() {
                reached.push(target);
                pending.extend(self.rules(target).flat_map(|rule| rule[0].prerequisites()));
                pending.extend(self.lines(target).filter(recurses).flat_map(str::split_whitespace));
            }
        }
        reached
    }

    /// A target's recipe as it is written, in every branch of its conditions.
    pub(crate) fn lines(&self, target: &str) -> impl Iterator<Item = &str> {
        let parts = self.rules(target).flatten().flat_map(Block::recipe);
        parts.flat_map(str::lines).filter(|line| !line.trim_start().starts_with('#'))
    }

    /// The rules for `target`, each followed by the lines that define nothing, such as `ifdef`.
    fn rules(&self, target: &str) -> impl Iterator<Item = &[Block<'a>]> {
        let groups = self.blocks.chunk_by(|_, next| next.name.is_empty());
        groups.filter(move |group| group[0].is_rule_for(target))
    }

    /// A target's commands, with the file's variables filled in.
    pub(crate) fn recipe(&self, target: &str) -> Vec<String> {
        let rules = self.blocks.iter().filter(|it| it.is_rule && it.name == target);
        let text = String::from_iter(rules.flat_map(Block::recipe));
        let mut text = text.replace("\\\n", " ").replace("$(MAKE)", "make");
        for variable in self.blocks.iter().filter(|it| !it.is_rule && !it.name.is_empty()) {
            // A value that names other variables could grow without bound.
            let value = self.value(variable.name).filter(|it| !it.contains(['$', '{']));
            if let Some(value) = value {
                for reference in references(variable.name) {
                    text = text.replace(&reference, value);
                }
            }
        }
        let lines = text.lines().map(|line| line.trim_start_matches([' ', '\t', '@', '-', '+']));
        lines.filter(|line| !line.is_empty()).map(|line| line.replace("$$", "$")).collect()
    }

    fn value(&self, variable: &str) -> Option<&'a str> {
        let assignment = self.blocks.iter().find(|it| !it.is_rule && it.name == variable)?;
        Some(assignment.head.split_once('=')?.1.trim().trim_matches(['"', '\'']))
    }
}

impl Block<'_> {
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.name, self.is_rule) == (other.name, other.is_rule)
    }

    pub(crate) fn uses(&self, variable: &str) -> bool {
        let is_in =
            |reference: &String| self.head.contains(reference) || self.body.contains(reference);
        !variable.is_empty() && references(variable).iter().any(is_in)
    }

    fn is_rule_for(&self, target: &str) -> bool {
        let mut names = self.head.split(':').next().unwrap_or_default().split_whitespace();
        self.is_rule && names.any(|name| name.trim_start_matches('@') == target)
    }

    pub(crate) fn prerequisites(&self) -> impl Iterator<Item = &str> {
        let rest = self.head.split_once(':').unwrap_or_default().1;
        rest.split([';', '#']).next().unwrap_or_default().split_whitespace()
    }

    /// The parts that may hold commands. In a rule's head, those follow a `;`.
    fn recipe(&self) -> [&str; 2] {
        let inline = self.head.split_once(';').unwrap_or_default().1;
        [if self.is_rule { inline } else { self.head }, self.body]
    }

    pub(crate) fn has_inline_recipe(&self) -> bool {
        self.head.contains(';')
    }
}

/// The ways in which make and just refer to a variable.
fn references(name: &str) -> [String; 4] {
    [["$(", ")"], ["${", "}"], ["{{", "}}"], ["{{ ", " }}"]].map(|ends| ends.join(name))
}

/// The length of the first line of `text`, with the lines that continue it.
fn line_length(text: &str) -> usize {
    let mut ends = text.match_indices('\n').map(|(at, _)| at);
    ends.find(|&at| !text[..at].ends_with('\\')).map_or(text.len(), |at| at + 1)
}

/// The name that a line defines, and whether it is a rule as opposed to a variable.
fn name_of(line: &str) -> (&str, bool) {
    let Some(at) = line.find([':', '=']).filter(|_| !line.starts_with(['#', '\t'])) else {
        return ("", false);
    };
    let mut names = line[..at].trim_end_matches(['?', '+']).split_whitespace();
    if line[at..].trim_start_matches(':').starts_with('=') {
        // In a justfile, `test flags="": build` is a rule whose parameter has a default.
        let first = line[..at].trim_end().split_once(' ').map(|(first, _)| first);
        let has_parameter = first.is_some_and(|first| !listed("export override private", first));
        let is_rule = has_parameter && line[at..].starts_with('=') && line[at..].contains(':');
        if !is_rule {
            return (names.next_back().unwrap_or_default(), false);
        }
    }
    (names.next().unwrap_or_default().trim_start_matches('@'), true)
}
