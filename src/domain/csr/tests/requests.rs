//! PKCS#10 by hand, since no library will write the malformed requests that matter here.

use base64::prelude::{BASE64_STANDARD, Engine};

pub fn der(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    let length = match u16::try_from(body.len()).unwrap().to_be_bytes() {
        [0, short @ 0..128] => vec![short],
        [0, medium] => vec![0x81, medium],
        [high, low] => vec![0x82, high, low],
    };
    [vec![tag], length, body].concat()
}

fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    der(0x30, parts)
}

fn oid(bytes: &[u8]) -> Vec<u8> {
    der(6, &[bytes])
}

/// `email:` and `URI:` name their kind. Anything else is an IP or a DNS name.
pub fn name(text: &str) -> Vec<u8> {
    match (text.parse::<std::net::IpAddr>(), text.split_once(':')) {
        (Ok(std::net::IpAddr::V4(ip)), _) => der(0x87, &[&ip.octets()]),
        (Ok(std::net::IpAddr::V6(ip)), _) => der(0x87, &[&ip.octets()]),
        (_, Some(("email", address))) => der(0x81, &[address.as_bytes()]),
        (_, Some(("URI", uri))) => der(0x86, &[uri.as_bytes()]),
        (_, Some(("DNS", name))) => der(0x82, &[name.as_bytes()]),
        _ => der(0x82, &[text.as_bytes()]),
    }
}

pub fn attribute(kind: &str, string_tag: u8, value: &[u8]) -> Vec<u8> {
    let number = [("CN", 3), ("O", 10), ("OU", 11)].iter().find(|(name, _)| *name == kind).unwrap().1;
    der(0x31, &[&sequence(&[&oid(&[0x55, 4, number]), &der(string_tag, &[value])])])
}

pub fn rsa_key(bits: usize) -> Vec<u8> {
    let mut modulus = vec![0xff; bits / 8];
    modulus.insert(0, (1 << (bits % 8)) - 1);
    let key = sequence(&[&der(2, &[&modulus]), &der(2, &[&[1, 0, 1]])]);
    sequence(&[
        &sequence(&[&oid(&[0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 1, 1, 1]), &[5, 0]]),
        &der(3, &[&[0], &key]),
    ])
}

pub fn ec_key(curve: &[u8]) -> Vec<u8> {
    sequence(&[
        &sequence(&[&oid(&[0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1]), &oid(curve)]),
        &der(3, &[&[0], &[4; 65]]),
    ])
}

#[derive(Clone)]
pub struct Pkcs10 {
    pub subject: Vec<Vec<u8>>,
    pub key: Vec<u8>,
    /// Each list of alternative names gets an extension request of its own.
    pub names: Vec<Vec<Vec<u8>>>,
    pub is_ca: bool,
    /// Raw attributes, before the extension requests.
    pub attributes: Vec<Vec<u8>>,
    pub blocks: usize,
}

impl Pkcs10 {
    pub fn new(subject: &str) -> Self {
        let subject = subject
            .split('/')
            .map(|part| part.split_once('=').unwrap())
            .map(|(kind, value)| attribute(kind, 12, value.as_bytes()));
        let key = ec_key(&[0x2a, 0x86, 0x48, 0xce, 0x3d, 3, 1, 7]);
        Self {
            subject: subject.collect(),
            key,
            names: Vec::new(),
            is_ca: false,
            attributes: Vec::new(),
            blocks: 1,
        }
    }

    pub fn der(&self) -> Vec<u8> {
        let requested = |number: u8, value: Vec<u8>| {
            let extension = sequence(&[&oid(&[0x55, 0x1d, number]), &der(4, &[&value])]);
            sequence(&[
                &oid(&[0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 1, 9, 14]),
                &der(0x31, &[&sequence(&[&extension])]),
            ])
        };
        let mut attributes = self.attributes.clone();
        attributes.extend(self.is_ca.then(|| requested(19, sequence(&[&[1, 1, 0xff]]))));
        attributes.extend(self.names.iter().map(|names| requested(17, sequence(&[&names.concat()]))));
        let info = sequence(&[
            &[2, 1, 0],
            &sequence(&[&self.subject.concat()]),
            &self.key,
            &der(0xa0, &[&attributes.concat()]),
        ]);
        sequence(&[&info, &sequence(&[&oid(&[0x2a, 0x86, 0x48, 0xce, 0x3d, 4, 3, 2])]), &der(3, &[&[0, 1]])])
    }

    pub fn encoded(&self) -> String {
        encode(&self.der(), self.blocks)
    }
}

pub fn encode(der: &[u8], blocks: usize) -> String {
    let pem = format!(
        "-----BEGIN CERTIFICATE REQUEST-----\n{}\n-----END CERTIFICATE REQUEST-----\n",
        BASE64_STANDARD.encode(der)
    );
    BASE64_STANDARD.encode(pem.repeat(blocks))
}
