//! Comments that the person has written and not sent. Each is a file of its own, so two tabs, or a
//! phone and a laptop, can write them at once.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use munjigi_policy::Scrubber;
use munjigi_protocol::{CommentPlace, Event, GateComment, Hash, QuestionId, Side, Topic};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{FileContent, NEW, OLD};
use crate::commands::reviewing::BadComments;
use crate::store::{names_in, read_json, write_whole};
use crate::{App, Error, Failure, Record, RunDir, Summary};

#[derive(Serialize, Deserialize)]
pub struct Draft {
    /// The page chooses it. Drafts are listed in the order of their ids.
    pub id: String,
    /// The question whose diff or design the comment's place is in.
    pub question: QuestionId,
    #[serde(flatten)]
    pub comment: GateComment,
    /// It was written at an earlier gate, and its line has changed since.
    #[serde(default)]
    pub is_outdated: bool,
}

impl Draft {
    pub(crate) fn is_among(&self, comments: &[GateComment]) -> bool {
        let GateComment { place, text, .. } = &self.comment;
        comments.iter().any(|it| it.place == *place && it.text.trim() == text.trim())
    }
}

impl RunDir {
    /// A draft without text is deleted.
    pub fn save_draft(&self, draft: &Draft) -> Result<(), Failure> {
        if draft.comment.text.trim().is_empty() {
            return Ok(self.delete_draft(draft)?);
        }
        let file = self.file_of(draft);
        let others = names_in(&self.drafts_folder())?.len() - usize::from(file.exists());
        if others >= GateComment::MOST {
            return Err(Failure::BadComments(BadComments::TooMany(others + 1)));
        }
        if draft.comment.text.chars().count() > GateComment::MOST_CHARS {
            return Err(Failure::BadComments(BadComments::TooLong(others + 1)));
        }
        Ok(write_whole(&file, &json!(draft).to_string())?)
    }

    pub fn drafts(&self) -> Result<Vec<Draft>, Error> {
        let folder = self.drafts_folder();
        let read = names_in(&folder)?.into_iter().filter_map(|it| read_json(&folder.join(it)));
        let mut drafts: Vec<Draft> = read.collect();
        drafts.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(drafts)
    }

    pub(crate) fn delete_draft(&self, draft: &Draft) -> Result<(), Error> {
        let file = self.file_of(draft);
        match fs::remove_file(&file) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::at(&file)(error)),
            _ => Ok(()),
        }
    }

    fn file_of(&self, draft: &Draft) -> PathBuf {
        self.drafts_folder().join(Hash::of(&draft.id).as_str())
    }

    fn drafts_folder(&self) -> PathBuf {
        self.reading().join("drafts")
    }
}

impl App {
    /// The drafts that an answer to `question` can send. Those from an earlier gate of the same kind
    /// have followed their lines to this one.
    pub fn drafts_at(
        &self,
        summary: &Summary,
        records: &[Record<Event>],
        question: &QuestionId,
    ) -> Result<Vec<Draft>, Failure> {
        let asked = |wanted: &QuestionId| {
            records.iter().find_map(|record| match &record.event {
                Event::Asked { id, key, question, .. } if id == wanted => {
                    Some((key.repository.as_deref(), &question.topic))
                }
                _ => None,
            })
        };
        let (name, topic) = asked(question).ok_or(Error::NoSuchQuestion(question.clone()))?;
        let mut drafts = Vec::new();
        for mut draft in summary.run.drafts()? {
            match (asked(&draft.question), topic, &mut draft.comment.place) {
                (_, Topic::Design(_) | Topic::Refine { .. }, CommentPlace::Part { .. }) => {}
                (Some((of, Topic::Land(then))), Topic::Land(now), CommentPlace::Line(at))
                    if of == name =>
                {
                    let is_old = at.side == Side::Old;
                    let ends = [then, now].map(|it| if is_old { &it.base } else { &it.commit });
                    if ends[OLD].tree != ends[NEW].tree {
                        let between = self.compare(summary, name, ends)?;
                        let mut files = between.files()?;
                        let path_of = |it: &super::Version| it.path.to_string_lossy().into_owned();
                        files.retain(|it| it.old.as_ref().is_some_and(|it| path_of(it) == at.path));
                        let files = Vec::from_iter(&files);
                        between.read(&files, &Scrubber::default(), |index, content| {
                            let FileContent::Text(text) = content else { return };
                            let (line, is_changed) = text.follow(at.line.max(1) as usize - 1);
                            at.line = line.map_or(at.line, |line| line as u32 + 1);
                            at.path = files[index].path().to_string_lossy().into_owned();
                            draft.is_outdated |= is_changed;
                        })?;
                    }
                }
                _ => continue,
            }
            drafts.push(Draft { question: question.clone(), ..draft });
        }
        Ok(drafts)
    }
}
