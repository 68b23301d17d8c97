use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::model::seeded;
use crate::model::world::mask::{object, rendered};

#[test]
fn hides_the_credentials_of_openshifts_own_kinds() {
    for mut given in [
        json!({"kind": "OAuthClient", "secret": "MARK", "additionalSecrets": ["MARK"]}),
        json!({"kind": "MachineConfig", "spec": {"config": {"storage": {"files": [{"contents": {"source": "data:,MARK"}}]}}}}),
    ] {
        object(&mut given);
        assert!(!given.to_string().contains("MARK"), "{given}");
    }
}

#[test]
fn hides_secrets_in_text() {
    for (given, shown) in [
        ("https://robot:p@ss@git.example.com/a", "https://robot:***@git.example.com/a"),
        ("https://robot:pa/ss@git.example.com/a", "https://robot:***@git.example.com/a"),
        ("pull robot:hunter2@ghcr.io/x failed", "pull robot:***@ghcr.io/x failed"),
        ("https://0123456789abcdef01234567@example.com/a", "https://***@example.com/a"),
        ("GET /o?X-Amz-Signature=abc&x=1", "GET /o?X-Amz-Signature=***&x=1"),
        ("`helm login --password hunter2` failed", "`helm login --password ***` failed"),
        (r#"{"password":"hunter2"}"#, r#"{"password":"***"}"#),
        ("https://bot:9a/x+y@git.example.com", "https://bot:***@git.example.com"),
        ("https://bot:two words@git.example.com", "https://bot:***@git.example.com"),
        ("https://abc+def=@git.example.com", "https://***@git.example.com"),
        ("helm --password 'a b' x", "helm --password '***' x"),
        ("map[password:hunter user:a] password: hunter2 x", "map[password:*** user:a] password: *** x"),
        ("--set auth.apiKey=abc x", "--set auth.apiKey=*** x"),
        ("Bearer abcdefghijklmnop0123", "Bearer ***"),
        ("Authorization: token abcdefghijklmnop0123", "Authorization: token ***"),
        ("client-secret: hunter2 x", "client-secret: *** x"),
        ("a eyJhbGciOiJSUzI1.eyJpc3MiOiJr.c2ln b", "a *** b"),
        ("use ghp_0123456789abcdefghij", "use ***"),
        ("-----BEGIN EC PRIVATE KEY-----\nabc\n-----END EC PRIVATE KEY----- x", "*** x"),
    ] {
        assert_eq!(text(given), shown);
    }
}

#[test]
fn leaves_ordinary_text_alone() {
    for given in [
        "git@git.example.com:team/app.git",
        "ssh://git@git.example.com:22/team",
        "https://registry.example.com:5000/x@sha256:abc",
        "nginx:1.27@sha256:abcdef",
        "failed to fetch anonymous token: unexpected status: 401",
        "system:node:worker-0",
        "https://[fd00::1]:6443/x and https://10.0.0.1:6443: refused for a@example.com",
        "registry.password: this is required",
    ] {
        assert!(matches!(text(given), Cow::Borrowed(_)), "{given} became {}", text(given));
    }
}

#[test]
fn hides_secrets_anywhere_in_an_object() {
    let secret = json!({"kind": "Secret", "data": {"any": "MARK"}, "stringData": {"x": "MARK"}});
    let mut value = json!({
        "metadata": {"managedFields": ["MARK"], "annotations": {"last-applied": secret.to_string(), "a": "kept"}},
        "spec": {"manifest": secret, "values": {"db": {"pw": "MARK"}}, "url": "https://u:MARK@example.com",
                 "env": [{"name": "DB_PASSWORD", "value": "MARK"}], "adminToken": "MARK"},
    });
    object(&mut value);
    assert!(!value.to_string().contains("MARK"), "{value}");
    assert_eq!(value["metadata"]["annotations"]["a"], "kept");
    assert_eq!(value["spec"]["manifest"]["data"]["any"], HIDDEN);
}

#[test]
fn hides_a_password_of_plain_words_in_a_file_of_a_config_map() {
    let kept = "usePassword: true\npassword: ${FROM_ENV}\n# Set the password: see above\n";
    let file = format!("db:\n  password: open sesame\n  - adminPassword: 'word'\n{kept}");
    let mut value = json!({"kind": "ConfigMap", "data": {"app.yaml": file, "token": "word"}});
    object(&mut value);
    let shown = format!("db:\n  password: ***\n  - adminPassword: '***'\n{kept}");
    assert_eq!(value["data"], json!({"app.yaml": shown, "token": HIDDEN}));
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn no_url_password_survives(user in "[a-z]{0,8}", password in "Q[A-Za-z0-9!$%&*+,:;=@_~-]{6,20}", before in "[a-z :]{0,9}") {
        let given = format!("{before} https://{user}:{password}@git.example.com/team");
        let shown = text(&given);
        prop_assert!(!shown.contains(&password[..4]), "{shown}");
        prop_assert!(shown.ends_with("@git.example.com/team"), "{shown}");
        prop_assert_eq!(text(&shown), shown.clone());
    }
}

/// `@@` is the secret. Each of these is hidden in a file and in the middle of a message.
const FORMS: &[&str] = &[
    "DB_PASSWORD=@@",
    "DB_PASSWORD=\"@@\"",
    "export API_TOKEN='@@'",
    "JWT_SECRET=@@",
    "AWS_SECRET_ACCESS_KEY=@@",
    "password = \"@@\"",
    "password = @@",
    "db.pass=@@",
    "smtp_pw = '@@'",
    "spring.datasource.password: @@",
    "password = \"\"\"@@\"\"\"",
    "token: @@",
    "apiKey: @@",
    "pass: \"@@\"",
    "secret: @@",
    "- clientSecret: '@@'",
    "{user: a, password: @@}",
    "password: |\n  @@\n  @@",
    "a:\n  privateKey: >-\n    @@\n\n    @@",
    "token:\n  @@",
    "- name: DB_PASSWORD\n  value: @@",
    "{\"name\":\"API_KEY\",\"value\":\"@@\"}",
    "{\"apiKey\": \"@@\"}",
    "{\"auths\":{\"h\":{\"auth\":\"@@\"}}}",
    "{'password': '@@'}",
    ":password => \"@@\"",
    "map[password:@@ a:b]",
    "<password>@@</password>",
    "<a:Token type=\"x\"><![CDATA[@@]]></a:Token>",
    "<apiKey id=\"1\">\n @@\n</apiKey>",
    "<db password=\"@@\"/>",
    "<add key=\"ApiKey\" value=\"@@\"/>",
    "<entry key=\"db.password\">@@</entry>",
    "<name>password</name><value>@@</value>",
    "--set db.pass=@@",
    "--set a=1,auth.token=@@,b=2",
    "--token @@",
    "--client-secret=@@",
    "-Ddb.password=@@",
    "[\"--api-key\", \"@@\"]",
    "curl -u bob:@@ h",
    "Authorization: Basic @@",
    "Authorization: Bearer @@",
    "X-Api-Key: @@",
    "Cookie: a=b; session=@@",
    "map[Authorization:[Bearer @@]]",
    "Server=h;User Id=a;Password=@@;Database=d",
    "Uid=a;Pwd=@@ @@;",
    "AccountKey=@@",
    "host=h password=@@ dbname=d",
    "postgres://a:@@@h:5432/d",
    "jdbc:mysql://h/d?user=a&password=@@&ssl=1",
    "redis://:@@@h",
    "a:@@@tcp(h:3306)/d",
    "HTTPS_PROXY=bob:@@@proxy:3128",
    "https_proxy=bob:@@@proxy",
    "https://@@@git.example.com/a",
    "https://@@:x-oauth-basic@git.example.com/a",
];

fn in_file(file: &str) -> String {
    let mut map = json!({"kind": "ConfigMap", "data": {"file": file}});
    object(&mut map);
    map["data"]["file"].as_str().unwrap().to_owned()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]
    #[test]
    fn no_planted_secret_survives(secret in "Zq[A-Za-z0-9]{2,9}[0-9][!%*+^_~-]{0,2}Xv", before in "(Error:|rpc error: desc =|é)") {
        for form in FORMS {
            let planted = form.replace("@@", &secret);
            let (file, message) = (format!("a=1\n{planted}\nlast=1\n"), format!("{before} {planted}\nlast=1"));
            let escaped = json!(message).to_string();
            let twice = if planted.contains('\n') { escaped.clone() } else { json!(escaped).to_string() };
            let mut outputs = vec![in_file(&file), text(&file).into(), text(&message).into(), rendered(&file)];
            prop_assert_eq!(outputs[0].lines().count(), file.lines().count());
            prop_assert_eq!(&in_file(&outputs[0]), &outputs[0]);
            prop_assert!(outputs[..3].iter().all(|shown| shown.contains("last=1")), "{outputs:?}");
            if !form.contains("\"\"\"") && !form.starts_with('<') {
                outputs.extend([text(&escaped).into(), text(&twice).into()]);
            }
            prop_assert!(outputs.iter().all(|shown| !shown.contains("Zq") && !shown.contains("Xv")), "{outputs:#?}");
        }
    }

    #[test]
    fn a_value_that_was_read_is_hidden_in_every_spelling(secret in "Jw[A-Za-z0-9]{8,12}[ \"&/é<]{1,2}[a-z]{4}7") {
        remember_secret(&json!({"data": {"password": BASE64_STANDARD.encode(&secret)}}));
        let in_url = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect::<String>();
        for spelling in [secret.clone(), json!(secret).to_string(), in_url, BASE64_STANDARD.encode(&secret)] {
            prop_assert_eq!(text(&format!("bad ({spelling}) here")).replace('"', ""), "bad (***) here");
        }
        for user in ["a", "ab", "abc"] {
            let login = BASE64_STANDARD.encode(format!("{user}:{secret}"));
            prop_assert!(text(&login).contains(HIDDEN));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]
    #[test]
    fn any_text_is_safe_to_scan_and_a_file_keeps_its_lines(
        given in r#"(password|--token|-u|secret|Cookie|Authorization|Basic |name|value|eyJ|://|<!\[CDATA\[|\\n|[a1é界 \n\r"'\\:=@<>/|;&\[{-]){0,14}"#,
    ) {
        text(&given);
        prop_assert_eq!(hide(&given, Style::File).split('\n').count(), given.split('\n').count());
    }
}

#[test]
fn plain_words_and_single_letters_are_hidden_too() {
    assert_eq!(text("bad token: abc123: no, password: secret"), "bad token: *** no, password: ***");
    for form in FORMS.iter().filter(|form| !form.starts_with("secret:") && !form.contains("auths")) {
        for secret in ["Z", "zebrafish"] {
            let planted = form.replace("@@", secret);
            let shown = [in_file(&planted), text(&format!("failed: {planted}")).into()];
            assert!(shown.iter().all(|shown| !shown.contains(secret)), "{shown:?}");
        }
    }
    for file in
        ["requirepass zebra", "db.password zebra", "secret: zebra", "pass=a\\\nzebra", "token: not a zebra"]
    {
        assert!(!in_file(file).contains("zebra"), "{file}");
    }
}

#[test]
fn real_messages_stay_readable() {
    for given in [
        r#"secret "db" not found"#,
        "secretName: x",
        "secret: db-login",
        "existingSecret: db1login",
        "token: expired",
        "serviceaccount token volume",
        "automountServiceAccountToken: false",
        "key: node-role.kubernetes.io/master",
        "credentials: /etc/cloud/key.json",
        "password: ${DB_PASSWORD}",
        "bypass=1 passthrough=on --password-stdin x",
        "give --token or --password-file a, as in --token TOKEN",
        r#"failed to fetch token: serviceaccounts "default" not found"#,
        r#"failed to fetch token: Post "https://api-int.example.com:6443/api/v1": EOF"#,
        r#"cannot get credentials: Secret "aws" not found"#,
        "unable to retrieve auth token: invalid username/password: unauthorized: Please login",
        "failed to authorize: failed to fetch oauth token: oauth2: cannot fetch token: 401 Unauthorized",
        "error getting credentials: exec: executable kubelogin not found",
        "invalid bearer token, service account token has expired",
        "could not verify token: x509: certificate signed by unknown authority",
        "error reading password: inappropriate ioctl for device",
        "spec.apiKey: Required value",
        "Secret shop/api-token: waiting since noon",
        r#"User "system:serviceaccount:token:builder" cannot get resource "secrets""#,
        "couldn't find key password in Secret shop/db",
        "docker run -u 1000:1000 quay.io/a/token:1.2@sha256:0123",
        "https://org@dev.azure.com/org/a/_git/b",
    ] {
        assert_eq!(text(given), given);
    }
}

#[test]
#[ignore = "needs UPKEEL_UPSTREAM"]
fn the_messages_of_real_clusters_stay_as_they_are() {
    fn check(value: &Value) -> usize {
        value["message"].as_str().inspect(|message| assert_eq!(text(message), *message));
        let below = value
            .as_object()
            .into_iter()
            .flat_map(|it| it.values())
            .chain(value.as_array().into_iter().flatten());
        usize::from(value["message"].is_string()) + below.map(check).sum::<usize>()
    }
    let upstream = std::env::var_os("UPKEEL_UPSTREAM").unwrap();
    let captures = std::fs::read_dir(std::path::Path::new(&upstream).join("captures")).unwrap();
    let files: Vec<_> =
        captures.filter_map(|it| std::fs::read(it.unwrap().path().join("co.yaml")).ok()).collect();
    assert!(!files.is_empty());
    for file in files {
        assert!(check(crate::model::input::yaml::read_one("co.yaml", &file).unwrap().value()) > 0);
    }
}

#[test]
fn a_secrets_settings_and_trivial_values_stay_in_other_text() {
    let data = json!({
        "password": "admin", "token": "true", "db-password": "postgres", "pass": "orchard-tools", "pw": "plum-shop",
        "apiKey": "pear-team", "url": "https://git.example.com/Pear7", "username": "Robot+7", "other": "Unnamed7Value",
        "cluster": "api.pear:6443",
    });
    remember_secret(&json!({"metadata": {"name": "a", "namespace": "pear-team"}, "stringData": data}));
    never_hide("orchard-tools");
    let kept = "api.pear:6443 admin true postgres orchard-tools pear-team plum-shop-7d9f https://git.example.com/Pear7 Robot+7";
    assert_eq!(text(&format!("{kept} plum-shop Unnamed7Value")), format!("{kept} *** ***"));
}

#[test]
fn a_proxys_login_is_hidden_whatever_it_holds() {
    let shown = ["bob:p/w @x@proxy", "http://bob:1/2@proxy:1", "token@proxy:1", "proxy:1"].map(without_login);
    assert_eq!(shown, ["bob:***@proxy", "http://bob:***@proxy:1", "***@proxy:1", "proxy:1"]);
}

#[test]
fn a_rendered_chart_loses_only_its_secrets() {
    let kept = "---\n# Source: a.yaml\nkind: Service  # as written\n---\nkind: CustomResourceDefinition\nvalues: {type: a}\n";
    let secret = "---\n# Source: b.yaml\nkind: Secret\ndata:\n  any: ";
    assert_eq!(rendered(&format!("{kept}{secret}emVicmE=\n")), format!("{kept}{secret}\"***\"\n"));
    assert!(!rendered("kind: Secret\ndata: {any: zebra\n").contains("zebra"));
}

/// A scan that started again at each of these would not end.
#[test]
fn long_hostile_lines_are_scanned_once() {
    for piece in [
        "token:",
        "secret=a,",
        "token: | ",
        "<token ",
        "\"token\":{",
        "a:@",
        "://a:",
        "eyJ",
        "--token -",
        "-u a",
    ] {
        text(&piece.repeat(100_000 / piece.len()));
    }
}
