//! Gets the RHCOS image into the project.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;

use super::{create, linked, live, writing};
use crate::client::process::Tell;
use crate::client::stackit::{Service, Stackit, transfer};
use crate::engine::files::{private_dir, write_file};
use crate::engine::ops::Prepared;
use crate::engine::stop::Stop;
use crate::model::objects::stackit::{CHECKSUM_LABEL, CloudKind, Item, OWNER_LABEL, Owner, Summary};
use crate::model::plans::op::stackit::spec::{DiskImage, Link};

const ATTEMPTS: usize = 3;
const DELETE_POLLS: usize = 300;

pub struct Upload<'a> {
    pub client: &'a Stackit,
    pub owner: &'a Owner,
    pub image: &'a DiskImage,
    /// Holds the unpacked image until it is uploaded.
    pub folder: &'a Path,
    pub tell: Tell<'a>,
}

impl<'a> Upload<'a> {
    pub async fn prepare(self) -> Result<Prepared<'a>, Stop> {
        if self.progress().await?.is_some_and(|(_, has_data)| has_data) {
            return Ok(Prepared::Done);
        }
        Ok(Prepared::write(async move {
            self.download().await?;
            let mut attempts = 1;
            while let Err(stop) = self.upload().await {
                if attempts == ATTEMPTS || !matches!(stop, Stop::Unanswered(_)) {
                    return Err(stop);
                }
                attempts += 1;
            }
            let _ = std::fs::remove_file(self.file());
            Ok(())
        }))
    }

    fn link(&self) -> Link {
        Link::Own { kind: CloudKind::Image, name: self.image.name(), owner: self.owner.clone() }
    }

    fn file(&self) -> PathBuf {
        self.folder.join(format!("{}.qcow2", self.image.fingerprint()))
    }

    /// STACKIT shows an image that it is importing just like one that never got its data.
    fn receipt(&self) -> PathBuf {
        self.folder.join("uploaded")
    }

    /// Our image, and whether it has its data.
    async fn progress(&self) -> Result<Option<(Item, bool)>, Stop> {
        let has_data = |found: &Summary| {
            let was_sent = std::fs::read(self.receipt()).is_ok_and(|receipt| names(&receipt, &found.item.id));
            found.is_ready() || (was_sent && found.faults.is_empty() && !found.is_leaving())
        };
        Ok(linked(self.client, &self.link()).await?.map(|found| (found.item.clone(), has_data(&found))))
    }

    async fn download(&self) -> Result<(), Stop> {
        if self.file().is_file() {
            return Ok(());
        }
        private_dir(self.folder).map_err(|error| self.unwritable(&error))?;
        let DiskImage { url, sha256, .. } = self.image;
        let fetched = transfer::fetch_gzip(self.client.env(), url, sha256, &self.file(), self.tell).await;
        fetched.map_err(|error| Stop::Failed(error.to_string()))
    }

    /// The upload URL is given only once, so an image without data is replaced.
    async fn upload(&self) -> Result<(), Stop> {
        match self.progress().await? {
            Some((_, true)) => return Ok(()),
            Some((empty, false)) => self.discard(&empty).await?,
            None => {}
        }
        create::exists(self.client, &self.link()).await?;
        let version = self.image.release.split('.').take(2).collect::<Vec<_>>().join(".");
        let labels = json!({OWNER_LABEL: self.owner, CHECKSUM_LABEL: self.image.fingerprint(),
            "os": "linux", "distro": "rhel", "version": version});
        let body = json!({"name": self.image.name(), "diskFormat": "qcow2", "labels": labels});
        let reply = create::once(self.client, &self.link(), Service::Iaas.post(&["images"], body)).await?;
        let reply = reply.unwrap_or_default();
        let (Some(id), Some(url)) = (reply["id"].as_str(), reply["uploadUrl"].as_str()) else {
            return Err(Stop::Unanswered("the reply with the image's upload URL was lost".to_owned()));
        };
        self.client.upload(url, &self.file(), self.tell).await.map_err(writing)?;
        write_file(&self.receipt(), &json!({"version": 1, "image": id}).to_string())
            .map_err(|error| self.unwritable(&error))
    }

    async fn discard(&self, image: &Item) -> Result<(), Stop> {
        self.client.find(Service::Iaas.delete(&["images", &image.id])).await.map_err(writing)?;
        for _ in 0..DELETE_POLLS {
            if live(self.client, image).await?.is_none() {
                return Ok(());
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        Err(Stop::Failed(format!("the unfinished {image} is still being deleted")))
    }

    fn unwritable(&self, error: &std::io::Error) -> Stop {
        Stop::Failed(format!("cannot write in {}: {error}", self.folder.display()))
    }
}

/// Receipts from before they had a version hold the bare id.
fn names(receipt: &[u8], id: &str) -> bool {
    receipt == id.as_bytes()
        || serde_json::from_slice(receipt).is_ok_and(|file: serde_json::Value| file["image"] == id)
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn the_version_1_receipt_names_its_image() {
        let sample = include_bytes!("../../../tests/samples/image-receipt-v1.json");
        assert!(names(sample, "0b6f1c1e-52a4-4c0e-9d0c-3f6f0f4f7a11") && !names(sample, "another"));
        assert!(names(b"bare", "bare"));
    }
}
