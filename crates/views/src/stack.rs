//! A change that is delivered as one pull request for each slice.

use munjigi_protocol::{Act, Publication, Reach, Shipment, StackEntry};
use munjigi_text::one_line;

use crate::{
    Messages, count, id, listed, literal, padded, preceded, quoted, say, section, verdicts,
};

/// What a gate says of the pull requests that are to come.
pub(super) fn planned(entries: &[StackEntry], words: Messages) -> String {
    let row = |StackEntry { slice, parent, reach }: &StackEntry| {
        let how_far = words.get(match reach {
            Reach::Commit | Reach::Branch => id!("stack-to-branch"),
            Reach::Push => id!("stack-to-push"),
            Reach::PullRequest => id!("stack-to-pull-request"),
            Reach::Merge | Reach::Deploy => id!("stack-to-merge"),
        });
        let row = match parent {
            Some(parent) => say!(words, "stack-on-slice", slice, parent, how_far),
            None => say!(words, "stack-on-base", slice, how_far),
        };
        format!("  {row}\n")
    };
    let heading = if entries.len() == 1 { id!("stack-one-slice") } else { id!("stack-planned") };
    section(&words.get(heading), entries.iter().map(row).collect())
}

/// One question about all the pushes of a stack, or all its pull requests.
pub(super) fn question(publications: &[Publication], words: Messages) -> String {
    let (mut text, mut warning, mut question) = (String::new(), String::new(), id!("stack-push"));
    for Publication { remote, branch, commit, act } in publications {
        let (commit, branch) = (commit.short(), literal(branch));
        match act {
            Act::PullRequest { into, title, body, .. } => {
                let heading = say!(words, "stack-pull-request", branch, into = literal(into));
                text += &format!("{heading}\n{}", quoted(&format!("{title}\n\n{body}")));
                question = id!("stack-open");
            }
            _ => text += &format!("  {}\n", say!(words, "stack-branch", commit, branch)),
        }
        if let Act::Push { own_commits: own @ 1.., leaks } = act {
            let commits = count!(words, "count-commits", own);
            warning = say!(words, "stack-own-commits", commits, remote = remote.name) + "\n";
            warning.extend((!leaks.is_empty()).then(|| say!(words, "push-secrets") + "\n"));
            warning += &words.each(leaks, verdicts::leak);
        }
    }
    let url = literal(publications.first().map_or("", |it| &it.remote.url));
    text + &warning + &say!(words, question, number = publications.len(), url)
}

/// A table of how far each slice has come.
pub(super) fn table(shipments: &[Shipment], words: Messages) -> String {
    let row = |it: &Shipment| {
        let (slice, state) = (listed(&it.slices), padded(&state(it, words), 16));
        let place = one_line(it.pull_request.as_ref().unwrap_or(&it.branch));
        format!("  {slice:4} {state} {place}{}\n", preceded(" ", remark(it, words)))
    };
    section(&say!(words, "stack-heading"), shipments.iter().map(row).collect())
}

pub(crate) fn state(shipment: &Shipment, words: Messages) -> String {
    words.get(match shipment {
        Shipment { is_merged: true, .. } => id!("stack-merged"),
        Shipment { pull_request: Some(_), .. } => id!("stack-is-open"),
        Shipment { pushed_to: Some(_), .. } => id!("stack-pushed"),
        _ => id!("stack-committed"),
    })
}

/// What holds the slice back, or else what it stands on.
pub(crate) fn remark(shipment: &Shipment, words: Messages) -> Option<String> {
    if !shipment.waits_for.is_empty() {
        return Some(say!(words, "stack-waits-for", slices = listed(&shipment.waits_for)));
    }
    let parent = shipment.in_stack.as_ref()?.parent.as_ref().filter(|_| !shipment.is_merged)?;
    Some(say!(words, "stack-after", parent))
}
