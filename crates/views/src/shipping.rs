//! Pushes, pull requests and applies.

use munjigi_protocol::{Act, ObjectId, Publication, Reach, Shipment, SliceId};
use munjigi_text::one_line;

use crate::{Messages, comments, count, id, line, listed, literal, quoted, report, say, verdicts};

pub(super) fn question(
    Publication { remote, branch, commit, act }: &Publication,
    words: Messages,
) -> String {
    let (commit, branch, url) = (commit.short(), literal(branch), literal(&remote.url));
    match act {
        Act::Push { own_commits: 0, .. } => say!(words, "push", commit, branch, url),
        Act::Push { own_commits, leaks } => {
            let mut secrets = String::from_iter(leaks.iter().map(|it| verdicts::leak(it, words)));
            if !leaks.is_empty() {
                secrets = format!("{}\n{secrets}", say!(words, "push-secrets"));
            }
            let commits = count!(words, "count-commits", own_commits);
            say!(
                words,
                "push-with-own",
                secrets,
                commits,
                remote = remote.name,
                commit,
                branch,
                url
            )
        }
        Act::PullRequest { into, title, body } => {
            let text = quoted(&format!("{title}\n\n{body}"));
            say!(words, "open-pull-request", text, branch, into, url)
        }
        Act::Merge { url, into, .. } => say!(words, "merge", url = literal(url), into, commit),
        Act::Comments { pull_request, comments } => {
            comments::all(comments) + &say!(words, "comments", number = pull_request, url)
        }
    }
}

pub(super) fn act(act: &Act, words: Messages) -> String {
    match act {
        Act::Push { .. } => say!(words, "act-push"),
        Act::PullRequest { .. } => say!(words, "act-pull-request"),
        Act::Merge { .. } => say!(words, "act-merge"),
        Act::Comments { .. } => say!(words, "act-review"),
    }
}

/// Tells the person which later gates follow a land gate that commits to a branch of its own.
pub(super) fn onward(reach: Reach, words: Messages) -> String {
    match reach {
        Reach::Commit | Reach::Branch => String::new(),
        Reach::Push => format!("{}\n", say!(words, "onward-push")),
        Reach::PullRequest => format!("{}\n", say!(words, "onward-pull-request")),
        Reach::Merge | Reach::Deploy => format!("{}\n", say!(words, "onward-merge")),
    }
}

pub(super) fn deploy_failed(
    slice: &SliceId,
    command: &str,
    output: Option<&str>,
    parked: &[SliceId],
    words: Messages,
) -> String {
    let how =
        words.get(if output.is_some() { id!("apply-failed") } else { id!("apply-cut-short") });
    let output = report(&say!(words, "apply-said"), output.unwrap_or_default());
    let parked = line(&say!(words, "apply-parked"), parked);
    say!(words, "deploy_failed", slice, how, command = quoted(command), output, parked)
}

pub(super) fn ending(shipments: &[Shipment], left: &[SliceId], words: Messages) -> String {
    let shipment = |it: &Shipment| {
        let place =
            it.repository.as_ref().map_or(String::new(), |name| format!("{}: ", literal(name)));
        let verb = if it.is_landed { id!("landed") } else { id!("committed") };
        let commits = listed(it.commits.iter().map(ObjectId::short));
        let mut text = format!("{place}{}\n", say!(words, verb, branch = it.branch, commits));
        text.extend(
            it.pushed_to
                .iter()
                .map(|url| format!("  {}\n", say!(words, "shipped-pushed", url = literal(url)))),
        );
        let state = words.get(if it.is_merged {
            id!("shipped-merged")
        } else {
            id!("shipped-pull-request")
        });
        text.extend(it.pull_request.iter().map(|url| format!("  {state}: {}\n", one_line(url))));
        text + &line(&format!("  {}", say!(words, "shipped-applied")), &it.applied)
            + &line(&format!("  {}", say!(words, "shipped-not-applied")), &it.not_applied)
    };
    let text: String = shipments.iter().map(shipment).collect();
    (text + &line(&say!(words, "shipped-left"), left)).trim_end().to_owned()
}
