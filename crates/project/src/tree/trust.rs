//! Extends to a tree the trust that the person gave the checkout in mise and direnv. Both tools
//! record trust by path.

use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::{fs, io};

use super::{Environment, Tree};
use crate::Project;
use crate::folder::{entry_names, file_name, read_text};

pub(crate) struct Tool {
    name: &'static str,
    /// Whether a path, relative to the root, is a file that the tool reads only when trusted.
    reads: fn(&str) -> bool,
    /// The arguments that ask whether the current folder is trusted, and run none of its code.
    query: &'static [&'static str],
    /// Text in the answer which means that the folder is not trusted.
    untrusted_markers: &'static [&'static str],
    grant: fn(&Tree<'_>, &mut Environment) -> io::Result<()>,
}

static TOOLS: [Tool; 2] = [
    Tool {
        name: "mise",
        reads: |path| path.ends_with(".toml") && path.split(['/', '.']).any(|part| part == "mise"),
        query: &["trust", "--show"],
        untrusted_markers: &[": untrusted", "not trusted"],
        grant: grant_mise,
    },
    Tool {
        name: "direnv",
        reads: |path| file_name(path) == ".envrc",
        query: &["status"],
        untrusted_markers: &[
            "Found RC allowed false",
            "Found RC allowed 1",
            "Found RC allowed 2",
            "No .envrc or .env found",
        ],
        grant: grant_direnv,
    },
];

impl Tool {
    fn trusts_checkout(&self, project: &Project) -> bool {
        let is_used = project.files.iter().any(|file| (self.reads)(file));
        let Some(program) = is_used.then(|| project.program(self.name)).flatten() else {
            return false;
        };
        let mut query = Command::new(program);
        query.args(self.query).current_dir(&project.root).stdin(Stdio::null());
        query.env_clear().envs(project.variables.all()).env("PWD", &project.root);
        let Ok(output) = query.output() else { return false };
        let answer = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        !self.untrusted_markers.iter().any(|words| answer.contains(words))
    }
}

impl Tree<'_> {
    pub(super) fn extend_trust(&self, environment: &mut Environment) -> io::Result<()> {
        let ask = || TOOLS.iter().filter(|tool| tool.trusts_checkout(self.project)).collect();
        for tool in self.project.trusted_by.get_or_init(ask) {
            if self.has_the_checkouts_settings_for(tool.name) {
                (tool.grant)(self, environment)?;
            }
        }
        Ok(())
    }

    /// Whether the settings files of `tool` are the same in the tree as in the checkout.
    pub fn has_the_checkouts_settings_for(&self, tool: &str) -> bool {
        let at_root = entry_names(&self.dir);
        let is_read = |file: &&String| TOOLS.iter().any(|it| it.name == tool && (it.reads)(file));
        let mut files = self.project.files.iter().chain(&at_root).filter(is_read);
        files.all(|file| {
            fs::read(self.dir.join(file)).ok() == fs::read(self.project.root.join(file)).ok()
        })
    }
}

fn grant_mise(tree: &Tree<'_>, environment: &mut Environment) -> io::Result<()> {
    environment.prepend("MISE_TRUSTED_CONFIG_PATHS", &tree.dir, &tree.project.variables);
    Ok(())
}

/// direnv has no variable for trust, so the tree gets a copy of its settings that lists `.envrc`.
fn grant_direnv(tree: &Tree<'_>, environment: &mut Environment) -> io::Result<()> {
    let (inherited, copy) = (&tree.project.variables, tree.home.join("direnv"));
    let usual = || Some(inherited.folder("XDG_CONFIG_HOME", ".config")?.join("direnv"));
    let original = inherited.path("DIRENV_CONFIG").or_else(usual).unwrap_or_default();
    fs::create_dir_all(&copy)?;
    for name in ["direnvrc", "lib"].into_iter().filter(|name| original.join(name).exists()) {
        if !copy.join(name).is_symlink() {
            symlink(original.join(name), copy.join(name))?;
        }
    }
    let mut settings: toml::Table =
        read_text(&original.join("direnv.toml")).parse().unwrap_or_default();
    let file = tree.dir.join(".envrc").to_string_lossy().into_owned();
    let whitelist = toml::Table::from_iter([("exact".to_owned(), vec![file].into())]);
    settings.insert("whitelist".to_owned(), whitelist.into());
    fs::write(copy.join("direnv.toml"), settings.to_string())?;
    environment.set("DIRENV_CONFIG", copy);
    Ok(())
}
