//! The Korean words that the reader knows.

use crate::reply::topic::Topic;
use crate::reply::vocabulary::Vocabulary;

pub(crate) const VOCABULARY: Vocabulary = Vocabulary {
    topics: &[
        (Topic::Commit, "커밋|commit"),
        (Topic::Push, "푸시|푸쉬|push"),
        (Topic::Remote, "리모트|원격 저장소|remote"),
        (Topic::Install, "설치|인스톨|install"),
        (Topic::Update, "업데이트|업그레이드"),
        (Topic::Test, "테스트|test"),
        (Topic::Build, "빌드|build"),
        (Topic::Handoff, "핸드오프|인수인계|handoff"),
    ],
    endings: "을|를|은|는|도|만|까지|랑|이랑|과|좀|먼저|바로|지금|다시|한번|전부|진행|실행|아직|절대|\
        해|하고|해주고|돌려|돌리고|줘|주세요|주십시오|주라|주시죠|주시기바랍니다|봐|둬|놔|요|라|\
        도돼|도됩니다|도좋아|하자|하세요|하십시오|합시다|고고|하지마|하지마세요|하지말고|하지말아줘|말고|\
        안해도돼|필요없어|금지|추가해|변경해|삭제해|제거해|바꿔|주소|작성해|만들어|써|문서",
    reports: "해뒀|해놨|내가했|제가했|이미했|했|됐|끝났|통과했|어|네|으니|으니까|습니다",
    other_tasks: "고치고|고쳐줘|고쳐주세요|고쳐서|수정하고|수정해줘|수정해주세요|수정해서|정리하고|정리해줘|정리해서|\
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
    refusals: "하지마|하지말|하진마|하지는마|하지않|하면안|해선안|해서는안|말고|금지|보류|안해도|안돼|없이|빼고|\
        돌리지마|돌리지말|실행하지마|필요없",
    before_refusal: "은|는|도|을|를|만|이나|나|이랑|랑|과|와|,|아직|절대|절대로|지금|일단|커밋|푸시|푸쉬|commit|push",
    remote_verbs: "추가해|변경해|삭제해|제거해|바꿔|주소바꿔|주소를바꿔|주소변경해",
    run_verbs: "해|돌려",
    write_verbs: "해|작성해|만들어|써|문서작성해|문서만들어|문서를작성해|문서써",
    do_verbs: "해",
    packages: "의존성|패키지|라이브러리|디펜던시",
    other_senses: &[
        (Topic::Update, "문서|목록|설명"),
        (Topic::Push, "알림|배열|스택|큐에|리스트|이미지|메시지를|사용자|유저"),
        (Topic::Commit, "트랜잭션|오프셋|db"),
        (Topic::Install, "훅|hook"),
    ],
};
pub(crate) const PLEASE: &str = "줘|줘요|줘라|주세요|주십시오|주라|주시죠|주시기바랍니다|봐|봐줘|봐주세요|둬|놔|놔줘|요|라|도돼|도돼요|도됩니다|도좋아";
pub(crate) const ORDERS: &str =
    "하자|하세요|하십시오|합시다|부탁|부탁해|부탁해요|부탁드려요|부탁드립니다|부탁합니다|고고";
pub(crate) const DOUBTS: &str = "왜 |누가|언제|어떻게|나서|나중|이따|내일|다음에|다음 주|다음주|그때|때만|때 |때는|때마다|경우|후에|뒤에|전에|전까지|대로 |라고|라는|라며|라던|\
    달라|달래|냐고|는지|예를|만약|혹시|거든|야만";
pub(crate) const CONDITION_ENDINGS: &str = "면|면은|면요";
pub(crate) const NOUNS_LIKE_CONDITIONS: &str = "화면|측면|전면";
pub(crate) const BEFORE_VERB: &str = "을|를|도|만|까지|좀|먼저|바로|지금|다시|한번|전부|진행|실행";
pub(crate) const POLITE: &str = "요";
pub(crate) const SIGNS_OF_STATEMENT: &str = "내가|제가|나는|저는|난 |보통|항상|자동";
pub(crate) const AND: &str = "이랑|과|&|+";
pub(crate) const PUSH: &str = "푸시|푸쉬|push";
pub(crate) const DO_AND: &str = "하고|해주고|돌리고";
pub(crate) const NOT_DO_AND: &str = "하고싶|하고있|하고나|하고는";
pub(crate) const ORDER_ENDINGS: &str = "줘|줘요|주세요|하자|하세요|마|마세요|말아줘";
pub(crate) const BARE_ORDERS: &str = "푸시해|커밋해|푸쉬해|push해";
pub(crate) const ABOUT_WORDS: &str =
    "차이|설명|뜻|방법|하는|한|하게|도록|버튼|기능|문구|스크립트|관련";
pub(crate) const WRITER: &str = "내가|제가";
pub(crate) const INTENTIONS: &str = "할게|할테|건데|는데";
pub(crate) const DO_NOT: &str = "하지마|하지말";
pub(crate) const CONTRAST: &str = "는|은";
/// The first is ㄱㄱ once normalised. The last three are lone letters, which only laugh or nod.
pub(crate) const RESPELLINGS: [(&str, &str); 5] = [
    ("\u{1100}\u{1100}", "고고"),
    ("깔아", "설치해"),
    ("\u{110b}", ""),
    ("\u{110f}", ""),
    ("\u{1112}", ""),
];
pub(crate) const TIME_WORDS: [&str; 3] = ["후", "뒤", "시"];
/// These end like one of `DOUBTS`, but set no condition.
pub(crate) const AS_IT_IS: [&str; 2] = ["그대로", "이대로"];
