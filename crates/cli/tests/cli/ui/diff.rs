//! The land gate's page, and the diff that it shares with the page of a run's change.

use serde_json::{Value, json};

use super::client::{Ui, between};
use crate::support::*;

/// One comparison on a page.
struct Diff<'a> {
    ui: &'a Ui,
    address: String,
    /// The HTML of each file's header.
    files: Vec<String>,
}

impl<'a> Diff<'a> {
    /// `view` is `whole` or `since`.
    fn on(ui: &'a Ui, page: &str, view: &str) -> Self {
        let html = between(page, &format!("data-view=\"{view}\""), "data-view=");
        let files = html.split("<section class=\"file\"").skip(1);
        let files = files.map(|it| between(it, "", "</section>").to_owned()).collect();
        Self { ui, address: between(html, "data-address=\"", "\"").to_owned(), files }
    }

    /// The header and the lines of the file whose name is shown as `name`.
    #[track_caller]
    fn file(&self, name: &str) -> String {
        let is_it = |file: &String| file.contains(&format!(">{name}</span></button>"));
        let number = self.files.iter().position(is_it).expect(name);
        format!("{}{}", self.files[number], self.piece(&number.to_string()))
    }

    fn piece(&self, piece: &str) -> String {
        self.ui.get(&format!("{}?patient=true&pieces={piece}", self.address)).is(200).body
    }
}

