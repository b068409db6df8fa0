//! Habits to notice in what the agent says.

use super::prose::{self, Sentence, ends_with_any, has_any, has_words, starts_with_any};

/// Whether the message ends by asking the person to decide or confirm something.
pub fn asks_in_prose(assistant_message: &str) -> bool {
    let sentences = prose::sentences(assistant_message);
    // A question is often followed by its choices, or by one short remark.
    let choices = sentences.iter().rev().take_while(|sentence| sentence.in_list).count();
    let mut ending = sentences.iter().rev().take(choices + 1);
    let before_remark = match &sentences[..] {
        [.., question, remark] if starts_with_any(&remark.text, AFTERTHOUGHTS) => Some(question),
        _ => None,
    };
    ending.any(asks_to_decide) || before_remark.is_some_and(asks_to_decide)
}

/// Whether the message says, without negation or hedging, that work is done, fixed or passing.
pub fn claims_completion(assistant_message: &str) -> bool {
    prose::sentences(assistant_message).iter().any(|sentence| {
        let text = sentence.text.trim_matches(|c: char| !c.is_alphanumeric());
        let claims = starts_with_word(text, CLAIM_OPENINGS)
            || has_words(text, CLAIMS)
            || has_any(text, CLAIM_VERBS)
            || ends_with_any(text, CLAIM_ENDINGS);
        let is_hedged = has_words(text, HEDGE_WORDS) || has_any(text, HEDGES);
        claims && !is_hedged && !sentence.asks
    })
}

fn asks_to_decide(sentence: &Sentence) -> bool {
    let text = sentence.text.as_str();
    (sentence.asks || has_any(text, REQUESTS) || ends_with_any(text, QUESTION_ENDINGS))
        && !has_any(text, PLEASANTRIES)
}

fn starts_with_word(text: &str, words: &str) -> bool {
    text.split([' ', ',', ':'])
        .next()
        .is_some_and(|first| words.split('|').any(|word| word == first))
}

const AFTERTHOUGHTS: &str = "if so|if not|if yes|otherwise|i recommend|i'd |let me know|either |thanks|\
    원하시면|아니면|알려|それとも|よければ";
const REQUESTS: &str = "please confirm|please choose|please pick|please approve|please decide|\
    let me know which|let me know whether|let me know if you want me|let me know if you'd like me|\
    let me know if i should|let me know how you|tell me which|tell me whether|say the word|\
    your approval|your go-ahead|your confirmation|\
    선택해 주|선택해주|골라 주|골라주|결정해 주|결정해주|승인해 주|승인해주|할지 알려|할지 말씀|될지 확인|\
    選んでください|選択してください|お選びください|ご判断|ご指示|承認してください|か教えてください|かお知らせください";
const QUESTION_ENDINGS: &str = "까요|시겠어요|시겠습니까|ますか|ですか|ましょうか|でしょうか";
const PLEASANTRIES: &str = "anything else|any questions|any other questions|how can i help|\
    더 필요한|더 도와|궁금한|他に何か|ほかに何か|ご不明";

const CLAIM_OPENINGS: &str = "done|fixed|finished|implemented|completed|resolved";
const CLAIMS: &str = "all done|all set|is done|are done|it's done|i'm done|is complete|are complete|\
    now complete|is fixed|are fixed|it's fixed|now fixed|is resolved|now resolved|is finished|\
    is implemented|now implemented|been fixed|been resolved|been implemented|been completed|\
    i fixed|i've fixed|have fixed|i implemented|i've implemented|have implemented|i finished|\
    i've finished|have finished|i completed|i've completed|have completed|i've resolved|i resolved|\
    tests pass|test passes|tests passed|checks pass|now pass|now passes|now passing|are passing|\
    is passing|tests passing|suite passes|build passes|build succeeds|all green|is green|\
    now works|works now|everything works|is working now|now working|works as expected";
const CLAIM_VERBS: &str = "완료했|완료됐|완료되었|완료하였|완료입니다|수정했|수정됐|수정되었|고쳤|해결했|해결됐|해결되었|구현했|끝났|끝냈|\
    마쳤|통과했|통과합니다|통과됩니다|통과됐|정상 동작합니다|\
    完了しました|完了です|完了いたしました|修正しました|修正済み|直しました|直りました|解決しました|実装しました|終わりました|\
    通りました|通っています|パスしました|成功しました|対応しました|動作します";
const CLAIM_ENDINGS: &str = "완료|통과|完了";
const HEDGE_WORDS: &str = "not|never|nothing|none|no tests|cannot|should|may|might|could|would|will|i'll|\
    probably|likely|hopefully|maybe|think|believe|seems|appears|if|once|when|until|unless|after|\
    before|whether|almost|nearly|partly|partially|yet|untested|unverified|make sure|ensure|\
    to verify|to check|to confirm|except|some|still";
const HEDGES: &str = "n't|않|못|아직|미완료|것 같|듯|아마|는지|다면|으면|예정|겁니다|일부|\
    ません|ていない|未完了|未確認|まだ|はず|かも|思い|おそらく|たら|予定|一部|でしょう";
