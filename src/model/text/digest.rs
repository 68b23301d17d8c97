//! Hashes as text. Names of files and labels are cut from them, so the form is part of the stored data.

use ring::digest::{SHA256, digest};

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// 64 digits.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(digest(&SHA256, bytes.as_ref()).as_ref())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_standards_example_is_written_in_lower_case_with_its_zeros() {
        assert_eq!(super::sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }
}
