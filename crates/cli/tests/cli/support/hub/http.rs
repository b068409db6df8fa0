//! Requests and replies as GitHub has them: the login, errors, and pages.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use tiny_http::{Header, Response};

use super::TOKEN;

const API: &str = "http://api.github.localhost";

pub(crate) struct Request {
    method: String,
    /// The path and the query as they came.
    target: String,
    /// The decoded parts of the path. Below the repository they begin after its name, and any
    /// other path begins with an empty part.
    parts: Vec<String>,
    query: BTreeMap<String, String>,
    pub(crate) body: Value,
    pub(super) page_size: Option<usize>,
}

impl Request {
    pub(super) fn read(incoming: &mut tiny_http::Request) -> Result<Self, Reply> {
        let login = incoming.headers().iter().find(|it| it.field.equiv("authorization"));
        match login.and_then(|it| it.value.as_str().split_once(' ')) {
            Some(("token" | "Bearer", token)) if token.ends_with(TOKEN) => {}
            Some(_) => return Err(Reply::error(401, "Bad credentials")),
            None => return Err(Reply::error(401, "Requires authentication")),
        }
        let mut bytes = Vec::new();
        let _ = incoming.as_reader().read_to_end(&mut bytes);
        let body = if bytes.is_empty() { Ok(Value::Null) } else { serde_json::from_slice(&bytes) };
        let body = body.map_err(|_| Reply::error(400, "Problems parsing JSON"))?;

        let target = incoming.url().trim_start_matches(API).to_owned();
        let (path, query) = target.split_once('?').unwrap_or((&target, ""));
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let parts = Vec::from_iter(path.split('/').map(decode));
        let is_below = parts.get(1..4).is_some_and(|it| it == ["repos", "acme", "app"]);
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        Ok(Self {
            method: incoming.method().to_string(),
            parts: parts[if is_below { 4 } else { 0 }..].to_vec(),
            query: pairs.map(|(name, it)| (decode(name), decode(&it.replace('+', " ")))).collect(),
            target,
            body,
            page_size: None,
        })
    }

    /// The method, and then the parts of the path, to match on.
    pub(crate) fn words(&self) -> Vec<&str> {
        [&self.method].into_iter().chain(&self.parts).map(String::as_str).collect()
    }

    pub(super) fn line(&self) -> String {
        format!("{} {}", self.method, self.parts.join("/"))
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str)
    }

    /// The variables of a GraphQL request that names `field`.
    pub(crate) fn graphql(&self, field: &str) -> Option<&Value> {
        let query = self.body["query"].as_str().filter(|_| self.line() == "POST /graphql")?;
        let (variables, mut words) =
            (&self.body["variables"], query.split(|it: char| !it.is_alphanumeric()));
        let is_here = !query.contains("repository(")
            || (variables["owner"] == "acme" && variables["name"] == "app");
        (is_here && words.any(|word| word == field)).then_some(variables)
    }

    pub(super) fn unknown(&self) -> Reply {
        match self.line().as_str() {
            "POST /graphql" => Reply::graphql_error("NOT_FOUND", "Could not resolve to a node."),
            _ => Reply::error(404, "Not Found"),
        }
    }

    /// The page of `all` that is asked for, under `key` if the list is in an object.
    pub(crate) fn page(&self, all: Vec<Value>, key: Option<&str>) -> Reply {
        let number = |name| self.parameter(name).and_then(|it| it.parse::<usize>().ok());
        let size = number("per_page").unwrap_or(30).clamp(1, self.page_size.unwrap_or(100));
        let page = number("page").unwrap_or(1).max(1);
        let items = json!(all.chunks(size).nth(page - 1).unwrap_or_default());
        let reply = Reply::ok(match key {
            Some(key) => json!({"total_count": all.len(), key: items}),
            None => items,
        });
        let (path, query) = self.target.split_once('?').unwrap_or((&self.target, ""));
        let kept = query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("page="));
        let kept = String::from_iter(kept.flat_map(|pair| [pair, "&"]));
        let last = all.len().div_ceil(size);
        let links = [(page > 1, page - 1, "prev"), (page < last, page + 1, "next")];
        let links = links.into_iter().filter(|(exists, ..)| *exists);
        let links =
            links.map(|(_, to, how)| format!(r#"<{API}{path}?{kept}page={to}>; rel="{how}""#));
        match Vec::from_iter(links).join(", ") {
            links if links.is_empty() => reply,
            links => reply.with("link", &links),
        }
    }

    /// The page of a GraphQL connection that follows the cursor `after`.
    pub(crate) fn connection(&self, all: &[Value], after: &Value) -> Value {
        let from = after.as_str().map_or(0, |it| it.parse().unwrap());
        let to = all.len().min(from + self.page_size.unwrap_or(100));
        let page = json!({"hasNextPage": to < all.len(), "endCursor": to.to_string()});
        json!({"pageInfo": page, "nodes": all[from..to]})
    }
}

pub(crate) struct Reply {
    status: u16,
    headers: Vec<Header>,
    body: String,
}

impl Reply {
    pub(crate) fn text(status: u16, body: &str) -> Self {
        Self { status, headers: Vec::new(), body: body.to_owned() }
    }

    pub(crate) fn json(status: u16, body: Value) -> Self {
        Self::text(status, &body.to_string()).with("content-type", "application/json")
    }

    pub(crate) fn ok(body: Value) -> Self {
        Self::json(200, body)
    }

    pub(crate) fn error(status: u16, message: &str) -> Self {
        Self::json(status, json!({"message": message, "status": status.to_string()}))
    }

    /// `error` has a `message`, or a `field` and a `code`.
    pub(crate) fn invalid(error: Value) -> Self {
        Self::json(422, json!({"message": "Validation Failed", "errors": [error]}))
    }

    pub(crate) fn data(data: Value) -> Self {
        Self::ok(json!({"data": data}))
    }

    pub(crate) fn graphql_error(kind: &str, message: &str) -> Self {
        Self::ok(json!({"data": null, "errors": [{"type": kind, "message": message}]}))
    }

    pub(crate) fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.push(Header::from_bytes(name, value).unwrap());
        self
    }

    pub(super) fn send(self, incoming: tiny_http::Request) {
        let response = Response::from_data(self.body).with_status_code(self.status);
        let _ = incoming.respond(self.headers.into_iter().fold(response, Response::with_header));
    }
}
