//! Turns `KIND/NAME` as a user types it into objects.

use super::reader::Reader;
use super::state::Role;
use crate::model::text::error::{Error, Result};
use crate::model::text::{closest, list};
use crate::model::world::context::Need;
use crate::model::world::object::{Kind, ObjectRef};
use crate::model::world::source::{Lookup, SourceState};

/// `KIND` alone stands for every object of the kind.
pub fn objects(reader: &Reader, wanted: &str) -> Result<Vec<ObjectRef>> {
    let (kind, name) = wanted.split_once('/').map_or((wanted, None), |(kind, name)| (kind, Some(name)));
    if kind.is_empty() || name.is_some_and(|name| name.is_empty() || name.contains('/')) {
        return Err(
            Error::usage(format!("{wanted:?} is not KIND/NAME")).remedy("Give the namespace with -n.")
        );
    }
    let kind = self::kind(reader, kind)?;
    let namespace = reader.cx.options.namespace.as_deref();
    let source = reader.source(&kind, namespace, Need::Required);
    let all: Vec<_> = (source.iter().map(|resource| resource.metadata.reference(&kind)))
        .filter(|object| reader.cx.options.shows(object.namespace.as_deref().unwrap_or_default()))
        .collect();
    let chosen: Vec<_> =
        all.iter().filter(|object| name.is_none_or(|name| object.name == name)).cloned().collect();
    match (name, chosen.as_slice()) {
        (_, []) if !source.is_complete() => Err(unread(&kind.qualified(), source.state())),
        (Some(name), []) => {
            let place = namespace.filter(|_| reader.is_namespaced(&kind) == Lookup::Found(true));
            let place = place.map(|namespace| format!(" in namespace {namespace}")).unwrap_or_default();
            let error = Error::failed(format!("there is no {kind} {name}{place}"));
            Err(match closest(name, all.iter().map(|object| object.name.as_str())) {
                Some(near) => error.remedy(format!("Did you mean {near}?")),
                None if all.is_empty() => error,
                None => error.remedy(format!("There is: {}.", list(all.iter().map(ObjectRef::key), 5))),
            })
        }
        (Some(name), [_, _, ..]) => {
            let places = list(chosen.iter().filter_map(|object| object.namespace.as_ref()), 5);
            Err(Error::usage(format!("{kind} {name} exists in {places}")).remedy("Choose one with -n."))
        }
        _ => Ok(chosen),
    }
}

fn unread(what: &str, state: &SourceState) -> Error {
    Error::cannot_tell(format!("cannot read {what}: {} {}", state.name(), state.reason()).trim_end())
}

fn kind(reader: &Reader, typed: &str) -> Result<Kind> {
    let word = typed.split_once('.').map_or(typed, |(word, _)| word);
    let mut kinds: Vec<_> =
        reader.discovery.iter().filter(|it| it.answers_to(typed)).map(|it| &it.kind).collect();
    if kinds.iter().any(|kind| reader.role(kind) != Role::Other) {
        kinds.retain(|kind| reader.role(kind) != Role::Other);
    }
    match kinds.as_slice() {
        [kind] => Ok((*kind).clone()),
        [] if !reader.discovery.is_complete() => Err(unread("the cluster's kinds", reader.discovery.state())),
        [] => {
            let error = Error::usage(format!("the cluster has no kind {typed}"));
            Err(match closest(word, reader.discovery.iter().map(|resource| &*resource.kind.kind)) {
                Some(near) if !near.eq_ignore_ascii_case(word) => {
                    error.remedy(format!("Did you mean {near}?"))
                }
                _ => error.remedy("`upkeel get claims` lists the claims."),
            })
        }
        several => Err(Error::usage(format!("several kinds are called {typed}"))
            .remedy(format!("Use one of {}.", list(several.iter().map(|kind| kind.qualified()), 6)))),
    }
}
