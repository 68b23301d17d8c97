//! What keys do on any row that is an object, and on several marked rows.

use strum::VariantArray;

use super::{Effect, Model};
use crate::app::{Form, Mode};
use crate::model::findings::pane::Pane;
use crate::model::plans::edit::Editable;
use crate::model::requests::abilities;
use crate::model::requests::action::Action;
use crate::model::requests::daily::CORDONED;
use crate::model::requests::request::{Intent, Offer, Request};
use crate::model::table::Row;
use crate::model::text::{Line, Tone, count};
use crate::model::world::listing::Listing;
use crate::model::world::object::ObjectRef;
use crate::model::world::relation::{Relation, Tie};
use crate::tui::jobs::Job;
use crate::tui::screens::{Editor, Hint, Inspector, Palette, Scale, Ui};

/// With rows marked, these act on the marked rows and never on the selected one.
const ON_MARKS: &[Action] = {
    use Action::*;
    &[
        Approve,
        Deny,
        Delete,
        Reboot,
        Start,
        Stop,
        Deallocate,
        Pause,
        Resume,
        Reconcile,
        Release,
        Cordon,
        Drain,
        ForceDelete,
        RunNow,
        SuspendSchedule,
        Sync,
        Refresh,
        Terminate,
        Rollback,
    ]
};

/// The footer is made for every frame, so this many marked rows stand for the rest.
const MOST_ASKED: usize = 100;

/// The row's own offers, then those of any object.
pub fn offers(row: &Row) -> Vec<Offer> {
    let general = row.object().zip(row.meta()).map(|(object, meta)| abilities::offers(&object.kind, meta));
    row.offers().into_iter().chain(general.into_iter().flatten()).collect()
}

impl Model {
    /// Of the actions that share this key, the one that the row takes. An older meaning of the key comes first.
    pub(super) fn shared_key(&self, key: crossterm::event::KeyEvent) -> Option<Action> {
        let keymap = &self.look.keymap;
        // Finding out what a row takes is too much work for each move of the cursor.
        let may_be_shared =
            Action::VARIANTS.iter().any(|&action| action.gives_way() && keymap.is(action, key));
        if !may_be_shared || self.list().outline.is_tree() && keymap.is(Action::FailingOnly, key) {
            return None;
        }
        let offered = if self.list().marked_count() > 0 { self.marked_offers() } else { self.offers() };
        let offered = offered.into_iter().map(|offer| offer.action).chain(self.console_actions());
        offered.filter(|&action| keymap.is(action, key)).min().filter(|action| action.gives_way())
    }

    /// Whether the selected row, or the pane, takes an action that only some do.
    pub fn takes(&self, action: Action) -> bool {
        self.offers().iter().any(|offer| offer.action == action) || self.console_actions().contains(&action)
    }

    /// What the console does for the selected row by itself, with no offer from the row.
    fn console_actions(&self) -> Vec<Action> {
        let mute = self.selected_finding().map(|_| Action::Mute);
        self.pod_actions().into_iter().chain(mute).chain(self.usage_sorts()).collect()
    }

    fn usage_sorts(&self) -> impl Iterator<Item = Action> {
        self.shows_usage().then_some([Action::SortByCpu, Action::SortByMemory]).into_iter().flatten()
    }

