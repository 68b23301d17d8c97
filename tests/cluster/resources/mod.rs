//! Resource lists, and the writes that any object has, on one real API server.

mod edit;
mod lists;
mod writes;

use serde_json::{Value, json};

use crate::support::ControlPlane;

const PASSWORD: &str = "s3cr3t-Pa55";
const TOKEN: &str = "eyJhbGciOiJSUzI1.eyJpc3MiOiJr.c2lnbmF0dXJl";
const ESC: &str = "\x1b";

const OBJECTS: &str = r#"
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: lab}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wg]}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
      additionalPrinterColumns:
        - {name: Colour, type: string, jsonPath: .spec.colour}
        - {name: Teeth, type: integer, jsonPath: .spec.teeth}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "web:1", env: [{name: DB_PASSWORD, value: s3cr3t-Pa55}]}]}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: shop}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {level: quiet}}
"#;

fn widget(namespace: &str, name: &str, colour: &str, teeth: u32) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Widget", "spec": {"colour": colour, "teeth": teeth},
           "metadata": {"name": name, "namespace": namespace, "labels": {"paint": colour}}})
}

#[test]
#[ignore = "needs control-plane, vim"]
fn any_resource_can_be_browsed_and_changed() {
    let plane = ControlPlane::start(&[]);
    plane.apply_text(OBJECTS);
    plane.await_crds();
    let secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login", "namespace": "shop"},
                        "stringData": {"pass": PASSWORD, "jwt": TOKEN}});
    // Applied on the client's side, which copies the values into an annotation.
    plane.try_kubectl(&["apply", "-f", "-"], &secret.to_string()).unwrap();

    lists::are_live_in_the_servers_columns(&plane);
    lists::lead_to_pods_owners_and_events(&plane);
    lists::mask_secrets_until_asked(&plane);
    writes::scale_restart_and_delete(&plane);
    writes::are_refused_when_read_only(&plane);
    edit::with_vim(&plane);
    edit::in_the_console(&plane);
    lists::say_when_they_are_forbidden_or_stale(&plane);
}
