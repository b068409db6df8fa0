//! Message ids that are checked against their catalogue when the program is compiled.

use std::cmp::Ordering;

/// Each message's id and the names of its variables, sorted by id. The build script writes it.
pub type Ids = &'static [(&'static str, &'static [&'static str])];

/// The id of a message that its catalogue has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Id(&'static str);

impl Id {
    /// Panics unless `ids` has `id`, and `given`, if any, holds every variable of that message.
    /// In a constant, the panic is a compile error.
    pub const fn checked(ids: Ids, id: &'static str, given: Option<&[&str]>) -> Self {
        let (mut low, mut high) = (0, ids.len());
        while low < high {
            let middle = low.midpoint(high);
            match compare(ids[middle].0, id) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => {
                    if let Some(given) = given {
                        assert!(includes(given, ids[middle].1), "a variable is not given");
                    }
                    return Self(id);
                }
            }
        }
        panic!("the catalogue has no message with this id")
    }

    pub const fn as_str(self) -> &'static str {
        self.0
    }
}

const fn includes(given: &[&str], needed: &[&str]) -> bool {
    let [name, rest @ ..] = needed else { return true };
    contains(given, name) && includes(given, rest)
}

const fn contains(names: &[&str], name: &str) -> bool {
    let [first, rest @ ..] = names else { return false };
    compare(first, name).is_eq() || contains(rest, name)
}

/// As `str::cmp`, which a constant cannot call.
const fn compare(left: &str, right: &str) -> Ordering {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    loop {
        match (left, right) {
            ([], []) => return Ordering::Equal,
            ([a, more @ ..], [b, rest @ ..]) if *a == *b => (left, right) = (more, rest),
            ([a, ..], [b, ..]) if *a > *b => return Ordering::Greater,
            (_, []) => return Ordering::Greater,
            _ => return Ordering::Less,
        }
    }
}
