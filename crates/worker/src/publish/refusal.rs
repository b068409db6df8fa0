//! Why munjigi does not push or merge, where the words are not GitHub's own.

use munjigi_protocol::reasons;

reasons! {
    pub(super) enum Refusal<'a>: "publish" {
        RemoteChanged { name: &'a str, url: &'a str } = "`{name}` is no longer {url}",
        NoReply(seconds: u64) = "there was no answer in {seconds} s",
        NoPullRequest(url: &'a str) = "{url} is no pull request",
        UncheckedCommits = "the pull request has commits that munjigi has not checked",
        Retargeted(branch: &'a str) = "the pull request is no longer for {branch}",
        Closed = "the pull request is closed; reopen it, and retry",
        BaseMoved { branch: &'a str, commit: &'a str } =
            "{branch} is not at {commit} there, so the merge would give a tree that nobody has \
            checked",
        MergedUnchecked = "someone has merged it with commits that munjigi has not checked",
        BranchGone(branch: &'a str) = "the remote no longer has the branch {branch}",
        ThrownOut(reason: &'a str) =
            "it was taken out of the merge queue, and no check has failed there that passes on its \
            base; GitHub's reason is `{reason}`",
        Method { wanted: &'a str, allowed: &'a str } =
            "the repository does not allow `{wanted}`; set `delivery.merge` to `{allowed}`, \
            answer `retry`, and resume with `--config FILE`",
        NoMethod = "the repository's rules allow no way to merge",
        ChecksFailed(names: &'a str) =
            "GitHub blocks the merge, and these checks have failed there: {names}",
        Blocked = "GitHub blocks the merge until its rules are met, such as an approving review",
        Draft = "the pull request is a draft; mark it as ready, and retry",
        Behind(branch: &'a str) = "the pull request is behind {branch}",
        Conflicts(branch: &'a str) = "the pull request conflicts with {branch}",
        UnknownState(state: &'a str) =
            "GitHub calls the pull request `{state}`, which munjigi does not know to be safe",
        StillWaiting { seconds: u64, names: &'a str } =
            "after {seconds} s it is still waiting for {names}",
    }
}
