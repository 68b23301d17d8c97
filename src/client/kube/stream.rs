//! Replies that keep coming, line by line: watches and logs.

use http::{Method, header};
use http_body_util::BodyExt;
use kube::client::Body;

use super::request::SHORT_PATIENCE;
use super::{ApiError, ApiResult, Cluster, REQUEST_TIMEOUT};

/// Well above the API server's limit on an object.
const LONGEST_LINE: usize = 32 << 20;

pub struct Lines {
    body: Body,
    buffer: Vec<u8>,
}

impl Cluster {
    pub async fn lines(&self, path: &str, accept: &str) -> ApiResult<Lines> {
        let headers = [(header::ACCEPT, accept), (header::ACCEPT_ENCODING, "identity")];
        let reply = tokio::time::timeout(
            REQUEST_TIMEOUT,
            self.send(Method::GET, path, &headers, &[], SHORT_PATIENCE),
        )
        .await;
        let reply = reply.map_err(|_| ApiError::silent(REQUEST_TIMEOUT))??;
        Ok(Lines { body: reply.into_body(), buffer: Vec::new() })
    }
}

impl Lines {
    /// All the whole lines that have arrived, or `None` at the end.
    pub async fn next(&mut self) -> ApiResult<Option<String>> {
        let text = |bytes: Vec<u8>| {
            String::from_utf8(bytes)
                .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned())
        };
        while let Some(frame) = self.body.frame().await {
            let Ok(data) = frame?.into_data() else { continue };
            if let Some(last) = data.iter().rposition(|&byte| byte == b'\n') {
                let (lines, rest) = data.split_at(last + 1);
                self.buffer.extend_from_slice(lines);
                return Ok(Some(text(std::mem::replace(&mut self.buffer, rest.to_vec()))));
            }
            self.buffer.extend_from_slice(&data);
            if self.buffer.len() > LONGEST_LINE {
                return Err(ApiError::NoAnswer("a line of the reply is too long".to_owned()));
            }
        }
        Ok((!self.buffer.is_empty()).then(|| text(std::mem::take(&mut self.buffer))))
    }
}
