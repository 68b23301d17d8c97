//! Guides on the demo: in a script, in the console, on a snapshot, and against a real DNS server.

use crate::support::Upkeel;

#[test]
fn guides_are_listed_and_searched_with_no_cluster() {
    let upkeel = Upkeel::default();
    let listed = upkeel.run("guide -o json").exits(0).json();
    assert_eq!(listed["items"].as_array().unwrap().len(), 16);
    assert_eq!(
        listed["items"][0],
        serde_json::json!({"name": "claim-not-ready", "summary": "A claim stays unready"})
    );
    upkeel
        .run_args(&["guide", "--search", "remote error: tls: internal error"])
        .says("node-not-joining")
        .never_says("gpu");
    upkeel.run("guide storge").exits(2).says("Did you mean storage?");
    upkeel.run("guide storage").exits(3).says("there is no kubeconfig").never_says("passed");
}
