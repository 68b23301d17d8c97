//! Moves a disk image of gigabytes as a stream: down from its mirror, then up to STACKIT.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use flate2::write::MultiGzDecoder;
use reqwest::header::{CONTENT_LENGTH, CONTENT_TYPE};
use ring::digest;
use tokio::io::AsyncReadExt;
use tokio::time::Instant;

use super::{Cause, Failure, Reply, Service, Stackit};
use crate::client::process::Tell;
use crate::client::{download, http};
use crate::model::input::env::Env;
use crate::model::text::digest::hex;
use crate::model::text::error::{Error, Result, root_cause};

const CHUNK_BYTES: usize = 256 * 1024;
const CHUNKS_IN_FLIGHT: usize = 16;
const BAR_CELLS: u64 = 20;
/// An upload has no deadline for as long as it moves. STACKIT is also slow to answer after the last byte.
const LONGEST_STALL: Duration = Duration::from_secs(20 * 60);
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);
const WHO: &str = "The image store";

/// Tells of each twentieth of the way, so that a log gets few lines.
struct Bar<'a> {
    verb: &'static str,
    total: Option<u64>,
    told: Option<u64>,
    tell: Tell<'a>,
}

impl Bar<'_> {
    fn at(&mut self, done: u64) {
        let total = self.total.filter(|&total| total > 0);
        let cells = total.map_or(done >> 26, |total| done.min(total) * BAR_CELLS / total);
        if self.told.replace(cells) == Some(cells) {
            return;
        }
        (self.tell)(match total {
            Some(total) => {
                let bar = "█".repeat(cells as usize) + &"░".repeat((BAR_CELLS - cells) as usize);
                format!("{} {bar} {}% of {} MiB", self.verb, cells * 100 / BAR_CELLS, total.div_ceil(1 << 20))
            }
            None => format!("{} {} MiB", self.verb, done >> 20),
        });
    }
}

/// `path` appears only once the whole download has the right checksum.
pub async fn fetch_gzip(env: &Env, url: &str, sha256: &str, path: &Path, tell: Tell<'_>) -> Result<()> {
    let draft = path.with_extension("part");
    let fetched = fetch_into(env, url, sha256, &draft, tell).await;
    let kept = fetched.and_then(|()| std::fs::rename(&draft, path).map_err(|error| unwritable(path, &error)));
    if kept.is_err() {
        let _ = std::fs::remove_file(&draft);
    }
    kept
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::failed(format!("cannot unpack the image to {}: {error}", path.display()))
}

async fn fetch_into(env: &Env, url: &str, sha256: &str, path: &Path, tell: Tell<'_>) -> Result<()> {
    let mut reply = download::start(env, url).await?;
    let mut bar = Bar { verb: "download", total: reply.content_length(), told: None, tell };
    let file = File::options().write(true).create(true).truncate(true).mode(0o600).open(path);
    let file = file.map_err(|error| unwritable(path, &error))?;
    let (chunks, mut received) = tokio::sync::mpsc::channel::<Vec<u8>>(CHUNKS_IN_FLIGHT);
    let unpacking = tokio::task::spawn_blocking(move || {
        let mut unpacker = MultiGzDecoder::new(BufWriter::with_capacity(CHUNK_BYTES, file));
        while let Some(chunk) = received.blocking_recv() {
            unpacker.write_all(&chunk)?;
        }
        unpacker.finish()?.into_inner()?.sync_all()
    });
    let broken =
        |error: reqwest::Error| Error::cannot_tell(format!("the download broke off: {}", root_cause(&error)));
    let (mut checksum, mut done) = (digest::Context::new(&digest::SHA256), 0);
    // A damaged download also upsets the unpacker, but the checksum is the better explanation.
    while let Some(chunk) = reply.chunk().await.map_err(broken)? {
        checksum.update(&chunk);
        done += chunk.len() as u64;
        bar.at(done);
        let _ = chunks.send(chunk.to_vec()).await;
    }
    drop(chunks);
    let unpacked = unpacking.await.unwrap_or_else(|error| Err(error.into()));
    let found = hex(checksum.finish().as_ref());
    if !found.eq_ignore_ascii_case(sha256) {
        return Err(Error::failed(format!(
            "the SHA-256 of {url} is {found}, not {sha256}, so it was not uploaded"
        )));
    }
    unpacked.map_err(|error| unwritable(path, &error))
}

impl Stackit {
    /// The URL is signed already, and must not get the token.
    pub async fn upload(&self, url: &str, path: &Path, tell: Tell<'_>) -> Reply<()> {
        let local = |error: &dyn std::error::Error| {
            Failure::new(Cause::Invalid, format!("{}: {error}", path.display()))
        };
        let url = self.handed_url(Service::Iaas, url)?;
        let file = tokio::fs::File::open(path).await.map_err(|error| local(&error))?;
        let size = file.metadata().await.map_err(|error| local(&error))?.len();
        let sent = Arc::new(AtomicU64::new(0));
        let chunks = futures::stream::try_unfold((file, sent.clone()), |(mut file, sent)| async move {
            let mut chunk = Vec::with_capacity(CHUNK_BYTES);
            let length = file.read_buf(&mut chunk).await?;
            sent.fetch_add(length as u64, Ordering::Relaxed);
            Ok::<_, io::Error>((length > 0).then_some((chunk, (file, sent))))
        });
        let builder = http::builder(&self.env).map_err(|error| local(&error))?;
        let client = builder.read_timeout(NEVER).build().map_err(|error| local(&error))?;
        let request =
            client.put(url).header(CONTENT_TYPE, "application/octet-stream").header(CONTENT_LENGTH, size);
        let mut sending = std::pin::pin!(http::send(request.body(reqwest::Body::wrap_stream(chunks))));

        let mut bar = Bar { verb: "upload", total: Some(size), told: None, tell };
        let mut moved = (0, Instant::now());
        let reply = loop {
            let reply = tokio::time::timeout(Duration::from_millis(200), &mut sending).await;
            let done = sent.load(Ordering::Relaxed);
            bar.at(done);
            match reply {
                Ok(reply) => break reply.map_err(|error| Failure::of_transport(WHO, &error))?,
                Err(_) if done > moved.0 => moved = (done, Instant::now()),
                Err(_) if moved.1.elapsed() < LONGEST_STALL => {}
                Err(_) => return Err(Failure::new(Cause::NoAnswer, "The upload has stalled")),
            }
        };
        if reply.status().is_success() { Ok(()) } else { Err(Failure::of_status(WHO, reply.status(), "")) }
    }
}
