//! Slow and flaky suites, and checks that need their surroundings.

use std::net::TcpListener;
use std::os::unix::net::UnixListener;

use crate::support::screen::Screen;
use crate::support::*;

/// A check that counts its runs in TRACE and then does `then`.
fn counted(world: &World, name: &str, then: &str) -> String {
    let file = world.root.join("trace").join(name);
    format!("[checks.{name}]\nrun = 'echo >>{0}; n=$(wc -l <{0}); {then}'\n", file.display())
}

fn runs(world: &World, name: &str) -> usize {
    std::fs::read(world.root.join("trace").join(name)).map_or(0, |lines| lines.len())
}

#[test]
fn the_whole_suite_runs_on_the_base_once_before_a_review_and_on_what_lands() {
    let world = World::new();
    world.configure(&counted(&world, "suite", "true"));
    world.role("builder", &first_then(&done("echo 'echo 1' >add.sh"), &done(FIX))).build().exits(0);
    assert_eq!(runs(&world, "suite"), 3);

    world.role("builder", &done("echo more >notes.md"));
    world.cli(&["fix", "Add notes", "--approve", "land"]).exits(0).says("in an earlier run");
    assert_eq!(runs(&world, "suite"), 4, "what a fix's reviewer saw is what lands");
}

#[test]
fn a_check_counts_only_for_its_paths_and_has_its_own_time() {
    let world = World::new();
    let (web, slow) = (counted(&world, "web", "false"), counted(&world, "slow", "sleep 60"));
    world.configure(&format!("{web}paths = ['web']\n{slow}paths = ['add.sh']\nseconds = 1"));
    world.build_to_land_gate().says("timed out");
    world
        .answer("project_check", "waive")
        .exits(3)
        .says("For other paths, and not run: project.web");
    assert_eq!((runs(&world, "web"), runs(&world, "slow")), (0, 2));
}

#[test]
fn a_flake_is_tried_again_recorded_and_not_charged() {
    let world = World::new();
    world.configure(&counted(&world, "suite", "[ $n != 2 ]"));
    world.build().exits(0).says("project.suite is flaky");
    assert_eq!((world.calls("builder"), world.rejections()), (1, 0));
    assert_has(&world.git("log -1"), "passed at the second try: project.suite");
}

const PASSWORD: &str = "made-up-password-123";

#[test]
fn checks_get_the_ignored_file_and_agents_only_if_the_person_says_so() {
    for is_shared in [false, true] {
        let mut world = World::new();
        world.commit(&[(
            "test.sh",
            &format!("cat .env && [ \"$OPENAI_API_KEY\" ] || exit 127\n{TEST}"),
        )]);
        world.write(".env", &format!("DB_PASSWORD={PASSWORD}\n"));
        world.configure(&format!(
            "[project]\ncopy = ['.env']\ncopy_for_agents = {is_shared}\nenv = ['OPENAI_API_KEY']"
        ));
        world.design(&DESIGN.replace("`add.sh`\n", "`add.sh`, `.env`\n"));
        world.role("builder", &done(&format!("ls -a >$TRACE/seen; echo A=1 >>.env; {FIX}")));
        world.build().exits(2).says("need OPENAI_API_KEY, which is not set");

        world.env.push(("OPENAI_API_KEY", "made-up".into()));
        world.build().exits(0);
        assert_eq!(world.read("../trace/seen").contains(".env"), is_shared);
        assert_eq!(world.git("log --all --format=%s -- .env"), "");
        assert_has(&world.prompts("reviewer")[0], "DB_PASSWORD=[redacted]");
    }
}

#[test]
fn a_service_that_is_down_is_not_taken_for_the_bug() {
    let world = World::new();
    let socket = world.root.join("db.sock");
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    world.configure(&format!(
        "[project]\nservices = ['{}', {socket:?}]",
        other.local_addr().unwrap()
    ));
    world.build().exits(1).says("db.sock, which the checks need");
    assert_eq!(world.calls("builder"), 0);
    let _database = UnixListener::bind(&socket).unwrap();
    world.cli(&["resume"]).exits(0);
}

