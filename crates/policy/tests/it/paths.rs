use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use munjigi_policy::{is_secret, resolve};

#[test]
fn secrets_are_told_by_name() {
    let secrets = ".env a/.env.local .ENV prod.env server.pem tls.key id_rsa ~/.ssh/deploy ~/.ssh \
        ~/.aws/credentials ~/.aws/* ~/.aws/x/../credentials .env* .en? .* *.pem *.pe? id_* ~/.ssh/* \
        .[e]nv credentials.json cred* my-service-account.json cookies.txt token.txt private_key.txt \
        ~/.netrc /proc/self/environ ~/.kube/config";
    let others = ".env.example .env.local.sample example.env credentials.rs src/private_key.rs \
        id_rsa.pub ~/.ssh/id_rsa.pub ~/.ssh/config ~/.ssh/known_hosts env.ts vite-env.d.ts .venv env \
        .env/bin/activate * src/* *.* *.json *.rs s* *test* .github/* .eslintrc* docs/secrets.md \
        src/credentials config.json cacert.pem token.rs . ..";
    for path in secrets.split_whitespace() {
        assert!(is_secret(path), "{path}");
    }
    for path in others.split_whitespace() {
        assert!(!is_secret(path), "{path}");
    }
}

#[test]
fn paths_are_followed_as_the_system_follows_them() {
    let scratch = tempfile::tempdir().unwrap();
    let (root, home) = (scratch.path().join("root"), scratch.path().join("home"));
    fs::create_dir_all(root.join("modules/m")).unwrap();
    fs::create_dir_all(home.join("deep")).unwrap();
    let links = [
        ("in", "modules/m"),
        ("out", "../home/deep"),
        ("dangling", "../home/missing"),
        ("pending", "modules/new.rs"),
        ("loop", "loop"),
        ("../alias", "root"),
    ];
    for (link, target) in links {
        symlink(target, root.join(link)).unwrap();
    }
    let folds_case = root.join("MODULES").exists();
    let cases = [
        (".", Some("")),
        ("new/deeper/a.rs", Some("new/deeper/a.rs")),
        ("modules/./m/../a", Some("modules/a")),
        ("in/a.rs", Some("modules/m/a.rs")),
        ("in/../a.rs", Some("modules/a.rs")),
        ("pending", Some("modules/new.rs")),
        ("../alias/a", Some("a")),
        ("~/../root/a", Some("a")),
        ("MODULES/M/a", Some(if folds_case { "modules/m/a" } else { "MODULES/M/a" })),
        ("../root2/a", None),
        ("out/../a", None),
        ("missing/../out/a", None),
        ("dangling", None),
        ("loop/a", None),
        ("~/a", None),
        ("~other/a", None),
        ("/etc/passwd", None),
    ];
    for (path, inside) in cases {
        for root in [root.clone(), scratch.path().join("alias")] {
            assert_eq!(
                resolve(&root, &root, Some(&home), path).inside.as_deref(),
                inside,
                "{path}"
            );
        }
    }
    assert_eq!(resolve(&root, Path::new("in"), None, "a").inside.unwrap(), "modules/m/a");
    assert_eq!(resolve(&root, &root, None, "~/a").inside, None);
    let real_home = home.canonicalize().unwrap();
    assert_eq!(resolve(&root, &root, None, "dangling").absolute, real_home.join("missing"));
}
