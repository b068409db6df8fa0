//! Japanese requests: the verb's ending tells an order from a report, a question or a condition.

use super::prose::{after_any, ends_with_any, has_any, starts_with_any};
use super::topic::{Mention, Reading, Topic, mentions};
use super::vocabulary::Vocabulary;

pub(super) fn read(sentence: &str) -> Option<Reading> {
    // Almost anything can be "put in", so the verb installs only after these.
    let installs = has_any(sentence, "依存関係を入れて|パッケージを入れて|ライブラリを入れて");
    let sentence = if installs {
        &sentence.replace("入れて", "インストールして")
    } else {
        sentence
    };
    VOCABULARY
        .read(sentence, asked(sentence), !forbidden(sentence).is_empty())
        .filter(|_| !has_any(sentence, DOUBTS))
}

const VOCABULARY: Vocabulary = Vocabulary {
    topics: &WORDS,
    endings: "を|は|も|と|だけ|まで|全部|再度|実行|まだ|して|し|しろ|せよ|しなさい|しよう|しましょう|しといて|しちゃって|\
        ください|下さい|くれ|ね|よ|おいて|ほしい|欲しい|です|ちょうだい|みて|いいよ|いいです|ok|大丈夫|\
        しないで|しなくていい|せずに|せず|不要|禁止|なしで|走らせて|回して|流して|追加して|変更して|削除して|\
        書いて|作って|作成して|資料|メモ",
    reports: "終わった|終わっている|済み|済ませた|した|しました|してある|通った|通りました|ので|なので|から|もう",
    errands: "直して|直してください|修正して|修正してください|整理して|整形して|保存して|反映して|まとめて|分けて|\
        ステージして|prを作って|prを作ってください|prを作成して|prを作成してください",
    praise: "はい|うん|ok|okです|lgtm|了解|了解です|いいね|いいですね|いい感じ|いい感じです|良さそう|よさそう|\
        完璧|完璧です|問題なさそう|問題ない|問題ないです|問題ありません|ありがとう|ありがとうございます|確認しました|お疲れさま|\
        プッシュは自分でやります|プッシュは自分でします|プッシュは私がやります|プッシュはこちらでやります",
    others: "お願い|お願いします|おねがい|おねがいします|お願いいたします|よろしく|頼む|頼みます|\
        では|じゃあ|それでは|とりあえず|一旦|いったん|今|今すぐ|もう一度|そのまま|このまま|それから|そして|\
        これ|この|それ|その|ここまで|今回|現在|全部|すべて|全て|残り|必要な|足りない|最新|新しい|\
        変更|変更点|修正|内容|作業|差分|誤字|依存|関係|を|の|に|へ|も|で|だけ",
};

fn asked(sentence: &str) -> Vec<Topic> {
    let tight = sentence.replace(' ', "");
    let sentence = tight.trim_end_matches(|c: char| !c.is_alphanumeric() || c == 'ー');
    let found = mentions(sentence, &WORDS).into_iter();
    found.filter(|mention| means_topic(mention) && is_ordered(mention)).map(|m| m.topic).collect()
}

pub(super) fn forbidden(sentence: &str) -> Vec<Topic> {
    let is_forbidden = |mention: &Mention<'_>| {
        let mut rest = mention.after.trim_start();
        let between = "は|も|を|や|と|、| |まだ|絶対に|絶対|今|実行|コミット|プッシュ|commit|push";
        while let Some(later) = after_any(rest, between) {
            rest = later;
        }
        starts_with_any(rest, REFUSALS)
    };
    mentions(sentence, &WORDS).into_iter().filter(is_forbidden).map(|m| m.topic).collect()
}

const WORDS: [(Topic, &str); 8] = [
    (Topic::Commit, "コミット|commit|gitcommit"),
    (Topic::Push, "プッシュ|push|gitpush"),
    (Topic::Remote, "リモート|remote"),
    (Topic::Install, "インストール|install|npminstall|pipinstall"),
    (Topic::Update, "更新|アップデート|アップグレード"),
    (Topic::Test, "テスト|test"),
    (Topic::Build, "ビルド|build"),
    (Topic::Handoff, "引き継ぎ|引継ぎ|ハンドオフ|handoff"),
];
const REFUSALS: &str = "しないで|しなくて|しないこと|しないよう|せず|するな|してはいけ|してはだめ|してはダメ|しちゃだめ|しちゃダメ|\
    禁止|不要|やめ|待って|保留|控えて|なしで|いらない";
