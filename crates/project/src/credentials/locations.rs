//! The files and folders in which people keep credentials.
//!
//! A location is a path relative to the home folder, or one that starts with `$VARIABLE`.

use std::path::PathBuf;

use crate::Variables;

pub(super) const ALL: [&[&str]; 6] = [GIT, REGISTRIES, SERVICES, KEY_STORES, BROWSERS, HISTORIES];

pub(super) const GIT: &[&str] = &[
    ".ssh",
    ".git-credentials",
    ".config/git/credentials",
    ".config/gh",
    "$GH_CONFIG_DIR",
    ".config/hub",
    ".config/glab-cli",
];

pub(super) const REGISTRIES: &[&str] = &[
    ".netrc",
    "$NETRC",
    ".cargo/credentials",
    ".cargo/credentials.toml",
    "$CARGO_HOME/credentials.toml",
    ".config/pypoetry/auth.toml",
    "Library/Application Support/pypoetry/auth.toml",
    ".local/share/uv/credentials",
    ".m2/settings-security.xml",
    ".composer/auth.json",
    ".config/composer/auth.json",
];

const SERVICES: &[&str] = &[
    ".aws",
    "$AWS_SHARED_CREDENTIALS_FILE",
    "$AWS_WEB_IDENTITY_TOKEN_FILE",
    ".azure",
    "$AZURE_CONFIG_DIR",
    ".config/gcloud",
    "$CLOUDSDK_CONFIG",
    "$GOOGLE_APPLICATION_CREDENTIALS",
    ".boto",
    ".s3cfg",
    ".oci",
    ".kube/config",
    "$KUBECONFIG",
    ".config/containers/auth.json",
    ".terraform.d/credentials.tfrc.json",
    ".pulumi/credentials.json",
    ".vault-token",
    ".fly/config.yml",
    ".config/doctl",
    ".config/rclone",
    ".config/stripe",
    ".config/github-copilot",
    ".cache/huggingface/token",
    ".cache/huggingface/stored_tokens",
    ".pypirc",
    ".gem/credentials",
    ".local/share/gem/credentials",
    ".pgpass",
    ".my.cnf",
    ".env",
];

const KEY_STORES: &[&str] = &[
    ".gnupg",
    "$GNUPGHOME",
    ".password-store",
    "$PASSWORD_STORE_DIR",
    ".local/share/keyrings",
    ".local/share/kwalletd",
    ".config/op",
    ".config/sops",
    ".config/age",
    "Library/Keychains",
];

/// A profile holds logins, and the secret with which a page of `munjigi ui` approves a change.
const BROWSERS: &[&str] = &[
    ".mozilla",
    ".thunderbird",
    ".librewolf",
    ".zen",
    ".floorp",
    ".waterfox",
    ".config/mozilla",
    ".config/librewolf",
    ".config/zen",
    ".config/google-chrome",
    ".config/google-chrome-beta",
    ".config/google-chrome-unstable",
    ".config/google-chrome-canary",
    "$CHROME_USER_DATA_DIR",
    ".config/chromium",
    ".config/BraveSoftware",
    ".config/microsoft-edge",
    ".config/microsoft-edge-beta",
    ".config/microsoft-edge-dev",
    ".config/vivaldi",
    ".config/opera",
    ".config/naver-whale",
    ".config/falkon",
    ".local/share/epiphany",
    ".local/share/qutebrowser",
    "snap/firefox",
    "snap/chromium/common/chromium",
    "snap/brave",
    "snap/opera",
    "snap/vivaldi",
    ".var/app/org.mozilla.firefox",
    ".var/app/org.chromium.Chromium",
    ".var/app/com.google.Chrome",
    ".var/app/com.brave.Browser",
    ".var/app/com.microsoft.Edge",
    ".var/app/com.opera.Opera",
    ".var/app/com.vivaldi.Vivaldi",
    ".var/app/org.gnome.Epiphany",
    ".var/app/app.zen_browser.zen",
    ".var/app/io.gitlab.librewolf-community",
    "Library/Application Support/Firefox",
    "Library/Application Support/librewolf",
    "Library/Application Support/zen",
    "Library/Application Support/Google/Chrome",
    "Library/Application Support/Google/Chrome Beta",
    "Library/Application Support/Google/Chrome Dev",
    "Library/Application Support/Google/Chrome Canary",
    "Library/Application Support/Chromium",
    "Library/Application Support/BraveSoftware",
    "Library/Application Support/Microsoft Edge",
    "Library/Application Support/Vivaldi",
    "Library/Application Support/com.operasoftware.Opera",
    "Library/Application Support/Naver/Whale",
    "Library/Application Support/Arc",
    "Library/Containers/com.apple.Safari",
    "Library/Cookies",
    "Library/Safari",
    "Library/WebKit",
];

/// People paste tokens into their shells.
const HISTORIES: &[&str] =
    &[".bash_history", ".zsh_history", ".local/share/fish/fish_history", ".psql_history"];

/// The `locations` that exist, with symbolic links resolved. A device is left out, and so is a
/// folder that contains the home folder.
pub(super) fn existing(inherited: &Variables, locations: &[&str]) -> Vec<PathBuf> {
    let paths = locations.iter().flat_map(|location| paths_of(inherited, location));
    let mut paths = Vec::from_iter(paths.filter_map(|path| path.canonicalize().ok()));
    paths.retain(|path| (path.is_file() || path.is_dir()) && !inherited.holds_home(path));
    paths.dedup();
    paths
}

/// The paths that `location` may stand for, given the person's variables and XDG folders.
pub(super) fn paths_of(inherited: &Variables, location: &str) -> Vec<PathBuf> {
    if let Some(rest) = location.strip_prefix('$') {
        let (name, within) = rest.split_once('/').unwrap_or((rest, ""));
        let named = inherited.get(name).into_iter().flat_map(std::env::split_paths);
        let absolute = named.filter(|it| it.is_absolute()).map(|it| it.join(within));
        return absolute.map(|it| it.components().collect()).collect();
    }
    let in_home = inherited.path("HOME").map(|home| home.join(location));
    in_home.into_iter().chain(inherited.moved(location)).collect()
}
