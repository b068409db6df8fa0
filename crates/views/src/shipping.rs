//! Pushes, pull requests and applies.

use munjigi_protocol::{Act, ObjectId, Publication, Reach, Shipment, SliceId, ThreadReply};
use munjigi_text::one_line;

use crate::{
    Messages, comments, count, id, line, listed, literal, preceded, quoted, say, stack, verdicts,
};

pub(super) fn question(publication: &Publication, words: Messages) -> String {
    let Publication { remote, branch, commit, act } = publication;
    let place = if matches!(act, Act::Push { .. }) { remote } else { remote.asked() };
    let (commit, url) = (commit.short(), literal(&place.url));
    let branch = literal(remote.branch_for(branch));
    match act {
        Act::Push { own_commits: 0, .. } => say!(words, "push", commit, branch, url),
        Act::Push { own_commits, leaks } => {
            let heading = (!leaks.is_empty()).then(|| say!(words, "push-secrets") + "\n");
            let secrets = heading.unwrap_or_default() + &words.each(leaks, verdicts::leak);
            let (commits, remote) = (count!(words, "count-commits", own_commits), &remote.name);
            say!(words, "push-with-own", secrets, commits, remote, commit, branch, url)
        }
        Act::PullRequest { into, title, body } => {
            let text = quoted(&format!("{title}\n\n{body}"));
            say!(words, "open-pull-request", text, branch, into, url)
        }
        Act::Merge { url, into, failing, .. } => {
            line(&say!(words, "merge-failing"), failing)
                + &say!(words, "merge", url = literal(url), into, commit)
        }
        Act::Enqueue { url, into, failing } => {
            line(&say!(words, "merge-failing"), failing)
                + &say!(words, "enqueue", url = literal(url), into, commit)
        }
        Act::Replies { pull_request, replies } => {
            let reply = |it: &ThreadReply, words: Messages| {
                let (place, heading) = (literal(&it.place), say!(words, "replies-reply"));
                format!("{place}\n{}{heading}\n{}\n", quoted(&it.asked), quoted(&it.body))
            };
            words.each(replies, reply) + &say!(words, "replies", number = pull_request, url)
        }
        Act::Comments { pull_request, comments } => {
            comments::all(comments) + &say!(words, "comments", number = pull_request, url)
        }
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

pub(super) fn ending(shipments: &[Shipment], left: &[SliceId], words: Messages) -> String {
    let shipment = |it: &Shipment| {
        let place =
            it.repository.as_ref().map_or(String::new(), |name| format!("{}: ", literal(name)));
        let slice = it.in_stack.as_ref().map(|entry| {
            let remark = preceded(" ", stack::remark(it, words));
            format!("{}{remark}: ", say!(words, "stack-slice", slice = entry.slice))
        });
        let place = place + &slice.unwrap_or_default();
        let verb = if it.is_landed { id!("landed") } else { id!("committed") };
        let commits = listed(it.commits.iter().map(ObjectId::short));
        let mut text = format!("{place}{}\n", say!(words, verb, branch = it.branch, commits));
        if let Some(url) = &it.pushed_to {
            text += &format!("  {}\n", say!(words, "shipped-pushed", url = literal(url)));
        }
        if let Some(url) = &it.pull_request {
            let state =
                if it.is_merged { id!("shipped-merged") } else { id!("shipped-pull-request") };
            text += &format!("  {}: {}\n", words.get(state), one_line(url));
        }
        text + &line(&format!("  {}", say!(words, "shipped-applied")), &it.applied)
            + &line(&format!("  {}", say!(words, "shipped-not-applied")), &it.not_applied)
    };
    let text: String = shipments.iter().map(shipment).collect();
    (text + &line(&say!(words, "shipped-left"), left)).trim_end().to_owned()
}
