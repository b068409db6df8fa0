//! The shell that every address of the web app gives, and the page that lets another device in.

use qrcode::Color;
use serde_json::json;

use super::assets::ASSETS;
use super::render;
use crate::Messages;
use crate::ui::{LINK_MINUTES, is_encrypted, qr_code};

/// `folder` is the address below which the assets are.
pub fn page(folder: &str, words: Messages) -> String {
    let named =
        |end| Vec::from_iter(ASSETS.iter().map(|it| it.name).filter(|it| it.ends_with(end)));
    let facts = json!({"folder": folder, "styles": named(".css"), "scripts": named(".js")});
    render("shell.html", &facts, words)
}

/// `is_public` says whether another device can reach `url`.
pub fn link(url: &str, is_public: bool, words: Messages) -> String {
    let (width, colours) =
        qr_code(url).map(|it| (it.width(), it.into_colors())).unwrap_or_default();
    let dark = colours.iter().enumerate().filter(|(_, colour)| **colour == Color::Dark);
    let squares = dark.map(|(index, _)| format!("M{},{}h1v1h-1z", index % width, index / width));
    let facts = json!({
        "url": url,
        "is_public": is_public,
        "is_encrypted": is_encrypted(url),
        "minutes": LINK_MINUTES,
        "width": width,
        "squares": String::from_iter(squares),
    });
    render("link.html", &facts, words)
}
