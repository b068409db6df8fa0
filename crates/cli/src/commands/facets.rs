//! `facets`.

use munjigi_app::commands::facets;
use munjigi_views::commands::facets as view;
use munjigi_views::say;

use crate::args::upkeep::Facets;
use crate::context::Context;
use crate::output::{Result, to_stderr};

pub(super) fn facets(command: Option<Facets>, context: &Context) -> Result {
    // Outside a repository there are still the built-in facets and the person's own.
    let (app, words) = (context.app(), context.words());
    Ok(match command.unwrap_or(Facets::List) {
        Facets::List => {
            let (library, skipped) = facets::list(app.as_ref().ok())?;
            view::list(&library, &skipped, words)
        }
        Facets::Show { role, run: Some(run), .. } => {
            view::prompt(facets::sent_prompt(&app?, &role, run.as_deref())?, words)
        }
        Facets::Show { role, files, .. } => {
            let app = if files.is_empty() { app.ok() } else { Some(app?) };
            let files = app.as_ref().map_or(Ok(Vec::new()), |app| app.repo_paths(&files))?;
            let prompt = facets::sample_prompt(app.as_ref(), &role, &files, &context.warner())?;
            to_stderr(&say!(words, "facet-stand-ins"));
            view::prompt(prompt, words)
        }
        Facets::Eject { facet, user } => {
            let app = if user { None } else { Some(app?) };
            let (id, file) = facets::eject(app.as_ref(), &facet)?;
            view::ejected(&id, &file, words)
        }
    })
}
