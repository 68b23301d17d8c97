use serde_json::json;

use super::{instance, namespace};
use crate::support::{ControlPlane, eventually};

const JS: &str = "jumpstarter/js -n lab";
const SAVE: &str = "\x13";
const NEXT_PROBLEM: &str = "\x07";
const BACKSPACE: &str = "\x7f";

#[test]
#[ignore = "needs control-plane"]
fn the_editor_checks_as_you_type_and_keeps_the_text_through_a_conflict_and_a_rejection() {
    let plane = ControlPlane::start(&["jumpstarter"]);
    let inside =
        |address| json!({"grpc": {"endpoints": [{"address": address, "clusterIP": {"enabled": true}}]}});
    let spec =
        json!({"baseDomain": "example.com", "controller": inside("grpc"), "routers": inside("r-$(replica)")});
    plane.apply(&[namespace("lab"), instance(spec)]);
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