    /// `None` if the action is not for the marked rows.
    pub(super) fn act_on_marks(&mut self, action: Action) -> Option<Option<Effect>> {
        let is_listed_start = action == Action::Start && !self.trail.is_empty();
        let takes_one_row = matches!(action, Action::Scale | Action::Fix) || is_listed_start;
        if self.list().marked_count() == 0 || !(takes_one_row || ON_MARKS.contains(&action)) {
            return None;
        }
        if takes_one_row {
            let back = self.look.keymap.first(Action::Back);
            self.notice =
                Some(Line::state(Tone::Warn, format!("That takes one row. {back} clears the marks.")));
            return Some(None);
        }
        let marked = self.list().marked();
        let request = |row: &Row| match offers(row).into_iter().find(|offer| offer.action == action)?.intent {
            Intent::Write(request) => Some(request),
            _ => None,
        };
        let requests: Vec<_> = marked.iter().filter_map(request).collect();
        if requests.len() < marked.len() {
            let left_out = count(marked.len() - requests.len(), "marked row");
            self.notice = Some(Line::state(
                Tone::Warn,
                format!("\"{}\" does not apply to {left_out}.", action.label()),
            ));
        }
        let effect =
            Request::together(action, requests).and_then(|request| self.accept(Intent::Write(request)));
        self.is_acting_on_marks = effect.is_some();
        Some(effect)
    }

    /// `None` if the action is not one that any object has.
    pub(super) fn act_on_object(&mut self, action: Action) -> Option<Option<Effect>> {
        match action {
            Action::Palette => return Some(self.start(Palette::everything(&self.look.keymap))),
            Action::Namespace => return Some(self.start(Palette::namespaces())),
            Action::SortByCpu if self.shows_usage() => return Some(self.sort_by("-cpu")),
            Action::SortByMemory if self.shows_usage() => return Some(self.sort_by("-mem")),
            _ => {}
        }
        let row = self.list().selected()?.clone();
        let offered = || self.offered_edit().filter(|_| action == Action::EditOther).map(|it| it.object);
        let (object, is_listed) = (row.object().or_else(offered)?, !self.trail.is_empty());
        Some(match action {
            Action::Open if is_listed && object.kind.has_contents() => {
                self.start(Palette::follow(object, Tie::Contents))
            }
            Action::Open if is_listed => self.start(Inspector::open(object, Form::Description)),
            Action::Shell | Action::PortForward if self.pod_actions().contains(&action) => {
                self.reach_into(object, action)
            }
            Action::Describe => self.start(Inspector::open(object, Form::Description)),
            Action::Yaml => self.start(Inspector::open(object, Form::Yaml)),
            Action::Edit | Action::EditOther => {
                self.edit_object(self.offered_edit().map_or(object, |editable| editable.object), action)
            }
            // `s` scales in k9s, and no listed object can be started.
            Action::Start if is_listed && object.kind.is_known_to_scale() => self.start(Scale::open(object)),
            Action::Scale if is_listed || self.pane != Pane::Findings => self.start(Scale::open(object)),
            Action::Owner => self.start(Palette::follow(object, Tie::Owner)),
            Action::Related => {
                let own = (!is_listed).then(|| Relation::new(Tie::Other, "this row", Listing::only(&object)));
                let affected =
                    row.affected().iter().map(|it| Relation::new(Tie::Other, "affected", Listing::only(it)));
                self.start(Palette::related(object, own.into_iter().chain(affected).collect()))
            }
            _ => return None,
        })
    }

    fn shows_usage(&self) -> bool {
        let columns = self.shown().table(self.shows_table).columns;
        !self.trail.is_empty() && columns.iter().any(|column| column.title == "MEM")
    }

    /// `edit` uses the user's own editor if the environment names one, and `edit-other` does the opposite.
    /// A kind that upkeel checks as you type opens in the console.
    pub fn edit_object(&mut self, object: ObjectRef, action: Action) -> Option<Effect> {
        let checked = self.offered_edit().filter(|editable| editable.object == object);
        let is_outside = (self.has_own_editor && checked.is_none()) != (action == Action::EditOther);
        self.edit(checked.unwrap_or_else(|| Editable::unchecked(object)), is_outside)
    }

    /// Any row of a Jumpstarter offers to edit the whole instance.
    fn offered_edit(&self) -> Option<Editable> {
        self.offers().into_iter().find_map(|offer| match offer.intent {
            Intent::Edit(editable) => Some(editable),
            _ => None,
        })
    }

