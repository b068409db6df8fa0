//! The files in `templates/`, compiled in.

macro_rules! templates {
    ($($name:literal,)*) => {
        pub(super) fn source(name: &str) -> Option<&'static str> {
            match name {
                $($name => Some(include_str!(concat!("../../templates/", $name))),)*
                _ => None,
            }
        }
    };
}

templates! {
    "components.html",
    "shell.html",
    "inbox.html",
    "start.html",
    "link.html",
}
