//! `queue add` and `queue remove`.

use munjigi_durable::BlobWriter;

use super::intake::request_and_stranger;
use super::{Entry, Item, QueueFailure};
use crate::attachments::NewAttachment;
use crate::commands::start::{NewRun, Request, Wish};
use crate::index::title_of;
use crate::store::named;
use crate::{App, Error, Failure, Listed, Warn, caller};

impl App {
    /// Refuses now, while the person is there, whatever would keep the run from starting. An issue
    /// takes the place of its earlier entry, which lets it go if it was held.
    pub fn add_to_queue(
        &self,
        mut request: Request,
        mut wish: Wish,
        attachments: Vec<NewAttachment>,
        warn: Warn,
    ) -> Result<Item, Failure> {
        let issue = if let Request::Issue(number) = request { Some(number) } else { None };
        let is_replaced = |it: &Entry| issue.is_some() && it.issue == issue && !it.is_started;
        if let Some(number) = issue {
            let earlier = self.store.queue_dir().entries()?.all.into_iter().find(is_replaced);
            earlier.into_iter().for_each(|earlier| wish.fill_in_from(earlier.wish));
            request = Request::Text(self.read_named_issue(number, &mut wish)?);
        }
        let NewRun { job, blobs, .. } =
            self.prepare_wish(&wish, request, issue, attachments, warn)?;
        let mut id = job.run.clone();
        wish.keep_inputs_of(job);

        let queue = self.store.make_queue_dir()?;
        queue.edit_entries(|entries| {
            // Runs are made under this lock, so none can appear before the entry is written.
            issue.map(|number| self.require_no_run_of(number)).transpose()?;
            for bytes in blobs {
                BlobWriter::beside(&queue.0).and_then(|it| it.put(&bytes)).map_err(Error::from)?;
            }
            entries.all.retain(|it| !is_replaced(it));
            let title = title_of(&wish.request);
            while entries.all.iter().any(|it| it.id == id) {
                id = self.store.new_id(&title);
            }
            let entry = Entry::new(id, title, issue, wish);
            let item = Item::of(&entry, None);
            entries.all.push(entry);
            Ok(item)
        })
    }

    /// Gives the request as the issue is now. Only the person may vouch for that.
    fn read_named_issue(&self, number: u64, wish: &mut Wish) -> Result<String, Failure> {
        caller::require_person()?;
        let (is_open, request);
        (is_open, (request, wish.stranger)) = self.ask_forge_about(&wish.branch, |forge| {
            let issue = forge.issue(number)?;
            Ok((issue.is_open, request_and_stranger(forge, &issue)?))
        })?;
        if is_open { Ok(request) } else { Err(QueueFailure::IssueClosed(number).into()) }
    }

    fn require_no_run_of(&self, number: u64) -> Result<(), Failure> {
        let is_on_it = |it: &Listed| {
            it.is_unfinished() && it.overview.as_ref().is_ok_and(|it| it.issue == Some(number))
        };
        match self.store.list()?.into_iter().find(is_on_it) {
            Some(Listed { run, .. }) => Err(QueueFailure::IssueHasRun { number, run }.into()),
            None => Ok(()),
        }
    }

    /// `name` is an entry's id, its start or end, or `#12`. A run that it has stays as it is.
    pub fn remove_from_queue(&self, name: &str) -> Result<Item, Failure> {
        let issue = name.strip_prefix('#').and_then(|number| number.parse().ok());
        let queue = self.store.queue_dir();
        let removed = queue.edit_entries(|entries| {
            let of_issue = entries.all.iter().rfind(|it| issue.is_some() && it.issue == issue);
            let name = of_issue.map_or(name, |it| it.id.as_str());
            let ids = named(entries.all.iter().map(|it| it.id.clone()).collect(), name);
            let at = entries.all.iter().position(|it| ids.contains(&it.id));
            match at.filter(|_| !name.is_empty()) {
                None => Err(QueueFailure::NoSuchEntry { name: name.to_owned() }.into()),
                Some(_) if ids.len() > 1 => Err(QueueFailure::WhichEntry(ids).into()),
                Some(at) => {
                    let entry = entries.all.remove(at);
                    entries.settled_issues.extend(entry.issue);
                    queue.delete_unless_needed(&entry.wish.attachments, entries);
                    Ok(entry)
                }
            }
        })?;
        let run = self.store.list()?.into_iter().find(|it| it.run == removed.id);
        Ok(Item::of(&removed, run.as_ref().map(|it| it.overview.as_ref())))
    }
}