    pub(super) fn edit(&mut self, editable: Editable, is_outside: bool) -> Option<Effect> {
        if self.mode == Mode::ReadOnly {
            let yaml = self.look.keymap.first(Action::Yaml);
            let text = format!("upkeel is read-only, so nothing can be edited. {yaml} shows the YAML.");
            self.notice = Some(Line::state(Tone::Warn, text));
            return None;
        }
        let job = Job::Draft(editable.object.clone());
        self.open(Editor::new(editable, is_outside), Some(job))
    }

    /// One offer for each key that some marked row has.
    fn marked_offers(&self) -> Vec<Offer> {
        let (marked, mut found) = (self.list().marked(), Vec::<Offer>::new());
        for offer in marked.iter().take(MOST_ASKED).flat_map(offers) {
            if found.iter().all(|known| known.action != offer.action) {
                found.push(offer);
            }
        }
        found
    }

    /// The footer of a resource list, or of any list with marks. The most useful keys come first.
    pub fn reach_hints(&self, ui: &Ui) -> Option<Vec<Hint>> {
        use Action::*;
        let (row, is_marked) = (self.list().selected(), self.list().marked_count() > 0);
        if self.trail.is_empty() && !is_marked {
            return None;
        }
        let offered = if is_marked { self.marked_offers() } else { row.map(offers).unwrap_or_default() };
        let is_cordoned = || !is_marked && row.is_some_and(|row| row.search_text().contains(CORDONED));
        let writes = offered
            .iter()
            .filter(|offer| ON_MARKS.contains(&offer.action) || (offer.action.gives_way() && !is_marked))
            .map(|offer| match offer.intent {
                Intent::Write(Request::Restart(_)) => (offer.suggested, (offer.action, "restart")),
                _ if offer.action == Cordon && is_cordoned() => (offer.suggested, (Cordon, "uncordon")),
                _ => (offer.suggested, (offer.action, offer.action.server_label())),
            });
        let (first, mut later): (Vec<_>, Vec<_>) = writes.partition(|(suggested, _)| *suggested || is_marked);
        let mut keys: Vec<_> = first.into_iter().map(|(_, key)| key).collect();
        if is_marked {
            keys.extend([(Back, "clear marks"), (Mark, "mark"), (MarkRange, "mark range")]);
        } else {
            if let Some((cause, _)) = self.cause() {
                keys.extend(cause.fix.iter().map(|_| (Fix, "fix")).chain([(Why, "why")]));
            }
            if let Some(kind) = row.and_then(|row| row.object()).map(|object| object.kind) {
                keys.extend(
                    kind.has_contents().then_some((
                        Open,
                        if kind.kind.ends_with("Definition") { "objects" } else { "pods" },
                    )),
                );
                keys.extend((kind.runs_pods() || kind.kind == "Pod").then_some((Logs, "logs")));
                // In an incident, these matter more on a workload than its YAML does.
                let urgent = later.extract_if(.., |(_, (action, _))| matches!(action, Reboot | Rollback));
                keys.extend(urgent.map(|(_, key)| key));
                keys.extend(self.pod_actions().into_iter().map(|action| (action, action.label())));
                keys.extend([(Describe, "describe"), (Yaml, "YAML"), (Edit, "edit")]);
                keys.extend(kind.is_known_to_scale().then_some((Scale, "scale")));
            }
            keys.extend([
                (Filter, "filter"),
                (Back, if self.list().filter().is_empty() { "back" } else { "clear filter" }),
            ]);
            keys.extend(later.into_iter().map(|(_, key)| key));
            keys.push((Namespace, "namespace"));
            keys.extend(self.usage_sorts().map(|action| (action, action.label())));
            keys.extend(
                row.iter().flat_map(|_| {
                    [(Related, "related"), (Owner, "owner"), (SortNext, "sort"), (Mark, "mark")]
                }),
            );
        }
        keys.extend([(Palette, "command"), (Help, "help")]);
        Some(keys.into_iter().map(|(action, label)| ui.hint(action, label)).collect())
    }
}
