//! The console's state, and what each message does to it. There is no I/O here.

mod breadcrumb;
mod pods;
mod rows;
mod why;

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyModifiers, MouseEvent};
use jiff::{SignedDuration, Timestamp};
use strum::VariantArray;

use self::breadcrumb::Place;
use super::bell::Bell;
use super::jobs::{Job, Reply};
use super::list::List;
use super::local_effect::LocalEffect;
use super::look::Look;
use super::mouse::Pointer;
use super::resource_jobs::Found;
use super::screens::install::Installs;
use super::screens::{Dialog, Help, Input, Journal, Logs, Pager, Reaction, Screen, ScreenId, Ui};
use crate::app::{Link, Mode, PaneView, View};
use crate::model::findings::pane::Pane;
use crate::model::logs::{Subject, has_logs};
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer};
use crate::model::text::{Line, Tone};

/// A key pressed this soon after the selected row vanished was meant for that row.
const REACTION_TIME: SignedDuration = SignedDuration::from_millis(600);
const PANE_KEYS: [Action; 7] = {
    use Action::*;
    [PaneFindings, PaneClaims, PaneJumpstarter, PaneCsr, PaneArgocd, PaneStackit, PaneCluster]
};

#[expect(clippy::large_enum_variant, reason = "only one exists at a time")]
pub enum Msg {
    View(Arc<View>),
    Input(Input),
    Mouse(MouseEvent),
    Reply(ScreenId, Reply),
}

#[derive(Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "only one exists at a time")]
pub enum Effect {
    Start(ScreenId, Job),
    /// Ends what the screen follows.
    Stop(ScreenId),
    EditOutside {
        screen: ScreenId,
        name: String,
        text: String,
    },
    /// Replaces the whole console with one on this context.
    Switch(String),
    /// Shows these contexts and groups as a fleet. With none, it is the fleet that this console came from, or all.
    Fleet(Vec<String>),
    /// The same, on the cluster of this kubeconfig, which an install has built.
    SwitchToBuilt(std::path::PathBuf),
    LocalEffect(LocalEffect),
    End(Ending),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Quit,
    /// Start again on the demo.
    Demo,
}

pub struct Layer {
    id: ScreenId,
    pub screen: Box<dyn Screen>,
    /// A screen that is closed while busy keeps working, and reports in the status line.
    pub is_hidden: bool,
}

pub struct Model {
    pub look: Look,
    pub view: Arc<View>,
    pub mode: Mode,
    pub is_demo: bool,
    pub now: Timestamp,
    pub pane: Pane,
    pub lists: Vec<List>,
    /// The resource lists over the pane. The last one is in sight.
    pub trail: Vec<Place>,
    /// The one that the user has switched to. `None` is all of them.
    pub namespace: Option<String>,
    /// That of `-n`, to which the rules themselves keep the panes.
    pub namespace_of_panes: Option<String>,
    pub has_own_editor: bool,
    /// Whether the dialog in sight is about the marked rows, whose marks then go when it is confirmed.
    is_acting_on_marks: bool,
    pub is_filtering: bool,
    /// Whether a pane that has an overview shows its table instead.
    pub shows_table: bool,
    /// The last one that is not hidden gets the keys.
    pub layers: Vec<Layer>,
    /// Shown until the next key.
    pub notice: Option<Line>,
    /// How soon the ages of the last draw need the next.
    pub tick: std::time::Duration,
    pub pointer: Pointer,
    pub forwards: super::screens::Forwards,
    bell: Bell,
    pub desktop: super::desktop::Desktop,
    selection_lost: Option<Timestamp>,
    is_quitting: bool,
    opened: u64,
    /// Effects that come before the one that a handler returns.
    pub queued: Vec<Effect>,
}

pub fn pane_key(pane: Pane) -> Action {
    PANE_KEYS[pane.index()]
}

impl Model {
    pub fn new(look: Look, view: Arc<View>, pane: Pane, mode: Mode, is_demo: bool) -> Self {
        let mut model = Self {
            look,
            view,
            mode,
            is_demo,
            pane,
            now: Timestamp::UNIX_EPOCH,
            lists: Pane::VARIANTS.iter().map(|_| List::default()).collect(),
            trail: Vec::new(),
            namespace: None,
            namespace_of_panes: None,
            has_own_editor: false,
            is_acting_on_marks: false,
            is_filtering: false,
            shows_table: false,
            layers: Vec::new(),
            notice: None,
            tick: Default::default(),
            pointer: Pointer::default(),
            forwards: Default::default(),
            bell: Bell::default(),
            desktop: Default::default(),
            selection_lost: None,
            is_quitting: false,
            opened: 0,
            queued: Vec::new(),
        };
        model.bell.is_due(&Msg::View(model.view.clone()), model.now);
        model.show(pane);
        model
    }