#[test]
fn only_one_check_at_a_time_has_a_resource() {
    let world = World::new();
    let trace = world.root.join("trace");
    let check = format!(
        "mkdir {0}/held || touch {0}/clash; sleep 0.5; rm -r {0}/held; sh test.sh",
        trace.display()
    );
    world.design(&DESIGN.replace("`sh test.sh`", &format!("`{check}`\n**Resource**: database")));
    let runs = [(); 3].map(|()| world.spawn(&["build", "../design.md", "--approve", "design"]));
    assert_eq!(runs.map(|mut run| run.wait().unwrap().code()), [Some(3); 3]);
    assert!(!trace.join("clash").exists());
}

#[test]
fn init_offers_what_the_checks_may_need_and_takes_nothing_unasked() {
    let mut world = World::new();
    world.commit(&[
        (".gitignore", ".env*\n!.env.example\n"),
        (".env.example", "API_URL=\nUNSET=\n"),
    ]);
    world
        .write(".env", &format!("DATABASE_URL=postgres://app:{PASSWORD}@localhost/app\n"))
        .write(".env.production", "");
    world.env.push(("API_URL", "http://localhost:3000".into()));
    let unasked = world.cli(&["init"]).exits(0).out;
    for line in
        ["# copy = [\".env\"]", "# env = [\"API_URL\"]", "# services = [\"localhost:5432\"]"]
    {
        assert_has(&unasked, line);
    }
    assert!(!unasked.contains(PASSWORD));

    world.sh("rm munjigi.toml");
    let mut screen = Screen::start(&world, BINARY, &["init"]);
    for (question, answer) in
        [("API_URL?", ""), ("5432?", "y"), ("never committed.", "y"), ("may then see it.", "n")]
    {
        screen.shows(&format!("{question} [y/N]"));
        screen.presses(&format!("{answer}\r"));
    }
    screen
        .shows("\nservices = [\"localhost:5432\"]")
        .shows("\ncopy = [\".env\"]")
        .shows("copy_for_agents = false")
        .shows("# env =");
}

#[test]
fn configuration_and_designs_can_live_outside_the_repository() {
    let world = World::new();
    let path = world.cli(&["init", "--outside", "--json"]).exits(0).json()["path"]
        .as_str()
        .unwrap()
        .to_owned();
    world.write(&path, &format!("{}[checks.own]\nrun = 'true'\n", world.read(&path)));
    world.cli(&["run", "add.sh must add", "--approve", "design,land"]).exits(0).says("project.own");
    assert_eq!(
        world.git("show --format= --name-only; git status --porcelain --ignored"),
        "add.sh\nnew_test.sh"
    );
    assert_has(&world.read(&path.replace("munjigi.toml", "designs/add-two-numbers.md")), "REQ1");
    world.cli(&["verify", "HEAD"]).exits(0);
}

#[test]
fn a_remembered_pass_that_no_longer_holds_is_not_charged_to_the_builder() {
    let world = World::new();
    world.configure("[checks.suite]\nrun = 'test ! -e ~/broken'").build().exits(0);
    world.write("../home/broken", "").role("builder", &done("echo more >notes.md"));
    world.cli(&["fix", "Add notes", "--approve", "land"]).exits(3);
    world.answer("project_check", "waive").exits(0);
    assert_eq!(world.rejections(), 0);
}

#[test]
fn a_baseline_that_is_taken_again_is_not_told_as_a_pass_of_the_change() {
    let runner = "[ -e mess ] && not='not '; printf '1..1\\n%sok 1 tidy\\n' \"$not\" >out.tap; [ ! -e mess ]";
    let world = World::new();
    world.commit(&[("run.sh", runner), (".gitignore", "out.tap\n")]);
    world.configure("[checks.test]\nrun = 'sh run.sh'\nreport = 'out.tap'").cli(&FIX_IT).exits(0);
    let said = world.role("builder", &done("touch mess")).fix(&[]).exits(3).err;
    let passes = Vec::from_iter(said.lines().filter(|line| line.contains("`sh run.sh` passed")));
    assert!(
        !passes.is_empty() && passes.iter().all(|it| it.contains("before the change")),
        "{said}"
    );
}
