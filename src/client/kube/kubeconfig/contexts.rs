//! The contexts that the kubeconfig files define, without logging in to any.

use kube::config::Cluster;

use super::entries::Entries;
use super::{Selection, files, shown_server};
use crate::model::input::env::Env;
use crate::model::text::digest::sha256;
use crate::model::text::error::Result;
use crate::model::world::target::Target;

#[derive(Default)]
pub struct Contexts {
    /// By name.
    pub all: Vec<Defined>,
    pub current: Option<String>,
}

pub struct Defined {
    pub target: Target,
    pub has_plugin: bool,
    pub route: Option<Route>,
}

/// Equal for contexts that lead to one server. One address behind two proxies may be two servers.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    url: url::Url,
    /// A digest, since the URL may hold a password.
    proxy: Option<String>,
    pub via: Option<String>,
}

impl Route {
    fn to(cluster: &Cluster) -> Option<Self> {
        // Colleagues each have their own login to a proxy.
        let proxy = cluster.proxy_url.iter().filter_map(|url| url.rsplit('@').next()?.rsplit("://").next());
        let via: Vec<_> =
            proxy.map(|it| it.trim_end_matches('/')).chain(cluster.tls_server_name.as_deref()).collect();
        Some(Self {
            url: shown_server(cluster)?.parse().ok()?,
            proxy: cluster.proxy_url.as_ref().map(sha256),
            via: Some(via.join(" ")).filter(|via| !via.is_empty()),
        })
    }
}

/// A broken context is listed too. Choosing it tells what is wrong.
pub fn contexts(env: &Env, selection: &Selection) -> Result<Contexts> {
    let entries = Entries::read(&files(env, selection))?;
    let defined = entries.context_names().map(|name| {
        let context = entries.context(name).unwrap_or_default();
        let cluster = entries.cluster(&context).unwrap_or_default();
        let has_plugin = entries.user(&context).is_ok_and(|user| user.exec.is_some());
        let (server, user) = (shown_server(&cluster).unwrap_or_default(), context.user.unwrap_or_default());
        Defined {
            target: Target { context: name.to_owned(), server, user },
            has_plugin,
            route: Route::to(&cluster),
        }
    });
    Ok(Contexts { all: defined.collect(), current: entries.current.clone() })
}
