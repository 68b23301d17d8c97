use serde_json::Value;

use crate::domain::jumpstarter::Jumpstarter;
use crate::domain::jumpstarter::fixtures::*;
use crate::model::objects::certificate::{CertificateFacts, sample_pem};
use crate::model::objects::endpoint_probe::{self, Address, EndpointProbe, Handshake};
use crate::model::objects::k8s::secret::TlsSecret;

const HOST: &str = "grpc.apps.example.com";

#[test]
fn a_probe_compares_what_is_served_with_the_secret() {
    let secret = tls_secret("js-controller-tls", &[HOST], 2025, 2030);
    let own = serde_json::from_value::<TlsSecret>(secret.clone()).unwrap().certificate.unwrap();
    let other =
        |host, until| CertificateFacts::from_pem(sample_pem(&[host], 2024, until).as_bytes()).unwrap();
    let served = |certificate| Some(Ok(Handshake { certificate, trusted: false }));
    for (handshake, result, said) in [
        (served(own), "passed", "the certificate in js-controller-tls"),
        (served(other(HOST, 2029)), "warning", "not the one in js-controller-tls"),
        (served(other(HOST, 2025)), "failed", "expired"),
        (served(other("ingress.local", 2029)), "failed", "for ingress.local, not this host"),
        (Some(Err("refused".to_owned())), "failed", "handshake failed: refused"),
        (None, "failed", "DNS has no record"),
    ] {
        let addresses = Ok(Vec::from_iter(handshake.as_ref().map(|_| [192, 0, 2, 1].into())));
        let key = Address { host: HOST.to_owned(), port: 443 }.key();
        let world = healthy().with(secret.clone());
        let world = world.with_items(
            &endpoint_probe::feed(),
            [(key, Some(EndpointProbe { at: jiff::Timestamp::UNIX_EPOCH, addresses, handshake }))],
        );
        let item = world.analyse(&mut Jumpstarter::default()).table.json().remove(0);
        let last: &Value = item["endpoints"][0]["probe"].as_array().unwrap().last().unwrap();
        assert!(last["result"] == result && last["message"].as_str().unwrap().contains(said), "{last}");
    }
}
