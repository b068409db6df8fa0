//! Words of all three languages, in lists that are matched whatever the language.

pub(crate) const YES: &str = "yes|y|yeah|yep|yup|ok|okay|sure|go ahead|go for it|do it|please do|proceed|approve|\
    approved|confirm|confirmed|lgtm|sounds good|looks good|alright|of course|👍|\
    continue|carry on|keep going|go on|i approve|agreed|allowed|granted|fine|that's fine|all good|\
    계속|계속해|계속해줘|계속해 줘|계속하세요|승인해|승인할게|続けて|続けてください|続行|許可します|\
    네|넵|넹|예|응|ㅇㅇ|ㅇㅋ|그래|그래요|좋아|좋아요|좋습니다|오케이|승인|승인합니다|진행해|진행해줘|진행해 줘|진행해주세요|\
    진행해 주세요|진행하세요|해줘|그렇게 해|그렇게 해줘|\
    그렇게 하자|그렇게 해요|그렇게 해 줘|그렇게 해주세요|그렇게 해 주세요|그렇게 하세요|그렇게 합시다|그렇게 하죠|그러자|그럽시다|\
    진행하자|진행합시다|이대로 가자|이대로 하자|이대로 진행해|이대로 진행해줘|이대로 진행하자|이대로 진행해 주세요|\
    승인해요|승인한다|승인할게요|승인하겠습니다|동의합니다|동의해|허락할게|허락합니다|\
    we approve|i accept|accept|accepted|i agree|let's do it|let's do that|let's go with that|\
    looks good to me|works for me|承認する|承認です|承認いたします|そうしよう|そうしましょう|そうしてください|\
    それでいい|それでいいです|それでお願いします|これでお願いします|それで進めて|それで進めてください|問題ありません|\
    はい|うん|ええ|いいよ|いいですよ|どうぞ|了解|了解です|承認|承認します|オッケー|オーケー|okです|お願い|お願いします|\
    おねがいします|進めて|進めてください|やって";
pub(crate) const NO: &str = "no|n|nope|nah|don't|do not|don't do it|not yet|not now|stop|cancel|deny|denied|reject|👎|\
    i reject|rejected|i don't approve|i do not approve|not approved|거절합니다|반려|반려합니다|승인하지 않습니다|승인 안 해|\
    却下します|承認しません|\
    아니|아니요|아니오|아뇨|아니야|ㄴㄴ|안 돼|안돼|안 돼요|안돼요|안 됩니다|싫어|하지 마|하지마|하지 마세요|취소|거절|아직|\
    いいえ|いや|いえ|ううん|だめ|ダメ|だめです|ダメです|やめて|やめてください|しないで|キャンセル|却下|まだ";
pub(crate) const COURTESIES: &str =
    "please|thanks|thank you|고마워|감사합니다|부탁해|부탁해요|부탁드립니다|ありがとう";
/// With one of these, an answer may name what it is about.
pub(crate) const VERDICTS: &str =
    "approve|accept|reject|looks good|lgtm|승인|동의|좋아|좋습니다|거절|반려|承認|却下";
pub(crate) const BESIDE_VERDICT: &str = "the|this|that|it|it's|is|are|as is|as it is|as written|gate|document|\
    이|이거|이것|이걸|이대로|을|를|은|는|게이트|단계|문서|この|これ|これで|を|は|ゲート|文書";
/// What people call each gate and capability that they are asked about, besides its own name.
pub(crate) const SUBJECTS: &str = "grill=summary|grill summary|intent|요약|의도|要約|意図
    prd=requirements|spec|기획|기획서|요구사항|要件|要件定義|仕様
    issues=issue list|breakdown|이슈|이슈 목록|課題|イシュー
    module_structure=structure|modules|구조|모듈 구조|構成|モジュール構成
    proposal=제안|제안서|提案
    folder_skeleton=skeleton|folders|폴더|폴더 구조|뼈대|フォルダー|フォルダ
    implementation=scope|plan|implementation plan|구현|범위|계획|구현 계획|実装|範囲|計画
    acceptance=result|work|결과|인수|結果|受け入れ
    compound_capture=lesson|lessons|교훈|배운 점|教訓
    git.commit=commit|커밋|コミット
    git.push=push|푸시|プッシュ
    package.install=install|installation|설치|インストール
    parallel.write=parallel task|second task|병렬 작업|並行タスク";
