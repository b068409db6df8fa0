//! A worker needs only its order and the commits that the order names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use munjigi_app::{ReadyAgents, Repository};
use munjigi_protocol::{Hash, Outcome, Pause};
use munjigi_worker::{Amounts, Caller, Error, Machine, Order, Report, Worker};
use serde_json::{Value, json};

use crate::support::*;

#[derive(Default)]
struct BlobsInMemory(Mutex<HashMap<Hash, Vec<u8>>>);

impl Caller for BlobsInMemory {
    fn put_blob(&self, bytes: &[u8]) -> Result<Hash, Error> {
        self.0.lock().unwrap().insert(Hash::of(bytes), bytes.to_vec());
        Ok(Hash::of(bytes))
    }

    fn blob(&self, hash: &Hash) -> Result<Vec<u8>, Error> {
        Ok(self.0.lock().unwrap()[hash].clone())
    }

    fn report(&self, _: Report) -> Result<(), Error> {
        Ok(())
    }

    fn pause(&self, _: Amounts) -> Option<Pause> {
        None
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Carries out the order in `file` in the current folder's repository, and writes the outcome there.
fn work(file: &Path) {
    let state_dir = env::home_dir().unwrap().join("state");
    let repository = Repository::discover(".".as_ref()).unwrap();
    let machine = Machine {
        program: BINARY.into(),
        protected: vec![repository.root.clone(), state_dir.clone()],
        checkouts: vec![repository.root.clone()],
        children_lock: env::home_dir().unwrap().join("children"),
        state_dir: state_dir.clone(),
        withheld: Default::default(),
    };
    let worker = Worker::new(
        machine,
        repository,
        state_dir.join("trees"),
        Default::default(),
        ReadyAgents::default(),
    );
    let order: Order = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let outcome: Outcome = worker.carry_out(&order, &BlobsInMemory::default()).unwrap();
    fs::write(file, json!(outcome).to_string()).unwrap();
}

#[test]
fn a_worker_in_another_process_with_another_home_builds_and_checks() {
    const NAME: &str = "worker::a_worker_in_another_process_with_another_home_builds_and_checks";
    if let Some(file) = env::var_os("ORDER") {
        return work(&PathBuf::from(file));
    }
    let world = World::new();
    world.sh("git clone -q . ../clone; mkdir ../other-home");
    let base =
        json!({"id": world.git("rev-parse HEAD"), "tree": world.git("rev-parse HEAD^{tree}")});
    world.sh("rm -rf ../home/.config .git");
    let agent = json!({"kind": "command", "command": ["sh", "-c", done(FIX)]});
    let config = json!({"agents": {"only": agent}, "roles": {"default": "only"}});
    let terms = json!({"run": "far", "branch": "main", "config": config, "first_config": config,
        "found": {"checks": false, "setup": false}, "retries": 0, "is_sandboxed": true,
        "was_unconfined": false, "is_alone": false, "is_for_stranger": false});
    let send = |work: Value| {
        let (file, key) = (world.root.join("order.json"), json!({"stage": "build", "path": []}));
        fs::write(&file, json!({"key": key, "work": work, "terms": terms}).to_string()).unwrap();
        let mut worker = world.program(env::current_exe().unwrap());
        worker.env("HOME", world.root.join("other-home")).env("ORDER", &file);
        Ran::of(worker.args(["--exact", NAME]).current_dir(world.root.join("clone"))).exits(0);
        serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap()
    };
    let check = |commit: &Value| {
        let check = json!({"check": "C1", "command": "sh test.sh", "base": base, "commit": commit,
            "purpose": "change", "to_build": [], "expected": "pass", "may_remember": false, "is_clean": false,
            "follows_rework": false});
        send(json!({"RunCheck": check}))["run_check"]["exit"]["code"].clone()
    };

    assert_eq!(check(&base), 1);
    let turn = json!({"role": "builder", "slice": "A", "grants": munjigi_protocol::Grants::default(),
        "workspace": {"Write": {"start": base, "branch": "munjigi/far/slice-A"}},
        "prompt": "Make it add.", "closing": "", "facets": [], "attachments": [], "schema": {}});
    let written = send(json!({"Turn": turn}))["turn"]["written"].clone();
    assert_eq!(check(&written), 0);
    assert_eq!(world.git("-C ../clone show munjigi/far/slice-A:add.sh"), FIXED.trim_end());
}
