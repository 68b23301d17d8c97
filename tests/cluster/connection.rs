//! Every way in which a kubeconfig can log in.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::{ControlPlane, Upkeel};

fn kubeconfig(plane: &ControlPlane, mut cluster: Value, user: Value) -> Upkeel {
    cluster["server"] = json!(format!("https://127.0.0.1:{}", plane.port));
    cluster["certificate-authority"] = json!(plane.dir().join("certs/apiserver.crt"));
    let config = json!({
        "clusters": [{"name": "c", "cluster": cluster}], "users": [{"name": "u", "user": user}],
        "contexts": [{"name": "own", "context": {"cluster": "c", "user": "u"}}], "current-context": "own",
    });
    let upkeel = Upkeel::default();
    upkeel.write(".kube/config", &config.to_string());
    upkeel
}

fn user_of(upkeel: &Upkeel, flags: &str) -> Value {
    upkeel.run(&format!("check -o json {flags}")).json()["target"]["user"].clone()
}

/// A CONNECT proxy that goes to the API server only, and counts its tunnels.
fn proxy(to: u16) -> (u16, Arc<AtomicUsize>) {
    let (listener, tunnels) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicUsize::new(0)));
    let (port, counter) = (listener.local_addr().unwrap().port(), tunnels.clone());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            BufReader::new(&client)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .for_each(drop);
            let Ok(server) = TcpStream::connect(("127.0.0.1", to)) else { continue };
            counter.fetch_add(1, Ordering::Relaxed);
            let _ = client.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
            for (mut from, mut into) in
                [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)]
            {
                std::thread::spawn(move || std::io::copy(&mut from, &mut into));
            }
        }
    });
    (port, tunnels)
}

#[test]
#[ignore = "needs control-plane"]
fn the_header_names_the_user_of_a_credential_that_was_renewed_with_no_outage() {
    let plane = ControlPlane::start(&[]);
    let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "./login", "interactiveMode": "Never"});
    let upkeel = kubeconfig(&plane, json!({}), json!({"exec": exec}));
    let plugin = upkeel.write(".kube/login", "#!/bin/sh\ncat credential\n");
    std::fs::set_permissions(plugin, std::fs::Permissions::from_mode(0o755)).unwrap();
    let log_in = |token: &str| {
        let status = json!({"token": token, "expirationTimestamp": "2020-01-01T00:00:00Z"});
        let draft = upkeel.write("draft", &json!({"status": status}).to_string());
        std::fs::rename(draft, upkeel.home().join("credential")).unwrap();
    };
    log_in("admin-token");
    let mut console = upkeel.console("");
    console.shows_row(&[" own ", " admin "]);
    log_in("limited-token");
    console.shows_row(&[" own ", " limited "]);
}

