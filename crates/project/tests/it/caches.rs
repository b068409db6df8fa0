//! What the person has downloaded, a real package manager does not download again in a tree.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use munjigi_project::{Dependencies, Project, Tree};
use munjigi_protocol::Hash;
use tiny_http::{Header, Response, Server};
use walkdir::WalkDir;

use crate::scratch::Scratch;

/// A person's checkout, and a registry that serves the folder `../registry`.
struct Person {
    scratch: Scratch,
    registry: Arc<Server>,
    address: String,
    /// How many packages the registry has served. Its indexes are not counted.
    downloads: Arc<AtomicUsize>,
}

impl Person {
    fn using(programs: &[&str]) -> Self {
        let scratch =
            Scratch::with(&[("../tmp/keep", ""), ("../registry/keep", "")]).using(programs);
        let registry = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let downloads = Arc::new(AtomicUsize::new(0));
        let (server, count, folder) = (registry.clone(), downloads.clone(), scratch.dir.clone());
        thread::spawn(move || serve(&server, &folder.join("registry"), &count));
        Self { address: format!("http://{}", registry.server_addr()), scratch, registry, downloads }
    }

    /// `REGISTRY` in the text stands for the registry's address.
    fn write(&self, path: &str, text: &str) -> &Self {
        self.scratch.write(path, text.replace("REGISTRY", &self.address));
        self
    }

    fn sh(&self, line: &str) -> &Self {
        sh(line, &self.scratch.tree, &self.scratch.variables());
        self
    }

