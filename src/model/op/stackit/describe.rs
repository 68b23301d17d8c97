//! A change to a project as a diff, and as the `stackit` command that would do the same.

use super::{CloudChange, CloudOp};
use crate::model::objects::stackit::{BOOTSTRAP_OBJECT, CloudKind};
use crate::model::op::describe::{added, removed};
use crate::model::text::{Line, shell_word};

impl CloudOp {
    pub fn diff(&self) -> Vec<Line> {
        match &self.change {
            CloudChange::Power { .. } => Vec::new(),
            CloudChange::Delete { item } if item.id == item.name => vec![removed(item)],
            CloudChange::Delete { item } => vec![removed(format!("{item}, id {}", item.id))],
            CloudChange::AddTarget { target, .. } => vec![added(format!("targets: {target}"))],
            CloudChange::RemoveTarget { target, .. } => vec![removed(format!("targets: {target}"))],
            CloudChange::PointRecord { record, from, to, .. } => vec![
                removed(format!("{}: {}", record.name, from.join(", "))),
                added(format!("{}: {to}", record.name)),
            ],
            CloudChange::DeleteBootstrapObject { bucket, .. } => vec![removed(object_url(bucket))],
        }
    }

    pub fn commands(&self) -> Vec<String> {
        vec![match &self.change {
            CloudChange::Power { server, power } => self.stackit(&format!("server {power}"), &[&server.id]),
            CloudChange::Delete { item } => {
                let verb = format!("{} delete", group_of(item.kind));
                match item.kind {
                    CloudKind::RecordSet => self.stackit(&verb, &[&item.id, "--zone-id", &item.zone]),
                    _ => self.stackit(&verb, &[&item.id]),
                }
            }
            CloudChange::AddTarget { balancer, pool, target } => self.stackit(
                "load-balancer target-pool add-target",
                &[
                    &target.ip.to_string(),
                    "--target-name",
                    &target.display_name,
                    "--target-pool-name",
                    pool,
                    "--lb-name",
                    balancer,
                ],
            ),
            CloudChange::RemoveTarget { balancer, pool, target, .. } => self.stackit(
                "load-balancer target-pool remove-target",
                &[&target.ip.to_string(), "--target-pool-name", pool, "--lb-name", balancer],
            ),
            CloudChange::PointRecord { record, to, .. } => self.stackit(
                "dns record-set update",
                &[&record.id, "--zone-id", &record.zone, "--record", &to.to_string()],
            ),
            CloudChange::DeleteBootstrapObject { bucket, .. } => {
                format!("s3cmd del {}", shell_word(&object_url(bucket)))
            }
        }]
    }

    fn stackit(&self, verb: &str, args: &[&str]) -> String {
        let target = ["-p", &self.project.id, "--region", &self.project.region];
        let words: Vec<_> = args.iter().chain(&target).map(|word| shell_word(word)).collect();
        format!("stackit {verb} {}", words.join(" "))
    }
}

fn object_url(bucket: &str) -> String {
    format!("s3://{bucket}/{BOOTSTRAP_OBJECT}")
}

fn group_of(kind: CloudKind) -> &'static str {
    match kind {
        CloudKind::Server => "server",
        CloudKind::LoadBalancer => "load-balancer",
        CloudKind::RecordSet => "dns record-set",
        CloudKind::Zone => "dns zone",
        CloudKind::PublicIp => "public-ip",
        CloudKind::Network => "network",
        CloudKind::SecurityGroup => "security-group",
        CloudKind::Image => "image",
        CloudKind::Volume => "volume",
        CloudKind::Bucket => "object-storage bucket",
        CloudKind::CredentialsGroup => "object-storage credentials-group",
    }
}
