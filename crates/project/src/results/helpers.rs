//! The scripts that make test runners record their results, and the variables that load them.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use crate::tree::SITECUSTOMIZE;
use crate::{Environment, Variables};

/// The variable that names the folder for journals. Each helper unsets it while tests run, so that
/// a runner which a test starts writes no journal.
const JOURNALS_VARIABLE: &str = "MUNJIGI_TEST_JOURNALS";
/// The JUnit report that pytest writes when the helper is not loaded, as in `PYTHONPATH=src
/// .venv/bin/pytest`.
pub(super) const PYTEST_REPORT: &str = "munjigi-pytest.xml";

const SCRIPTS: [(&str, &str); 5] = [
    ("python/munjigi_results.py", include_str!("helpers/munjigi_results.py")),
    ("journal.cjs", include_str!("helpers/journal.cjs")),
    ("preload.cjs", include_str!("helpers/preload.cjs")),
    ("jest-reporter.cjs", include_str!("helpers/jest-reporter.cjs")),
    ("vitest-reporter.mjs", include_str!("helpers/vitest-reporter.mjs")),
];

/// Wrapper scripts that go first on `PATH`. Each runs the real program of its name.
const SHIMS: [(&str, &str); 6] = [
    ("cargo", include_str!("helpers/cargo.sh")),
    ("go", include_str!("helpers/go.sh")),
    ("node", include_str!("helpers/node.sh")),
    ("pytest", include_str!("helpers/python.sh")),
    ("python", include_str!("helpers/python.sh")),
    ("python3", include_str!("helpers/python.sh")),
];

/// Writes the helper scripts to `folder`, which may hold those of an earlier check, and changes
/// `environment` so that runners load them.
pub(super) fn install(
    folder: &Path,
    journals: &Path,
    environment: &mut Environment,
    inherited: &Variables,
) -> io::Result<()> {
    let (python, bin) = (folder.join("python"), folder.join("bin"));
    [&python, &bin, journals].into_iter().try_for_each(fs::create_dir_all)?;
    for (name, text) in SCRIPTS {
        write_if_changed(&folder.join(name), text)?;
    }
    let start = "__import__('munjigi_results').start()\nrun_shadowed_sitecustomize()";
    write_if_changed(&python.join("sitecustomize.py"), &format!("{SITECUSTOMIZE}\n\n{start}\n"))?;

    // A shim for a program that is not there would mislead a script that looks for it.
    let path = environment.get("PATH", inherited);
    let exists =
        |name| which::which_in_global(name, Some(&path)).is_ok_and(|mut it| it.next().is_some());
    for (name, text) in SHIMS {
        let shim = bin.join(name);
        if exists(name) {
            write_if_changed(&shim, &format!("{}\n{text}", include_str!("helpers/shim.sh")))?;
            fs::set_permissions(shim, Permissions::from_mode(0o755))?;
        } else if shim.exists() {
            fs::remove_file(shim)?;
        }
    }
    if !path.is_empty() {
        environment.prepend("PATH", &bin, inherited);
    }

    environment.set(JOURNALS_VARIABLE, journals);
    environment.prepend("PYTHONPATH", &python, inherited);
    environment.preload_in_node(&folder.join("preload.cjs"), inherited);
    let report = format!("--junitxml={}", json!(journals.join(PYTEST_REPORT).to_string_lossy()));
    environment.prepend_option("PYTEST_ADDOPTS", &report, inherited);
    // With these, nextest names every test, and prints a failure's output before its summary.
    for (name, value) in [("NEXTEST_STATUS_LEVEL", "skip"), ("NEXTEST_FAILURE_OUTPUT", "immediate")]
    {
        if environment.get(name, inherited).is_empty() {
            environment.set(name, value);
        }
    }
    Ok(())
}

fn write_if_changed(path: &Path, text: &str) -> io::Result<()> {
    if fs::read_to_string(path).is_ok_and(|held| held == text) {
        Ok(())
    } else {
        fs::write(path, text)
    }
}
