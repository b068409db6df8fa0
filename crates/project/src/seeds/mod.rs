//! Seeding fills munjigi's download cache from the person's, to save downloads. Each function here
//! picks from one tool's cache, most of them by the text of a lock file.

mod picker;

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::Regex;
use serde::Deserialize;

pub(crate) use self::picker::{CachePicker, Seeding};
use crate::folder::{file_name, read_text};

/// A `[[package]]` of the lock files of Cargo, uv and Poetry.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    name: String,
    version: String,
    source: Option<toml::Value>,
}

fn packages(lock: &str) -> Vec<Package> {
    let packages = lock.parse::<toml::Table>().ok().and_then(|mut it| it.remove("package"));
    packages.and_then(|it| it.try_into().ok()).unwrap_or_default()
}

pub(crate) fn cargo(lock: &str, cache: &mut CachePicker) {
    cache.pick("registry/index/*/config.json");
    for Package { name, version, source } in packages(lock) {
        let Some(toml::Value::String(source)) = source else { continue };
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

/// Reads `"name@1.0.0"` in the text lock file, and `/name/-/name-1.0.0.tgz` in the binary one.
pub(crate) fn bun(lock: &str, cache: &mut CachePicker) {
    static PACKAGE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?-u)["/]((?:@[\w.-]+/)?[\w.-]+)(?:@|/-/[\w.-]+?-)(\d+\.\d+\.\d+)"#;
        Regex::new(pattern).expect("the pattern is fixed")
    });
    for (_, [name, version]) in PACKAGE.captures_iter(lock).map(|it| it.extract()) {
        // A prerelease's name is followed by a hash in place of its label.
        for separator in ['@', '-', '+'] {
            cache.pick(&format!("{name}@{version}{separator}*"));
        }
    }
}

/// uv keeps each wheel unpacked under a random name, which a link among the package's entries gives.
pub(crate) fn uv(lock: &str, cache: &mut CachePicker) {
    for Package { name, version, .. } in packages(lock) {
        for index in ["pypi", "index/*"] {
            cache.pick(&format!("simple-v*/{index}/{name}.rkyv"));
            cache.pick(&format!("sdists-v*/{index}/{name}/{version}"));
            for entry in cache.pick(&format!("wheels-v*/{index}/{name}/{version}-*")) {
                if let Some(archive) =
                    fs::read_link(entry).ok().as_ref().and_then(|it| it.file_name())
                {
                    cache.pick(&format!("archive-v*/{}", archive.display()));
                }
            }
        }
    }
}

/// Reads lines such as `{file = "name-1.0.tar.gz", hash = "…"},`. A wheel that Poetry has built lies
/// beside its source.
pub(crate) fn poetry(lock: &str, cache: &mut CachePicker) {
    let names = lock.split("{file = \"").skip(1).filter_map(|rest| rest.split('"').next());
    let names: BTreeSet<_> = names.collect();
    for mut file in cache.files_in("artifacts") {
        if names.contains(file_name(&file.to_string_lossy())) && file.pop() {
            cache.take(file, Seeding::Copy);
        }
    }
}

/// pip files each download under a hash of its address, which no list of requirements gives.
pub(crate) fn pip(cache: &mut CachePicker) {
    for file in cache.files_in("http*").chain(cache.files_in("wheels")) {
        let is_written_in_place = file.ends_with("origin.json");
        cache.take(file, if is_written_in_place { Seeding::Copy } else { Seeding::Link });
    }
}

/// Reads lines such as `    name (1.0.0)`. Bundler keeps gems here only under `global_gem_cache`.
pub(crate) fn bundler(lock: &str, cache: &mut CachePicker) {
    for (name, version) in lock.lines().filter_map(|line| line.trim().split_once(" (")) {
        cache.pick(&format!("gems/*/{name}-{}.gem", version.trim_end_matches(')')));
    }
}

/// Each folder of a local repository lists its files as `name>origin=`. One with no origin came
/// from `mvn install`, which writes it again in place.
pub(crate) fn maven(home: &mut CachePicker) {
    for file in home.files_in("repository") {
        if file.ends_with("_remote.repositories") {
            for (name, origin) in read_text(&file).lines().filter_map(|it| it.split_once('>')) {
                let seeding = if origin == "=" { Seeding::Copy } else { Seeding::Link };
                home.take(file.with_file_name(file_name(name)), seeding);
            }
        } else if file_name(&file.to_string_lossy()).starts_with("maven-metadata") {
            home.take(file, Seeding::Copy);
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

/// Picks the distribution of Gradle or Maven that the wrapper's `distributionUrl` names.
pub(crate) fn wrapper(properties: &str, home: &mut CachePicker) {
    let address = properties.lines().find(|line| line.starts_with("distributionUrl"));
    if let Some(archive) = address.map(|it| file_name(it).trim().trim_end_matches(".zip")) {
        home.pick(&format!("wrapper/dists/{archive}"));
        home.pick(&format!("wrapper/dists/{}", archive.trim_end_matches("-bin")));
    }
}

/// Picks only pre-commit's database. It names each hook's environment by absolute path, so the
/// environments are used in place.
pub(crate) fn pre_commit(_: &str, home: &mut CachePicker) {
    home.pick("db.db");
}

/// Picks the clones that the configuration names. A hook's record names its environment by absolute
/// path, so the environments are used in place.
pub(crate) fn prek(configuration: &str, home: &mut CachePicker) {
    home.pick("hooks/*/.prek-hook.json");
    for clone in home.find("repos/*") {
        let record = read_text(&clone.join(".prek-repo.json"));
        let record: serde_json::Value = serde_json::from_str(&record).unwrap_or_default();
        let is_named = |key| record[key].as_str().is_some_and(|it| configuration.contains(it));
        if is_named("repo") && is_named("rev") {
            home.take(clone, Seeding::Copy);
        }
    }
}

/// Each `sha512-…` in `text`, as 128 hex digits.
fn digests(text: &str) -> Vec<String> {
    let encoded = text.split("sha512-").skip(1).filter_map(|rest| rest.get(..88));
    let decoded =
        encoded.filter_map(|it| BASE64_STANDARD.decode(it).ok()).filter(|it| it.len() == 64);
    decoded.map(|bytes| bytes.iter().map(|byte| format!("{byte:02x}")).collect()).collect()
}
