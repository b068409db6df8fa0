//! The styles and scripts in `assets/`, compiled in.

pub struct Asset {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! assets {
    ($($name:literal,)*) => {
        /// In the order in which a page loads them.
        pub static ASSETS: &[Asset] =
            &[$(Asset { name: $name, text: include_str!(concat!("../../assets/", $name)) }),*];
    };
}

assets! {
    "base.css",
    "components.css",
    "shell.css",
    "icon.svg",
    "session.js",
    "live.js",
    "core.js",
    "drafts.js",
    "uploads.js",
    "forms.js",
    "events.js",
    "keys.js",
    "times.js",
    "run.css",
    "design.css",
    "question.js",
    "land.css",
    "diff.css",
    "comments.css",
    "dom.js",
    "diff-lines.js",
    "diff.js",
    "diff-keys.js",
    "comments.js",
}

pub fn asset(name: &str) -> Option<&'static Asset> {
    ASSETS.iter().find(|asset| asset.name == name)
}

impl Asset {
    pub fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}
