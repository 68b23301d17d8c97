//! The contexts that the kubeconfig files define, without logging in to any.

use super::entries::Entries;
use super::{Selection, files, shown_server};
use crate::model::input::env::Env;
use crate::model::text::error::Result;
use crate::model::world::target::Target;

#[derive(Default)]
pub struct Contexts {
    /// By name, each with whether it logs in through an exec plugin.
    pub all: Vec<(Target, bool)>,
    pub current: Option<String>,
}

/// A broken context is listed too. Choosing it tells what is wrong.
pub fn contexts(env: &Env, selection: &Selection) -> Result<Contexts> {
    let entries = Entries::read(&files(env, selection))?;
    let described = entries.context_names().map(|name| {
        let context = entries.context(name).unwrap_or_default();
        let server = entries.cluster(&context).ok().as_ref().and_then(shown_server).unwrap_or_default();
        let has_plugin = entries.user(&context).is_ok_and(|user| user.exec.is_some());
        (Target { context: name.to_owned(), server, user: context.user.unwrap_or_default() }, has_plugin)
    });
    Ok(Contexts { all: described.collect(), current: entries.current })
}
