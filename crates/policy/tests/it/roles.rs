//! What each role in a run may do.

use munjigi_policy::{RolePolicy, Tracking, analyse, breach};
use munjigi_protocol::config::Project;
use munjigi_protocol::{Access, Grants, RepoPath};

fn policy(access: Access, permissions: &[&str]) -> RolePolicy {
    let paths =
        |texts: &[&str]| texts.iter().map(|t| RepoPath::parse(t).expect("a path")).collect();
    let grants = Grants {
        files: paths(&["src/", "docs/new/a.md"]),
        read_only: paths(&["src/a_test.rs"]),
        permissions: permissions.iter().map(|text| text.parse().expect("a permission")).collect(),
        commands: vec!["npm ci".into(), "curl -f https://status.example/up".into()],
        ..Grants::default()
    };
    RolePolicy {
        readable: Vec::new(),
        access,
        grants,
        project: Project::default(),
        tree: "/state/trees/a".into(),
        home: Some("/home/p".into()),
        open: vec!["/scratch".into()],
        closed: vec!["/state".into(), "/home/p/app".into()],
    }
}

/// Each line with the words that its refusal must have, or with none if it is allowed.
fn holds(policy: &RolePolicy, cases: &[(&str, &str)]) {
    let tracking = |path: &str| match path {
        "README.md" => Tracking::Tracked,
        "target" => Tracking::Ignored,
        _ => Tracking::Untracked,
    };
    for (line, words) in cases {
        let call = analyse(line, &[]);
        let said = policy.judge(&call, &policy.tree, &tracking).err();
        let said = said.map(|it| it.with_advice().to_string()).unwrap_or_default();
        assert!(said.contains(words) && said.is_empty() == words.is_empty(), "{line}: {said}");
    }
}

#[test]
fn a_builder_works_freely_in_its_lane_and_nowhere_else() {
    let cases = [
        ("cargo test 2>&1 | tail -5 && ./unknown-tool", ""),
        ("mkdir -p docs/new && echo x >docs/new/a.md && sed -i s/a/b/ src/a.rs", ""),
        ("rm -rf target scratch.txt; git checkout -- README.md; git reset --hard", ""),
        ("echo x >/scratch/x; echo x >$TMPDIR/x; echo >/dev/null; touch Cargo.lock", ""),
        ("cat .env ~/.cargo/registry/src/a.rs; curl localhost:3000", ""),
        ("npm ci && curl https://status.example/other", ""),
        ("mkdir -p build; sed s/a/b/ src/a.rs >a.tmp && mv a.tmp src/a.rs", ""),
        ("mv src/a.rs a.tmp", "needs_files"),
        ("echo exit >src/a_test.rs", "is a test"),
        ("cd src && cp a.rs ../b.rs", "needs_files"),
        ("rm README.md", "needs_files"),
        ("echo x >/home/p/app/a", "$TMPDIR"),
        ("cat ../b/src/a.rs", "not yours"),
        ("cat ~/.ssh/id_rsa", "secret"),
        ("env A=1 git -C . commit -m x", "uncommitted"),
        ("npm install left-pad", "`install`"),
        ("curl https://api.example/x", "`host:api.example`"),
        ("curl \"$URL\"", "cannot be told"),
        ("git status; psql -c 'drop table users'", "destroys"),
        ("eval \"$X\"", "plainly"),
        ("munjigi answer a.1 approve", "does not drive"),
        ("claude -p 'commit this'", "does not drive"),
        ("codex --version; munjigi status", ""),
    ];
    holds(&policy(Access::Write, &[]), &cases);
}

#[test]
fn a_permission_opens_what_it_names_and_no_more() {
    let policy = policy(Access::Write, &["install", "host:api.example", "mcp:my-db"]);
    let cases = [
        ("npm install left-pad && cargo update", ""),
        ("curl https://eu.api.example/x", ""),
        ("curl https://api.example https://notapi.example", "`host:notapi.example`"),
        ("npm publish", "cannot be told"),
    ];
    holds(&policy, &cases);
    assert!(policy.judge_server("my_db").is_ok() && policy.judge_server("db").is_err());
}

#[test]
fn other_roles_only_read_and_the_first_interview_round_does_not() {
    let cases = [
        ("rg -n parse src | head; sed -n 1,9p src/a.rs; git log -3; nl -ba src/a.rs", ""),
        ("echo x >src/a.rs", "only reads"),
        ("npm ci", "only reads"),
    ];
    holds(&policy(Access::Read, &["install"]), &cases);
    holds(&policy(Access::Nothing, &[]), &[("ls", "no project access")]);
}

#[test]
fn a_fix_may_change_anything_but_the_settings_of_munjigi_and_of_hooks() {
    let grants = Grants { is_fix: true, scripts: vec!["sh scan.sh".into()], ..Grants::default() };
    let is_closed = |path| breach(&grants, &Project::default(), path, true).is_some();
    assert!(["munjigi.toml", ".husky/pre-commit", "scan.sh"].into_iter().all(is_closed));
    assert!(!["src/a.py", "tests/a.py", "conftest.py"].into_iter().any(is_closed));
}

#[test]
fn a_widened_folder_is_open_but_for_what_decides_a_check() {
    let commands = ["cd app/web && pnpm test", "sh ./app/ci/smoke.sh", "python -m pytest src"];
    let (spare, commands) =
        (vec![RepoPath::parse("app/").unwrap()], commands.map(Into::into).into());
    let grants = Grants { spare, commands, ..Grants::default() };
    let is_closed = |path, exists| {
        breach(&grants, &Project::default(), &format!("app/{path}"), exists).is_some()
    };
    for path in ["tests/a.py", "web/a.test.ts", "web/package.json", "ci/smoke.sh", "pyproject.toml"]
    {
        assert!(is_closed(path, true), "{path}");
    }
    for path in ["src/a.py", "Cargo.toml", "docs/testing.md", "web/pnpm-lock.yaml"] {
        assert!(!is_closed(path, true), "{path}");
    }
    assert!(!is_closed("tests/test_new.py", false));
    assert!(is_closed(".husky/pre-commit", true));
    assert!(is_closed("src/conftest.py", false) && is_closed("web/vitest.config.ts", false));
}
