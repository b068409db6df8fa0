//! The form that starts work.

use munjigi_app::Store;
use serde_json::json;

use super::inbox::name_and_path;
use super::render;
use crate::Messages;

pub fn page(repositories: &[Store], words: Messages) -> String {
    let repositories = repositories.iter().map(|store| {
        let (name, path) = name_and_path(&store.repository.root);
        json!({"id": store.id(), "name": name, "path": path})
    });
    render("start.html", &json!({"repositories": Vec::from_iter(repositories)}), words)
}