    /// Publishes `sums` 1.0 as a wheel.
    fn with_wheel(&self) -> &Self {
        let (info, wheel) = ("../wheel/sums-1.0.dist-info", "sums-1.0-py3-none-any.whl");
        self.write("../wheel/sums.py", "")
            .write(&format!("{info}/METADATA"), "Metadata-Version: 2.1\nName: sums\nVersion: 1.0\n")
            .write(&format!("{info}/WHEEL"), "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            .write(&format!("{info}/RECORD"), "sums.py,,\n")
            .sh(&format!("python3 -m zipfile -c ../registry/{wheel} ../wheel/*"));
        let hash = Hash::of(fs::read(self.scratch.dir.join("registry").join(wheel)).unwrap());
        let link = format!("<a href='../{wheel}#sha256={hash}'>{wheel}</a>");
        self.write("../registry/sums/index.html", &link)
    }

    /// Runs `line` in a tree that holds `tracked`, and asserts that it downloads nothing and leaves
    /// the person's home folder as it was. `INSTALL` stands for the install command that is found.
    fn needs_no_download(&self, tracked: &[&str], line: &str) {
        let Scratch { dir, tree: checkout, .. } = &self.scratch;
        assert!(self.downloads.swap(0, Ordering::SeqCst) > 0, "the person downloaded nothing");
        let mut variables = self.scratch.variables();
        let files = tracked.iter().map(ToString::to_string).collect();
        let project =
            Project::open(checkout, Vec::new(), files, variables.clone().into_iter().collect());
        let (home, shared_cache) = (dir.join("state"), dir.join("shared"));
        let tree = Tree {
            project: &project,
            dir: home.join("app"),
            home,
            shared_cache,
            opened: Vec::new(),
        };
        for file in tracked {
            self.scratch
                .write(&format!("../state/app/{file}"), fs::read(checkout.join(file)).unwrap());
        }
        let before = contents(&dir.join("home"));
        tree.seed_for_install();
        let environment = tree.environment(Dependencies::Installed).unwrap();
        variables.extend(environment.variables.into_iter().filter_map(|(k, v)| Some((k, v?))));
        let install = project.install().map(|it| it.command).unwrap_or_default();
        sh(&line.replace("INSTALL", &install), &tree.dir, &variables);
        assert_eq!(self.downloads.load(Ordering::SeqCst), 0);
        assert!(contents(&dir.join("home")) == before, "the person's home folder changed");
    }
}

impl Drop for Person {
    fn drop(&mut self) {
        self.registry.unblock();
    }
}

fn serve(server: &Server, folder: &Path, downloads: &AtomicUsize) {
    for request in server.incoming_requests() {
        let path = folder.join(&request.url().replace("%2f", "/")[1..]);
        let path = if path.is_dir() { path.join("index.html") } else { path };
        let Ok(body) = fs::read(&path) else {
            request.respond(Response::empty(404)).unwrap();
            continue;
        };
        if ["whl", "tgz", "gem", "pom"].iter().any(|it| path.extension() == Some(it.as_ref())) {
            downloads.fetch_add(1, Ordering::SeqCst);
        }
        let mut response = Response::from_data(body);
        for header in ["Content-Type: text/html", "Cache-Control: max-age=3600, immutable"] {
            response.add_header(header.parse::<Header>().unwrap());
        }
        request.respond(response).unwrap();
    }
}

fn sh(line: &str, folder: &Path, variables: &BTreeMap<String, OsString>) {
    let mut command = Command::new("/bin/sh");
    let ran = command.args(["-ec", line]).current_dir(folder).env_clear().envs(variables).output();
    let ran = ran.unwrap();
    let output = [ran.stdout, ran.stderr].concat();
    assert!(ran.status.success(), "$ {line}\n{}", String::from_utf8_lossy(&output));
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = WalkDir::new(folder).into_iter().map(|it| it.unwrap().into_path());
    files.filter_map(|it| Some((it.clone(), fs::read(it).ok()?))).collect()
}

const PYPROJECT: &str = "[project]\nname = 'app'\nversion = '1'\nrequires-python = '>=3.9'\n\
    dependencies = ['sums']\n";

#[test]
#[ignore = "needs Python; run scripts/test"]
fn pip_downloads_nothing_again() {
    let person = Person::using(&["python3", "pip"]);
    let install = "pip install --disable-pip-version-check --target lib -r requirements.txt";
    person.write("requirements.txt", "--index-url REGISTRY\n--trusted-host 127.0.0.1\nsums\n");
    person.with_wheel().sh(install);
    person.needs_no_download(&["requirements.txt"], &format!("{install}; test -f lib/sums.py"));
}

#[test]
#[ignore = "needs uv; run scripts/test"]
fn uv_downloads_nothing_again() {
    let person = Person::using(&["python3", "uv"]);
    let index = "[[tool.uv.index]]\nurl = 'REGISTRY'\ndefault = true\n";
    person.with_wheel().write("pyproject.toml", &format!("{PYPROJECT}{index}")).sh("uv sync");
    let line = "INSTALL; .venv/bin/python -c 'import sums'";
    person.needs_no_download(&["pyproject.toml", "uv.lock"], line);
}

#[test]
#[ignore = "needs poetry; run scripts/test"]
fn poetry_downloads_nothing_again() {
    let person = Person::using(&["python3", "poetry"]);
    let rest = "[tool.poetry]\npackage-mode = false\n\
        [[tool.poetry.source]]\nname = 'r'\nurl = 'REGISTRY'\n";
    let environment = "python3 -m venv --without-pip .venv; export POETRY_KEYRING_ENABLED=0";
    person.with_wheel().write("pyproject.toml", &format!("{PYPROJECT}{rest}"));
    person.sh(&format!("{environment}; poetry install"));
    let line = format!("{environment}; INSTALL; .venv/bin/python -c 'import sums'");
    person.needs_no_download(&["pyproject.toml", "poetry.lock"], &line);
}

#[test]
#[ignore = "needs bun; run scripts/test"]
fn bun_downloads_nothing_again_with_either_lock_file() {
    for (lock, is_text) in [("bun.lock", true), ("bun.lockb", false)] {
        let person = Person::using(&["bun", "tar", "gzip"]);
        for (name, file, version) in [("sums", "sums", "1.0.0"), ("@x/y-2", "y-2", "2.0.0-rc.1")] {
            let fields = format!(r#""name": "{name}", "version": "{version}""#);
            let archive = format!("{name}/-/{file}-{version}.tgz");
            let release = format!(r#"{{{fields}, "dist": {{"tarball": "REGISTRY/{archive}"}}}}"#);
            let index = format!(r#"{{"name": "{name}", "versions": {{"{version}": {release}}}}}"#);
            person.write("../package/package.json", &format!("{{{fields}}}"));
            person.write(&format!("../registry/{name}/index.html"), &index);
            person.write(&format!("../registry/{archive}"), "");
            person.sh(&format!("cd ..; tar czf registry/{archive} package"));
        }
        let settings = format!("[install]\nregistry = 'REGISTRY'\nsaveTextLockfile = {is_text}\n");
        person.write(
            "package.json",
            r#"{"dependencies": {"sums": "1.0.0", "@x/y-2": "2.0.0-rc.1"}}"#,
        );
        person.write("bunfig.toml", &settings).sh("bun install");
        let line = "INSTALL; test -f node_modules/@x/y-2/package.json";
        person.needs_no_download(&["package.json", "bunfig.toml", lock], line);
    }
}

#[test]
#[ignore = "needs bundle; run scripts/test"]
fn bundler_downloads_nothing_again_wherever_it_keeps_gems() {
    let gem = "Gem::Specification.new('sums', '1.0') { |it| it.summary = 's'; it.author = 'a' }";
    for settings in ["", "BUNDLE_GLOBAL_GEM_CACHE: 'true'\n"] {
        let person = Person::using(&["ruby", "gem", "bundle"]);
        let home = format!("export GEM_HOME={}/home/gems", person.scratch.dir.display());
        person
            .write("../registry/gems/sums.gemspec", gem)
            .write("../home/.bundle/config", settings);
        person.write("../registry/versions", "---\nsums 1.0 0\n");
        person.write("../registry/info/sums", "---\n1.0 |\n");
        person.write("Gemfile", "source 'REGISTRY'\ngem 'sums'\n");
        person.sh(&format!("{home}; gem build -C ../registry/gems sums.gemspec; bundle install"));
        let line = format!("{home}; INSTALL; test -d vendor/bundle/ruby/*/gems/sums-1.0");
        person.needs_no_download(&["Gemfile", "Gemfile.lock"], &line);
    }
}

/// Maven needs no plugin to validate a project, but it does need the project's parent.
#[test]
#[ignore = "needs mvn; run scripts/test"]
fn maven_downloads_nothing_again() {
    let person = Person::using(&["java", "dirname", "uname", "ls", "expr", "tr", "which"]);
    let parent = "<groupId>g</groupId><artifactId>sums</artifactId><version>1</version>";
    let pom = |body: &str| {
        format!(
            "<project><modelVersion>4.0.0</modelVersion><packaging>pom</packaging>{body}</project>"
        )
    };
    let repository = "<repository><id>central</id><url>REGISTRY</url></repository>";
    let own = format!("<parent>{parent}</parent><artifactId>app</artifactId>");
    person.write("../registry/g/sums/1/sums-1.pom", &pom(parent));
    person.write("pom.xml", &pom(&format!("{own}<repositories>{repository}</repositories>")));
    let maven = which::which("mvn").unwrap();
    std::os::unix::fs::symlink(maven, person.scratch.dir.join("bin/mvn")).unwrap();
    // Java takes the home folder from the system's list of users.
    let line = r#"MAVEN_OPTS="-Duser.home=$HOME $MAVEN_OPTS" mvn -B validate"#;
    person.sh(line).needs_no_download(&["pom.xml"], line);
}

#[test]
#[ignore = "needs prek and uv; run scripts/test"]
fn prek_neither_clones_nor_installs_its_hooks_again() {
    let person = Person::using(&["python3", "prek", "uv", "git"]);
    let commit = "git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm a";
    let hook = "- {id: h, name: h, language: python, entry: python -Bc 'import sums'}\n";
    let backend =
        "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n";
    let builds = "def build_wheel(to, *_, name='sums-1.0-py3-none-any.whl'):\n    \
        import urllib.request as web\n    web.urlretrieve(f'REGISTRY/{name}', f'{to}/{name}')\n    \
        return name\n";
    person.write("../hooks/.pre-commit-hooks.yaml", hook).write("../hooks/backend.py", builds);
    person.write("../hooks/pyproject.toml", backend).with_wheel();
    let address = person.scratch.dir.join("hooks");
    let configuration =
        format!("repos: [{{repo: 'file://{}', rev: v1, hooks: [{{id: h}}]}}]", address.display());
    let line = format!("{commit}; prek run --all-files");
    person.write(".pre-commit-config.yaml", &configuration);
    person.sh(&format!("cd ../hooks; {commit}; git tag v1")).sh(&line);
    fs::remove_dir_all(address).unwrap();
    person.needs_no_download(&[".pre-commit-config.yaml"], &line);
}
