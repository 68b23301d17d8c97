//! The path from a DNS name to a balancer, its pools, their servers and their Nodes, as a tree.

use super::links::{pools_missing, rightful};
use super::view::View;
use crate::model::objects::stackit::{Balancer, Cluster, Pool, PoolTarget, RecordSet, Resource};
use crate::model::text::{Line, Tone};
use crate::model::world::source::Lookup;

struct Branch {
    line: Line,
    children: Vec<Branch>,
}

impl Branch {
    fn leaf(tone: Tone, text: impl Into<Line>) -> Self {
        Self { line: Line::check(tone, text), children: Vec::new() }
    }

    fn draw(self, lead: &str, indent: &str, lines: &mut Vec<Line>) {
        lines.push(Line::toned(Tone::Dim, lead).join(self.line));
        let last = self.children.len().saturating_sub(1);
        for (index, child) in self.children.into_iter().enumerate() {
            let (fork, stem) = if index == last { ("└ ", "  ") } else { ("├ ", "│ ") };
            child.draw(&format!("{indent}{fork}"), &format!("{indent}{stem}"), lines);
        }
    }

    fn lines(self) -> Vec<Line> {
        let mut lines = Vec::new();
        self.draw("", "", &mut lines);
        lines
    }
}

pub fn of_cluster<'a>(view: &View<'a>, cluster: &Cluster<'a>) -> Vec<Line> {
    cluster.records.iter().flat_map(|record| of_record(view, cluster, record)).collect()
}

pub fn of_record<'a>(view: &View<'a>, cluster: &Cluster<'a>, record: &RecordSet) -> Vec<Line> {
    let ports = Cluster::ports_of(&record.host());
    let behind = |ip| match (view.balancer_at(cluster, ip), rightful(view, cluster, record)) {
        (Some(balancer), _) => balancer_branch(view, balancer, ports),
        (None, Some((balancer, address))) => Branch {
            children: vec![balancer_branch(view, balancer, ports)],
            ..Branch::leaf(Tone::Bad, format!("{ip} is no load balancer; it should be {address}"))
        },
        _ if view.sources.balancers.is_complete() => {
            Branch::leaf(Tone::Warn, format!("{ip} is no load balancer"))
        }
        _ => Branch::leaf(Tone::Dim, format!("{ip}; the load balancers could not be read")),
    };
    let children = record.ips().into_iter().map(behind).collect();
    Branch { line: Line::heading(record.host()), children }.lines()
}

pub fn of_balancer(view: &View, balancer: &Balancer) -> Vec<Line> {
    let ports: Vec<_> = balancer.listeners.iter().map(|listener| listener.port).collect();
    balancer_branch(view, balancer, &ports).lines()
}

fn balancer_branch(view: &View, balancer: &Balancer, ports: &[u16]) -> Branch {
    let faults = balancer.summary().faults;
    let tone = if faults.is_empty() { balancer.status.tone() } else { Tone::Bad };
    let address = balancer.address().map_or("no address".to_owned(), |ip| ip.to_string());
    let listener = |&port: &u16| match balancer.pool_behind(port) {
        Some(pool) => pool_branch(view, balancer, port, pool),
        None => Branch::leaf(Tone::Bad, format!(":{port} has no listener with a pool")),
    };
    let faults = faults.into_iter().map(|fault| Branch::leaf(Tone::Bad, fault));
    Branch {
        children: faults.chain(ports.iter().map(listener)).collect(),
        ..Branch::leaf(tone, format!("{} {address}", balancer.name))
    }
}

fn pool_branch(view: &View, balancer: &Balancer, port: u16, pool: &Pool) -> Branch {
    let mut children: Vec<_> =
        pool.targets.iter().map(|target| target_leaf(view, balancer, target)).collect();
    for cluster in view.clusters.iter().filter(|cluster| cluster.has(balancer)) {
        for member in &cluster.members {
            let is_here =
                |(from, missed): &(&Balancer, &Pool)| from.name == balancer.name && missed.name == pool.name;
            if pools_missing(cluster, member).iter().any(is_here) {
                children.push(Branch::leaf(Tone::Warn, format!("{} is not listed", member.server.name)));
            }
        }
    }
    if children.is_empty() {
        children.push(Branch::leaf(Tone::Bad, "no targets"));
    }
    Branch { line: format!(":{port} → pool {}", pool.name).into(), children }
}

fn target_leaf(view: &View, balancer: &Balancer, target: &PoolTarget) -> Branch {
    let address = format!("{:<11} → ", target.ip);
    let server = match view.server_behind(balancer, target) {
        Lookup::Found(server) => server,
        Lookup::Absent => {
            return Branch::leaf(Tone::Bad, format!("{address}no server ({})", target.display_name));
        }
        Lookup::Unknown => return Branch::leaf(Tone::Dim, format!("{address}cannot tell")),
    };
    let path = format!("{address}{}", server.name);
    if !server.status.is_ready() {
        return Branch::leaf(server.status.tone(), format!("{path} is {}", server.status.0));
    }
    let joins = view.membership(server).filter(|(_, member)| member.role.becomes_node());
    match joins.map_or(Lookup::Unknown, |(cluster, member)| view.node(cluster, member)) {
        Lookup::Found(node) if node.is_ready() => Branch::leaf(Tone::Good, format!("{path} → Node Ready")),
        Lookup::Found(_) => Branch::leaf(Tone::Bad, format!("{path} → Node NotReady")),
        Lookup::Absent => Branch::leaf(Tone::Bad, format!("{path} → no Node")),
        Lookup::Unknown => Branch::leaf(Tone::Good, path),
    }
}
