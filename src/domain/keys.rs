//! The STACKIT keys that installs have put into the cluster.

use std::collections::BTreeMap;

use super::{Fault, Faults};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::SECRET;
use crate::model::objects::stackit::held_key::{self, HeldKey};
use crate::model::requests::operation::Operation;
use crate::model::rule::{Area, rules};
use crate::model::text::{Line, duration, utc};
use crate::model::world::context::Context;
use crate::model::world::object::ObjectRef;

rules! {
    Stackit;
    /// A service account key that an install has stored has expired, will within 30 days, or is half rotated.
    KEY_EXPIRING = "stackit.key-expiring";
}

const WARNING_SECONDS: i64 = 30 * 24 * 60 * 60;

pub struct Keys;

impl Faults for Keys {
    const AREAS: &[Area] = &[Area::Stackit];

    fn faults(cx: &Context) -> Vec<Fault> {
        let secrets = cx.hint(&held_key::feed());
        let mut holders: BTreeMap<&str, Vec<(ObjectRef, &HeldKey)>> = BTreeMap::new();
        for secret in secrets.iter() {
            if let Some(key) = &secret.fields.0 {
                holders.entry(key.outgoing()).or_default().push((secret.metadata.reference(&SECRET), key));
            }
        }
        holders.into_values().filter_map(|holders| judge(cx, &holders)).map(Fault::from).collect()
    }
}

fn judge(cx: &Context, holders: &[(ObjectRef, &HeldKey)]) -> Option<Finding> {
    let (secret, key) = holders.iter().find(|(_, key)| key.retired.is_some()).or(holders.first())?;
    let end = holders.iter().filter_map(|(_, key)| key.valid_until).min();
    let (severity, state) = match end.filter(|&end| cx.is_older(end, -WARNING_SECONDS)) {
        Some(end) if cx.has_passed(end) => (Severity::Error, "has expired".to_owned()),
        _ if key.retired.is_some() => (Severity::Warning, "is half rotated".to_owned()),
        Some(end) => {
            (Severity::Warning, format!("expires in {}", duration(end.as_second() - cx.now.as_second())))
        }
        None => return None,
    };
    let finding =
        Finding::new(KEY_EXPIRING, severity, secret.clone(), format!("The STACKIT key in {secret} {state}"))
            .affecting(holders.iter().map(|(holder, _)| holder.clone()).filter(|holder| holder != secret))
            .because(Line::field("Account", &key.account));
    let finding = end.into_iter().fold(finding, |it, end| it.because(Line::field("Valid until", utc(end))));
    Some(finding.fixed_by_operation("Rotate the key", Operation::RotateKey(secret.clone())))
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde_json::json;

    use super::*;
    use crate::domain::testing::World;

    #[test]
    fn a_key_is_one_finding_from_30_days_before_its_end() {
        let key = json!({"id": "k1", "validUntil": "2027-03-01T00:00:00Z", "credentials": {"iss": "a@b", "privateKey": "MARK"}});
        let secret = |namespace: &str| {
            json!({"apiVersion": "v1", "kind": "Secret", "data": {"sa_key.json": BASE64_STANDARD.encode(key.to_string())},
                "metadata": {"name": "key", "namespace": namespace, "labels": {"upkeel/created-by": "ccm"}}})
        };
        for (now, wanted) in [
            ("2027-01-29", None),
            ("2027-01-31", Some(Severity::Warning)),
            ("2027-03-02", Some(Severity::Error)),
        ] {
            let mut world = World::new([secret("a"), secret("b")]);
            world.now = format!("{now}T00:00:00Z").parse().unwrap();
            let found = world.settle(Keys::findings).0;
            assert_eq!(Vec::from_iter(found.iter().map(|it| it.severity)), Vec::from_iter(wanted), "{now}");
            assert!(!format!("{found:?}").contains("MARK"));
        }
    }
}
