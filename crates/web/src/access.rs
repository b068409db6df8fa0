//! Who gets in: a one-time code is traded for a secret, which every request for data must bear.
//!
//! Both are kept only in memory, and there only as digests.

use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use munjigi_protocol::Hash;
use munjigi_views::ui::{LINK_MINUTES, Refused};
use parking_lot::Mutex;

/// The most links that wait to be used. A further one takes the place of the oldest.
const MOST_UNUSED: usize = 16;

/// Random text that nobody can guess. It has no `Debug` or `Display`, so it gets into no message.
pub(crate) struct Token(String);

/// How a code gets to a browser.
#[derive(Clone, Copy)]
pub(crate) enum Carrier {
    Screen,
    /// The argument list of the program that opens a browser, which every process can read.
    Arguments,
}

#[derive(Default)]
pub(crate) struct Access(Mutex<Grants>);

#[derive(Default)]
struct Grants {
    /// Oldest first, so each comes after the one whose browser asked for it.
    all: Vec<Grant>,
    made: u64,
}

/// One link, and the browser that it has let in.
struct Grant {
    id: u64,
    /// The grant of the browser that asked for this link.
    parent: Option<u64>,
    code: Hash,
    expires: Instant,
    may_act_from: Instant,
    state: State,
}

enum State {
    Unused,
    Used { secret: Hash, session: Session },
    Revoked,
}

/// A browser that is in.
#[derive(Clone)]
pub(crate) struct Session {
    id: u64,
    /// Goes back with every reply, and never comes from the browser. A program that takes the port
    /// after this one is sent the secret, but cannot know the seal, so no page believes it.
    pub(crate) seal: String,
    /// Until then it may only read.
    pub(crate) may_act_from: Instant,
}

impl Token {
    fn of_bytes<const N: usize>() -> String {
        let mut bytes = [0; N];
        getrandom::fill(&mut bytes).expect("the system gives random numbers");
        URL_SAFE_NO_PAD.encode(bytes)
    }

    fn new() -> Self {
        Self(Self::of_bytes::<24>())
    }

    /// For what must only be new, and need not be secret.
    pub(crate) fn short() -> String {
        Self::of_bytes::<6>()
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl Carrier {
    fn lifetime(self) -> Duration {
        Duration::from_mins(match self {
            Self::Screen => LINK_MINUTES,
            Self::Arguments => 1,
        })
    }

    /// An agent that reads a code from an argument list can be quicker than the browser. So whoever
    /// has used the code must wait for long enough that the browser comes too, and shuts an agent out.
    fn probation(self) -> Duration {
        match self {
            Self::Screen => Duration::ZERO,
            Self::Arguments => Duration::from_secs(15),
        }
    }
}

impl Access {
    pub(crate) fn new_code(&self, carrier: Carrier, parent: Option<&Session>) -> Token {
        let (mut grants, code, now) = (self.0.lock(), Token::new(), Instant::now());
        let unused = grants.all.iter().filter(|it| matches!(it.state, State::Unused));
        if let Some(oldest) = unused.rev().nth(MOST_UNUSED - 1).map(|it| it.id) {
            grants.all.retain(|it| it.id != oldest);
        }
        grants.made += 1;
        let is_orphan = parent.is_some_and(|parent| !grants.has(parent));
        let grant = Grant {
            id: grants.made,
            parent: parent.map(|it| it.id),
            code: Hash::of(code.as_str()),
            expires: now + carrier.lifetime(),
            may_act_from: parent.map_or(now + carrier.probation(), |it| it.may_act_from),
            state: if is_orphan { State::Revoked } else { State::Unused },
        };
        grants.all.push(grant);
        code
    }

    /// Trades a code for a secret. `bearer` is the browser that asks, if it is in already. It gets
    /// `None` for the very link that let it in.
    pub(crate) fn trade(
        &self,
        code: &str,
        bearer: Option<&Session>,
        now: Instant,
    ) -> Result<Option<(Token, Session)>, Refused> {
        let mut grants = self.0.lock();
        let grant = grants.with_code(code).ok_or(Refused::DeadLink)?;
        match grant.state {
            State::Unused if now < grant.expires => {
                let (secret, may_act_from) = (Token::new(), grant.may_act_from);
                let session = Session { id: grant.id, seal: Token::new().0, may_act_from };
                grant.state =
                    State::Used { secret: Hash::of(secret.as_str()), session: session.clone() };
                Ok(Some((secret, session)))
            }
            State::Used { .. } if bearer.is_some_and(|it| it.id == grant.id) => Ok(None),
            State::Used { .. } => {
                let id = grant.id;
                grants.revoke(id);
                Err(Refused::LinkUsedTwice)
            }
            State::Unused | State::Revoked => Err(Refused::DeadLink),
        }
    }

    pub(crate) fn session_of(&self, secret: &str) -> Option<Session> {
        let given = Hash::of(secret);
        self.0.lock().all.iter().find_map(|grant| match &grant.state {
            State::Used { secret, session } if are_equal(secret, &given) => Some(session.clone()),
            _ => None,
        })
    }

    pub(crate) fn is_in(&self, session: &Session) -> bool {
        self.0.lock().has(session)
    }

    pub(crate) fn withdraw(&self, code: &Token) {
        let mut grants = self.0.lock();
        if let Some(id) = grants.with_code(code.as_str()).map(|grant| grant.id) {
            grants.revoke(id);
        }
    }

    /// Says whether there was anything to revoke.
    pub(crate) fn revoke_all(&self) -> bool {
        !std::mem::take(&mut self.0.lock().all).is_empty()
    }
}

impl Grants {
    fn with_code(&mut self, code: &str) -> Option<&mut Grant> {
        let given = Hash::of(code);
        self.all.iter_mut().find(|grant| are_equal(&grant.code, &given))
    }

    fn has(&self, session: &Session) -> bool {
        self.all.iter().any(|it| it.id == session.id && matches!(it.state, State::Used { .. }))
    }

    /// Revokes the links that its browser asked for too, and theirs.
    fn revoke(&mut self, id: u64) {
        let mut revoked = vec![id];
        for grant in &mut self.all {
            if grant.id == id || grant.parent.is_some_and(|parent| revoked.contains(&parent)) {
                grant.state = State::Revoked;
                revoked.push(grant.id);
            }
        }
    }
}

/// Takes as long wherever they differ.
fn are_equal(one: &Hash, other: &Hash) -> bool {
    let pairs = one.as_str().bytes().zip(other.as_str().bytes());
    pairs.fold(0, |differences, (a, b)| std::hint::black_box(differences | (a ^ b))) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_expires_and_sooner_if_it_was_in_an_argument_list() {
        let access = Access::default();
        let works_after = |carrier, minutes| {
            let code = access.new_code(carrier, None);
            access.trade(code.as_str(), None, Instant::now() + Duration::from_mins(minutes)).is_ok()
        };
        assert!(works_after(Carrier::Arguments, 0) && !works_after(Carrier::Arguments, 1));
        assert!(works_after(Carrier::Screen, 1) && !works_after(Carrier::Screen, LINK_MINUTES));
    }
}
