//! Another context is another session. Nothing of one is shared with the next.

use super::{Session, Setup};
use crate::client::kube::kubeconfig;
use crate::client::kube::kubeconfig::contexts::{Defined, Route, contexts};
use crate::config::Settings;
use crate::model::findings::pane::Pane;
use crate::model::input::options::{Connection, Options};
use crate::model::text::error::Result;
use crate::model::text::shell_word;
use crate::model::world::target::Target;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownContext {
    pub target: Target,
    pub is_current: bool,
    pub is_readonly: bool,
    pub colour: Option<String>,
    /// Whether logging in runs a program, which may want the terminal.
    pub has_plugin: bool,
    /// `None` if its server cannot be read.
    pub route: Option<Route>,
}

/// How upkeel was started.
pub struct Origin {
    pub setup: Setup,
    /// The one that the flags were given for.
    pub target: Target,
}

impl Setup {
    pub fn kubeconfig_files(&self) -> Vec<std::path::PathBuf> {
        kubeconfig::files(&self.env, &self.selection)
    }

    pub fn contexts(&self) -> Result<Vec<KnownContext>> {
        let found = contexts(&self.env, &self.selection)?;
        let current = self.selection.context.clone().or(found.current);
        let known = |Defined { target, has_plugin, route }| KnownContext {
            is_current: current.as_ref() == Some(&target.context),
            is_readonly: self.settings.is_readonly(&target.context),
            colour: self.settings.colour(&target.context).map(str::to_owned),
            target,
            has_plugin,
            route,
        };
        Ok(found.all.into_iter().map(known).collect())
    }

    pub fn connection(&self, context: &str) -> Connection {
        match &self.membership {
            Some(membership) => membership.connection.clone(),
            None if self.files.is_some() || self.selection.in_cluster => Connection::default(),
            None => self.connection_among(&self.contexts().unwrap_or_default(), context),
        }
    }

    pub(super) fn connection_among(&self, known: &[KnownContext], context: &str) -> Connection {
        let route = known.iter().find(|it| it.target.context == context).and_then(|it| it.route.as_ref());
        let alike = known.iter().filter(|it| route.is_some() && it.route.as_ref() == route);
        let others = alike.map(|it| it.target.context.as_str()).filter(|name| *name != context);
        let file = self.selection.kubeconfig.as_ref().map(|file| file.display().to_string());
        let flags = [("kubeconfig", file), ("context", self.selection.context.clone())].into_iter();
        Connection {
            contexts: [context]
                .into_iter()
                .chain(others)
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
                .collect(),
            via: route.and_then(|route| route.via.clone()),
            flags: flags
                .filter_map(|(flag, value)| Some(format!(" --{flag} {}", shell_word(&value?))))
                .collect(),
        }
    }
}

impl Session {
    /// The settings' warning colour for this context: a name, 0 to 255, or `#rrggbb`.
    pub fn context_colour(&self) -> Option<&str> {
        self.colour.as_deref()
    }

    /// The kubeconfig and the settings are read again, since both may have changed.
    pub fn contexts(&self) -> Result<Vec<KnownContext>> {
        let own = self.engine.cluster.as_ref().map(|cluster| cluster.target());
        let mut known = self.setup_now()?.contexts()?;
        for known in &mut known {
            known.is_current = own.is_some_and(|own| is_same(own, &known.target));
        }
        Ok(known)
    }

    /// A session on another context. An exec plugin may use the terminal.
    pub async fn switched(&self, context: &str) -> Result<Self> {
        let mut setup = self.setup_now()?;
        // `--expect-node` vouches for a node of one cluster, and must not get a CSR approved on another.
        let is_origin = |known: &KnownContext| {
            known.target.context == context && is_same(&known.target, &self.origin.target)
        };
        if !setup.contexts()?.iter().any(is_origin) {
            setup.options = Options::default();
        }
        setup.selection.context = Some(context.to_owned());
        Ok(Self { origin: self.origin.clone(), ..Self::start(&setup, Pane::Findings).await? })
    }

    pub(super) fn setup_now(&self) -> Result<Setup> {
        self.live_only()?;
        Ok(Setup { settings: Settings::load(&self.env)?, ..self.origin.setup.clone() })
    }
}

fn is_same(a: &Target, b: &Target) -> bool {
    (&a.context, &a.server) == (&b.context, &b.server)
}
