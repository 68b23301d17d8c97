//! Deletes a resource, unless something has come to depend on it.

use std::time::Duration;

use reqwest::StatusCode;
use tokio::time::{Instant, sleep};

use super::{live, storage, writing};
use crate::client::stackit::{Call, Service, Stackit};
use crate::engine::ops::Prepared;
use crate::engine::stop::Stop;
use crate::model::objects::stackit::{CloudKind, Item, Resource, Server, Summary};

/// STACKIT frees the ports and volumes of a deleted server or balancer a little after it stops listing it.
const RELEASE_TIME: Duration = Duration::from_secs(90);
const RELEASE_PAUSE: Duration = Duration::from_secs(3);

pub async fn delete<'a>(client: &'a Stackit, item: &'a Item) -> Result<Prepared<'a>, Stop> {
    let Some(found) = live(client, item).await?.filter(|found| !found.is_leaving()) else {
        return Ok(Prepared::Done);
    };
    if found.item.owner != item.owner {
        return Err(Stop::Conflict(format!("{item} has changed hands since it was reviewed")));
    }
    // Users are looked for only now: at preview, earlier steps of the plan have yet to remove them.
    Ok(Prepared::write(async move {
        if let Some(user) = user_of(client, &found).await? {
            return Err(Stop::Conflict(format!("{item} is in use by {user}")));
        }
        if item.kind == CloudKind::PublicIp {
            detached(client, item).await?;
        }
        if item.kind == CloudKind::CredentialsGroup {
            storage::revoke_keys(client, &item.id).await?;
        }
        let is_freed_late =
            matches!(item.kind, CloudKind::Network | CloudKind::SecurityGroup | CloudKind::Volume);
        let started = Instant::now();
        loop {
            let Err(failure) = client.find(call(item)).await else { return Ok(()) };
            if item.kind == CloudKind::Bucket && failure.is(StatusCode::UNPROCESSABLE_ENTITY) {
                return Err(Stop::Failed(format!("{item} is not empty. Remove its objects first")));
            }
            if !(is_freed_late && failure.is(StatusCode::CONFLICT) && started.elapsed() < RELEASE_TIME) {
                return Err(writing(failure));
            }
            sleep(RELEASE_PAUSE).await;
        }
    }))
}

/// STACKIT would delete an address that an interface has. One of an uninstall may still be coming free.
async fn detached(client: &Stackit, item: &Item) -> Result<(), Stop> {
    let started = Instant::now();
    loop {
        let ips = client.public_ips().await?;
        let Some(interface) = ips.iter().find(|ip| ip.id == item.id).and_then(|ip| ip.interface()) else {
            return Ok(());
        };
        if item.owner.is_none() || started.elapsed() >= RELEASE_TIME {
            return Err(Stop::Conflict(format!("{item} is attached to interface {interface}")));
        }
        sleep(RELEASE_PAUSE).await;
    }
}

fn call(item: &Item) -> Call {
    let id = item.id.as_str();
    match item.kind {
        CloudKind::Server => Service::Iaas.delete(&["servers", id]),
        CloudKind::Image => Service::Iaas.delete(&["images", id]),
        CloudKind::Network => Service::Iaas.delete(&["networks", id]),
        CloudKind::PublicIp => Service::Iaas.delete(&["public-ips", id]),
        CloudKind::SecurityGroup => Service::Iaas.delete(&["security-groups", id]),
        CloudKind::Volume => Service::Iaas.delete(&["volumes", id]),
        CloudKind::LoadBalancer => Service::LoadBalancer.delete(&["load-balancers", id]),
        CloudKind::Zone => Service::Dns.delete(&["zones", id]),
        CloudKind::RecordSet => Service::Dns.delete(&["zones", &item.zone, "rrsets", id]),
        CloudKind::Bucket => Service::ObjectStorage.delete(&["bucket", id]),
        CloudKind::CredentialsGroup => Service::ObjectStorage.delete(&["credentials-group", id]),
    }
}

async fn user_of(client: &Stackit, found: &Summary) -> Result<Option<Item>, Stop> {
    let id = &found.item.id;
    Ok(match found.item.kind {
        CloudKind::PublicIp => {
            let balancers = client.balancers().await?;
            let names_it = |address| found.address.is_some() && address == found.address;
            if let Some(balancer) = balancers.iter().find(|balancer| names_it(balancer.external_address)) {
                return Ok(Some(balancer.item()));
            }
            let has_it = |server: &&Server| server.nics.iter().any(|nic| names_it(nic.public_ip));
            client.servers().await?.iter().find(has_it).map(Resource::item)
        }
        CloudKind::Network => {
            let (servers, balancers) = futures::try_join!(client.servers(), client.balancers())?;
            let server = servers.iter().find(|server| server.is_on(id)).map(Resource::item);
            server.or(balancers.iter().find(|balancer| balancer.is_on(id)).map(Resource::item))
        }
        CloudKind::Volume => {
            let (volumes, servers) = futures::try_join!(client.volumes(), client.servers())?;
            let holder = volumes.into_iter().find(|it| it.id == *id).and_then(|it| it.server_id);
            servers.iter().find(|server| holder.as_ref() == Some(&server.id)).map(Resource::item)
        }
        CloudKind::Zone => {
            let records = client.records(id).await?;
            let mut entries = records.iter().filter(|set| !set.belongs_to_zone_itself(&found.item.name));
            entries.find(|set| !set.state.is_leaving()).map(Resource::item)
        }
        _ => None,
    })
}
