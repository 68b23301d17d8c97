//! The bootstrap server's Ignition config in its bucket, and the S3 keys that reach it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{write, writing};
use crate::client::stackit::s3::{S3Bucket, S3Keys};
use crate::client::stackit::{Service, Stackit};
use crate::engine::ops::Prepared;
use crate::engine::stop::Stop;
use crate::model::objects::stackit::BOOTSTRAP_OBJECT;

const KEY_FILE_VERSION: u32 = 1;

/// STACKIT shows a key's secret once, so it is kept in a private file until the key is revoked.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct KeyFile {
    version: u32,
    key_id: String,
    access_key: String,
    secret_access_key: String,
}

impl KeyFile {
    fn read(path: &Path) -> Option<Self> {
        let file: Self = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
        (file.version == KEY_FILE_VERSION).then_some(file)
    }
}

/// `None` if the bucket does not exist.
async fn open(client: &Stackit, bucket: &str, key_file: Option<&Path>) -> Result<Option<S3Bucket>, Stop> {
    let Some(bucket) = client.buckets().await?.into_iter().find(|found| found.name == bucket) else {
        return Ok(None);
    };
    let keys = match key_file {
        Some(path) => KeyFile::read(path)
            .map(|file| S3Keys { access_key: file.access_key, secret: file.secret_access_key.into() })
            .ok_or_else(|| format!("{} holds no S3 keys", path.display())),
        None => S3Keys::from_env(client.env())
            .ok_or_else(|| "set UPKEEL_S3_ACCESS_KEY and UPKEEL_S3_SECRET_KEY".to_owned()),
    };
    Ok(Some(client.s3(&bucket, Some(keys.map_err(Stop::Failed)?))?))
}

/// The keys may come from an earlier step, so nothing can be looked at before the write.
pub async fn delete_object<'a>(
    client: &'a Stackit,
    bucket: &'a str,
    key_file: Option<&'a Path>,
) -> Result<Prepared<'a>, Stop> {
    Ok(write(async move {
        match open(client, bucket, key_file).await? {
            Some(s3) => s3.delete(BOOTSTRAP_OBJECT).await.map_err(writing),
            None => Ok(()),
        }
    }))
}

async fn key_ids(client: &Stackit, group: &str) -> Result<Vec<String>, Stop> {
    let reply =
        client.send(Service::ObjectStorage.get(&["access-keys"]).query("credentials-group", group)).await?;
    let keys = reply["accessKeys"].as_array().into_iter().flatten();
    Ok(keys.filter_map(|key| key["keyId"].as_str().map(str::to_owned)).collect())
}

pub async fn revoke_keys(client: &Stackit, group: &str) -> Result<(), Stop> {
    for id in key_ids(client, group).await? {
        let call = Service::ObjectStorage.delete(&["access-key", &id]).query("credentials-group", group);
        client.find(call).await.map_err(writing)?;
    }
    Ok(())
}
