//! `report`, in a real browser.

use std::fs;

use serde_json::{Value, json};

use crate::support::slices::{WRITE, design_of};
use crate::support::*;

const HOSTILE: &str =
    "</pre></td><script>document.title='owned'</script><img src=x onerror=alert(1)>";

/// Three slices, a finding that is mended and one that stays, and markup in all that agents wrote.
fn landed() -> World {
    let world = World::sliced(&[]);
    let design = design_of(&[("A", ""), ("B", ""), ("C", "**After**: A, B")]);
    world.design(&format!("{design}\n## Decisions\n{HOSTILE}\n\n![a](http://example.com/a.png) [b](javascript:alert(1))\n"));
    world.write("../trace/hostile", HOSTILE);
    world.role(
        "builder",
        &done(&format!("{WRITE}\ncat $TRACE/hostile >>$SLICE.txt\necho $N >>$SLICE.txt")),
    );
    let mut minor = failed("It could be shorter.");
    (minor["verdict"], minor["findings"][0]["severity"]) = (json!("pass"), json!("minor"));
    let [first, minor, other] = [failed(HOSTILE), minor, passed()].map(|answer| say(&answer));
    world.role(
        "reviewer",
        &format!("case $STEP in build/A/1/*) {first};; build/B/*) {minor};; *) {other};; esac"),
    );
    world.build().exits(0);
    world
}

/// What a script finds in the page, once the browser has laid it out at this width.
fn in_browser(world: &World, width: u32, flags: &[&str]) -> Value {
    let probe = format!(
        "<iframe src=report.html width={width}></iframe><script>onload = () => {{ const page = frames[0].document;
        const all = (query) => [...page.querySelectorAll(query)], texts = (query) => all(query).map((it) => it.textContent);
        document.body.textContent = '@@' + JSON.stringify({{title: page.title, foreign: all('script, img, [src], a:not([href^=\"#\"])').length,
            hostile: ['findings', 'diff', 'design'].map((id) => page.getElementById(id).textContent.includes('onerror=alert(1)')),
            checks: texts('.checks .badge'), fates: texts('#findings .badge').sort(), roles: texts('#cost td:nth-child(-n+2)'),
            slices: all('svg g').map((it) => it.getBoundingClientRect().x), edges: all('.edge').length, bars: all('.bar.turn').length,
            receipt: texts('#receipt pre')[0].includes('log is here, and agrees'), ground: getComputedStyle(page.body).backgroundColor,
            fits: page.documentElement.scrollWidth <= {width}}}) + '@@' }}</script>"
    );
    world.write("../probe.html", &probe);
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let browser = names
        .into_iter()
        .find_map(|name| which::which(name).ok())
        .expect("this test needs Chromium on PATH");
    let mut command = world.program(browser);
    command
        .env("PATH", "/usr/bin:/bin")
        .args(flags)
        .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
    ]);
    command
        .args(["--allow-file-access-from-files", "--dump-dom"])
        .arg(format!("file://{}/probe.html", world.root.display()));
    let page = Ran::of(&mut command).exits(0).out;
    serde_json::from_str(page.split("@@").nth(1).unwrap()).unwrap()
}

#[test]
#[ignore = "needs Chromium; run scripts/test"]
fn the_page_shows_the_run_in_light_and_dark_and_agent_text_stays_text() {
    let world = landed();
    world.cli(&["report", "--output", "../report.html"]).exits(0);
    let seen = in_browser(&world, 1100, &[]);
    let [a, b, c] = [0, 1, 2].map(|index| seen["slices"][index].as_f64().unwrap());
    assert!(a == b && b < c, "{seen}");
    let expected = json!({
        "title": "Parts", "foreign": 0, "hostile": [true, true, true],
        "checks": ["failed", "passed", "failed", "passed", "failed", "passed"],
        "fates": ["left as it is", "resolved"], "roles": ["builder", "4", "reviewer", "4"],
        "slices": seen["slices"], "edges": 2, "bars": 8, "receipt": true, "ground": "rgb(247, 247, 245)", "fits": true,
    });
    assert_eq!(seen, expected);
    let dark =
        in_browser(&world, 380, &["--force-dark-mode", "--blink-settings=preferredColorScheme=0"]);
    assert_eq!((&dark["ground"], &dark["fits"]), (&json!("rgb(19, 20, 22)"), &json!(true)));
}

#[test]
fn a_run_that_is_not_done_is_not_shown_as_proved_and_no_other_file_is_overwritten() {
    let world = World::new();
    world
        .write("munjigi.toml", "language = 'ko'\n")
        .role("builder", &done("echo 'echo 1' >add.sh"));
    world.build().exits(3);
    let path =
        world.cli(&["report", "--json"]).exits(0).json()["path"].as_str().unwrap().to_owned();
    let page = fs::read_to_string(path).unwrap();
    assert_eq!(
        (page.matches("result=\"failed").count(), page.matches("result=\"passed").count()),
        (2, 0)
    );
    assert!(page.contains("답을 기다리는 중") && !page.contains("id=\"receipt\""));
    assert_eq!(world.git("status --porcelain"), "?? munjigi.toml");
    world.cli(&["report", "--output", "add.sh"]).exits(2).says("HTML 페이지가 아닙니다");
    assert_eq!(world.read("add.sh"), BROKEN);
}

#[test]
fn what_passed_before_the_work_was_sent_back_or_the_design_amended_is_not_shown_as_passed() {
    let passes =
        |world: &World| world.cli(&["report", "-o", "-"]).out.matches("result=\"passed").count();
    let world = World::new();
    world.build_to_land_gate();
    assert_eq!(passes(&world), 1);
    world.role("builder", &done("echo 'echo 1' >add.sh")).answer("land", "back: again").exits(3);
    assert_eq!(passes(&world), 0);

    let world = World::new();
    world.cli(&["build", "../design.md"]).exits(3);
    world.answer("design", "approve").exits(3);
    world.design(&DESIGN.replace("prints 5.", "prints 5, fast.")).cli(&["amend"]);
    world.cli(&["resume"]).exits(3).says("Approve this design?");
    assert_eq!(passes(&world), 0);
}
