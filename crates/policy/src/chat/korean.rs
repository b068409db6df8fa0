//! Korean requests: the verb's ending tells an order from a report, a question or a condition.

use super::prose::{after_any, ends_with_any, has_any, starts_with_any};
use super::topic::{Mention, Reading, Topic, mentions};
use super::vocabulary::Vocabulary;

pub(super) fn read(sentence: &str) -> Option<Reading> {
    // The first is ㄱㄱ once normalised. Other lone letters only laugh or nod.
    let sentence = sentence.replace("\u{1100}\u{1100}", "고고").replace("깔아", "설치해");
    let sentence = sentence.replace(['\u{110b}', '\u{110f}', '\u{1112}'], "");
    VOCABULARY
        .read(&sentence, asked(&sentence), !forbidden(&sentence).is_empty())
        .filter(|_| !is_doubtful(&sentence))
}

const VOCABULARY: Vocabulary = Vocabulary {
    topics: &WORDS,
    endings: "을|를|은|는|도|만|까지|랑|이랑|과|좀|먼저|바로|지금|다시|한번|전부|진행|실행|아직|절대|\
        해|하고|해주고|돌려|돌리고|줘|주세요|주십시오|주라|주시죠|주시기바랍니다|봐|둬|놔|요|라|\
        도돼|도됩니다|도좋아|하자|하세요|하십시오|합시다|고고|하지마|하지마세요|하지말고|하지말아줘|말고|\
        안해도돼|필요없어|금지|추가해|변경해|삭제해|제거해|바꿔|주소|작성해|만들어|써|문서",
    reports: "해뒀|해놨|내가했|제가했|이미했|했|됐|끝났|통과했|어|네|으니|으니까|습니다",
    errands: "고치고|고쳐줘|고쳐주세요|고쳐서|수정하고|수정해줘|수정해주세요|수정해서|정리하고|정리해줘|정리해서|\
        추가하고|지우고|삭제하고|저장하고|반영하고|마무리하고|스테이징하고|포맷하고|묶어서|나눠서|pr만들어줘|pr올려줘",
    praise: "좋아|좋아요|좋네|좋네요|좋습니다|좋다|네|넵|응|그래|오케이|ok|lgtm|굿|고마워|고마워요|감사합니다|\
        수고했어|수고했어요|잘했어|잘되네|잘되네요|잘된다|완벽해|리뷰끝났어|리뷰했어|확인했어|확인했어요|확인했습니다|문제없어|문제없네|\
        푸시는내가할게|푸시는제가할게요|푸시는제가하겠습니다",
    others: "부탁|부탁해|부탁해요|부탁드려요|부탁드립니다|부탁합니다|\
        이제|그럼|일단|우선|그냥|지금|바로|다시|좀|전부|모두|다|그리고|그다음|이대로|그대로|여기까지|지금까지|방금|현재|\
        이거|이것|이걸|이번|이|그거|한거|한것|작업한|수정한|변경한|고친|변경된|바뀐|남은|필요한|빠진|누락된|거|것|\
        변경|수정|사항|내용|작업|파일|코드|오타|버그|에러|오류|린트|브랜치|메인|원격|깃|깃허브|새|최신|전체|\
        의존성|패키지|라이브러리|디펜던시|메시지로|메시지는|영어로|한국어로|적당한|\
        을|를|도|만|에|에다|로|으로",
};

fn asked(sentence: &str) -> Vec<Topic> {
    let sentence = sentence.trim_end_matches(|c: char| !is_syllable_or_latin(c));
    let found = mentions(sentence, &WORDS).into_iter();
    found.filter(|mention| means_topic(mention) && is_ordered(mention)).map(|m| m.topic).collect()
}

pub(super) fn forbidden(sentence: &str) -> Vec<Topic> {
    let is_forbidden = |mention: &Mention<'_>| {
        let mut rest = mention.after.replace(' ', "");
        let between = "은|는|도|을|를|만|이나|나|이랑|랑|과|와|,|아직|절대|절대로|지금|일단|커밋|푸시|푸쉬|commit|push";
        while let Some(later) = after_any(&rest, between) {
            rest = later.to_owned();
        }
        starts_with_any(&rest, REFUSALS)
    };
    mentions(sentence, &WORDS).into_iter().filter(is_forbidden).map(|m| m.topic).collect()
}

const WORDS: [(Topic, &str); 8] = [
    (Topic::Commit, "커밋|commit"),
    (Topic::Push, "푸시|푸쉬|push"),
    (Topic::Remote, "리모트|원격 저장소|remote"),
    (Topic::Install, "설치|인스톨|install"),
    (Topic::Update, "업데이트|업그레이드"),
    (Topic::Test, "테스트|test"),
    (Topic::Build, "빌드|build"),
    (Topic::Handoff, "핸드오프|인수인계|handoff"),
];
const REFUSALS: &str = "하지마|하지말|하진마|하지는마|하지않|하면안|해선안|해서는안|말고|금지|보류|안해도|안돼|없이|빼고|\
    돌리지마|돌리지말|실행하지마|필요없";
