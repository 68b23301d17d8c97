//! Names that OpenShift serves twice.

use axum::http::StatusCode;
use serde_json::json;

use super::server::{Server, group, list, refusal, table};

#[test]
fn names_mean_what_they_mean_to_oc() {
    let server = Server::start(|request| match request.uri().path() {
        "/apis" => Some(list(vec![
            group("project.openshift.io", &[("projects", "Project", "list")]),
            group(
                "template.openshift.io",
                &[("processedtemplates", "Template", "create"), ("templates", "Template", "list")],
            ),
            group("config.openshift.io", &[("projects", "Project", "list")]),
        ])),
        "/api/v1/namespaces" => Some(refusal(StatusCode::FORBIDDEN, "namespaces is forbidden")),
        "/apis/project.openshift.io/v1/projects" => {
            let wants_table = request.headers()["accept"].to_str().unwrap().contains("as=Table");
            Some(if wants_table {
                table("team-a", "1d")
            } else {
                list(vec![json!({"metadata": {"name": "team-b"}})])
            })
        }
        "/apis/template.openshift.io/v1/templates" => Some(table("httpd-example", "1d")),
        _ => None,
    });
    let mut console = server.upkeel().console("");
    console.shows("Findings").press(":projects\r").shows("team-a");
    console.press(":templates\r").shows("httpd-example");
    console.press(":namespace\r").shows("team-b");
}
