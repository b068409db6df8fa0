//! `facets`: listing, composing and ejecting the parts of agents' prompts. Outside a repository,
//! where there is no `App`, the built-in facets and the person's own are still there.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use munjigi_facets::{Library, Loaded, OWN_FOLDER, Occasion, Prompt, SkippedFile};
use munjigi_protocol::config::Config;
use munjigi_protocol::{Action, Facet, FacetId, FacetKind, Outcome, RepoPath, Role, UsedFacet};
use serde_json::{Value, json};

use crate::{App, Failure, Warn, Warning, config, folders, input, timeline};

pub struct RolePrompt {
    pub role: Role,
    pub text: String,
    pub facets: Vec<UsedFacet>,
}

/// A flaw in a file that was written for munjigi is an error. Other programs' files are skipped.
pub(super) fn library(loaded: Loaded, config: &Config, warn: Warn) -> Result<Library, Failure> {
    let (own, others): (Vec<_>, Vec<_>) = loaded.faults.into_iter().partition(|it| it.is_own);
    if let Some(file) = own.into_iter().next() {
        return Err(Failure::BadFacet(file));
    }
    others.into_iter().map(Warning::FacetSkipped).for_each(warn);
    let library = Library::new(loaded.facets, &config.facets.off);
    let unknown = config.facets.off.iter().filter(|pattern| !library.has(pattern));
    unknown.cloned().map(Warning::UnknownFacetOff).for_each(warn);
    Ok(library)
}

fn load(app: Option<&App>) -> Result<(Loaded, Config), Failure> {
    let Some(app @ App { store, .. }) = app else {
        return Ok((folders::of_facets(None).load(None), config::personal()?));
    };
    Ok((store.facet_folders.load(Some(&store.repository.root)), app.config()?.config))
}

pub fn list(app: Option<&App>) -> Result<(Library, Vec<SkippedFile>), Failure> {
    let (loaded, config) = load(app)?;
    Ok((Library::new(loaded.facets, &config.facets.off), loaded.faults))
}

/// The prompt called `name` for work on `files`, with stand-ins for what only a run knows.
pub fn sample_prompt(
    app: Option<&App>,
    name: &str,
    files: &[RepoPath],
    warn: Warn,
) -> Result<RolePrompt, Failure> {
    let (prompt, (loaded, config)) = (prompt_named(name)?, load(app)?);
    let survey = app.map(|app| app.store.survey(&config)).transpose()?.unwrap_or_default();
    let mut known =
        json!({"survey": survey, "language": config.language.unwrap_or_default().name()});
    if !files.is_empty() {
        known["lane"] = json!({"files": files, "granted": []});
    }
    let occasion = Occasion { role: prompt.role(), files, sees_project: true };
    let composed = library(loaded, &config, warn)?.compose(&prompt.sample(known), occasion);
    let text = format!("{}\n\n{}", composed.text, composed.closing);
    Ok(RolePrompt { role: prompt.role(), text, facets: composed.used })
}

/// The last prompt called `name` that was sent in a run.
pub fn sent_prompt(app: &App, name: &str, run: Option<&str>) -> Result<RolePrompt, Failure> {
    let (prompt, run) = (prompt_named(name)?, app.store.choose(run)?);
    let instruction = format!("{}/{}", FacetKind::Instruction, prompt.name());
    let records = run.records()?;
    let turns =
        timeline(&records).into_iter().filter_map(|step| match (step.action, step.ended?) {
            (Action::Turn { role, facets, .. }, (ended, Outcome::Turn(turn))) => {
                let has_it = facets.iter().any(|it| it.id.as_str() == instruction);
                (has_it || Role::named(name) == Some(*role)).then_some((ended, *role, facets, turn))
            }
            _ => None,
        });
    let Some((_, role, facets, turn)) = turns.max_by_key(|(ended, ..)| *ended) else {
        return Err(Failure::PromptNotSent { name: name.to_owned(), run: run.id });
    };
    let bytes = input::read_file(&run.blob_path(&turn.prompt))?;
    // A `command` agent is sent its prompt inside a JSON request.
    let request: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let text = request["prompt"].as_str().map_or(String::from_utf8_lossy(&bytes), Into::into);
    Ok(RolePrompt { role, text: text.into_owned(), facets: facets.clone() })
}

fn prompt_named(name: &str) -> Result<Prompt, Failure> {
    Prompt::named(&name.to_lowercase().replace(['_', ' '], "-")).ok_or_else(|| {
        let known = Prompt::ALL.iter().map(|prompt| prompt.name().to_owned()).collect();
        Failure::NoSuchPrompt { name: name.to_owned(), known }
    })
}

/// Copies a built-in facet into the repository of `app`, or else into the person's own folder.
pub fn eject(app: Option<&App>, name: &str) -> Result<(FacetId, PathBuf), Failure> {
    let (library, name) = (Library::default(), name.to_owned());
    let wanted = name.trim_end_matches(".md").to_lowercase().replace('_', "-");
    let is_named = |it: &&Facet| {
        [it.id().to_string(), it.name.clone(), format!("{}/{}", it.kind.folder(), it.name)]
            .contains(&wanted)
    };
    let all = || library.all().map(|(facet, _)| facet);
    let facet = match &Vec::from_iter(all().filter(is_named))[..] {
        [only] => *only,
        [] => {
            let known = all().map(|facet| facet.id().to_string()).collect();
            return Err(Failure::NoSuchFacet { name, known });
        }
        several => {
            let names = several.iter().map(|facet| facet.id()).collect();
            return Err(Failure::WhichFacet { name, names });
        }
    };
    let folder = app.map(App::facet_folder).or_else(|| folders::of_facets(None).own);
    let folder = folder.ok_or(Failure::NoFacetFolder)?.join(facet.kind.folder());
    let file = folder.join(format!("{}.md", facet.name));
    create(&file, munjigi_facets::built_in_source(&facet.id()).unwrap_or_default())?;
    Ok((facet.id(), file))
}

impl App {
    /// Where new facets of this repository go.
    pub(super) fn facet_folder(&self) -> PathBuf {
        let inside = || self.store.repository.root.join(OWN_FOLDER);
        self.store.facet_folders.outside.clone().unwrap_or_else(inside)
    }
}

/// Writes a new facet, and never replaces a file.
pub(super) fn create(file: &Path, text: &str) -> Result<(), Failure> {
    if file.symlink_metadata().is_ok() {
        return Err(Failure::FacetExists(file.to_owned()));
    }
    fs::create_dir_all(file.parent().unwrap_or(file))
        .and_then(|()| File::create_new(file)?.write_all(text.as_bytes()))
        .map_err(|error| Failure::FacetUnwritable { file: file.to_owned(), error })
}
