//! Telling which host a request goes to.

use std::net::IpAddr;

use super::findings::Folder;
use super::{Analysis, Word};
use crate::Capability;
use crate::programs::Arguments;
use crate::wildcard::listed;

/// Records a request to a URL, `user@host:path` or bare host, unless it stays on this machine.
pub(super) fn request(found: &mut Analysis, address: &Word) {
    if let Some(path) = address.text.strip_prefix("file://") {
        return found.read(&Folder::default(), &address.with_text(path));
    }
    found.need(Capability::ExecNetworked);
    let host = host(&address.text).to_ascii_lowercase();
    if host.contains(['$', '`']) {
        found.need(Capability::NetworkLiveTarget);
    } else if !is_loopback(&host) {
        found.target(Capability::NetworkLiveTarget, &host);
    }
}

/// The operands of a client such as curl. With none, the address is somewhere out of sight.
pub(super) fn requests(found: &mut Analysis, operands: &[Word], arguments: &Arguments) {
    let is_method = |word: &&Word| listed("GET POST PUT PATCH DELETE HEAD OPTIONS", &word.text);
    let addresses = operands.iter().filter(|word| !is_method(word));
    let addresses: Vec<&Word> = addresses.chain(arguments.values(&["--url"])).collect();
    if addresses.is_empty() {
        found.need(Capability::NetworkLiveTarget);
    }
    // A bare number is the value of an option that the row does not list.
    for address in addresses.iter().filter(|word| word.text.parse::<u16>().is_err()) {
        request(found, address);
    }
}

/// The files in `-d @file` and `-F name=@file`, and the signs of a login.
pub(super) fn curl_uploads(found: &mut Analysis, arguments: &Arguments, folder: &Folder) {
    let flags = ["-d", "-F", "--data", "--data-binary", "--data-urlencode", "--form", "--json"];
    for word in arguments.values(&flags) {
        let file = word.text.strip_prefix('@').or(word.text.split_once("=@").map(|pair| pair.1));
        file.into_iter().for_each(|file| found.read(folder, &word.with_text(file)));
    }
    let is_login = |header: &Word| header.text.to_ascii_lowercase().starts_with("authorization:");
    if arguments.has(&["-u", "--user", "-b", "--cookie", "--netrc", "--oauth2-bearer"])
        || arguments.values(&["-H", "--header"]).any(is_login)
    {
        found.need(Capability::NetworkAuthenticated);
    }
    if arguments.has(&["-O", "--remote-name"]) {
        found.need(Capability::FileWriteOutsideModules).unknown_paths = true;
    }
}

/// Whether scp or rsync would take `path` to be on another machine.
pub(super) fn is_remote_path(path: &str) -> bool {
    path.split_once(':')
        .is_some_and(|(host, _)| !host.is_empty() && !host.contains(['/', '{', '(']))
}

fn host(address: &str) -> &str {
    let after_scheme = match address.split_once("://") {
        Some((scheme, rest)) if !scheme.contains(['/', '?', '.']) => rest,
        _ => address,
    };
    let authority = after_scheme.split(['/', '?', '#']).next().unwrap_or_default();
    let host_and_port = authority.rsplit('@').next().unwrap_or_default();
    match host_and_port.strip_prefix('[') {
        Some(bracketed) => bracketed.split(']').next().unwrap_or_default(),
        None => host_and_port.split(':').next().unwrap_or_default(),
    }
}

/// An empty host is this machine, as in `:8080/health` or `postgres:///app`.
fn is_loopback(host: &str) -> bool {
    host.is_empty()
        || host == "localhost"
        || host.ends_with(".localhost")
        || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
}