    pub fn update(&mut self, message: Msg) -> Vec<Effect> {
        if self.look.bell && self.bell.is_due(&message, self.now) {
            self.queued.push(Effect::LocalEffect(LocalEffect::Ring));
        }
        let effect = match message {
            Msg::Mouse(event) => self.point(event),
            Msg::View(view) => {
                self.queued
                    .extend(self.desktop.news(&view).map(LocalEffect::Notify).map(Effect::LocalEffect));
                self.view = view;
                self.follow();
                None
            }
            Msg::Reply(id, Reply::Reach(Found::Rows(shown, _receipt))) => {
                if let Some(place) = self.trail.iter_mut().find(|place| place.id == id) {
                    place.shown = shown;
                    self.follow();
                }
                None
            }
            Msg::Reply(id, reply) => {
                self.tell(|layer| layer.id == id, |screen, ui| screen.reply(reply, ui)).flatten()
            }
            Msg::Input(input) => self.input(&input),
        };
        if !self.list().is_pinned {
            self.show(self.pane);
        }
        self.queued.drain(..).chain(effect).collect()
    }

    /// The rows in sight and their sources.
    pub fn shown(&self) -> &PaneView {
        self.trail.last().map_or(self.view.pane(self.pane), |place| &place.shown)
    }

    pub fn list(&self) -> &List {
        self.trail.last().map_or(&self.lists[self.pane.index()], |place| &place.list)
    }

    pub fn list_mut(&mut self) -> &mut List {
        let list = self.trail.last_mut().map_or(&mut self.lists[self.pane.index()], |place| &mut place.list);
        list.now = self.now;
        list
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.layers.iter().rfind(|layer| !layer.is_hidden).map(|layer| &*layer.screen)
    }

    /// With no cluster and nothing to report, the first pane offers what works without one.
    pub fn is_start_screen(&self) -> bool {
        self.view.link == Link::NoCluster && self.is_on_findings() && self.list().total() == 0
    }

    /// The selected row's offers, then the pane's. A row with no fix of its own has that of its cause.
    pub fn offers(&self) -> Vec<Offer> {
        let own = self.list().selected().map(rows::offers).unwrap_or_default();
        let has_fix = own.iter().any(|offer| offer.action == Action::Fix);
        let cause = self.cause().filter(|(cause, _)| cause.fix.is_some() && !has_fix);
        let fix = cause.map(|(cause, _)| Offer::fix(&cause.id));
        fix.into_iter().chain(own).chain(self.shown().report.offers.iter().cloned()).collect()
    }

    fn follow(&mut self) {
        if self.show(self.pane) && self.top().is_none() {
            self.selection_lost = Some(self.now);
        }
    }

    /// Only the list in sight follows the view. Returns whether its selected row has gone.
    fn show(&mut self, pane: Pane) -> bool {
        self.pane = pane;
        let (is_covered, was_pinned) = (self.top().is_some(), self.list().is_pinned);
        let (shown, list) = match self.trail.last_mut() {
            Some(place) => (&place.shown, &mut place.list),
            None => {
                let list = &mut self.lists[pane.index()];
                list.set_namespace(self.namespace.as_deref().filter(|_| self.namespace_of_panes.is_none()));
                (self.view.pane(pane), list)
            }
        };
        let table = shown.table(self.shows_table);
        list.set_columns(table.columns);
        let is_lost = list.follow(&table.rows, shown.is_loading());
        // Rows come and go during a repair, and the user has chosen none of them.
        list.is_pinned &= !is_covered || (was_pinned && !is_lost);
        is_lost
    }

    pub(super) fn input(&mut self, input: &Input) -> Option<Effect> {
        self.notice = None;
        let was_quitting = std::mem::take(&mut self.is_quitting);
        let action = input.action(&self.look.keymap);
        let is_typing = self.top().map_or(self.is_filtering, Screen::takes_text);
        let is_interrupt = input
            .key()
            .is_some_and(|key| (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL));
        if is_interrupt || (action == Some(Action::Quit) && !is_typing) {
            return self.quit(was_quitting);
        }
        let key = input.key().filter(|_| !self.top().is_some_and(Screen::takes_chords));
        if key.is_some_and(|key| !(is_typing && key.modifiers - KeyModifiers::SHIFT == KeyModifiers::NONE))
            && action == Some(Action::Suspend)
        {
            return self.act(Action::Suspend);
        }
        let in_field =
            key.filter(|_| is_typing).and_then(|key| self.look.keymap.in_field(key)).map(Input::Key);
        let input = in_field.as_ref().unwrap_or(input);
        if let Some(effect) = self.tell(|layer| !layer.is_hidden, |screen, ui| screen.input(input, ui)) {
            return effect;
        }
        if self.is_filtering {
            self.is_filtering = self.list_mut().edit_filter(input);
            return None;
        }
        self.act(input.key().and_then(|key| self.shared_key(key)).or(action)?)
    }

