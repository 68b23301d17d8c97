//! Reads all that an install needs to know about the project.

use futures::{join, try_join};

use super::lists::decode_list;
use super::{Call, Reply, Service, Stackit};
use crate::model::objects::stackit::{Catalogue, Interface, Inventory};

impl Stackit {
    /// It fails if any service does: a plan made from half a project would create duplicates.
    pub async fn inventory(&self) -> Reply<Inventory> {
        let (servers, images, networks, public_ips, security_groups, volumes) = try_join!(
            self.servers(),
            self.images(),
            self.networks(),
            self.public_ips(),
            self.security_groups(),
            self.volumes()
        )?;
        let (balancers, zones, buckets, credentials_groups) =
            try_join!(self.balancers(), self.zones(), self.buckets(), self.credentials_groups())?;
        let mut interfaces = Vec::new();
        for network in networks.iter().filter(|network| network.labels.owner().is_some()) {
            // STACKIT refuses to delete a network that has some, so this only makes the plan better.
            let listed: Vec<Interface> =
                self.items(Service::Iaas.get(&["networks", &network.id, "nics"])).await.unwrap_or_default();
            interfaces
                .extend(listed.into_iter().map(|it| Interface { network_id: network.id.clone(), ..it }));
        }
        Ok(Inventory {
            project: self.project(),
            records: self.records_of(&zones).await?,
            servers,
            images,
            networks,
            public_ips,
            security_groups,
            volumes,
            balancers,
            zones,
            buckets,
            credentials_groups,
            interfaces,
        })
    }

    /// The roles that the account has on the project itself. It may inherit more from above.
    async fn roles(&self) -> Option<Vec<String>> {
        let account = Some(self.project().account).filter(|account| account.contains('@'))?;
        // A token for somebody's own endpoints is not sent to STACKIT's.
        if self.settings.is_custom(Service::Iaas) && !self.settings.is_custom(Service::Authorization) {
            return None;
        }
        self.roles_of(&account).await.ok()
    }

    pub async fn catalogue(&self) -> Catalogue {
        let of_region = |service: Service, path| Call { in_project: false, ..service.get(&[path]) };
        let (roles, quotas, machine_types, classes, zones, plans, project) = join!(
            self.roles(),
            self.quotas(),
            self.items(Service::Iaas.get(&["machine-types"])),
            self.items(Service::Iaas.get(&["volume-performance-classes"])),
            self.items(of_region(Service::Iaas, "availability-zones")),
            self.send(of_region(Service::LoadBalancer, "plans")),
            self.send(Service::Iaas.get(&[]))
        );
        Catalogue {
            roles,
            performance_classes: classes.ok(),
            balancer_plans: plans.and_then(|it| decode_list(Service::LoadBalancer, &it, "validPlans")).ok(),
            area: project.ok().and_then(|project| serde_json::from_value(project).ok()),
            quotas: quotas.ok(),
            machine_types: machine_types.ok(),
            availability_zones: zones.ok(),
        }
    }
}
