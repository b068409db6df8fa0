//! Pushes, pull requests and applies.

use munjigi_model::text::one_line;
use munjigi_model::{Act, ObjectId, Publication, Reach, Shipment, SliceId};

use super::messages::Messages;
use super::{comments, counted, line, listed, literal, quoted, report};

pub(super) fn question(
    Publication { remote, branch, commit, act }: &Publication,
    words: Messages,
) -> String {
    let (commit, branch, url) = (commit.short(), literal(branch), literal(&remote.url));
    match act {
        Act::Push { own_commits: 0 } => format!("Push {commit} to {branch} at {url}?"),
        Act::Push { own_commits } => format!(
            "The change stands on {} of yours that {} is not known to have, and that would go too.\nPush {commit} to {branch} at {url}?",
            counted(*own_commits, "commit"),
            remote.name
        ),
        Act::PullRequest { into, title } => {
            format!(
                "{}Open a pull request of {branch} into {into} at {url}, with this title, the design and the receipt?",
                quoted(title)
            )
        }
        Act::Merge { url, into, .. } => format!("Merge {} into {into}, at {commit}?", literal(url)),
        Act::Comments { pull_request, comments } => {
            comments::all(comments)
                + &words.with("comments", &[("number", pull_request), ("url", &url)])
        }
    }
}

pub(super) fn act(act: &Act) -> &'static str {
    match act {
        Act::Push { .. } => "the push",
        Act::PullRequest { .. } => "the pull request",
        Act::Merge { .. } => "the merge",
        Act::Comments { .. } => "the review",
    }
}

/// What follows a land gate that leaves the change on its own branch.
pub(super) fn onward(reach: Reach) -> &'static str {
    match reach {
        Reach::Commit | Reach::Branch => "",
        Reach::Push => "You are asked again before the push.\n",
        Reach::PullRequest => "You are asked again before the push and the pull request.\n",
        Reach::Merge | Reach::Deploy => {
            "You are asked again before the push, the pull request and the merge.\n"
        }
    }
}

pub(super) fn deploy_failed(
    slice: &SliceId,
    command: &str,
    output: Option<&str>,
    parked: &[SliceId],
) -> String {
    let how =
        if output.is_some() { "failed" } else { "was cut short, so it may or may not have worked" };
    format!(
        "The apply of slice {slice} {how}:\n{}{}{}munjigi never runs it again. What now?",
        quoted(command),
        report("It said:", output.unwrap_or_default()),
        line("Parked", parked)
    )
}

pub(super) fn ending(shipments: &[Shipment], left: &[SliceId]) -> String {
    let shipment = |it: &Shipment| {
        let place =
            it.repository.as_ref().map_or(String::new(), |name| format!("{}: ", literal(name)));
        let verb = if it.is_landed { "Landed" } else { "Committed" };
        let mut text = format!(
            "{place}{verb} on {} as {}.\n",
            it.branch,
            listed(it.commits.iter().map(ObjectId::short))
        );
        text.extend(it.pushed_to.iter().map(|url| format!("  Pushed to {}.\n", literal(url))));
        let state = if it.is_merged { "Merged" } else { "Pull request" };
        text.extend(it.pull_request.iter().map(|url| format!("  {state}: {}\n", one_line(url))));
        text + &line("  Applied", &it.applied) + &line("  Not applied", &it.not_applied)
    };
    let text: String = shipments.iter().map(shipment).collect();
    (text + &line("Not built, for want of a set-up that works or of what they wait for", left))
        .trim_end()
        .to_owned()
}
