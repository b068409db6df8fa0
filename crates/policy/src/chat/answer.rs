//! A message that is a yes or a no and nothing more.

use super::prose::{after_any, normal};

/// `Some(true)` for a short yes and `Some(false)` for a short no. Anything more is neither.
pub fn short_answer(message: &str) -> Option<bool> {
    if message.len() > MAX_BYTES {
        return None;
    }
    let text = normal(message);
    let is_made_of = |answers: &str| {
        // The lists go through the same normalisation, which changes lone Korean letters.
        let answers = normal(answers);
        let (mut rest, mut answered) = (text.trim(), false);
        while !rest.is_empty() {
            let answer = after_any(rest, &answers);
            let Some(later) = answer.or_else(|| after_any(rest, COURTESIES)) else { return false };
            // "yesterday" does not start with a yes, and "ok..." hesitates.
            if later.starts_with(|c: char| c.is_ascii_alphanumeric()) || later.starts_with("..") {
                return false;
            }
            answered |= answer.is_some();
            rest = later.trim_start_matches([' ', ',', '.', '!', '~', '。', '、', '\n']);
        }
        answered
    };
    if is_made_of(YES) { Some(true) } else { is_made_of(NO).then_some(false) }
}

const MAX_BYTES: usize = 120;
const YES: &str = "yes|y|yeah|yep|yup|ok|okay|sure|go ahead|go for it|do it|please do|proceed|approve|\
    approved|confirm|confirmed|lgtm|sounds good|looks good|alright|of course|👍|\
    continue|carry on|keep going|go on|i approve|agreed|allowed|granted|fine|that's fine|all good|\
    계속|계속해|계속해줘|계속해 줘|계속하세요|승인해|승인할게|続けて|続けてください|続行|許可します|\
    네|넵|넹|예|응|ㅇㅇ|ㅇㅋ|그래|그래요|좋아|좋아요|좋습니다|오케이|승인|승인합니다|진행해|진행해줘|진행해 줘|진행해주세요|\
    진행해 주세요|진행하세요|해줘|그렇게 해|그렇게 해줘|\
    はい|うん|ええ|いいよ|いいですよ|どうぞ|了解|了解です|承認|承認します|オッケー|オーケー|okです|お願い|お願いします|\
    おねがいします|進めて|進めてください|やって";
const NO: &str = "no|n|nope|nah|don't|do not|don't do it|not yet|not now|stop|cancel|deny|denied|reject|👎|\
    아니|아니요|아니오|아뇨|아니야|ㄴㄴ|안 돼|안돼|안 돼요|안돼요|안 됩니다|싫어|하지 마|하지마|하지 마세요|취소|거절|아직|\
    いいえ|いや|いえ|ううん|だめ|ダメ|だめです|ダメです|やめて|やめてください|しないで|キャンセル|却下|まだ";
const COURTESIES: &str =
    "please|thanks|thank you|고마워|감사합니다|부탁해|부탁해요|부탁드립니다|ありがとう";
