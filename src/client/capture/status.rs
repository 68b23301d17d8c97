//! Whether an object of any kind says of itself that something is wrong.

use serde_json::Value;

/// The ends of condition types that are bad when true, and of those that are bad unless true.
const BAD: [&str; 7] = ["Error", "Failure", "Failed", "Failing", "Degraded", "Pending", "Unsatisfiable"];
const GOOD: [&str; 7] = ["Ready", "Available", "Synced", "Healthy", "Installed", "Scheduled", "Online"];
const PHASES: [&str; 5] = ["/phase", "/state", "/health/status", "/operationState/phase", "/sync/status"];
const BAD_PHASES: [&str; 10] = [
    "pending", "failed", "error", "errored", "invalid", "notready", "degraded", "missing", "unknown", "lost",
];
const SHORTFALLS: [&str; 2] = ["unavailableReplicas", "numberUnavailable"];

pub fn is_failing(status: &Value) -> bool {
    let is_bad = |condition: &Value| {
        let ends_in = |ends: &[&str]| {
            ends.iter().any(|end| condition["type"].as_str().is_some_and(|it| it.ends_with(end)))
        };
        // Argo CD's conditions have no status.
        ends_in(&BAD) && condition["status"] != "False" || ends_in(&GOOD) && condition["status"] != "True"
    };
    let mut phases = PHASES.iter().filter_map(|path| status.pointer(path)?.as_str());
    let count = |field: &str| status[field].as_u64().unwrap_or(0);
    status["conditions"].as_array().is_some_and(|conditions| conditions.iter().any(is_bad))
        || phases.any(|phase| BAD_PHASES.iter().any(|bad| phase.eq_ignore_ascii_case(bad)))
        || SHORTFALLS.iter().any(|field| count(field) > 0)
        || count("readyReplicas") < count("replicas")
}