const PLEASE: &str = "줘|줘요|줘라|주세요|주십시오|주라|주시죠|주시기바랍니다|봐|봐줘|봐주세요|둬|놔|놔줘|요|라|도돼|도돼요|도됩니다|도좋아";
const ORDERS: &str =
    "하자|하세요|하십시오|합시다|부탁|부탁해|부탁해요|부탁드려요|부탁드립니다|부탁합니다|고고";
const DOUBTS: &str = "왜 |누가|언제|어떻게|나서|나중|이따|내일|다음에|다음 주|다음주|그때|때만|때 |때는|때마다|경우|후에|뒤에|전에|전까지|대로 |라고|라는|라며|라던|\
    달라|달래|냐고|는지|예를|만약|혹시|거든|야만";

fn is_syllable_or_latin(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7a3}') || c.is_ascii_alphanumeric()
}

/// The past tense closes a syllable with ㅆ, the twentieth of the 28 finals.
fn is_past(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7a3}') && (u32::from(c) - 0xac00) % 28 == 20
}

fn is_doubtful(sentence: &str) -> bool {
    let is_condition = |word: &str| {
        ends_with_any(word, "면|면은|면요") && !ends_with_any(word, "화면|측면|전면")
            || matches!(word, "후" | "뒤" | "시")
    };
    has_any(&sentence.replace("그대로", "").replace("이대로", ""), DOUBTS)
        || sentence.split([' ', ',']).any(is_condition)
}

/// Some of the words have other senses, which what stands before them gives away.
fn means_topic(mention: &Mention<'_>) -> bool {
    let before = mention.before;
    match mention.topic {
        Topic::Push if mention.goes_elsewhere() => false,
        Topic::Update => {
            has_any(before, "의존성|패키지|라이브러리|디펜던시")
                && !has_any(before, "문서|목록|설명")
        }
        Topic::Push => !has_any(before, "알림|배열|스택|큐에|리스트|이미지|메시지를|사용자|유저"),
        Topic::Commit => !has_any(before, "트랜잭션|오프셋|db"),
        Topic::Install => !has_any(before, "훅|hook"),
        _ => true,
    }
}

fn is_ordered(mention: &Mention<'_>) -> bool {
    // A comma ends the verb, so what follows it does not matter.
    let (own, _) = mention.after.split_once(',').unwrap_or((mention.after, ""));
    let tight = own.replace(' ', "");
    let mut rest = tight.as_str();
    while let Some(later) =
        after_any(rest, "을|를|도|만|까지|좀|먼저|바로|지금|다시|한번|전부|진행|실행")
    {
        rest = later;
    }
    let verb = match mention.topic {
        Topic::Remote => {
            after_any(rest, "추가해|변경해|삭제해|제거해|바꿔|주소바꿔|주소를바꿔|주소변경해")
        }
        Topic::Test | Topic::Build => after_any(rest, "해|돌려"),
        Topic::Handoff => {
            after_any(rest, "해|작성해|만들어|써|문서작성해|문서만들어|문서를작성해|문서써")
        }
        _ => after_any(rest, "해"),
    };
    let is_whole = |text: &str, list: &str| after_any(text, list) == Some("");
    if let Some(ending) = verb.filter(|ending| ending.is_empty() || is_whole(ending, PLEASE)) {
        // A bare 해 is also a statement, as in "내가 커밋해".
        return !(matches!(ending, "" | "요")
            && has_any(mention.before, "내가|제가|나는|저는|난 |보통|항상|자동"));
    }
    if is_whole(rest, ORDERS) {
        return mention.topic != Topic::Remote;
    }
    // "커밋 푸시 해줘": the first noun shares the verb of the second.
    let second = after_any(rest, "이랑|과|&|+").unwrap_or(rest);
    if let (Topic::Commit, Some(after)) = (mention.topic, after_any(second, "푸시|푸쉬|push")) {
        return is_ordered(&Mention { after, ..*mention });
    }
    // "커밋하고 푸시해줘": the first verb takes the mood of the last.
    let whole = mention.after.replace(' ', "");
    let is_joined = starts_with_any(rest, "하고|해주고|돌리고")
        && !starts_with_any(rest, "하고싶|하고있|하고나|하고는");
    let ends_in_order = ends_with_any(&whole, "줘|줘요|주세요|하자|하세요|마|마세요|말아줘")
        || ends_with_any(&whole, "푸시해|커밋해|푸쉬해|push해");
    let is_about_words =
        has_any(&whole, "차이|설명|뜻|방법|하는|한|하게|도록|버튼|기능|문구|스크립트|관련");
    let is_own_work = has_any(mention.before, "내가|제가")
        || whole.contains(is_past)
        || has_any(&whole, "할게|할테|건데|는데");
    // Without the contrast of 는, "커밋하고 푸시하지 마" may forbid both.
    let shares_negation = has_any(&whole, "하지마|하지말") && !has_any(&whole, "는|은");
    is_joined && ends_in_order && !is_about_words && !is_own_work && !shares_negation
}
