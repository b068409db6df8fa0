//! Telling a file that holds a secret by its path.

use crate::wildcard::{self, listed};

/// Whether `path` names a file that usually holds a secret, or is a glob aimed at one.
///
/// Only the text is looked at. A glob as broad as `*` or `*.json` is aimed at nothing.
pub fn is_secret(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let Some((&name, folders)) = parts.split_last() else { return false };
    if name.split(['.', '-', '_']).any(|piece| listed(SAMPLE_MARKS, piece)) {
        return false;
    }
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if listed(PUBLIC_NAMES, name) || listed(CODE_EXTENSIONS, extension) {
        return false;
    }
    let folder = folders.last().copied().unwrap_or_default();
    listed(NAMES, name)
        || listed(EXTENSIONS, extension)
        || wildcard::matches_any(NAME_PATTERNS, name)
        || is_known_place(folder, name)
        || is_in_key_folder(folders, name)
        || (wildcard::is_pattern(name) && is_aimed(name, extension))
        || (folders.first() == Some(&"proc") && name == "environ")
}

const NAMES: &str = ".env .env.local .env.production .envrc .dev.vars .netrc _netrc .npmrc .pypirc
    .pgpass .my.cnf .htpasswd .git-credentials .vault-token .s3cfg .boto .secrets .credentials.json
    credentials.json credentials.toml credentials.yaml credentials.yml credentials.csv
    secrets.json secrets.toml secrets.yaml secrets.yml service-account.json cookies.txt token.txt
    token.json kubeconfig terraform.tfstate terraform.tfvars id_rsa id_dsa id_ecdsa id_ed25519
    private_key private-key privatekey .ssh .gnupg .aws";
const NAME_PATTERNS: &str = ".env.* .env-* .env_* id_rsa[._-]* id_ecdsa[._-]* id_ed25519[._-]*
    *service[_-]account*.json serviceaccount*.json client_secret*.json *[_-]credentials.json
    *private[_-]key.txt *private[_-]key.json ssh_host_*_key";
const EXTENSIONS: &str = "env pem key p8 p12 pfx jks keystore ppk kdbx";
/// Files whose names are ordinary anywhere but in this folder.
const PLACES: &str = ".aws/credentials .cargo/credentials .gem/credentials git/credentials
    .docker/config.json .kube/config gh/hosts.yml .codex/auth.json gcloud/credentials.db
    gcloud/access_tokens.db etc/shadow";
/// These end as some secret's name does. A glob that fits one, as `*txt` does, is aimed at the ending.
const ORDINARY_NAMES: &str = "a.txt a.json a.toml a.yaml a.yml a.csv config";
const SAMPLE_MARKS: &str = "example sample template tmpl tpl dist defaults schema";
const PUBLIC_NAMES: &str = "cacert.pem ca.pem cert.pem chain.pem fullchain.pem public.pem
    public.key pubkey.pem known_hosts authorized_keys";
const CODE_EXTENSIONS: &str = "pub md rs py ts tsx js mjs cjs go rb java c h";

fn is_known_place(folder: &str, name: &str) -> bool {
    let mut places = PLACES.split_ascii_whitespace().filter_map(|place| place.split_once('/'));
    places.any(|(known_folder, known)| known_folder == folder && wildcard::matches(name, known))
}

fn is_in_key_folder(folders: &[&str], name: &str) -> bool {
    (folders.contains(&".ssh") && name != "config")
        || folders.iter().any(|folder| listed(".gnupg .secrets", folder))
        || folders.ends_with(&["run", "secrets"])
}

fn is_aimed(glob: &str, extension: &str) -> bool {
    let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).count();
    let stem = glob.rsplit_once('.').map_or(glob, |(stem, _)| stem);
    let hidden = glob.starts_with('.');
    let fits = |name: &str| name.starts_with('.') == hidden && wildcard::matches(glob, name);
    let by_name = NAMES.split_ascii_whitespace().any(fits)
        && !ORDINARY_NAMES.split_ascii_whitespace().any(fits);
    let by_extension =
        EXTENSIONS.split_ascii_whitespace().any(|known| wildcard::matches(extension, known));
    (by_name && (hidden || letters(stem) >= 2)) || (by_extension && letters(extension) >= 2)
}
