//! `ccm` and `csi` on the demo, and the life of the key that they share.

use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::sync::{Arc, LazyLock, Mutex};

use serde_json::{Value, json};

use super::Lab;
use super::openapi::Specs;
use super::relay::{Exchange, Treatment, http};
use crate::support::eventually;

pub const ACCOUNTS: &str = "/v2/projects/5f1c7a52-9d3e-4b86-a0c4-2e7d61b9f083/service-accounts";
const SECRET: &str = "/api/v1/namespaces/kube-system/secrets/stackit-cloud-secret";

impl Lab {
    pub fn install_part(&self, what: &str) -> crate::support::Ran {
        self.upkeel.run(&format!("install {what} -f {} --yes", self.demo.inputs(what).display()))
    }

    pub fn accounts(&self) -> Vec<String> {
        let all = self.relay.ask("GET", ACCOUNTS, Value::Null);
        all["items"].as_array().unwrap().iter().map(|it| it["email"].as_str().unwrap().to_owned()).collect()
    }

    fn keys_path(&self) -> String {
        format!("{ACCOUNTS}/{}/keys", self.accounts()[0])
    }

    fn keys(&self) -> Vec<Value> {
        let keys = self.relay.ask("GET", &self.keys_path(), Value::Null);
        keys["items"].as_array().unwrap().iter().map(|key| key["id"].clone()).collect()
    }

    pub fn api_url(&self, path: &str) -> String {
        let kubeconfig = std::fs::read_to_string(&self.upkeel.vars["KUBECONFIG"]).unwrap();
        format!("{}{path}", kubeconfig.split("server: ").nth(1).unwrap().lines().next().unwrap())
    }

    pub fn object(&self, path: &str) -> Value {
        serde_json::from_str(&self.relay.send(http().get(self.api_url(path))).unwrap().1).unwrap()
    }

    fn stored_key(&self) -> Value {
        use base64::prelude::{BASE64_STANDARD, Engine};
        let file = BASE64_STANDARD.decode(self.object(SECRET)["data"]["sa_key.json"].as_str().unwrap());
        serde_json::from_slice::<Value>(&file.unwrap()).unwrap()["id"].clone()
    }
}

fn is_new_key(exchange: &Exchange) -> bool {
    exchange.method == "POST" && exchange.path.ends_with("/keys") && !is_refused(exchange)
}

fn is_refused(exchange: &Exchange) -> bool {
    exchange.status >= 400
}

static CALLS: LazyLock<Vec<Exchange>> = LazyLock::new(install_and_uninstall_both);

#[test]
fn both_share_one_key_which_goes_with_the_last_of_them() {
    LazyLock::force(&CALLS);
}

#[test]
#[ignore = "needs UPKEEL_UPSTREAM"]
fn their_calls_match_the_openapi_files() {
    assert_eq!(Specs::read().check_all(&CALLS), [].into());
}

fn install_and_uninstall_both() -> Vec<Exchange> {
    let lab = Lab::open("fresh");
    let plan = lab.upkeel.run("install ccm --dry-run -o json").exits(0);
    plan.says("--cloud-config=/etc/config/cloud.yaml").says("cloud-controller-manager:v1.34.11");
    let mut exchanges = lab.relay.take();
    assert!(!exchanges.iter().any(Exchange::is_write));

    let shown = lab.install_part("ccm").exits(0).says("(cluster-a)").says("STACKIT project").all()
        + &lab.install_part("csi").exits(0).says("test volume").all();
    lab.upkeel.run("check").exits(0).never_says("ccm.").never_says("csi.").never_says("storage.");
    assert_eq!(lab.keys(), [lab.stored_key()]);
    let stored = lab.object(SECRET)["data"]["sa_key.json"].as_str().unwrap().to_owned();
    let written = shown + &lab.upkeel.journal();
    assert!(!written.contains("PRIVATE KEY") && !written.contains(&stored[..80]), "the key was shown");
    for leftover in ["persistentvolumes", "persistentvolumeclaims"] {
        assert_eq!(lab.object(&format!("/api/v1/{leftover}"))["items"], json!([]));
    }
    for what in ["ccm", "csi"] {
        lab.install_part(what).exits(0).says("Nothing to do");
    }

    lab.upkeel
        .run("uninstall ccm --yes")
        .exits(0)
        .says("stay for Secret stackit-csi-driver/stackit-cloud-secret");
    assert_eq!((lab.keys().len(), &lab.object(SECRET)["code"]), (1, &json!(404)));
    lab.upkeel.run("uninstall csi --yes").exits(0);
    assert_eq!(lab.accounts(), [""; 0]);
    assert_eq!(lab.object("/api/v1/namespaces/stackit-csi-driver")["code"], 404);
    lab.upkeel.run("uninstall csi --yes").exits(0).says("Nothing to do");

    exchanges.extend(lab.relay.take());
    assert_eq!(exchanges.iter().filter(|it| it.is_write() && !is_refused(it)).count(), 6);
    exchanges
}