#[test]
#[ignore = "needs control-plane"]
fn logs_in_as_kubectl_does() {
    let plane = ControlPlane::start(&[]);
    assert_eq!(plane.upkeel().run("check -o json").exits(0).json()["findings"], json!([]));

    // A list of files with a missing one, and a context from the second.
    let limited = kubeconfig(&plane, json!({}), json!({"token": "limited-token"}));
    let files = std::env::join_paths([
        limited.home().join("gone"),
        plane.kubeconfig(),
        limited.home().join(".kube/config"),
    ]);
    let listed = Upkeel::default().env("KUBECONFIG", files.unwrap());
    assert_eq!(user_of(&listed, ""), "admin");
    assert_eq!(user_of(&listed, "--context own"), "limited");
    assert_eq!(user_of(&limited, &format!("--kubeconfig {}", plane.kubeconfig().display())), "admin");

    // A client certificate, by paths relative to the kubeconfig.
    let certified =
        kubeconfig(&plane, json!({}), json!({"client-certificate": "c.crt", "client-key": "c.key"}));
    let script = "cd .kube && openssl ecparam -name prime256v1 -genkey -noout -out c.key && \
                  echo extendedKeyUsage=clientAuth >ext && openssl req -new -key c.key -subj /O=system:masters/CN=certified | \
                  openssl x509 -req -CA \"$0/ca.crt\" -CAkey \"$0/ca.key\" -set_serial 1 -days 1 -extfile ext -out c.crt";
    let signing = std::process::Command::new("sh")
        .args(["-c", script])
        .arg(plane.dir())
        .current_dir(certified.home())
        .output();
    assert!(signing.unwrap().status.success());
    assert_eq!(user_of(&certified, ""), "certified");

    // With no extensions, older OpenSSL writes X.509 version 1.
    let script = script.replace("-extfile ext", "").replace("CN=certified", "CN=old");
    let signing = std::process::Command::new("sh")
        .args(["-c", &script])
        .arg(plane.dir())
        .current_dir(certified.home())
        .output();
    assert!(signing.unwrap().status.success());
    assert_eq!(user_of(&certified, ""), "old");

    // An exec plugin runs once, and its output is never shown.
    let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "./login", "interactiveMode": "Never",
                      "args": ["admin"], "env": [{"name": "SUFFIX", "value": "token"}]});
    let plugged = kubeconfig(&plane, json!({}), json!({"exec": exec}));
    let plugin = plugged.write(
        ".kube/login",
        "#!/bin/sh\necho >>runs\nprintf '{\"status\":{\"token\":\"%s-%s\"}}' \"$1\" \"$SUFFIX\"\n",
    );
    std::fs::set_permissions(plugin, std::fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(user_of(&plugged, ""), "admin");
    assert_eq!(std::fs::read_to_string(plugged.home().join("runs")).unwrap(), "\n");
    plugged.write(".kube/login", "#!/bin/sh\necho 'token: MARK'\nexit 3\n");
    plugged.run("check").exits(3).says("credential plugin").never_says("MARK");

    // `proxy-url` always applies, and HTTPS_PROXY spares loopback.
    let (port, tunnels) = proxy(plane.port);
    let url = format!("http://127.0.0.1:{port}");
    assert_eq!(user_of(&plane.upkeel().env("HTTPS_PROXY", &url), ""), "admin");
    assert_eq!(tunnels.load(Ordering::Relaxed), 0);
    assert_eq!(
        user_of(&kubeconfig(&plane, json!({"proxy-url": url}), json!({"token": "admin-token"})), ""),
        "admin"
    );
    assert!(tunnels.load(Ordering::Relaxed) > 0);

    let expired = kubeconfig(&plane, json!({}), json!({"token": "MARK"}));
    expired.run("check").exits(3).says("rejected the credentials").says("oc login").never_says("MARK");

    plane.signal_api_server("KILL");
    plane
        .upkeel()
        .run("check")
        .exits(3)
        .says("cannot reach https://127.0.0.1")
        .says("--context")
        .never_says("No findings");
}

#[test]
#[ignore = "needs control-plane"]
fn a_corrected_ca_and_a_new_login_are_picked_up_for_the_same_server() {
    let plane = ControlPlane::start(&[]);
    let upkeel = kubeconfig(&plane, json!({}), json!({"token": "admin-token"}));
    let right = std::fs::read_to_string(upkeel.home().join(".kube/config")).unwrap();
    let replace = |text: &str| {
        std::fs::rename(upkeel.write("draft", text), upkeel.home().join(".kube/config")).unwrap();
    };
    replace(&right.replace("certs/apiserver.crt", "ca.crt"));
    upkeel.run("check").exits(3).says("cannot trust").says("certificate-authority");
    let mut console = upkeel.console("");
    console.shows("cannot trust");

    // As `oc logout` leaves it.
    replace(&right.replace("admin-token", ""));
    console.shows("not logged in");
    replace(&right);
    console.shows("● live").shows_row(&[" own ", " admin "]);
}