pub(crate) const AFTERTHOUGHTS: &str = "if so|if not|if yes|otherwise|i recommend|i'd |let me know|either |thanks|\
    원하시면|아니면|알려|それとも|よければ";
pub(crate) const REQUESTS: &str = "please confirm|please choose|please pick|please approve|please decide|\
    let me know which|let me know whether|let me know if you want me|let me know if you'd like me|\
    let me know if i should|let me know how you|tell me which|tell me whether|say the word|\
    your approval|your go-ahead|your confirmation|\
    선택해 주|선택해주|골라 주|골라주|결정해 주|결정해주|승인해 주|승인해주|할지 알려|할지 말씀|될지 확인|\
    選んでください|選択してください|お選びください|ご判断|ご指示|承認してください|か教えてください|かお知らせください";
pub(crate) const QUESTION_ENDINGS: &str =
    "까요|시겠어요|시겠습니까|ますか|ですか|ましょうか|でしょうか";
pub(crate) const PLEASANTRIES: &str = "anything else|any questions|any other questions|how can i help|\
    더 필요한|더 도와|궁금한|他に何か|ほかに何か|ご不明";
pub(crate) const CLAIM_OPENINGS: &str = "done fixed finished implemented completed resolved";
pub(crate) const CLAIMS: &str = "all done|all set|is done|are done|it's done|i'm done|is complete|are complete|\
    now complete|is fixed|are fixed|it's fixed|now fixed|is resolved|now resolved|is finished|\
    is implemented|now implemented|been fixed|been resolved|been implemented|been completed|\
    i fixed|i've fixed|have fixed|i implemented|i've implemented|have implemented|i finished|\
    i've finished|have finished|i completed|i've completed|have completed|i've resolved|i resolved|\
    tests pass|test passes|tests passed|checks pass|now pass|now passes|now passing|are passing|\
    is passing|tests passing|suite passes|build passes|build succeeds|all green|is green|\
    now works|works now|everything works|is working now|now working|works as expected";
pub(crate) const CLAIM_VERBS: &str = "완료했|완료됐|완료되었|완료하였|완료입니다|수정했|수정됐|수정되었|고쳤|해결했|해결됐|해결되었|구현했|끝났|끝냈|\
    마쳤|통과했|통과합니다|통과됩니다|통과됐|정상 동작합니다|\
    完了しました|完了です|完了いたしました|修正しました|修正済み|直しました|直りました|解決しました|実装しました|終わりました|\
    通りました|通っています|パスしました|成功しました|対応しました|動作します";
pub(crate) const CLAIM_ENDINGS: &str = "완료|통과|完了";
pub(crate) const HEDGE_WORDS: &str = "not|never|nothing|none|no tests|cannot|should|may|might|could|would|will|i'll|\
    probably|likely|hopefully|maybe|think|believe|seems|appears|if|once|when|until|unless|after|\
    before|whether|almost|nearly|partly|partially|yet|untested|unverified|make sure|ensure|\
    to verify|to check|to confirm|except|some|still";
pub(crate) const HEDGES: &str = "n't|않|못|아직|미완료|것 같|듯|아마|는지|다면|으면|예정|겁니다|일부|\
    ません|ていない|未完了|未確認|まだ|はず|かも|思い|おそらく|たら|予定|一部|でしょう";
pub(crate) const OWN_PUSH: &str = "i'll push|i will push|할게|하겠|自分で|私が|こちらで";
pub(crate) const SEQUELS: &str = "then|and |finally|그 다음|그다음|그리고|それから|そして";
pub(crate) const COMMIT: &str = "commit|커밋|コミット";
pub(crate) const REMOTES: &str = "main master develop dev origin upstream github gitlab remote";
pub(crate) const DIRECTION_PARTICLES: [char; 3] = ['에', 'に', 'へ'];
pub(crate) const NOUN_PARTICLES: [char; 6] = ['で', 'の', 'に', 'を', '에', '로'];
/// The start of アンインストール, "uninstall".
pub(crate) const UN: &str = "アン";