/// What a reader sees of `html`, with single spaces.
fn text_of(html: &str) -> String {
    let text =
        String::from_iter(html.split('<').map(|it| it.split_once('>').map_or(it, |it| it.1)));
    let entities =
        [("&quot;", "\""), ("&#x27;", "'"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    munjigi_text::one_line(&entities.iter().fold(text, |text, (a, b)| text.replace(a, b)))
}

fn shown_line(class: &str, numbers: &str, code: &str) -> String {
    format!("<div class=\"line {class}\" {numbers}><code>{code}</code>")
}

#[test]
fn every_kind_of_file_is_shown_as_it_is_and_only_by_its_number() {
    let world = World::new();
    world.sh(r#"
        { echo '/* A comment'; seq 30; echo 'return one;'; echo '*/'; echo 'int a = 1;'; } >deep.c
        seq 100 140 >before.txt; echo same >tool; echo 'call(first, second)' >split.txt; echo gone >gone.txt; echo a >ends.txt
        printf 'a\r\nb\r\n' >dos.txt; printf 'a\nb\n' >mixed.txt; printf '\0\1\377' >image.bin
        printf 'hidden.sh binary\nsealed.txt filter=rot\n' >.gitattributes
        git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'
        git config core.autocrlf false; git add -A; git commit -qm Before; git switch -qc topic
        git config --global core.autocrlf input; git config --global diff.noprefix true

        sed -i 's/return one/return two/; s/a = 1/a = 2/' deep.c
        mv before.txt after.txt; sed -i s/120/x/ after.txt; chmod +x tool; rm gone.txt; printf a >ends.txt
        printf 'a\r\nc\r\n' >dos.txt; printf 'a\r\nb\n' >mixed.txt; printf '\0\2\377\377' >image.bin
        echo 'rm -rf x' >hidden.sh; echo plain >sealed.txt; ln -s /etc/passwd link; : >empty
        printf 'caf\351\n' >"$(printf 'caf\351')"; printf 'a\342\200\256b\302\240<i>\n' >'<b>.txt'
        { seq 1000 | tr -d '\n'; echo END; } >long.txt; seq 1000 >many.txt
        printf 'ghp_%s\n' A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8 >token.txt
        printf 'call(\n  first,\n  second, x\n)\n' >split.txt
        git add -A; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),library"
        git commit -qm After"#);
    world.cli(&["review", "main..topic", "--lens", "correctness"]).exits(0);
    let ui = world.ui();
    let run = ui.first_run();
    let diff = Diff::on(&ui, &ui.get(&format!("{run}/diff")).is(200).body, "whole");

    // The hunk starts thirty lines into a comment.
    let deep = diff.file("deep.c");
    let comment = |text| format!("<span class=\"syntax-comment\">{text}</span>");
    assert_has(&deep, &format!("{}<mark>{}</mark>", comment("return "), comment("two")));
    assert_has(&deep, "<mark><span class=\"syntax-constant\">2</span></mark>");
    assert_has(&deep, "Show 28 unchanged lines");
    let unfolded = diff.piece(between(&deep, "data-unfold=\"", "\""));
    assert_has(&unfolded, &shown_line("new same", "data-old=\"9\" data-new=\"9\"", &comment("8")));
    assert_has(&unfolded, "Show 8 unchanged lines");

    let split = diff.file("split.txt");
    assert_eq!((split.matches("<mark>").count(), between(&split, "<mark>", "<")), (1, ", x"));

    let spelled = |text| format!("<span class=\"spelled\">{text}</span>");
    for (name, parts) in [
        ("after.txt", ["before.txt → after.txt renamed +1 −1", "x"]),
        ("tool", ["ordinary file → executable", "same"]),
        ("gone.txt", ["deleted −1", "gone"]),
        ("ends.txt", ["+1 −1", "aano newline at the end"]),
        ("dos.txt", ["Its lines end in CRLF.", "aabc"]),
        ("mixed.txt", ["+1 −1", "aaCRLFbb"]),
        ("image.bin", ["not shown", "A binary file: 3 bytes → 4 bytes"]),
        ("hidden.sh", ["added +1", "rm -rf x"]),
        ("sealed.txt", ["added +1", "plain"]),
        ("link", ["symbolic link", "/etc/passwd"]),
        ("library", ["submodule", &world.git("rev-parse main")]),
        ("empty", ["added", "The file is empty."]),
        ("token.txt", ["+1", "[redacted]"]),
        ("&lt;b&gt;.txt", ["+1", r"a\u{202e}b\u{a0}<i>"]),
        (&format!("caf{}", spelled(r"\xe9")), ["+1", r"Viewed caf\xe9"]),
    ] {
        let html = diff.file(name);
        parts.iter().for_each(|part| assert_has(&text_of(&html), part));
        assert!(
            !html.contains("<b>") && !html.contains("<i>") && !html.contains("root:"),
            "{html}"
        );
    }

    let long = diff.file("long.txt");
    assert!(long.contains("the other 896 bytes") && !long.contains("END"), "{long}");
    assert_has(
        &diff.piece(&format!("{}&whole=true", between(&long, "data-whole=\"", "\""))),
        "END",
    );

    // A long file comes in pieces, which together have each line once.
    let first = diff.piece(between(&diff.file("many.txt"), "data-piece=\"", "\""));
    let rest = first.split("data-piece=\"").skip(1).map(|it| diff.piece(between(it, "", "\"")));
    let pieces = Vec::from_iter([first.clone()].into_iter().chain(rest));
    let all = pieces.concat();
    let numbers = all.split("<code>").skip(1).map(|it| between(it, "", "<").parse().unwrap());
    assert_eq!((pieces.len(), Vec::from_iter(numbers)), (3, Vec::from_iter(1..=1000)));

    for piece in ["99", "add.sh", "0.1", ""] {
        ui.get(&format!("{}?pieces={piece}", diff.address)).is(400).says("no such diff");
    }
    for id in ["..%2Fhead", "abc", &world.git("rev-parse main")] {
        ui.get(&format!("{run}/diff/{id}?pieces=0")).is(400).says("no such diff");
    }
}

#[test]
#[ignore = "needs pytest; run scripts/test"]
fn the_gate_has_the_proof_first_and_follows_drafts_and_looks_to_the_next_gate() {
    const TESTS: &str = "from calc import add\n\ndef test_old():\n    assert add(2, 3) == -1\n";
    const WORK: &str = r"sed -i 's/a - b/a + b/' calc.py; sed -i 's/== -1/== 5/' tests/test_calc.py
        printf 'from calc import add\n\ndef test_new():\n    assert add(4, 4) == 8\n' >tests/test_new.py";
    let world = World::with_pytest(&[("tests/test_calc.py", TESTS)]);
    let finding = json!({"severity": "minor", "file": "calc.py", "line": 2, "problem": "No <doc>.", "fix": "Add one."});
    let review = json!({"verdict": "pass", "grounds": "Read calc.py.", "findings": [finding]});
    world.role("reviewer", &say(&review)).role("builder", &done(WORK)).fix(&[]).exits(3);
    let ui = world.ui();
    let (run, question) = (ui.first_run(), world.question("land")["id"].clone());
    let page = ui.get(&run).is(200).body;
    let text = text_of(&page);
    let in_order = [
        "Proof Weakened",
        "Weakened: in its old form",
        "assert add(2, 3) == -1",
        "--approve does not answer this",
        "tests/test_new.py::test_new Before the change failed",
        "assert 0 == 8",
        "With the change passed",
        "2 passed",
        "No <doc>. Suggested: Add one.",
        "Read calc.py.",
        "will carry a receipt",
        "3 files",
        "Spent: ",
        "Land 1 commit on main?",
    ];
    in_order.iter().fold(&text[..], |rest, part| rest.split_once(part).expect(part).1);
    assert_has(&page, "&quot;side&quot;:&quot;new&quot;,&quot;line&quot;:2");
    assert!(!page.contains("data-view=\"since\""));
    ui.post(&Diff::on(&ui, &page, "whole").address, &json!({})).is(200);

    // A draft keeps an approval from going through, even from a page that does not know of it.
    let draft = |id, line, text| json!({"id": id, "question": question, "path": "calc.py", "side": "new", "line": line, "text": text});
    let drafts = format!("{run}/drafts");
    for it in [draft("a", 1, "Name it."), draft("b", 2, "Overflow?"), draft("c", 2, "Gone.")] {
        ui.post(&drafts, &it).is(200);
    }
    ui.post(&drafts, &draft("c", 2, "")).is(200);
    let answer = |option, comments: &[Value]| {
        let shown = between(&page, "name=\"shown\" value=\"", "\"");
        let body =
            json!({"question": question, "shown": shown, "option": option, "comments": comments});
        ui.post(&format!("{run}/answer"), &body)
    };
    answer("approve", &[]).is(400).says("nobody would read your comments");

    // The branch moves too, which is not the run's doing.
    let reply = json!({"comment": "P1", "changed": true, "text": "It has a note now."});
    let replying = say(&json!({"status": "done", "summary": "Done.", "replies": [reply]}));
    world.role("builder", &format!("sed -i '1i # Adds.' calc.py\n{replying}"));
    world.commit(&[("other.txt", "meanwhile\n")]);
    answer("back", &[draft("a", 1, "Name it.")]).is(200);
    wait_until("the next gate", || ui.get(&run).body.contains("card threads"));

    let page = ui.get(&run).body;
    let thread = text_of(between(&page, "class=\"card threads\"", "</section>"));
    for part in ["calc.py:2", "Name it.", "It has a note now.", "# Adds."] {
        assert_has(&thread, part);
    }
    let since = Diff::on(&ui, &page, "since");
    assert_eq!(since.files.len(), 1);
    assert_has(&text_of(&since.file("calc.py")), "calc.py +1 Viewed # Adds.");
    let next = world.question("land")["id"].as_str().unwrap().to_owned();
    let left = ui.get(&format!("{drafts}?question={next}")).json();
    assert_eq!(left.as_array().unwrap().len(), 1);
    assert_eq!([&left[0]["text"], &left[0]["line"]], [&json!("Overflow?"), &json!(3)]);

    // The change can still be read once it has landed, and so can what was never sent.
    world.answer("land", "approve").exits(0);
    let page = ui.get(&format!("{run}/diff")).says("never sent").says("Overflow?").body;
    assert_eq!(Diff::on(&ui, &page, "whole").files.len(), 3);
}

#[test]
fn a_gate_shows_its_own_repository_and_the_whole_change_shows_each() {
    let world = World::sliced(&[("A", "**Repo**: acme/lib"), ("B", "**Repo**: acme/app")]);
    world.sh("git init -q -b trunk ../lib && git -C ../lib commit -q --allow-empty -m Start");
    world.configure("[repositories]\n'acme/app' = '.'\n'acme/lib' = '../lib'").build_to_land_gate();
    let ui = world.ui();
    let run = ui.first_run();
    let page = ui.get(&run).says("on trunk of acme/lib?").body;
    let of_library = Diff::on(&ui, &page, "whole");
    assert_has(&of_library.file("A.txt"), "built");

    world.answer("land", "approve").exits(3);
    let page = ui.get(&run).says("on main of acme/app?").body;
    assert!(!page.contains(">A.txt<") && !page.contains("data-view=\"since\""), "{page}");
    assert_has(&Diff::on(&ui, &page, "whole").file("B.txt"), "built");
    let whole =
        ui.get(&format!("{run}/diff")).says("<b>acme/lib</b>").says(">A.txt<").says(">B.txt<").body;
    let folded = Vec::from_iter(whole.lines().filter(|line| line.contains("data-folded")));
    assert_eq!(folded.len(), 2, "each repository gets the design");
    folded.iter().for_each(|file| assert_has(file, "docs/design/parts.md"));
    // A page that still has the first gate can go on reading it.
    assert_has(&of_library.file("A.txt"), "built");
}

#[test]
#[ignore = "needs Chromium and playwright-core; run scripts/test"]
fn a_diff_is_read_and_commented_on_with_the_mouse_and_with_keys() {
    let world = World::new();
    world.sh("seq 100 >numbers.txt && git add -A && git commit -qm Numbers");
    let work = format!("{FIX}; sed -i 's/^50$/50 and more/' numbers.txt");
    let replies =
        ["P1", "P2"].map(|id| json!({"comment": id, "changed": false, "text": "It is meant."}));
    let replying = say(&json!({"status": "done", "summary": "Done.", "replies": replies}));
    let later = format!("echo round $N >>numbers.txt\n{replying}");
    let last = done("echo last >>numbers.txt");
    world.role(
        "builder",
        &first_then(&done(&work), &format!("if [ $N = 2 ]; then\n{later}\nelse\n{last}\nfi")),
    );
    let finding = json!({"severity": "nit", "file": "numbers.txt", "line": 90, "problem": "Far from the change.", "fix": ""});
    world.role(
        "reviewer",
        &say(&json!({"verdict": "pass", "grounds": "Read it.", "findings": [finding]})),
    );
    world.cli(&["fix", "add.sh must add", "--check", "sh test.sh"]).exits(3);
    world.browse("diff");
    for part in ["Why more?", "Quote the arguments."] {
        assert_has(&world.prompts("builder")[1], part);
    }
    assert_has(&world.git("log -1"), "Approval: land browser");
}
