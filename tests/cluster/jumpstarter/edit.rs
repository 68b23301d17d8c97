use serde_json::json;

use super::{instance, namespace};
use crate::support::{ControlPlane, eventually, upstream};

const JS: &str = "jumpstarter/js -n lab";
const SAVE: &str = "\x13";
const NEXT_PROBLEM: &str = "\x07";
const BACKSPACE: &str = "\x7f";

/// Does for a CRD with no schema what the real one does by itself: two replicas, and no twin claims.
fn stand_in_for_the_schema(plane: &ControlPlane) {
    plane.patch(JS, json!({"spec": {"controller": {"replicas": 2}}}));
    let rule = json!({"apiGroups": ["operator.jumpstarter.dev"], "apiVersions": ["*"], "operations": ["UPDATE"], "resources": ["jumpstarters"]});
    let unique = "!has(object.spec.controller.resources) || object.spec.controller.resources.claims.all(a, \
                  object.spec.controller.resources.claims.exists_one(b, a.name == b.name))";
    let object = |kind, spec| json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": "claims"}, "spec": spec});
    plane.apply(&[
        object(
            "ValidatingAdmissionPolicy",
            json!({"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": unique}]}),
        ),
        object(
            "ValidatingAdmissionPolicyBinding",
            json!({"policyName": "claims", "validationActions": ["Deny"]}),
        ),
    ]);
    let twins = json!({"spec": {"controller": {"resources": {"claims": [{"name": "a"}, {"name": "a"}]}}}})
        .to_string();
    let patch = ["patch", "jumpstarter/js", "-n", "lab", "--dry-run=server", "--type=merge", "-p", &twins];
    eventually("the policy is in force", || plane.try_kubectl(&patch, "").is_err());
}

#[test]
#[ignore = "needs control-plane"]
fn the_editor_checks_as_you_type_and_keeps_the_text_through_a_conflict_and_a_rejection() {
    let plane = ControlPlane::start(&["jumpstarter"]);
    let inside =
        |address| json!({"grpc": {"endpoints": [{"address": address, "clusterIP": {"enabled": true}}]}});
    let spec =
        json!({"baseDomain": "example.com", "controller": inside("grpc"), "routers": inside("r-$(replica)")});
    plane.apply(&[namespace("lab"), instance(spec)]);
    if upstream().is_none() {
        stand_in_for_the_schema(&plane);
    }
    let replicas = || plane.get(JS)["spec"]["controller"]["replicas"].clone();
    let mut console = plane.upkeel().console("--pane jumpstarter");
    console.shows("lab/js").press("e").shows("Edit Jumpstarter lab/js").shows("0 errors, 1 warning");

    console.press(NEXT_PROBLEM).press(BACKSPACE).press("0").shows("must be a whole number, 1 or more");
    console.press(SAVE).shows("Correct the errors first");
    console.press(BACKSPACE).press("1\rimge: x").shows("Did you mean `image`?");
    console.press(&BACKSPACE.repeat(7)).shows("Valid, with 1 change");

    plane.patch(JS, json!({"spec": {"controller": {"replicas": 5}, "baseDomain": "example.org"}}));
    console.press(SAVE).shows("Conflict").shows("spec.controller.replicas is now 5").shows("replicas: 1");

    // Only the server knows that two claims cannot share a name.
    let twins = "resources: {claims: [{name: a}, {name: a}]}";
    console
        .press(twins)
        .shows("Valid, with 2 changes")
        .press(SAVE)
        .shows("the server rejects it")
        .shows(twins);
    console.press(&BACKSPACE.repeat(twins.len())).shows("Valid, with 1 change");

    console.press(SAVE).shows("- spec.controller.replicas: 5").shows("+ spec.controller.replicas: 1");
    assert_eq!(replicas(), 5);
    console.press("y").shows("Done: Edit Jumpstarter lab/js");
    eventually("the edit is stored", || replicas() == 1);
    assert_eq!(plane.get(JS)["spec"]["baseDomain"], "example.org");
}
