//! Containers that keep stopping, told apart by what stops them.

use super::{DEADLINE, Diagnosis, Subject};
use crate::domain::cluster::version::Stage;
use crate::domain::cluster::{between, is_platform, policies, storage};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::Severity;
use crate::model::objects::k8s::pod::{ContainerStatus, Exit, Pod};
use crate::model::objects::k8s::{JOB, POD, SERVICE};
use crate::model::objects::last_run::{self, MOST_LINES};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, count};

rules! {
    Workload;
    /// A container is killed again and again for want of memory.
    OUT_OF_MEMORY = "workload.out-of-memory";
    /// The kubelet keeps restarting a container whose liveness or startup probe fails.
    PROBE = "workload.probe";
    /// A container, or an init container, keeps exiting. The finding has its exit code and its last words.
    CRASH = "workload.crash";
}

/// The container that is in a crash loop, in whichever part of the loop it is now.
pub(super) fn looping<'a>(subject: &Subject, pod: &'a Pod) -> Option<&'a ContainerStatus> {
    let (objects, cx) = (subject.objects, subject.objects.cx);
    let is_back = |since| !cx.is_older(since, DEADLINE / 2);
    let is_settling = || {
        let node = objects.node_of(pod).and_then(|node| node.status.conditions.get("Ready")?.since);
        objects.stage == Stage::Updating && is_platform(subject.namespace()) && node.is_some_and(is_back)
    };
    let loops = |container: &&ContainerStatus| {
        let exit = container.last_exit();
        let is_recent =
            || exit.and_then(|exit| exit.finished_at).is_some_and(|at| !cx.is_older(at, DEADLINE));
        let (has_failed, restarts) = (exit.is_some_and(|exit| exit.exit_code != 0), container.restart_count);
        match (container.is_backing_off(), container.ready) {
            // A Job is meant to try again.
            (true, _) => subject.object.kind != JOB || restarts >= 3,
            (_, false) => has_failed && restarts >= 3 && is_recent(),
            (_, true) if exit.is_some_and(Exit::is_out_of_memory) => restarts >= 3 && is_recent(),
            (_, true) => {
                has_failed && restarts >= 10 && is_recent() && exit.is_none_or(|it| it.reason != "Unknown")
            }
        }
    };
    pod.containers().find(loops).filter(|_| !is_settling())
}

