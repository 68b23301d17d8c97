//! Issues a certificate for each approved request.

use std::time::Duration;

use serde_json::json;

use crate::demo::{
    World,
    json::{Fields, decode, encode},
};

pub const REQUESTS: &str = "CertificateSigningRequest.certificates.k8s.io";

pub fn react(world: &World) {
    for request in world.store.list(REQUESTS) {
        let waiting =
            request.is("Approved") && !request.is("Failed") && request.text("/status/certificate").is_empty();
        if !waiting || !world.after(format!("sign {}", request.uid()), Duration::from_millis(600)) {
            continue;
        }
        match world.pki.sign_request(&decode(request.text("/spec/request"))) {
            Ok(pem) => world.store.patch(&request, &json!({"status": {"certificate": encode(pem)}})),
            Err(error) => world.store.set_condition(
                &request,
                "Failed",
                true,
                "SignerValidationFailure",
                &error.to_string(),
            ),
        }
    }
}
