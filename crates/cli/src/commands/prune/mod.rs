//! `prune`.

use std::path::Path;

use crate::args::prune::Prune;
use crate::failure::Failure;
use crate::output::Output;

pub(super) fn prune(_: &Prune, _: Option<&Path>) -> Result<Output, Failure> {
    Err(Failure::bad_input("`prune` is not built yet", "use a later version"))
}
