//! The small design that munjigi writes itself for `fix`.

use munjigi_design::{Before, Check, Design, Method, Prose, Requirement, Slice};
use munjigi_protocol::{CheckId, Fix, RequirementId, SliceId};
use munjigi_text::{one_line, shorten};

use super::Document;
use crate::Halt;
use crate::shared::Run;

const TITLE_CHARS: usize = 90;

pub(crate) async fn of_fix(run: &Run<'_>, fix: &Fix) -> Result<Document, Halt> {
    let corrected = run.steering.borrow().checks.clone();
    let lines = corrected.as_ref().unwrap_or(&fix.checks);
    // A request often describes the fault, which must not be read as what is required.
    let text = format!(
        "The fault that this reports is gone, or what it asks for is done: {}",
        fix.request
    );
    let requirement = Requirement { id: RequirementId::new("REQ1"), text };
    let mut methods: Vec<_> = lines.iter().cloned().map(Method::Run).collect();
    if methods.is_empty() {
        methods.push(Method::Judge("The change does what was asked.".into()));
    }
    let check = |(number, method)| Check {
        id: CheckId::new(format!("C{number}")),
        title: String::new(),
        method,
        proves: vec![requirement.id.clone()],
        before: Before::Fails,
        resource: None,
        notes: Prose::default(),
    };
    let checks: Vec<_> = (1..).zip(methods).map(check).collect();
    let slice = Slice {
        files: fix.files.clone(),
        checks: checks.iter().map(|check| check.id.clone()).collect(),
        ..Slice::new(SliceId::new("A"))
    };
    let title = shorten(&one_line(fix.request.trim().lines().next().unwrap_or("")), TITLE_CHARS);
    let mut design = Design { title, requirements: vec![requirement], checks, ..Design::default() };

    // The format cannot say "any file", so such a slice is left out of the text.
    design.slices.extend((!fix.files.is_empty()).then(|| slice.clone()));
    let draft =
        Document::write(run, run.attempt("fix").join("draft"), None, design.clone()).await?;
    design.slices = vec![slice];
    Ok(Document { design, is_fix: true, by_architect: false, ..draft })
}
