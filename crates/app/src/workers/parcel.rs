//! A message with the commits and blobs that it names. What is small goes in the payload, and all
//! else through git.

use std::collections::BTreeMap;

use munjigi_git::{Error, Transport};
use munjigi_protocol::{Hash, ObjectId};
use munjigi_wire::PAYLOAD_BYTES;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// A larger blob goes through git even if there is room, since the server keeps payloads for days.
const SMALL_BLOB_BYTES: usize = 32 << 10;
/// The rest of a payload is for what goes around a parcel.
const ROOM_BYTES: usize = PAYLOAD_BYTES / 4 * 3;

pub(crate) type Blobs = BTreeMap<Hash, Vec<u8>>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Parcel {
    message: Content,
    blobs: Vec<Content>,
    commits: Vec<ObjectId>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Text(String),
    /// The commit that carries it.
    InGit(ObjectId),
}

impl Parcel {
    /// Pushes what does not fit, with the `commits` that the remote lacks, in one go.
    pub(crate) fn send(
        transport: &Transport,
        message: &impl Serialize,
        blobs: &Blobs,
        commits: Vec<ObjectId>,
    ) -> Result<Self, Error> {
        let mut room = ROOM_BYTES;
        let mut pack = |bytes: &[u8], most: usize| {
            let text = str::from_utf8(bytes).ok().filter(|text| text.len() <= most);
            let left = text.and_then(|text| room.checked_sub(json!(text).to_string().len()));
            let Some((text, left)) = text.zip(left) else {
                return transport.wrap(bytes).map(Content::InGit);
            };
            room = left;
            Ok(Content::Text(text.to_owned()))
        };
        let message = serde_json::to_vec(message).expect("munjigi's types serialise to JSON");
        let message = pack(&message, ROOM_BYTES)?;
        let blobs =
            blobs.values().map(|it| pack(it, SMALL_BLOB_BYTES)).collect::<Result<_, _>>()?;
        let parcel = Self { message, blobs, commits };
        transport.send(&parcel.objects()).map(|()| parcel)
    }

    /// Fetches what this machine lacks. `None` if the parcel is malformed. A blob is known by the hash
    /// of what has arrived, whatever the sender calls it.
    pub(crate) fn receive<T: DeserializeOwned>(
        self,
        transport: &Transport,
    ) -> Result<Option<(T, Blobs)>, Error> {
        let objects = self.objects();
        if !objects.iter().all(ObjectId::is_well_formed) {
            return Ok(None);
        }
        transport.receive(&objects)?;
        let open = |content| match content {
            Content::Text(text) => Ok(text.into_bytes()),
            Content::InGit(commit) => transport.read(&commit),
        };
        let hashed = |content| open(content).map(|bytes| (Hash::of(&bytes), bytes));
        let blobs = self.blobs.into_iter().map(hashed).collect::<Result<_, _>>()?;
        Ok(serde_json::from_slice(&open(self.message)?).ok().map(|message| (message, blobs)))
    }

    fn objects(&self) -> Vec<ObjectId> {
        let in_git = self.blobs.iter().chain([&self.message]).filter_map(|it| match it {
            Content::InGit(commit) => Some(commit),
            Content::Text(_) => None,
        });
        self.commits.iter().chain(in_git).cloned().collect()
    }
}
