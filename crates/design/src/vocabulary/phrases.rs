//! The phrases that munjigi itself writes into the prose of a design, in each language.

use munjigi_protocol::Language;

/// Declares `Phrases`, and fills one in for each language.
macro_rules! phrases {
    ($($name:ident: $type:ty = $english:expr, $korean:expr, $japanese:expr;)+) => {
        pub struct Phrases {
            $(pub $name: $type,)+
        }

        const ENGLISH: Phrases = Phrases { $($name: $english),+ };
        const KOREAN: Phrases = Phrases { $($name: $korean),+ };
        const JAPANESE: Phrases = Phrases { $($name: $japanese),+ };
    };
}

phrases! {
    components: &'static str = "Components", "구성 요소", "構成要素";
    component_columns: [&'static str; 4] =
        ["Component", "Purpose", "Depends on", "Serves"],
        ["구성 요소", "목적", "의존 대상", "요구사항"],
        ["構成要素", "目的", "依存先", "要件"];
    interfaces: &'static str = "Interfaces", "인터페이스 명세", "インターフェース仕様";
    security: &'static str = "Security", "보안 설계", "セキュリティ設計";
    shared: &'static str = "Shared concerns", "공통 관심사", "共通の関心事";
    shared_columns: [&'static str; 3] =
        ["What", "Slices", "Where it lives"],
        ["내용", "슬라이스", "위치"],
        ["内容", "スライス", "置き場所"];
    traceability: &'static str = "Traceability", "추적표", "追跡表";
    trace_columns: [&'static str; 3] =
        ["Requirement", "Checks", "Slices"],
        ["요구사항", "합격 조건", "슬라이스"],
        ["要件", "チェック", "スライス"];
    apart: &'static str = "Kept apart", "분리 유지", "分離を維持";
    folded: &'static str =
        "What was slice {} is part of this one.",
        "슬라이스 {}의 작업을 이 슬라이스에 합쳤습니다.",
        "スライス {} の作業をこのスライスに統合しました。";

    exit: &'static str = "exit", "종료 코드", "終了コード";
    succeeds: &'static str = "exit 0", "종료 코드 0", "終了コード 0";
    fails: &'static str = "a failing exit", "0이 아닌 종료 코드", "0 以外の終了コード";
    output_has: &'static str = "with this in the output", "출력에 다음이 포함됨", "出力に次を含む";
    no_consent: &'static str =
        "Running it needs consent, which was not given.",
        "실행하려면 동의가 필요하지만 받지 못했습니다.",
        "実行には同意が必要ですが、得られていません。";
    cannot_start: &'static str =
        "The recipe could not start.",
        "레시피를 시작할 수 없었습니다.",
        "レシピを開始できませんでした。";
    timed_out: &'static str =
        "The recipe ran out of time.",
        "레시피가 제한 시간을 넘겼습니다.",
        "レシピが制限時間を超えました。";
    compared: &'static str =
        "munjigi ran the recipe and compared the result.",
        "munjigi가 레시피를 실행하고 결과를 대조했습니다.",
        "munjigi がレシピを実行し、結果を照合しました。";
    judged: &'static str =
        "Judged by a reviewer, from what munjigi saw the recipe do.",
        "munjigi가 관측한 실행 결과를 보고 리뷰어가 판정했습니다.",
        "munjigi が観測した実行結果をもとにレビュアーが判定しました。";
    unsettled: &'static str =
        "munjigi could not settle it.",
        "munjigi가 확인하지 못했습니다.",
        "munjigi では確認できませんでした。";
    grounds: &'static str = "The reviewer's grounds", "리뷰어의 근거", "レビュアーの根拠";
    not_observed: &'static str = "Not observed", "미관측", "未観測";

    hypothesis: &'static str =
        "Build on a cause that was not reproduced?",
        "재현되지 않은 원인을 전제로 진행할까요?",
        "再現できていない原因を前提に進めますか？";
    hypothesis_why: &'static str =
        "The symptom was never seen, so the root cause is a hypothesis",
        "증상을 관측하지 못했으므로 근본 원인은 가설(추측)입니다",
        "症状を観測できていないため、根本原因は仮説です";
    classifier: &'static str =
        "A classifier model at run time",
        "실행 시점의 분류 모델 사용",
        "実行時の分類モデルの利用";
    classifier_unbuilt: &'static str =
        "The classifier does not exist yet.",
        "분류기가 아직 구현되지 않았습니다.",
        "分類器がまだ実装されていません。";

    confirmed: &'static str =
        "The assumption is right.",
        "가정이 맞음을 확인했습니다.",
        "前提が正しいと確認しました。";
    accepted: &'static str =
        "The trade-off is accepted.",
        "트레이드오프를 수용했습니다.",
        "トレードオフを受け入れました。";
    redesign: &'static str = "Needs redesign", "재설계 필요", "再設計が必要";
    deferred: &'static str = "The decision is put off", "사용자 결정 보류", "判断を保留";
    skipped: &'static str = "Skipped", "건너뜀", "スキップ";
    stopped: &'static str =
        "The walkthrough was ended early",
        "워크스루 조기 종료",
        "ウォークスルーを途中で終了";
    follow_up: &'static str =
        "Came up while its parent was looked into",
        "상위 이슈를 조사하다 발견",
        "親の論点の調査中に発見";

    docs: &'static str = "Docs that must change:", "함께 고칠 문서:", "更新する文書:";
    rejected: &'static str = "Rejected:", "기각:", "不採用:";
    as_built: &'static str = "As built", "구현 결과", "実装の結果";
    also_changes: &'static str = "also changes", "추가로 변경", "追加で変更";
    copied_from: &'static str =
        "Copied from {}. It binds the build as this design's own decisions do.",
        "출처: {}. 아래 내용은 이 설계의 결정과 똑같이 구현을 구속합니다.",
        "出典: {}。以下はこの設計の決定と同じく実装を拘束します。";
}

impl Phrases {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &ENGLISH,
            Language::Korean => &KOREAN,
            Language::Japanese => &JAPANESE,
        }
    }
}

const ALL: [&Phrases; 3] = [&ENGLISH, &KOREAN, &JAPANESE];

/// Whether an Expected result, if munjigi worded it, is that the recipe succeeds.
pub fn expects_success(text: &str) -> Option<bool> {
    ALL.iter().find_map(|words| {
        let exit = text.strip_suffix(words.output_has).map_or(text, |it| it.trim_end_matches(", "));
        [words.succeeds, words.fails].contains(&exit).then_some(exit == words.succeeds)
    })
}

pub fn is_security_heading(line: &str) -> bool {
    let title = line.trim_start_matches(['#', ' ']);
    line.starts_with('#') && ALL.iter().any(|words| title.eq_ignore_ascii_case(words.security))
}

const HEDGES: [&str; 13] = [
    "presumably",
    "probably",
    "should exist",
    "i assume",
    "i believe",
    "needs verification",
    "to be verified",
    "아마도",
    "것으로 추정",
    "확인 필요",
    "검증 필요",
    "おそらく",
    "要確認",
];

/// The first word in `text` by which its author admits to guessing.
pub fn hedge(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    HEDGES.into_iter().find(|word| text.contains(word))
}
