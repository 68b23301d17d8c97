//! HorizontalPodAutoscalers that cannot do their work.

use super::{Fault, dependents, failing};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::Severity;
use crate::model::objects::k8s::AUTOSCALER;
use crate::model::objects::k8s::policy::{Autoscaler, autoscalers};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::object::Status;

rules! {
    Workload;
    /// An autoscaler has had no metrics, or no workload to scale, for five minutes.
    AUTOSCALER_INACTIVE = "workload.autoscaler";
}

/// New pods have no metrics for a while.
const GRACE: i64 = 300;

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    let fault = |Autoscaler { metadata, spec, status }: &Autoscaler| {
        let unmet = ["AbleToScale", "ScalingActive"]
            .into_iter()
            .find_map(|name| status.conditions.holding(name, Status::False));
        // Scaling is disabled while the workload is at zero on purpose.
        let unmet = unmet.filter(|it| {
            it.reason != "ScalingDisabled" && it.since.is_none_or(|since| cx.is_older(since, GRACE))
        })?;
        let (state, advice) = match &unmet.message {
            message if message.contains("missing request") => (
                "cannot scale: its pods have no requests",
                "A target in percent needs a request for that resource in every container.",
            ),
            _ if unmet.r#type == "AbleToScale" => {
                ("cannot find or scale its workload", "Check its scaleTargetRef.")
            }
            _ => (
                "gets no metrics",
                "The number of pods stays as it is. Check the metrics API, and the metric's name.",
            ),
        };
        let finding =
            failing(AUTOSCALER_INACTIVE, Severity::Warning, &metadata.reference(&AUTOSCALER), state)
                .since(unmet.since)
                .because(Line::toned(Tone::Bad, &unmet.message))
                .because(advice)
                .breaking(dependents(metadata))
                .quoting(&unmet.message);
        let lacks_pods = unmet.message.contains("no metrics returned")
            || unmet.message.contains("did not receive metrics");
        Some(
            finding
                .needing(
                    lacks_pods.then(|| Clue::Object(spec.scale_target_ref.reference(&metadata.namespace))),
                )
                .into(),
        )
    };
    cx.read(&autoscalers()).iter().filter_map(fault).collect()
}