#[test]
fn no_kill_or_lost_answer_leaves_a_key_behind_and_a_strangers_key_is_kept() {
    let lab = Lab::open("fresh");
    let running: Arc<Mutex<Option<Child>>> = Arc::default();
    let (victim, mut met) = (running.clone(), BTreeSet::new());
    lab.relay.meddle(move |exchange| {
        if !(exchange.is_write()
            && (200..300).contains(&exchange.status)
            && met.insert(exchange.path.clone()))
        {
            return Treatment::Pass;
        }
        victim.lock().unwrap().as_mut().unwrap().kill().unwrap();
        Treatment::Cut
    });
    // After the account, after its role, and after its key.
    for _ in 0..3 {
        let mut command = lab.upkeel.command(&["install", "ccm", "--yes"]);
        *running.lock().unwrap() = Some(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let ended = || running.lock().unwrap().as_mut().unwrap().try_wait().unwrap();
        eventually("it is killed", || ended().is_some());
        assert_eq!(ended().unwrap().code(), None);
    }
    let orphans = lab.keys();
    assert_eq!((lab.accounts().len(), orphans.len()), (1, 1));

    let strangers = lab.relay.ask("POST", &lab.keys_path(), json!({}))["id"].clone();
    let mut answers = 0;
    lab.relay.meddle(move |exchange| {
        answers += usize::from(is_new_key(exchange) && exchange.status != 0);
        if answers == 1 && is_new_key(exchange) && exchange.status != 0 {
            Treatment::Cut
        } else {
            Treatment::Pass
        }
    });
    lab.install_part("ccm").exits(0);
    assert_eq!(lab.keys(), [strangers.clone(), lab.stored_key()]);

    let revoked = lab.stored_key();
    lab.relay.ask("DELETE", &format!("{}/{}", lab.keys_path(), revoked.as_str().unwrap()), Value::Null);
    lab.install_part("ccm").exits(0).says("with the new key");
    assert_eq!(lab.keys(), [strangers.clone(), lab.stored_key()]);

    lab.upkeel.run("uninstall ccm --yes").exits(0).says("stays, since it has key");
    assert_eq!(lab.keys(), [strangers]);
}

#[test]
fn a_request_that_made_no_key_does_not_claim_the_other_components() {
    let lab = Lab::open("fresh");
    lab.relay.meddle(|exchange| if is_new_key(exchange) { Treatment::Refuse(503) } else { Treatment::Pass });
    lab.install_part("csi").exits(3);
    lab.relay.meddle(|_| Treatment::Pass);
    lab.install_part("ccm").exits(0);
    lab.upkeel.run("uninstall csi --dry-run").exits(0).never_says("Revoke");
    let strangers = lab.relay.ask("POST", &lab.keys_path(), json!({}))["id"].clone();
    lab.install_part("csi").exits(0);
    assert!(lab.keys().contains(&lab.stored_key()));
    assert!(lab.keys().contains(&strangers));
}

#[test]
fn a_key_that_cannot_be_stored_is_revoked() {
    let lab = Lab::open("fresh");
    let secret = lab.api_url(SECRET);
    lab.relay.meddle(move |exchange| {
        if is_new_key(exchange) && exchange.status != 0 {
            let request = http().delete(&secret);
            let delete = || tokio::runtime::Runtime::new().unwrap().block_on(async { request.send().await });
            std::thread::scope(|scope| scope.spawn(delete).join().unwrap().unwrap());
        }
        Treatment::Pass
    });
    lab.install_part("ccm").exits(1).never_says("PRIVATE KEY");
    assert_eq!(lab.relay.take().iter().filter(|it| is_new_key(it)).count(), 1);
    assert_eq!(lab.keys(), [Value::Null; 0]);
}

#[test]
fn a_key_that_has_left_its_secret_is_still_revoked_or_named() {
    let lab = Lab::open("fresh");
    lab.install_part("ccm").exits(0);
    let replaced = json!({"data": {"sa_key.json": "eyJpZCI6Im1pbmUifQ=="}}).to_string();
    let patch = http().patch(lab.api_url(SECRET)).header("content-type", "application/merge-patch+json");
    lab.relay.send(patch.body(replaced)).unwrap();
    lab.upkeel.run("uninstall ccm --dry-run").exits(0).says("Revoke the key").says("upkeel did not issue it");

    lab.relay.send(http().delete(lab.api_url(SECRET))).unwrap();
    let stray = format!("keys that no Secret holds: {}", lab.keys()[0].as_str().unwrap());
    lab.upkeel.run("install ccm --dry-run").exits(0).says(&stray);
    lab.upkeel.run("uninstall ccm --dry-run").exits(0).says(&stray).never_says("Revoke the key");
}

#[test]
fn a_new_account_that_stackit_does_not_know_yet_is_waited_for() {
    let lab = Lab::open("fresh");
    let mut met = BTreeSet::new();
    lab.relay.meddle(move |it| match it.path.rsplit('/').next().unwrap() {
        "members" | "keys" if it.status == 0 && met.insert((it.method.clone(), it.path.clone())) => {
            match (it.is_write(), it.path.ends_with("/keys")) {
                (true, true) => Treatment::Refuse(403),
                (false, false) => Treatment::Pass,
                _ => Treatment::Refuse(404),
            }
        }
        _ => Treatment::Pass,
    });
    lab.install_part("ccm").exits(0).says("waiting for STACKIT to know the new account");
    assert_eq!(lab.keys(), [lab.stored_key()]);
}

#[test]
fn a_grant_that_stays_refused_fails_with_stackits_answer() {
    let lab = Lab::open("fresh");
    lab.relay.meddle(|it| if it.method == "PATCH" { Treatment::Refuse(403) } else { Treatment::Pass });
    lab.upkeel.run("install ccm --yes --timeout 1s").exits(1).says("answered 403");
    assert_eq!(lab.keys(), [Value::Null; 0]);
}

#[test]
fn an_account_that_is_named_after_the_uid_stays_in_use() {
    let lab = Lab::open("fresh");
    let earlier = lab.account_by_uid("ccm");
    lab.install_part("ccm").exits(0);
    assert_eq!((lab.accounts(), lab.keys()), (vec![earlier], vec![lab.stored_key()]));
    lab.upkeel.run("uninstall ccm --yes").exits(0);
    assert_eq!(lab.accounts(), [""; 0]);
}
