//! What `munjigi ui` prints, and `--listen`.

use crate::support::screen::Screen;
use crate::support::*;

#[test]
fn enter_gives_a_new_link_with_its_qr_code_and_a_word_on_encryption() {
    let world = World::new();
    let flags = ["ui", "--port", "0", "--no-open", "--listen", "localhost"];
    let mut screen = Screen::start(&world, BINARY, &flags);
    screen.shows("This link is not encrypted").shows("█▀").shows("Enter gives a new link");
    screen.presses("\n");
    screen.wait_until("a second link", |text| text.matches("http://127.0.0.1:").count() == 2);
    let text = screen.text();
    let codes = Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once('#')?.1)));
    assert_ne!(codes[0], codes[1]);
}

#[test]
#[cfg(target_os = "linux")]
fn listen_serves_another_address_or_a_proxys_name_beside_loopback() {
    let world = World::new();
    let mut ui = world.serve(&["--no-open", "--listen", "127.0.0.2"]).entered();
    assert!(ui.link.starts_with("http://127.0.0.2:"));
    assert_has(&world.read("../ui.err"), "not encrypted");
    ui.get("/api/link").says("not encrypted").says("class=\"qr\"");
    ui.host = ui.host.replace("127.0.0.2", "127.0.0.1");
    ui.get("/api/").is(200);

    let port = ui.host.rsplit(':').next().unwrap().to_owned();
    drop(ui);
    let mut ui = world.serve(&["--no-open", "--listen", "https://box.example", "--port", &port]);
    assert!(ui.link.starts_with("https://box.example/"));
    assert_eq!(world.read("../ui.err"), "");
    ui.host = format!("127.0.0.1:{port}");
    ui.send("GET /", &["Host: box.example", "Origin: https://box.example"], "").is(200);
    ui.send("GET /", &["Host: other.example"], "").is(403);

    for address in ["ftp://box.example", "https://box.example/path", "localhost:x", "a b"] {
        world.cli(&["ui", "--listen", address]).exits(2).says("cannot make out the address");
    }
}
