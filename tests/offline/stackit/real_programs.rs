//! What an install hands to others, judged by the real programs that would read it.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::relay::{Exchange, Treatment, http};
use super::{HELPER, Lab};
use crate::support::{eventually, free_ports};

const ACCESS_KEY: &str = "upkeel-test";
const SECRET_KEY: &str = "not/a+real=secret";

struct Minio(Child);

impl Drop for Minio {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn user_data(exchanges: &[Exchange]) -> Vec<(String, String)> {
    let decoded = |exchange: &Exchange| {
        let text = String::from_utf8(BASE64_STANDARD.decode(exchange.request["userData"].as_str()?).unwrap())
            .unwrap();
        Some((exchange.request["name"].as_str()?.to_owned(), text))
    };
    exchanges.iter().filter_map(decoded).collect()
}

fn output(program: &str, args: &[&str], file: &Path) -> String {
    let output = Command::new(program).args(args).arg(file).output().unwrap();
    let text = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).concat();
    assert!(output.status.success(), "{text}");
    text
}

#[test]
#[ignore = "needs ignition-validate, ssh-keygen"]
fn ignition_validate_and_ssh_keygen_accept_what_upkeel_writes() {
    let lab = Lab::open("empty");
    let folder = lab.describe("cluster-a", HELPER);
    lab.install("cluster-a").exits(0).says("ssh core@203.0.113.");
    let configs = user_data(&lab.relay.take());
    assert_eq!(configs.len(), 8);
    for (name, text) in &configs {
        assert_eq!(output("ignition-validate", &[], &lab.upkeel.write("config.ign", text)), "", "{name}");
        assert_eq!(text.contains("\"merge\""), name != "cluster-a-helper", "{name}");
    }
    let public = std::fs::read_to_string(folder.join("upkeel_ed25519.pub")).unwrap();
    assert_eq!(output("ssh-keygen", &["-y", "-f"], &folder.join("upkeel_ed25519")), public);
    assert!(
        std::fs::read_to_string(folder.join("install-config.yaml.kept"))
            .unwrap()
            .contains(public.split(' ').nth(1).unwrap())
    );
}

#[test]
#[ignore = "needs minio, curl"]
fn a_real_s3_server_takes_the_signed_upload_and_serves_the_presigned_url_alone() {
    let lab = Lab::open("empty");
    let port = free_ports();
    let (address, data) = (format!("127.0.0.1:{port}"), lab.upkeel.home().join("minio"));
    let mut minio = Command::new("minio");
    minio.args(["server", "--address", &address]).arg(&data).stdout(Stdio::null()).stderr(Stdio::null());
    minio.envs([("MINIO_UPDATE", "off"), ("MINIO_BROWSER", "off"), ("MINIO_SITE_REGION", "eu01")]);
    minio
        .envs([("MINIO_ROOT_USER", ACCESS_KEY), ("MINIO_ROOT_PASSWORD", SECRET_KEY)])
        .env("HOME", lab.upkeel.home());
    let _minio = Minio(minio.spawn().unwrap());
    let bucket = format!("http://{address}/ignition");
    let put = |path: &str, body: &str| {
        let mut curl = Command::new("curl");
        curl.args([
            "-sf",
            "--noproxy",
            "*",
            "--aws-sigv4",
            "aws:amz:eu01:s3",
            "-u",
            &format!("{ACCESS_KEY}:{SECRET_KEY}"),
        ]);
        curl.args(["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "-X", "PUT", "--data-binary", body]);
        curl.arg(format!("{bucket}{path}")).status().unwrap().success()
    };
    eventually("MinIO has the bucket", || put("", ""));

    // The project's one bucket and its keys become MinIO's. The first run stops before bootstrap's removal.
    let redirect = |stops: bool| {
        let bucket = bucket.clone();
        move |exchange: &mut Exchange| {
            if let Some(listed) = exchange.reply.pointer_mut("/buckets/0") {
                listed["urlPathStyle"] = json!(bucket);
            } else if exchange.reply["secretAccessKey"].is_string() {
                exchange.reply["accessKey"] = json!(ACCESS_KEY);
                exchange.reply["secretAccessKey"] = json!(SECRET_KEY);
            }
            if stops && exchange.path.contains("/target-pools/") {
                Treatment::Refuse(400)
            } else {
                Treatment::Pass
            }
        }
    };
    lab.relay.meddle(redirect(true));
    let folder = lab.describe("cluster-a", "");
    lab.install("cluster-a").exits(1).says("✓ Wait until bootstrap is complete");
    let config: Value = serde_json::from_str(&user_data(&lab.relay.take())[0].1).unwrap();
    let presigned = config["ignition"]["config"]["merge"][0]["source"].as_str().unwrap();
    let get = |url: &str| lab.relay.send(http().get(url)).unwrap();
    assert_eq!(get(presigned), (200, std::fs::read_to_string(folder.join("bootstrap.ign")).unwrap()));
    assert_eq!(get(&format!("{bucket}/bootstrap.ign")).0, 403);
    assert_eq!(get(&presigned.replace("Expires=86400", "Expires=86401")).0, 403);

    lab.relay.meddle(redirect(false));
    lab.install("cluster-a").exits(0);
    assert_eq!(get(presigned).0, 404);

    // Now as the guide leaves it: the object is there, and the policy is public.
    let policy = json!({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": "*",
        "Action": "s3:GetObject", "Resource": "arn:aws:s3:::ignition/*"}]});
    assert!(put("/bootstrap.ign", "{}") && put("?policy=", &policy.to_string()));
    let report = lab.upkeel.run("check -o json").exits(1).says("Anyone can read bootstrap.ign").json();
    let with_keys =
        lab.upkeel.clone().env("UPKEEL_S3_ACCESS_KEY", ACCESS_KEY).env("UPKEEL_S3_SECRET_KEY", SECRET_KEY);
    with_keys.run(&format!("fix {} --yes", report["findings"][0]["id"].as_str().unwrap())).exits(0);
    with_keys.run("check").exits(0).says("still has a public policy").never_says(SECRET_KEY);
}
