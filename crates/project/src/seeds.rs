//! Seeding fills munjigi's download cache from the person's, to save downloads. Each function here
//! takes a lock file's text, and picks its packages from one tool's cache.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::folder::{file_name, read_text};
use crate::tree::CachePicker;

pub(crate) fn cargo(lock: &str, cache: &mut CachePicker) {
    cache.pick("registry/index/*/config.json");
    let lock: toml::Table = lock.parse().unwrap_or_default();
    for package in lock.get("package").and_then(toml::Value::as_array).into_iter().flatten() {
        let fields = ["name", "version", "source"].map(|key| package.get(key)?.as_str());
        let [Some(name), Some(version), Some(source)] = fields else { continue };
        if let Some(address) = source.strip_prefix("git+") {
            let address = address.split(['?', '#']).next().unwrap_or(address);
            let repository = file_name(address.trim_end_matches('/'));
            cache.pick(&format!("git/db/{}-*", repository.trim_end_matches(".git")));
        } else if name.is_ascii() {
            cache.pick(&format!("registry/cache/*/{name}-{version}.crate"));
            let name = name.to_lowercase();
            let shard = match name.len() {
                0..=2 => name.len().to_string(),
                3 => format!("3/{}", &name[..1]),
                _ => format!("{}/{}", &name[..2], &name[2..4]),
            };
            cache.pick(&format!("registry/index/*/.cache/{shard}/{name}"));
        }
    }
}

pub(crate) fn npm(lock: &str, cache: &mut CachePicker) {
    for hex in digests(lock) {
        let (outer, inner, rest) = (&hex[..2], &hex[2..4], &hex[4..]);
        cache.pick(&format!("_cacache/content-v2/sha512/{outer}/{inner}/{rest}"));
    }
}

/// pnpm's store has an index for each package, which lists the digests of its files.
pub(crate) fn pnpm(lock: &str, store: &mut CachePicker) {
    for hex in digests(lock) {
        let (shard, rest) = hex.split_at(2);
        let mut indexes = store.pick(&format!("v*/index/{shard}/{}*", &rest[..62]));
        indexes.extend(store.pick(&format!("v*/files/{shard}/{rest}-index.json")));
        for file in indexes.iter().flat_map(|index| digests(&read_text(index))) {
            store.pick(&format!("v*/files/{}/{}*", &file[..2], &file[2..]));
        }
    }
}

/// Reads lines such as `resolved "https://…/@scope/name/-/name-1.0.0.tgz#…"`.
pub(crate) fn yarn_classic(lock: &str, cache: &mut CachePicker) {
    for (package, archive) in lock.lines().filter_map(|line| line.split_once("/-/")) {
        let scope = package.rsplit('/').nth(1).filter(|it| it.starts_with('@'));
        let scope = scope.map_or(String::new(), |scope| format!("{scope}-"));
        let name = file_name(archive.split(".tgz").next().unwrap_or(archive));
        cache.pick(&format!("v*/npm-{scope}{name}-*"));
    }
}

/// Reads lines such as `resolution: "@scope/name@npm:1.0.0"`.
pub(crate) fn yarn_berry(lock: &str, cache: &mut CachePicker) {
    for line in lock.lines().filter_map(|line| line.trim().strip_prefix("resolution: ")) {
        if let Some((name, version)) = line.trim_matches('"').split_once("@npm:") {
            cache.pick(&format!("cache/{}-npm-{version}-*", name.replace('/', "-")));
        }
    }
}

/// Picks only the archives. Go unpacks them without the network, and checks them against `go.sum`.
pub(crate) fn go(lock: &str, cache: &mut CachePicker) {
    let escaped = |letter: char| match letter.is_ascii_uppercase() {
        true => format!("!{}", letter.to_ascii_lowercase()),
        false => letter.to_string(),
    };
    for (module, rest) in lock.lines().filter_map(|line| line.split_once(' ')) {
        let version = rest.split([' ', '/']).next().unwrap_or(rest);
        let path: String = format!("{module}/@v/{version}").chars().map(escaped).collect();
        for ending in ["info", "mod", "zip"] {
            cache.pick(&format!("cache/download/{path}.{ending}"));
        }
    }
}

/// Picks the Gradle distribution that the wrapper's `distributionUrl` names.
pub(crate) fn gradle(properties: &str, home: &mut CachePicker) {
    let address = properties.lines().find(|line| line.starts_with("distributionUrl"));
    if let Some(archive) = address.map(file_name) {
        home.pick(&format!("wrapper/dists/{}", archive.trim().trim_end_matches(".zip")));
    }
}

/// Picks only pre-commit's database. It names each hook's environment by absolute path, so the
/// environments are used in place.
pub(crate) fn pre_commit(_: &str, home: &mut CachePicker) {
    home.pick("db.db");
}

/// Each `sha512-…` in `text`, as 128 hex digits.
fn digests(text: &str) -> Vec<String> {
    let encoded = text.split("sha512-").skip(1).filter_map(|rest| rest.get(..88));
    let decoded =
        encoded.filter_map(|it| BASE64_STANDARD.decode(it).ok()).filter(|it| it.len() == 64);
    decoded.map(|bytes| bytes.iter().map(|byte| format!("{byte:02x}")).collect()).collect()
}
