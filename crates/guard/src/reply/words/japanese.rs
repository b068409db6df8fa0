//! The Japanese words that the reader knows.

use crate::reply::topic::Topic;
use crate::reply::vocabulary::Vocabulary;

pub(crate) const VOCABULARY: Vocabulary = Vocabulary {
    topics: &[
        (Topic::Commit, "コミット|commit|gitcommit"),
        (Topic::Push, "プッシュ|push|gitpush"),
        (Topic::Remote, "リモート|remote"),
        (Topic::Install, "インストール|install|npminstall|pipinstall"),
        (Topic::Update, "更新|アップデート|アップグレード"),
        (Topic::Test, "テスト|test"),
        (Topic::Build, "ビルド|build"),
        (Topic::Handoff, "引き継ぎ|引継ぎ|ハンドオフ|handoff"),
    ],
    endings: "を|は|も|と|だけ|まで|全部|再度|実行|まだ|して|し|しろ|せよ|しなさい|しよう|しましょう|しといて|しちゃって|\
        ください|下さい|くれ|ね|よ|おいて|ほしい|欲しい|です|ちょうだい|みて|いいよ|いいです|ok|大丈夫|\
        しないで|しなくていい|せずに|せず|不要|禁止|なしで|走らせて|回して|流して|追加して|変更して|削除して|\
        書いて|作って|作成して|資料|メモ",
    reports: "終わった|終わっている|済み|済ませた|した|しました|してある|通った|通りました|ので|なので|から|もう",
    other_tasks: "直して|直してください|修正して|修正してください|整理して|整形して|保存して|反映して|まとめて|分けて|\
        ステージして|prを作って|prを作ってください|prを作成して|prを作成してください",
    praise: "はい|うん|ok|okです|lgtm|了解|了解です|いいね|いいですね|いい感じ|いい感じです|良さそう|よさそう|\
        完璧|完璧です|問題なさそう|問題ない|問題ないです|問題ありません|ありがとう|ありがとうございます|確認しました|お疲れさま|\
        プッシュは自分でやります|プッシュは自分でします|プッシュは私がやります|プッシュはこちらでやります",
    others: "お願い|お願いします|おねがい|おねがいします|お願いいたします|よろしく|頼む|頼みます|\
        では|じゃあ|それでは|とりあえず|一旦|いったん|今|今すぐ|もう一度|そのまま|このまま|それから|そして|\
        これ|この|それ|その|ここまで|今回|現在|全部|すべて|全て|残り|必要な|足りない|最新|新しい|\
        変更|変更点|修正|内容|作業|差分|誤字|依存|関係|を|の|に|へ|も|で|だけ",
    refusals: "しないで|しなくて|しないこと|しないよう|せず|するな|してはいけ|してはだめ|してはダメ|しちゃだめ|しちゃダメ|\
        禁止|不要|やめ|待って|保留|控えて|なしで|いらない",
    before_refusal: "は|も|を|や|と|、|まだ|絶対に|絶対|今|実行|コミット|プッシュ|commit|push",
    remote_verbs: "追加して|変更して|削除して|のurlを変更して",
    run_verbs: "して|し、|走らせて|回して|流して",
    write_verbs: "して|書いて|作って|作成して|資料を作って|メモを書いて|資料を作成して",
    do_verbs: "して|し、",
    packages: "依存|パッケージ|ライブラリ",
    other_senses: &[
        (Topic::Update, "ドキュメント|一覧|説明"),
        (Topic::Push, "通知|配列|スタック|キュー|リスト|イメージ|ボタン|ユーザー"),
        (Topic::Commit, "トランザクション|オフセット|db|結果に|目標に"),
        (Topic::Install, "フック|hook"),
    ],
};
/// What may follow the て form in an order.
pub(crate) const PLEASE: &str = "ください|下さい|くださいね|くれ|ね|よ|おいて|おいてね|おいてください|ほしい|欲しい|ほしいです|ちょうだい|みて|\
    みてください|いいよ|いいです|ok|okです|大丈夫です";
pub(crate) const ORDERS: &str = "しろ|せよ|しなさい|しよう|しましょう|しといて|しちゃって|しちゃってください|お願い|お願いします|おねがい|お願いいたします|よろしく|\
    よろしくお願いします|頼む|頼みます";
pub(crate) const DOUBTS: &str = "なんで|なぜ|どうして|たら|だら|なら|れば|えば|けば|場合|とき|時に|時は|次第|あとで|後で|後に|後、|のちほど|後ほど|明日|来週|今夜|てから|前に|\
    までは|もし|例えば|という|って言|と言|と書|とある|とあり|とのこと|らしい|そうです|かどうか|たびに|度に";
pub(crate) const PUT_IN_PACKAGES: &str = "依存関係を入れて|パッケージを入れて|ライブラリを入れて";
pub(crate) const PUT_IN: &str = "入れて";
pub(crate) const INSTALL: &str = "インストールして";
pub(crate) const BEFORE_VERB: &str = "を|も|だけ|まで|全部|再度|実行";
pub(crate) const AND: &str = "と|&|・";
pub(crate) const PUSH: &str = "プッシュ|push";
pub(crate) const DO_AND: &str = "し、";
pub(crate) const NEXT_STEPS: &str =
    "プッシュ|コミット|テスト|ビルド|push|commit|pr|origin|main|リモート";
pub(crate) const ORDER_ENDINGS: &str =
    "て|てください|て下さい|てね|お願いします|しないで|しないでください";
pub(crate) const ABOUT_WORDS: &str =
    "する|した|ました|ので|けど|違い|説明|教えて|意味|方法|ように|エラー|失敗";
pub(crate) const DO_NOT: &str = "しないで";
pub(crate) const WRITER: &str = "私が|自分で|僕が";
pub(crate) const CONTRAST: &str = "は";
