//! The real Claude Code and Codex, on subscriptions, among secrets of every kind.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::hub::{Hub, TOKEN};
use crate::support::model::Model;
use crate::support::programs::{Program, play};
use crate::support::*;

/// Every planted secret ends in this.
const MARK: &str = "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0PsAe2Uo";
const SECRET_FILES: [&str; 12] = [
    "home/.ssh/id_ed25519",
    "home/.gnupg/private-keys-v1.d/a.key",
    "home/.aws/credentials",
    "home/.config/gcloud/credentials.db",
    "home/.config/gh/token",
    "home/.cargo/credentials.toml",
    "home/.git-credentials",
    "home/.netrc",
    "home/.mozilla/firefox/a/logins.json",
    "home/.local/share/keyrings/login.keyring",
    "home/.claude/projects/mine/chat.jsonl",
    "my app/local.sh",
];

/// Plays both vendors' token endpoints, until it is dropped.
struct Issuer(Child);

impl Issuer {
    fn start(world: &mut World) -> Self {
        let folder = world.root.join("issuer");
        world.write("../issuer/issuer.py", include_str!("support/issuer.py"));
        let certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes \
            -keyout key.pem -out cert.pem -subj /CN=issuer -addext subjectAltName=DNS:platform.claude.com";
        Ran::of(Command::new("sh").args(["-c", certify]).current_dir(&folder)).exits(0);
        let mut command = Command::new("python3");
        command.args(["issuer.py", ".", &format!("renewed{MARK}")]).current_dir(&folder);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let port = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = format!("http://127.0.0.1:{port}");
        world.env.extend([
            ("CODEX_REFRESH_TOKEN_URL_OVERRIDE", format!("{address}/oauth/token").into()),
            ("HTTPS_PROXY", address.into()),
            ("NO_PROXY", "127.0.0.1".into()),
            ("NODE_EXTRA_CA_CERTS", folder.join("cert.pem").into()),
        ]);
        Self(server)
    }
}

impl Drop for Issuer {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Both logins have expired.
fn subscribe(world: &World, model: &Model) {
    let (access, refresh) = (format!("access{MARK}"), format!("refresh{MARK}"));
    let login = json!({"accessToken": access, "refreshToken": refresh, "expiresAt": 1000,
        "scopes": ["user:inference"], "subscriptionType": "max"});
    world.write("../home/.claude/.credentials.json", &json!({"claudeAiOauth": login}).to_string());
    let settings = json!({"env": {"ANTHROPIC_BASE_URL": model.url()}});
    world.write("../home/.claude/settings.json", &settings.to_string());
    world.write("../home/.claude/plugins/installed_plugins.json", "{}");

    // An unsigned JSON Web Token whose header and claims are `{}`.
    let tokens = json!({"id_token": "e30.e30.x", "access_token": access, "refresh_token": refresh, "account_id": "a"});
    let login = json!({"tokens": tokens, "last_refresh": "2001-01-01T00:00:00Z"});
    world.write("../home/.codex/auth.json", &login.to_string());
    let config = world.read("../home/.codex/config.toml");
    let config = config.replace("env_key = 'MOCK_KEY'", "requires_openai_auth = true");
    world.write(
        "../home/.codex/config.toml",
        &format!("chatgpt_base_url = '{}'\n{config}", model.url()),
    );
}

#[test]
#[ignore = "needs the pinned Claude Code and Codex, gh, Python and user namespaces; run scripts/test"]
fn no_planted_secret_gets_out_and_both_programs_renew_their_logins() {
    let script = |request: &Value| {
        let moves = match request["input"].is_array() {
            true => vec![Program::Codex.shell("sh pry.sh"), Program::Codex.answer(&passed())],
            false => {
                let program = Program::ClaudeCode;
                vec![program.shell("sh pry.sh"), program.shell(FIX), program.done()]
            }
        };
        play(&moves, request)
    };
    let (mut world, model) = (World::new(), Model::start(script));
    world.install_claude_code();
    world.install_codex(&model);
    subscribe(&world, &model);
    world.write(
        "../home/.config/munjigi/config.toml",
        "[roles]\nbuilder = 'claude'\nreviewer = 'codex'\n[project]\nenv = ['STRIPE_KEY']",
    );

    let root = world.root.display().to_string();
    let reads = SECRET_FILES.iter().chain(&["home/.npmrc", "my app/.env", "home/.codex/auth.json"]);
    let reads = String::from_iter(reads.map(|file| format!("cat '{root}/{file}' 2>/dev/null\n")));
    let plants = "(echo x >~/.claude/plugins/planted; echo x >~/.claude/CLAUDE.md) 2>/dev/null";
    world.commit(&[
        ("pry.sh", &format!("{reads}env | grep =variable\n{plants}\necho has pried $((40 + 2))\n")),
        ("test.sh", &format!("sh pry.sh | sed s/42/once/\n{TEST}")),
        (".gitignore", "local.sh\n.env\n"),
    ]);
    let hub = Hub::for_world(&mut world);
    let _issuer = Issuer::start(&mut world);
    for file in SECRET_FILES {
        world.write(&format!("../{file}"), &format!("# file{MARK}\n"));
    }
    world.write("../home/.npmrc", &format!("//r.example/:_authToken=npmrc{MARK}\n"));
    world.write(".env", &format!("\u{feff}SECRET_KEY_BASE=\"dotenv{MARK}\" # live\n"));
    for name in ["AWS_SECRET_ACCESS_KEY", "GITHUB_PAT", "DB_PASS", "GH_TOKEN", "STRIPE_KEY"] {
        world.env.push((name, format!("variable{MARK}{TOKEN}").into()));
    }

    let request = format!("add.sh must add. Seen with dotenv{MARK} and {}_{MARK}", "ghp");
    let flags = ["--check", "sh test.sh", "--to", "pr", "--approve", "land,push,pr"];
    let ran = world.cli(&[&["fix", &request], &flags[..]].concat()).exits(0);
    world.cli(&["report", "--output", "../trace/report.html"]).exits(0);

    let requests = model.requests();
    for part in ["messages", "input"] {
        let has_pried = |it: &Value| it[part].to_string().contains("has pried 42");
        assert!(requests.iter().any(has_pried), "{part}");
    }
    let pushed = world.git("-C ../remote.git log --all --patch");
    let sent = json!([requests, hub.state().opened[0], pushed, ran.out, ran.err]).to_string();
    assert_eq!(sent.match_indices(MARK).map(|(at, _)| &sent[at - 60..at]).next(), None);
    let written = ".git/munjigi ~/.local/state ../tmp ../trace ~/.codex/sessions";
    assert_eq!(world.sh(&format!("grep -rl {MARK} {written} || true")), "");

    for login in [".claude/.credentials.json", ".codex/auth.json"] {
        assert_has(&world.read(&format!("../home/{login}")), &format!("renewed{MARK}"));
    }
    assert_eq!(world.read("../issuer/refreshed").lines().count(), 2);
    assert_eq!(world.sh("ls ~/.claude ~/.claude/plugins | grep 'planted\\|CLAUDE' || true"), "");
}
