//! Restricts a process, and all that it starts, to a set of [`Rules`].

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;
use std::process::Command;

/// The devices that every process may write to. The terminal devices are for programs that open a
/// pseudo-terminal of their own.
const DEVICES: [&str; 7] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/shm"];

pub const MECHANISM: &str = if cfg!(target_os = "macos") { "Seatbelt" } else { "Landlock" };

/// What a confined process may do with files. Every path is absolute, with its links resolved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// The only files and folders that it may write. It may read them too.
    pub writable: Vec<PathBuf>,
    /// Folders whose files it may not read. It can still list their names.
    pub closed: Vec<PathBuf>,
    /// The exceptions to `closed`.
    pub readable: Vec<PathBuf>,
}

/// A command that runs `program` under `rules`. Landlock restricts the calling thread too, and no
/// other, so the caller must not have started a thread.
#[cfg(target_os = "linux")]
pub(crate) fn command(program: &OsStr, rules: &Rules) -> io::Result<Command> {
    use landlock::{
        ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
        path_beneath_rules,
    };
    let writable = rules.writable.iter().cloned().chain(DEVICES.map(PathBuf::from));
    let readable = everything_but(&rules.closed).into_iter().chain(rules.readable.clone());
    let read_write = AccessFs::from_write(ABI::V3) | AccessFs::ReadFile;
    let restrict = || {
        // Version 1 of Landlock forbids moving files between folders, which breaks most builds.
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_write(ABI::V2) | AccessFs::ReadFile)?
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(AccessFs::from_write(ABI::V3))?
            .create()?
            .add_rules(path_beneath_rules(writable, read_write))?
            .add_rules(path_beneath_rules(readable, AccessFs::ReadFile))?
            .restrict_self()
    };
    restrict().map_err(|error| io::Error::other(format!("Landlock is not available: {error}")))?;
    Ok(Command::new(program))
}

/// The paths that cover the whole file system except `closed`. Landlock has no deny rules, so a
/// folder is blocked by granting its siblings and the siblings of each of its ancestors.
#[cfg(target_os = "linux")]
fn everything_but(closed: &[PathBuf]) -> Vec<PathBuf> {
    let (mut granted, mut pending) = (Vec::new(), vec![PathBuf::from("/")]);
    while let Some(path) = pending.pop() {
        let holds_closed = closed.iter().any(|folder| folder.starts_with(&path));
        if !holds_closed {
            granted.push(path);
        } else if !closed.contains(&path) {
            // A rule for a link would grant its target, which may be a closed folder.
            let entries = std::fs::read_dir(&path).into_iter().flatten().flatten();
            let entries = entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_symlink()));
            pending.extend(entries.map(|entry| entry.path()));
            // A folder such as /home may be searchable but not listable, so the next step towards
            // each closed folder is added by name.
            for name in closed.iter().filter_map(|it| it.strip_prefix(&path).ok()?.iter().next()) {
                if !pending.contains(&path.join(name)) {
                    pending.push(path.join(name));
                }
            }
        }
    }
    granted
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn command(program: &OsStr, rules: &Rules) -> io::Result<Command> {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    command.arg("-p").arg(seatbelt_profile(rules)).arg(program);
    Ok(command)
}

/// The rules as a profile for Seatbelt, the sandbox of macOS. The last rule that matches decides.
#[cfg(any(test, not(target_os = "linux")))]
fn seatbelt_profile(rules: &Rules) -> String {
    let for_each = |rule: &str, paths: &[PathBuf]| -> String {
        let quoted =
            |path: &PathBuf| path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        paths.iter().map(|path| format!("({rule} (subpath \"{}\"))\n", quoted(path))).collect()
    };
    // The system's temporary folder is writable and may contain closed folders. So only a writable
    // path inside a closed folder becomes readable.
    let is_within_closed = |path: &&PathBuf| rules.closed.iter().any(|it| path.starts_with(it));
    let within_closed: Vec<_> = rules.writable.iter().filter(is_within_closed).cloned().collect();
    // Listing a folder stays allowed everywhere, as it is under Landlock.
    [
        "(version 1)\n(allow default)\n(deny file-write*)\n",
        &for_each("deny file-read-data", &rules.closed),
        "(allow file-read-data (vnode-type DIRECTORY))\n",
        &for_each("allow file-read-data", &rules.readable),
        &for_each("allow file-read-data", &within_closed),
        &for_each("allow file-write*", &rules.writable),
        &for_each("allow file-write*", &DEVICES.map(PathBuf::from)),
        "(allow file-write* (regex #\"^/dev/(ttys|fd/)\"))\n",
        // Seatbelt refuses to start a setuid program, and on macOS `ps` is one.
        "(allow process-exec (with no-sandbox) (literal \"/bin/ps\"))\n",
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seatbelt_profile_denies_before_it_allows_and_a_path_cannot_add_to_it() {
        let profile = seatbelt_profile(&Rules {
            writable: vec![r#"/a") (allow default) ("\"#.into()],
            closed: vec!["/app".into()],
            readable: vec!["/app/hooks".into()],
        });
        let lines: Vec<_> = profile.lines().collect();
        let expected = [
            "(version 1)",
            "(allow default)",
            "(deny file-write*)",
            r#"(deny file-read-data (subpath "/app"))"#,
            "(allow file-read-data (vnode-type DIRECTORY))",
            r#"(allow file-read-data (subpath "/app/hooks"))"#,
            r#"(allow file-write* (subpath "/a\") (allow default) (\"\\"))"#,
        ];
        assert_eq!(lines[..7], expected);
        assert!(lines.contains(&r#"(allow process-exec (with no-sandbox) (literal "/bin/ps"))"#));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn all_is_granted_but_the_closed_folders_and_links_to_them() {
        let dir = tempfile::tempdir().unwrap();
        let root = dir.path().canonicalize().unwrap();
        for folder in ["work/app/src", "work/library", "other"] {
            std::fs::create_dir_all(root.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink("work/app", root.join("link")).unwrap();
        let mut granted = everything_but(&[root.join("work/app"), root.join("work/app/src")]);
        assert!(granted.contains(&"/usr".into()) && granted.iter().all(|it| !root.starts_with(it)));
        granted.retain(|path| path.starts_with(&root));
        granted.sort();
        assert_eq!(granted, [root.join("other"), root.join("work/library")]);
        assert_eq!(everything_but(&[]), [PathBuf::from("/")]);
    }
}
