//! Bodies and connections are bounded, and what is past a bound is told so.

use std::io::Read;
use std::net::TcpStream;

use super::client::Response;
use crate::support::*;

#[test]
fn what_is_too_large_too_many_or_too_slow_is_refused_and_the_server_goes_on() {
    let world = World::new();
    let ui = world.ui();
    let bearer = ui.bearer();
    // The length alone is enough, and a body that names none is cut off.
    ui.send("POST /api/new", &[&bearer, "Content-Length: 99000000"], "").is(413).says("24 MiB");
    let chunk = format!("1000\r\n{}\r\n0\r\n\r\n", "x".repeat(0x1000));
    ui.send("POST /enter", &["Transfer-Encoding: chunked"], &chunk).is(413);
    ui.send("GET /", &[&format!("Padding: {}", "x".repeat(70_000))], "").is(431);
    ui.send("POST /api/new", &[&bearer], "{").is(400).says("could not be read");

    let open_stream = || {
        let stream = ui.begin("GET /api/events", &[&bearer], "");
        stream.peek(&mut [0]).unwrap();
        stream
    };
    let streams = Vec::from_iter((0..24).map(|_| open_stream()));
    Response::of(open_stream()).is(503).says("too many connections");

    let slow = ui.begin("POST /enter", &["Content-Length: 50"], "{");
    let idle = Vec::from_iter((0..100).map(|_| TcpStream::connect(&ui.host).unwrap()));
    ui.get("/api/").is(503).says("too many connections");
    // The server closes them by itself.
    for mut connection in idle {
        connection.read_to_end(&mut Vec::new()).unwrap();
    }
    Response::of(slow).is(408).says("too long");
    drop(streams);
    wait_until("room", || ui.get("/api/").status == 200);
}
