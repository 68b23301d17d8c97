//! The tree in the console and `trace` on a terminal, on the demo.

use crate::support::{Demo, Terminal, Upkeel};

#[test]
fn the_tree_leads_to_the_cause_and_heals_once_it_is_fixed() {
    let mut console = Terminal::open(&Upkeel::default(), "demo --pane claims", (140, 40));
    console.shows_row(&["▸ ✓ KubeStackConfig"]).shows_row(&["Application/cert-manager-config", "401"]);
    console.press("F").shows("failing only").stops_showing("KubeStackConfig");
    console.press("gh").shows_row(&["▶ ▸ ✗ KubeStackPlus", "0/42"]).stops_showing("└─");
    console.press("C").shows_row(&["▶", "Application/cert-manager-config"]);
    console.shows_row(&["Finding", "ksp-up-registry-auth", "Argo CD"]);
    console
        .press("f")
        .shows("+ data.url: ghcr.io/stakater")
        .press("y")
        .shows("Done: ")
        .shows("No row is failing");
    console.press("F").shows_row(&["✓ KubeStackPlus", "42/42"]);
    console.press("gjT").shows("Timeline of KubeStackPlus").shows_row(&["KubeStackPlus", "Ready=True"]);
    console.press("G").shows("Created");
}

#[test]
fn a_composite_is_paused_resumed_and_reconciled_and_its_logs_are_read() {
    let upkeel = Upkeel::default();
    let mut console = Terminal::open(&upkeel, "demo healthy --pane claims -n team-shop", (140, 40));
    console.shows("3 of 3 resources ready").press("g").shows_row(&["▶", "Database/orders"]);
    console.press("P").shows("Checked against").press("y").shows_row(&["Database/orders", "ReconcilePaused"]);
    console.shows("Done: ").press("R").shows("Checked against").press("y").shows("Done: Resume");
    console.shows_row(&["✓ Database/orders", "Available"]);
    console
        .press("\x12")
        .shows("reconcile-requested-at")
        .shows("Checked against")
        .press("y")
        .shows("Done: Reconcile");
    console.press("/helm: deployed\r").shows_row(&["▶", "Release/orders-postgres"]);
    console.press("l").shows("provider-helm Starting").press("\x1b").stops_showing("Log of");
    console.press("L").shows("Starting Crossplane");
    assert!(!console.transcript().contains("demo-only-database-password"));
}

#[test]
fn a_watched_trace_fits_its_terminal_and_follows_a_repair() {
    let demo = Demo::serve("broken");
    let mut screen = Terminal::open(&demo.upkeel, "trace kubestackplus/cluster-a-package --watch", (100, 24));
    screen.shows("0 of 42 resources ready").shows(" more").shows("ksp-up-registry-auth");
    assert!(screen.screen().starts_with("NAME"));
    demo.upkeel.run("fix argocd.credential-url/openshift-gitops/ksp-up-registry-auth --yes").exits(0);
    screen.shows("42 of 42 resources ready").stops_showing("ksp-up-registry-auth");

    demo.upkeel.run("trace --timeline").exits(0).says("Ready=True");
    demo.upkeel.run("trace provider/provider-helm").exits(0).says("INSTALLED").says("└─✓ Deployment/");
    demo.upkeel.run("check -o dot").exits(2).says("only `upkeel trace`");
}