pub(super) fn diagnose(subject: &Subject, pod: &Pod, container: &ContainerStatus) -> Diagnosis {
    let objects = subject.objects;
    let severity = if pod.is_ready() { Severity::Warning } else { Severity::Error };
    let (none, role) = (Exit::default(), if pod.is_init(container) { "init container" } else { "container" });
    let exit = container.last_exit().unwrap_or(&none);
    let probe = objects.warning(&POD, &pod.metadata, |event| {
        event.reason == "Unhealthy" && ["Liveness", "Startup"].iter().any(|it| event.message.starts_with(it))
    });
    // A program that gives up by itself fails its probes too.
    let probe = probe.filter(|_| {
        [0, 137, 143].contains(&exit.exit_code) || exit.message.is_empty() && exit.exit_code != 1
    });
    let mut finding = match (exit.is_out_of_memory(), pod.memory_limit(container), probe) {
        (true, Some(limit), _) => subject
            .finding(OUT_OF_MEMORY, severity, format!("is killed at its memory limit of {}", limit.of("memory")))
            .because("It ends as OOMKilled. Raise the limit, or find out why it grows."),
        (true, None, _) => subject
            .finding(OUT_OF_MEMORY, severity, "is killed when its node runs out of memory")
            .because("It ends as OOMKilled, and has no limit of its own. Give it a memory request that fits its use.")
            .needing([Clue::Room(pod.spec.node_name.clone())]),
        (_, _, Some(probe)) => {
            let kind = if probe.message.starts_with("Startup") { "startup" } else { "liveness" };
            let finding = subject.finding(PROBE, severity, format!("is restarted because its {kind} probe fails"));
            finding.because(Line::toned(Tone::Bad, &probe.message)).because(
                "Check the probe's port and path. If it is only slow to start, give it a startup probe with more time.",
            )
        }
        _ => {
            let state = match (container.last_exit(), pod.is_init(container)) {
                (None, _) => "keeps crashing".to_owned(),
                (_, true) => format!("fails in init container {} with exit code {}", container.name, exit.exit_code),
                (_, false) if exit.exit_code == 0 => "keeps exiting, though it should run on".to_owned(),
                (_, false) => format!("keeps crashing with exit code {}", exit.exit_code),
            };
            subject.finding(CRASH, severity, state)
        }
    };
    let words = last_words(subject, pod, container, exit);
    let lines: Vec<_> = words.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(MOST_LINES)..];
    finding.evidence.extend(last.iter().map(|line| Line::toned(Tone::Bad, *line)));
    finding.evidence.extend(
        advice(exit, &words, objects.stage != Stage::NotOpenShift)
            .filter(|_| finding.rule == CRASH)
            .map(Line::from),
    );
    let restarts = count(container.restart_count as usize, "restart");
    finding
        .evidence
        .push(Line::field("Pod", format!("{}, {role} {}, {restarts}", pod.metadata.name, container.name)));
    if exit.is_out_of_memory() {
        return finding.into();
    }
    let message = last.join("\n");
    let neighbours = hosts(&message).map(|host| Clue::Object(SERVICE.at(subject.namespace(), host)));
    let dns = message.contains("lookup ")
        && (message.contains("timeout") || message.contains("refused") || message.contains("misbehaving"));
    let finding = finding.quoting(&message).needing(neighbours).needing(dns.then_some(Clue::ClusterDns));
    let finding = subject.known_needs(finding, pod);
    match storage::full_volume(pod, &message) {
        Some(claim) => Diagnosis::from(finding).blaming(claim),
        None => policies::blame(objects, pod, finding),
    }
}

/// Its termination message, or else the end of its log.
fn last_words(subject: &Subject, pod: &Pod, container: &ContainerStatus, exit: &Exit) -> String {
    if !exit.message.trim().is_empty() {
        return exit.message.clone();
    }
    let log = subject.objects.cx.hint(&last_run::feed(
        &pod.metadata.namespace,
        &pod.metadata.name,
        &container.name,
    ));
    log.iter().map(|lines| lines.0.as_str()).collect()
}

/// The short host names in a message, such as `db` in `db:5432`, `lookup db on` or `host "db"`.
pub(in crate::domain::cluster) fn hosts(message: &str) -> impl Iterator<Item = &str> {
    let tokens = message.split(|c: char| !c.is_ascii_alphanumeric() && !".-:".contains(c));
    let with_port = tokens.filter_map(|token| token.trim_end_matches([':', '.']).split_once(':'));
    let with_port = with_port.filter(|(_, port)| port.parse::<u16>().is_ok()).map(|(host, _)| host);
    let named = [("lookup ", " "), ("host \"", "\""), ("server at \"", "\""), ("name \"", "\"")];
    with_port.chain(named.into_iter().filter_map(|(start, end)| between(message, start, end)))
}

fn advice(exit: &Exit, words: &str, is_openshift: bool) -> Option<&'static str> {
    let message = words.to_lowercase();
    Some(match exit.exit_code {
        _ if message.contains("exec format error") => "The image is for another processor architecture.",
        _ if is_openshift && (message.contains("permission denied") || message.contains("not permitted")) => {
            "OpenShift runs it as an arbitrary user of group 0, with no privileges. The image must allow for that, \
             or the folder must be a volume."
        }
        0 => "Its command ends at once. Work that ends belongs in a Job.",
        126..=128 => {
            "Its command cannot be found or run. Check the image's entry point, and the pod's command."
        }
        132 => "It uses an instruction that this processor lacks.",
        137 => "It was killed from outside.",
        139 => "It ends with a segmentation fault.",
        _ if message.is_empty() => "The log of its previous run says why.",
        _ => return None,
    })
}
