//! Generates an ed25519 key pair in OpenSSH's formats.

use std::io;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::rand::{SystemRandom, generate};
use ring::signature::{Ed25519KeyPair, KeyPair};

use crate::engine::files::write_file;

const ALGORITHM: &[u8] = b"ssh-ed25519";

pub fn exists(path: &Path) -> bool {
    path.is_file() && path.with_extension("pub").is_file()
}

pub fn create(path: &Path, comment: &str) -> io::Result<()> {
    let no_randomness = || io::Error::other("the system gave no random numbers");
    let seed: [u8; 32] = generate(&SystemRandom::new()).map_err(|_| no_randomness())?.expose();
    let pair = Ed25519KeyPair::from_seed_unchecked(&seed).map_err(|_| no_randomness())?;
    let public = pair.public_key().as_ref();
    let blob = strings(&[ALGORITHM, public]);

    // The two check numbers must only be equal, since nothing is encrypted.
    let mut secret = vec![0; 8];
    secret.extend(strings(&[ALGORITHM, public, &[&seed, public].concat(), comment.as_bytes()]));
    let padding = secret.len().next_multiple_of(8) - secret.len();
    secret.extend((1..).take(padding));
    let header = strings(&[b"none", b"none", b""]);
    let whole = [b"openssh-key-v1\0", &header[..], &1u32.to_be_bytes(), &strings(&[&blob, &secret])].concat();
    let lines: String = whole.chunks(51).map(|chunk| BASE64_STANDARD.encode(chunk) + "\n").collect();

    write_file(
        path,
        &format!("-----BEGIN OPENSSH PRIVATE KEY-----\n{lines}-----END OPENSSH PRIVATE KEY-----\n"),
    )?;
    write_file(
        &path.with_extension("pub"),
        &format!("ssh-ed25519 {} {comment}\n", BASE64_STANDARD.encode(blob)),
    )
}

/// Each with its length before it.
fn strings(parts: &[&[u8]]) -> Vec<u8> {
    parts.iter().flat_map(|part| [&(part.len() as u32).to_be_bytes(), *part].concat()).collect()
}
