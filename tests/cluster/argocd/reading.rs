use super::*;
use crate::support::eventually;

fn rule(group: &str, resource: &str, verbs: &[&str]) -> Value {
    json!({"apiGroups": [group], "resources": [resource], "verbs": verbs})
}

#[test]
#[ignore = "needs control-plane"]
fn rights_decide_how_much_can_be_told() {
    let plane = broken();
    let (upkeel, read) = (plane.limited_upkeel(), ["get", "list", "watch"]);
    let first_match = || upkeel.run("get argocd -o json").json()["items"][0]["match"].clone();

    plane.grant(json!([rule("argoproj.io", "applications", &read)]));
    eventually("the Applications are listed", || first_match() == "unknown");
    let check = upkeel.run("check -o json").exits(3).json();
    let secrets =
        check["sources"].as_array().unwrap().iter().find(|source| source["name"] == "secrets").unwrap();
    assert_eq!((&secrets["state"], &check["findings"][0]["fix"]), (&json!("forbidden"), &json!(null)));
    upkeel.run("get argocd").says("list").says("secrets").never_says("unmatched");

    plane.kubectl(&[
        "create",
        "role",
        "reader",
        "-n",
        HOME,
        "--verb=get,list,watch",
        "--resource=secrets,deployments",
    ]);
    plane.kubectl(&["create", "rolebinding", "reader", "-n", HOME, "--role=reader", "--user=limited"]);
    eventually("the Secrets are read", || first_match() == "none");
    assert_eq!(finding_ids(&upkeel), [FINDING]);
    upkeel.run(&format!("fix {FINDING} --yes")).exits(1).says("patch").says("blue-repo-server");
    assert_eq!(value(&plane.get(SECRET), "url"), CHARTS);

    // Near misses that the label selector hides, and a password inside a URL.
    let mut unlabelled = secret("unlabelled", "quay.io/a", PASSWORD);
    unlabelled["metadata"]["labels"] = json!({});
    let mut elsewhere = secret("elsewhere", "quay.io/b", PASSWORD);
    elsewhere["metadata"]["namespace"] = json!("default");
    let with_login = format!("https://robot:{PASSWORD}@charts.example.com/c");
    let apps = [("a", "quay.io/a"), ("b", "quay.io/b"), ("c", &with_login)]
        .map(|(name, url)| refused(application(name, url, "x")));
    plane.apply(
        &[&[unlabelled, elsewhere, secret("login", &format!("{with_login}/"), "x")][..], &apps].concat(),
    );
    let upkeel = plane.upkeel();
    let ids = finding_ids(&upkeel);
    for id in ["label/delivery/unlabelled", "namespace/default/elsewhere", "url/delivery/login"] {
        assert!(ids.contains(&format!("argocd.credential-{id}")), "{id} in {ids:?}");
    }
    for line in [
        "check",
        "check -o json",
        "get argocd",
        "get argocd -o yaml",
        "fix argocd.credential-url/delivery/login --yes",
    ] {
        assert_no_password(&upkeel.run(line).all());
    }
    upkeel.run("fix argocd.credential-label/delivery/unlabelled --yes --timeout 1s").exits(1);
    let rows = upkeel.run("get argocd -o json").json();
    assert_eq!(
        (&rows["items"][0]["application"], &rows["items"][0]["credential"]),
        (&json!("a"), &json!("unlabelled"))
    );

    // An error from before the Secret's last write is stale, which only its managedFields can tell.
    let created = plane.get("secret/unlabelled -n delivery")["metadata"]["creationTimestamp"].take();
    plane.patch("application/a -n delivery", json!({"status": {"reconciledAt": created}}));
    let mut passwords = 0..;
    eventually("the error is stale", || {
        let password = passwords.next().unwrap().to_string();
        plane.patch("secret/unlabelled -n delivery", json!({"stringData": {"password": password}}));
        finding_ids(&upkeel).contains(&"argocd.stale-error/delivery/unlabelled".to_owned())
    });
}
