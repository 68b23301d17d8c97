//! The daily work in Argo CD, on the demo.

use serde_json::Value;

use crate::support::{Demo, Terminal, Upkeel};

fn item(upkeel: &Upkeel, name: &str) -> Value {
    let items = upkeel.run("get argocd -o json").exits(0).json()["items"].take();
    items.as_array().unwrap().iter().find(|item| item["application"] == name).unwrap().clone()
}

#[test]
fn an_application_is_synced_pruned_rolled_back_and_stopped() {
    let Demo { upkeel, .. } = &Demo::serve("broken");
    let teams = || item(upkeel, "team-namespaces");
    assert_eq!((&teams()["sync"], &teams()["state"]), (&"OutOfSync".into(), &"anonymous".into()));
    upkeel.run("get argocd").says("OPERATION").says("CREDENTIAL COVERS").says("Running");
    upkeel.run("app sync team-namespaces --readonly --yes").exits(1).says("read-only");
    upkeel.run("app sync team-namespace --yes").exits(2).says("Did you mean team-namespaces?");

    upkeel.run("app sync team-namespaces --yes").exits(0).says("to 8f3c1ab").says("Not pruned");
    assert_eq!(teams()["sync"], "OutOfSync");
    upkeel.run("app sync team-namespaces --prune --yes").exits(0).says("- ConfigMap default/team-contacts");
    assert_eq!(teams()["sync"], "Synced");
    upkeel.run("app rollback team-namespaces --to 9 --yes").exits(1).says("1 (c42b6e0)");
    upkeel
        .run("app rollback team-namespaces --to 1 --prune --yes")
        .exits(2)
        .says("--confirm team-namespaces");
    upkeel.run("app rollback team-namespaces --to 1 --yes").exits(0);
    assert!(teams()["history"][0]["revision"] == "c42b6e0" && teams()["sync"] == "OutOfSync");

    upkeel.run("app rollback network-policies --yes").exits(1).says("automated sync is on");
    upkeel.run("app sync cluster-banner --yes").exits(1).says("upkeel app terminate cluster-banner");
    upkeel.run("app refresh cluster-banner network-policies --hard --yes").exits(0);
    upkeel.run("app terminate cluster-banner --yes").exits(0).says("will not try this revision again");
    assert_eq!(item(upkeel, "cluster-banner")["operation"]["message"], "Operation terminated");
    upkeel.run("app terminate cluster-banner --yes").exits(1).says("no operation in progress");
    upkeel.run("app sync velero --yes").exits(1).says("401");
    upkeel.run("history").says("Roll Application team-namespaces back to c42b6e0");
}

#[test]
fn the_pane_leads_with_the_state_and_its_keys_act() {
    let mut console = Terminal::open(&Upkeel::default(), "demo --pane argocd", (80, 24));
    console.shows_row(&["APPLICATION", "SYNC", "HEALTH", "REVISION", "OPERATION", "AGE"]);
    console.press("K").shows("ASKS FOR").press("K").stops_showing("ASKS FOR");
    console.press("/banner\r").shows_row(&["▶", "cluster-banner", "Running", "4m"]);
    console.press("x").shows("Terminate the sync").press("y").shows("Done: Terminate");
    console.shows_row(&["cluster-banner", "✗ Failed"]);

    console.resize(120, 40).press("\x1b").press("/team-namespaces\r\r").shows("no longer in the source");
    console.shows("History, newest first").shows("1d9e77c").press("\x1b");
    console.press("s").shows("Not pruned").press("\t").shows("Pruning deletes 1 resource").press("y");
    console.shows("Done: Sync").shows_row(&["team-namespaces", "✓ Synced"]);
    console.press("b").shows("back to 5a70d2e").press("\t").shows("back to c42b6e0").press("y");
    console.shows("Done: Roll").shows_row(&["team-namespaces", "OutOfSync"]);
}

#[test]
fn listed_and_marked_rows_take_the_keys_and_self_heal_is_warned_of() {
    let mut console = Upkeel::default().console("demo healthy --pane applications");
    console.shows("velero").press("r").shows("Refresh Application").press("y").shows("Done: Refresh");
    console.press(" j ").shows("2 marked").press("s").shows("Sync 2 Applications").press("y");
    console.shows("Done: Sync 2");

    console.press(":statefulsets\r").shows("╭ Findings › Applications › StatefulSets").press("/keycloak\r");
    console.shows_row(&["▶", "keycloak"]).press("=2\r").shows("Application keycloak will revert this change");
    console.press("\x1b").press("\x04").shows("will revert the deletion");
}
