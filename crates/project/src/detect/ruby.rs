//! Bundler.

use super::Commands;
use crate::folder::Folder;

pub(crate) fn bundler(folder: &Folder<'_>) -> Option<Commands> {
    if !folder.has("Gemfile") {
        return None;
    }
    let test = if folder.has(".rspec") || folder.has("spec") {
        Some("bundle exec rspec")
    } else if folder.has("bin/rails") && folder.has("test") {
        Some("bin/rails test")
    } else {
        (folder.has("Rakefile") && folder.has("test")).then_some("bundle exec rake test")
    };
    let lint = folder.has(".rubocop.yml").then_some("bundle exec rubocop");
    let checks = [("test", test), ("lint", lint)].into_iter();
    // The gems that the person has installed are read-only, so the install goes in the tree. It takes
    // their archives from the person's gem folder, unless the project keeps its own.
    let install = match folder.has("vendor/cache") {
        true => "bundle install",
        false => r#"BUNDLE_CACHE_PATH="$(gem env gemdir)/cache" bundle install --no-cache"#,
    };
    Some(Commands {
        tool: "Bundler",
        install: Some(format!("bundle config set --local path vendor/bundle && {install}")),
        checks: checks.filter_map(|(name, line)| Some((name, line?.to_owned()))).collect(),
        ..Commands::default()
    })
}
