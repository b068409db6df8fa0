//! The items of a Rust file, and which of them are tests.

use std::ops::Range;

use tree_sitter::{Node, Parser};

/// The limit on nesting, which bounds the recursion. No real code is nested deeper.
const MAX_DEPTH: usize = 64;

/// A file, or what is between the braces of a module, a function, a trait or an `impl`.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) items: Vec<Item>,
    /// The `//!` comments.
    pub(super) docs: Vec<Range<usize>>,
    /// The offset just after the opening brace.
    pub(super) start: usize,
    /// Where an item can be added: at the start of a function's body, or else at the end.
    pub(super) insert_at: usize,
    /// Whether it has `#![cfg(test)]`.
    pub(super) is_test: bool,
}

pub(super) struct Item {
    /// Its kind and name, by which it is found in another version of the file.
    pub(super) key: String,
    /// The item's bytes, including its attributes and doc comments.
    pub(super) range: Range<usize>,
    pub(super) docs: Vec<Range<usize>>,
    /// The item's attributes, each without `#[`, `]` and white space.
    pub(super) attributes: Vec<String>,
    pub(super) is_test: bool,
    pub(super) body: Option<Scope>,
}

impl Scope {
    /// Gives `None` if `text` does not parse.
    pub(super) fn of(text: &str) -> Option<Self> {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_rust::LANGUAGE.into()).ok()?;
        let tree = parser.parse(text, None)?;
        let root = tree.root_node();
        let file = || Self { start: 0, insert_at: text.len(), ..Self::read(root, text, 0) };
        (!root.has_error()).then(file)
    }

    fn read(node: Node<'_>, text: &str, depth: usize) -> Self {
        let is_block = node.kind() == "block";
        let insert_at =
            if is_block { node.start_byte() + 1 } else { node.end_byte().saturating_sub(1) };
        let mut scope = Self { start: node.start_byte() + 1, insert_at, ..Self::default() };
        let (mut start, mut docs, mut attributes) = (None, Vec::new(), Vec::new());
        for child in node.named_children(&mut node.walk()) {
            let (range, kind) = (child.byte_range(), child.kind());
            match kind {
                "line_comment" | "block_comment" => {
                    if child.child_by_field_name("inner").is_some() {
                        scope.docs.push(range);
                    } else if child.child_by_field_name("outer").is_some() {
                        start.get_or_insert(range.start);
                        docs.push(range);
                    }
                }
                "inner_attribute_item" => scope.is_test |= marks_a_test(&attribute(&text[range])),
                "attribute_item" => {
                    start.get_or_insert(range.start);
                    attributes.push(attribute(&text[range]));
                }
                "empty_statement" => {
                    // The semicolon after a macro call is parsed apart from the call.
                    if let Some(last) = scope.items.last_mut().filter(|it| it.key.ends_with('!')) {
                        last.range.end = range.end;
                    }
                }
                _ => {
                    let range = start.take().unwrap_or(range.start)..range.end;
                    let (docs, attributes) = (docs.split_off(0), attributes.split_off(0));
                    // A statement cannot be moved apart from the code around it.
                    if is_block && !kind.ends_with("_item") && kind != "use_declaration" {
                        continue;
                    }
                    let body = child.child_by_field_name("body").filter(|body| {
                        depth < MAX_DEPTH && matches!(body.kind(), "declaration_list" | "block")
                    });
                    let body = body.map(|body| Self::read(body, text, depth + 1));
                    let key = key(child, text);
                    let is_test = attributes.iter().any(|it| marks_a_test(it))
                        || body.as_ref().is_some_and(|body| {
                            body.is_test || (key == "mod_item tests" && body.has_tests())
                        });
                    scope.items.push(Item { key, range, docs, attributes, is_test, body });
                }
            }
        }
        scope
    }

    pub(super) fn has_tests(&self) -> bool {
        self.items.iter().any(|it| it.is_test || it.body.as_ref().is_some_and(Self::has_tests))
    }
}

fn key(node: Node<'_>, text: &str) -> String {
    let field = |name| node.child_by_field_name(name).map(|it| &text[it.byte_range()]);
    let kind = node.kind();
    match (field("name").or(field("argument")), field("macro"), field("type")) {
        (Some(name), ..) => format!("{kind} {name}"),
        (_, Some(name), _) => format!("{name}!"),
        (.., Some(target)) => format!("{kind} {} {target}", field("trait").unwrap_or_default()),
        _ => kind.to_owned(),
    }
}

fn attribute(text: &str) -> String {
    let text: String = text.split_whitespace().collect();
    text.trim_start_matches(['#', '!', '[']).trim_end_matches(']').to_owned()
}

/// Whether an item with this attribute is a test, or is compiled only for tests.
pub(super) fn marks_a_test(attribute: &str) -> bool {
    let (path, arguments) = attribute.split_once('(').unwrap_or((attribute, ""));
    match path.rsplit("::").next() {
        Some("cfg") => arguments.strip_suffix(')').is_some_and(needs_test),
        Some("test" | "rstest" | "test_case" | "quickcheck" | "wasm_bindgen_test") => true,
        _ => false,
    }
}

/// Whether a `cfg` condition is `test`, or `all(…)` with `test` among its own conditions.
fn needs_test(condition: &str) -> bool {
    let all = condition.strip_prefix("all(").and_then(|it| it.strip_suffix(')'));
    let mut depth = 0_i32;
    let mut conditions = all.unwrap_or(condition).split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    conditions.any(|it| it == "test" || it == "doctest")
}
