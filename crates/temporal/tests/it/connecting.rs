//! TLS and API keys. The development server has neither, so a gateway stands before it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use munjigi_wire::{Failure, State};
use serde_json::json;

use crate::carrying::{done, worker};
use crate::support::{Dispatcher, Process, Server, beside_tests};

const MAKE_CERTIFICATE: &str = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out certificate.pem \
    -subj /CN=gateway -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";

#[test]
#[ignore = "needs temporal, Node and Python"]
fn a_key_goes_only_to_a_trusted_server_and_a_refusal_says_why() {
    let server = Server::start();
    let made = server.command("openssl").args(MAKE_CERTIFICATE.split(' ')).output().unwrap();
    assert!(made.status.success(), "{made:?}");
    let mut gateway = server.command("node");
    gateway.arg(beside_tests("gateway.mjs")).arg(&server.address).stdout(Stdio::piped());
    let mut gateway = Process(gateway.spawn().unwrap());
    let address = BufReader::new(gateway.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    let key = ("TEMPORAL_API_KEY", "made-up");
    let trust = ("TEMPORAL_TLS_SERVER_CA_CERT_PATH", "certificate.pem");
    let _worker = worker(server.program("worker", &address).envs([key, trust]), "far");
    let step = |address: &str, settings: &[(&str, &str)]| {
        let mut command = server.program("dispatch", address);
        let mut dispatcher = Dispatcher::start(command.envs(settings.iter().copied()));
        dispatcher.gives("a", None, json!("end")).end_of("a")
    };
    assert_eq!(step(&address, &[key, trust]), done("far", json!("ended")));

    for (address, settings, cause) in [
        (address.as_str(), &[key][..], "certificate"),
        (&address, &[(key.0, "wrong"), trust], "unknown key"),
        (&address, &[key, trust, ("TEMPORAL_NAMESPACE", "other")], "Namespace other is not found"),
        (&server.address, &[key], "corrupt message"),
        ("127.0.0.1:1", &[], "Connection refused"),
    ] {
        let state = step(address, settings);
        let names_it = matches!(&state, State::Failed(Failure::Server(it)) if it.contains(cause));
        assert!(names_it, "{cause}: {state:?}");
    }
}
