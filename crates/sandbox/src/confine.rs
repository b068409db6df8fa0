//! Keeping a process, and all that it starts, from writing anywhere but in a few places.

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;
use std::process::Command;

/// What ordinary programs write to. Terminals are here for those that open one of their own.
const DEVICES: [&str; 7] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/shm"];

pub const MECHANISM: &str = if cfg!(target_os = "macos") { "Seatbelt" } else { "Landlock" };

/// A command for `program` that can write only below `writable`. The caller is confined too, so it
/// must not have started a thread.
#[cfg(target_os = "linux")]
pub(crate) fn command(program: &OsStr, writable: &[PathBuf]) -> io::Result<Command> {
    use landlock::{
        ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
        path_beneath_rules,
    };
    let paths = writable.iter().cloned().chain(DEVICES.map(PathBuf::from));
    let restrict = || {
        // Before version 2 no file could be moved between folders, which breaks most builds.
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_write(ABI::V2))?
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(AccessFs::from_write(ABI::V3))?
            .create()?
            .add_rules(path_beneath_rules(paths, AccessFs::from_write(ABI::V3)))?
            .restrict_self()
    };
    restrict().map_err(|error| io::Error::other(format!("Landlock is not available: {error}")))?;
    Ok(Command::new(program))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn command(program: &OsStr, writable: &[PathBuf]) -> io::Result<Command> {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    command.arg("-p").arg(seatbelt_profile(writable)).arg(program);
    Ok(command)
}

#[cfg(any(test, not(target_os = "linux")))]
fn seatbelt_profile(writable: &[PathBuf]) -> String {
    let paths = writable.iter().map(|path| path.to_string_lossy()).chain(DEVICES.map(Into::into));
    let rule =
        |path: &str| format!(" (subpath \"{}\")", path.replace('\\', "\\\\").replace('"', "\\\""));
    let rules: String = paths.map(|path| rule(&path)).collect();
    format!(
        "(version 1)\n(allow default)\n(deny file-write*)\n\
         (allow file-write*{rules} (regex #\"^/dev/(ttys|fd/)\"))\n"
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_seatbelt_profile_denies_writes_and_a_path_cannot_add_to_it() {
        let profile = super::seatbelt_profile(&[r#"/a") (allow default) ("\"#.into()]);
        let (start, _devices) = profile.split_once(r#" (subpath "/dev/null")"#).unwrap();
        let rule = r#"(allow file-write* (subpath "/a\") (allow default) (\"\\")"#;
        assert_eq!(start, format!("(version 1)\n(allow default)\n(deny file-write*)\n{rule}"));
    }
}
