//! CI: jobs that really run on a checkout of each commit, and what GitHub says of them.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::State;
use super::http::{Reply, Request};

/// A job's script is run again at each look for as long as it exits with one of these.
pub(crate) const RUNNING: i32 = 75;
pub(crate) const UNREPORTED: i32 = 76;
pub(crate) const CANCELLED: i32 = 77;

#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) name: &'static str,
    /// `$EVENT` is `push` for a commit of `main`, and else `merge_group` or `pull_request`. `$TRACE`
    /// is as for an agent.
    pub(crate) script: String,
    /// Whether it reports a commit status, as services other than GitHub Actions may.
    pub(crate) is_status: bool,
}

impl Job {
    pub(crate) fn new(name: &'static str, script: &str) -> Self {
        Self { name, script: script.to_owned(), is_status: false }
    }
}

/// A job's id is its position among these.
#[derive(Clone)]
pub(crate) struct JobRun {
    job: Job,
    commit: String,
    exit: i32,
    output: String,
}

pub(super) fn route(state: &mut State, request: &Request) -> Option<Reply> {
    Some(match request.words()[..] {
        ["GET", "commits", commit, "check-runs" | "status" | "check-suites"]
            if state.git(&["cat-file", "-e", commit]).is_none() =>
        {
            Reply::error(422, &format!("No commit found for SHA: {commit}"))
        }
        ["GET", "commits", commit, "check-runs"] => {
            let runs = state.run_jobs(commit).into_iter().filter(|(_, run)| !run.job.is_status);
            request.page(runs.map(check_run).collect(), Some("check_runs"))
        }
        ["GET", "commits", commit, "status"] => {
            let runs = state.run_jobs(commit).into_iter().filter(|(_, run)| run.job.is_status);
            request.page(runs.map(|(_, run)| status(&run)).collect(), Some("statuses"))
        }
        // An installed app has a suite for every commit, which stays queued if it has no checks.
        ["GET", "commits", _, "check-suites"] => {
            let app = json!({"slug": "idle", "name": "Idle"});
            let idle = json!({"status": "queued", "conclusion": null, "app": app});
            request.page(vec![idle], Some("check_suites"))
        }
        // GitHub redirects to a store of files, and `gh` follows by itself.
        ["GET", "actions", "jobs", id, "logs"] => Reply::text(302, "")
            .with("location", &format!("http://api.github.localhost/stored/{id}")),
        ["GET", "", "stored", id] => {
            Reply::text(200, &log(state.job_runs.get(id.parse::<usize>().ok()?)?))
        }
        _ => return None,
    })
}

fn check_run((id, run): (usize, JobRun)) -> Value {
    let (status, conclusion) = match run.exit {
        RUNNING => ("in_progress", None),
        0 => ("completed", Some("success")),
        CANCELLED => ("completed", Some("cancelled")),
        _ => ("completed", Some("failure")),
    };
    json!({
        "id": id, "name": run.job.name, "head_sha": run.commit, "status": status,
        "conclusion": conclusion, "app": {"slug": "github-actions"},
        "output": {"title": null, "summary": null, "text": null, "annotations_count": 0},
    })
}

fn status(run: &JobRun) -> Value {
    let state = match run.exit {
        RUNNING => "pending",
        0 => "success",
        _ => "failure",
    };
    json!({"context": run.job.name, "state": state, "description": run.output, "target_url": null})
}

fn log(run: &JobRun) -> String {
    let text = format!(
        "##[group]Run actions/checkout@v6\n##[endgroup]\nSyncing repository\n\
         ##[group]Run ./{name}\n\x1b[36;1m./{name}\x1b[0m\nenv:\n  RUNNER: hosted\n##[endgroup]\n\
         {}##[error]Process completed with exit code {}.\nPost job cleanup.\n",
        run.output,
        run.exit,
        name = run.job.name,
    );
    let lines = text.lines().map(|line| format!("2026-01-01T00:00:00.0000000Z {line}\n"));
    format!("\u{feff}{}", String::from_iter(lines))
}

impl State {
    /// Whether each job that has been reported on `commit` has passed, or `None` while it runs.
    pub(super) fn results(&mut self, commit: &str) -> Vec<(&'static str, Option<bool>)> {
        let result =
            |(_, run): (_, JobRun)| (run.job.name, (run.exit != RUNNING).then_some(run.exit == 0));
        self.run_jobs(commit).into_iter().map(result).collect()
    }

    fn run_jobs(&mut self, commit: &str) -> Vec<(usize, JobRun)> {
        let mut all = Vec::new();
        for job in self.jobs.clone() {
            let has_ended = |run: &JobRun| {
                (run.job.name, &*run.commit) == (job.name, commit)
                    && ![RUNNING, UNREPORTED].contains(&run.exit)
            };
            let id = self.job_runs.iter().position(has_ended).unwrap_or_else(|| {
                self.job_runs.push(self.run_job(job, commit));
                self.job_runs.len() - 1
            });
            all.push((id, self.job_runs[id].clone()));
        }
        all.retain(|(_, run)| run.exit != UNREPORTED);
        all
    }

    fn run_job(&self, job: Job, commit: &str) -> JobRun {
        let checkout = self.bare.with_file_name("runner");
        let _ = fs::remove_dir_all(&checkout);
        fs::create_dir(&checkout).unwrap();
        self.git(&["--work-tree", checkout.to_str().unwrap(), "checkout", commit, "--", "."])
            .unwrap();
        let is_in = |list: &[&str]| self.git(list).unwrap().contains(commit);
        let event = match () {
            _ if is_in(&["rev-list", "--first-parent", "main"]) => "push",
            _ if is_in(&["for-each-ref", "refs/heads/gh-readonly-queue"]) => "merge_group",
            _ => "pull_request",
        };
        let mut sh = Command::new("/bin/sh");
        sh.env_clear().env("EVENT", event).env("TRACE", self.bare.with_file_name("trace"));
        let ran = sh.current_dir(checkout).args(["-c", &job.script]).output().unwrap();
        let output = String::from_utf8_lossy(&ran.stdout).into_owned();
        JobRun { job, commit: commit.to_owned(), exit: ran.status.code().unwrap(), output }
    }
}