/// What may follow the て form in an order.
const PLEASE: &str = "ください|下さい|くださいね|くれ|ね|よ|おいて|おいてね|おいてください|ほしい|欲しい|ほしいです|ちょうだい|みて|\
    みてください|いいよ|いいです|ok|okです|大丈夫です";
const ORDERS: &str = "しろ|せよ|しなさい|しよう|しましょう|しといて|しちゃって|しちゃってください|お願い|お願いします|おねがい|お願いいたします|よろしく|\
    よろしくお願いします|頼む|頼みます";
const DOUBTS: &str = "なんで|なぜ|どうして|たら|だら|なら|れば|えば|けば|場合|とき|時に|時は|次第|あとで|後で|後に|後、|のちほど|後ほど|明日|来週|今夜|てから|前に|\
    までは|もし|例えば|という|って言|と言|と書|とある|とあり|とのこと|らしい|そうです|かどうか|たびに|度に";

/// Some of the words have other senses, which what stands before them gives away.
fn means_topic(mention: &Mention<'_>) -> bool {
    let before = mention.before;
    match mention.topic {
        Topic::Push if mention.goes_elsewhere() => false,
        Topic::Update => {
            has_any(before, "依存|パッケージ|ライブラリ")
                && !has_any(before, "ドキュメント|一覧|説明")
        }
        Topic::Push => {
            !has_any(before, "通知|配列|スタック|キュー|リスト|イメージ|ボタン|ユーザー")
        }
        Topic::Commit => !has_any(before, "トランザクション|オフセット|db|結果に|目標に"),
        Topic::Install => !before.ends_with("アン") && !has_any(before, "フック|hook"),
        _ => true,
    }
}

fn is_ordered(mention: &Mention<'_>) -> bool {
    let mut rest = mention.after;
    while let Some(later) = after_any(rest, "を|も|だけ|まで|全部|再度|実行") {
        rest = later;
    }
    let is_whole = |text: &str, list: &str| {
        after_any(text, list)
            .is_some_and(|later| later.is_empty() || later.starts_with(['、', ',']))
    };
    if is_whole(rest, ORDERS) {
        return mention.topic != Topic::Remote;
    }
    let verb = match mention.topic {
        Topic::Remote => after_any(rest, "追加して|変更して|削除して|のurlを変更して"),
        Topic::Test | Topic::Build => after_any(rest, "して|し、|走らせて|回して|流して"),
        Topic::Handoff => {
            after_any(rest, "して|書いて|作って|作成して|資料を作って|メモを書いて|資料を作成して")
        }
        _ => after_any(rest, "して|し、"),
    };
    let Some(ending) = verb else {
        // "コミットとプッシュをお願いします": the first noun shares the verb of the second.
        let second = after_any(rest, "と|&|・").and_then(|rest| after_any(rest, "プッシュ|push"));
        return second.is_some_and(|after| is_ordered(&Mention { after, ..*mention }));
    };
    if ending.is_empty() || is_whole(ending, PLEASE) {
        return true;
    }
    // "コミットしてプッシュして": the first verb takes the mood of the last.
    let goes_on = ending.starts_with('、')
        || rest.starts_with("し、")
        || starts_with_any(
            ending,
            "プッシュ|コミット|テスト|ビルド|push|commit|pr|origin|main|リモート",
        );
    let ends_in_order =
        ends_with_any(ending, "て|てください|て下さい|てね|お願いします|しないで|しないでください");
    let is_about_words =
        has_any(ending, "する|した|ました|ので|けど|違い|説明|教えて|意味|方法|ように|エラー|失敗");
    let shares_negation = has_any(ending, "しないで") && !ending.contains('は');
    goes_on
        && ends_in_order
        && !is_about_words
        && !shares_negation
        && !has_any(mention.before, "私が|自分で|僕が")
}