    pub fn quit(&mut self, is_sure: bool) -> Option<Effect> {
        if !is_sure && self.layers.iter().any(|layer| layer.screen.has_unsaved_text()) {
            self.is_quitting = true;
            let warning = "Your changes are not saved. Press the key again to discard them and quit.";
            self.notice = Some(Line::state(Tone::Warn, warning));
            return None;
        }
        if is_sure || !self.layers.iter().any(|layer| layer.screen.has_writes_left()) {
            return Some(Effect::End(Ending::Quit));
        }
        self.is_quitting = true;
        self.notice = Some(Line::state(
            Tone::Warn,
            "A change is still running. Press the key again to stop it and quit.",
        ));
        None
    }

    /// Gives an event to the last layer that fits, and acts on its reaction. `None` if there is no such layer.
    fn tell(
        &mut self,
        fits: impl Fn(&Layer) -> bool,
        event: impl FnOnce(&mut dyn Screen, &Ui) -> Reaction,
    ) -> Option<Option<Effect>> {
        let at = self.layers.iter().rposition(fits)?;
        let (ui, layer) = (Ui { look: &self.look, mode: self.mode }, &mut self.layers[at]);
        let (id, reaction) = (layer.id, event(&mut *layer.screen, &ui));
        Some(self.react(id, reaction))
    }

    fn react(&mut self, id: ScreenId, reaction: Reaction) -> Option<Effect> {
        if let Reaction::Start(Job::Run(..)) | Reaction::StartHidden(Job::Run(..)) = reaction
            && std::mem::take(&mut self.is_acting_on_marks)
        {
            self.list_mut().clear_marks();
        }
        let is_free = self.top().is_none() && !self.is_filtering;
        match (reaction, self.layers.iter_mut().find(|layer| layer.id == id)) {
            (Reaction::Stay, _) => {}
            (Reaction::Start(job), _) | (Reaction::StartHidden(job), None) => {
                return Some(Effect::Start(id, job));
            }
            (Reaction::StartHidden(job), Some(layer)) => {
                layer.is_hidden = true;
                return Some(Effect::Start(id, job));
            }
            (Reaction::Close, Some(layer)) if layer.screen.is_busy() => layer.is_hidden = true,
            (Reaction::Alert(_), Some(layer)) if !layer.is_hidden || is_free => layer.is_hidden = false,
            // Its last words wait until they are asked for, and the status line says so.
            (Reaction::Alert(_), Some(layer)) if layer.screen.is_install() => {}
            (Reaction::Close, _) => self.close(id),
            (Reaction::Report(line) | Reaction::Alert(line), _) => {
                self.close(id);
                self.notice = Some(line);
            }
            (Reaction::Notice(line), _) => self.notice = Some(line),
            (Reaction::Pass(intent), _) => return self.accept(intent),
            (Reaction::Effect(effect), _) => return Some(effect),
            (Reaction::EditOutside { name, text }, _) => {
                return Some(Effect::EditOutside { screen: id, name, text });
            }
            (Reaction::With(errand), _) => return errand(self),
            (Reaction::All(reactions), _) => {
                for reaction in reactions {
                    let effect = self.react(id, reaction);
                    self.queued.extend(effect);
                }
            }
        }
        None
    }

    fn close(&mut self, id: ScreenId) {
        for layer in self.layers.extract_if(.., |layer| layer.id == id) {
            self.queued.extend(layer.screen.is_following().then_some(Effect::Stop(id)));
        }
    }

    pub fn open(&mut self, screen: impl Screen + 'static, job: Option<Job>) -> Option<Effect> {
        self.opened += 1;
        let id = ScreenId(self.opened);
        self.layers.push(Layer { id, screen: Box::new(screen), is_hidden: false });
        job.map(|job| Effect::Start(id, job))
    }

    fn start(&mut self, (screen, job): (impl Screen + 'static, Job)) -> Option<Effect> {
        self.open(screen, Some(job))
    }

    pub fn act(&mut self, action: Action) -> Option<Effect> {
        let panes = Pane::VARIANTS;
        let destination = match action {
            Action::NextPane => Some((self.pane.index() + 1) % panes.len()),
            Action::PreviousPane => Some((self.pane.index() + panes.len() - 1) % panes.len()),
            _ => PANE_KEYS.iter().position(|&key| key == action),
        };
        if let Some(index) = destination {
            self.pane = panes[index];
            self.go_back_to(0);
        }
        self.is_acting_on_marks = false;
        if destination.is_some() || self.list_mut().go(action) {
            self.selection_lost = None;
            return None;
        }
        if let Some(effect) = self.act_on_marks(action).or_else(|| self.act_on_object(action)) {
            return effect;
        }
        if let Some(offer) = self.offers().into_iter().find(|offer| offer.action == action) {
            return self.accept(offer.intent);
        }
        let selected = self.list().selected().cloned();
        let timeline = selected
            .as_ref()
            .filter(|_| action == Action::Timeline)
            .map(|row| row.timeline())
            .unwrap_or_default();
        match (action, selected.as_ref().and_then(|row| row.object())) {
            (Action::Troubleshoot, _) => return super::screens::guide::troubleshoot(self),
            (Action::Why, _) if selected.is_some() => return self.ask_why(),
            (Action::Mute, _) if let Some(finding) = self.selected_finding() => {
                return self.open(super::screens::Muting::new(finding, &self.view.target.context), None);
            }
            (Action::Filter, _) => self.is_filtering = true,
            (Action::Back, _) if self.is_next_to_fleet() => return self.back_to_fleet(),
            (Action::Back, _) => self.go_back(),
            (Action::Install, _) if self.view.provenance.is_some() => self.refuse_offline(),
            (Action::Install, _) => {
                // An install that runs in the background comes back into sight.
                if let Some(layer) = self.layers.iter_mut().find(|layer| layer.screen.is_install()) {
                    layer.is_hidden = false;
                    return None;
                }
                let (installs, job) = Installs::open(self.pane);
                return self.open(installs, Some(job));
            }
            (Action::Help, _) => {
                return self
                    .open(Help::new(if self.trail.is_empty() { self.pane } else { Pane::Cluster }), None);
            }
            (Action::Copy, _) => return self.copy_name(),
            (Action::Themes, _) => return Some(Effect::LocalEffect(LocalEffect::PickTheme)),
            (Action::Suspend, _) => return Some(Effect::LocalEffect(LocalEffect::Suspend)),
            (Action::Open, _) if self.is_start_screen() && !self.is_demo => {
                return Some(Effect::End(Ending::Demo));
            }
            (Action::Open, _) => return self.open(Pager::new(self.pane.title(), self.detail()?), None),
            (Action::Timeline, Some(object)) if !timeline.is_empty() => {
                return self
                    .open(Pager::new(format!("Timeline of {object}, newest first, in UTC"), timeline), None);
            }
            (Action::Logs, Some(object)) if has_logs(&object.kind) => return self.open_logs(object.into()),
            (Action::History | Action::Undo, _) => {
                let (journal, job) = Journal::open(&self.view.target.server);
                return self.open(journal, Some(job));
            }
            (Action::JumpToCause, _) if self.list().outline.is_tree() => {
                self.notice = Some(Line::toned(Tone::Dim, "No row here is the cause of any trouble."));
            }
            _ => {
                self.notice = Some(Line::toned(
                    Tone::Dim,
                    format!("\"{}\" does not apply to this row.", action.label()),
                ))
            }
        }
        None
    }

    fn refuse_offline(&mut self) {
        self.notice = Some(Line::state(Tone::Warn, "That needs the cluster itself, and upkeel is offline."));
    }

    pub fn open_logs(&mut self, subject: Subject) -> Option<Effect> {
        let (logs, job) = Logs::open(subject);
        self.open(logs, Some(job))
    }

    pub fn accept(&mut self, intent: Intent) -> Option<Effect> {
        match intent {
            Intent::Probe(_) | Intent::ConsoleLog(_) | Intent::Edit(_) if self.view.provenance.is_some() => {
                self.refuse_offline();
                None
            }
            Intent::Write(_)
                if self
                    .selection_lost
                    .take()
                    .is_some_and(|at| self.now.duration_since(at) < REACTION_TIME) =>
            {
                self.notice = Some(Line::state(
                    Tone::Warn,
                    "The selected row has just gone. Check the selection and press again.",
                ));
                None
            }
            Intent::Write(request) => self.open(Dialog::new(request.clone()), Some(Job::Plan(request))),
            Intent::ConsoleLog(server) => self.open(
                Pager::loading(format!("Console of {}", server.name)).at_end(),
                Some(Job::ConsoleLog(server)),
            ),
            Intent::Edit(editable) => self.edit(editable, false),
            Intent::Probe(probe) => {
                self.notice =
                    Some(Line::toned(Tone::Dim, "The result of the probe appears in the row's detail."));
                Some(Effect::Start(ScreenId::NONE, Job::Probe(probe)))
            }
            Intent::Ask(question) => self.open(super::screens::LabPrompt::new(question), None),
            Intent::OtherTable => {
                self.shows_table = !self.shows_table;
                self.show(self.pane);
                None
            }
            Intent::Logs(query) => self.open_logs(query.into()),
        }
    }
}
