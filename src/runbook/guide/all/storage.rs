use super::sources::{
    CCM_OR_CSI, CSI_CONTROLLER, PODS, PROVIDER_FILES, STORAGE_CLASSES, VOLUME_CLAIMS, VOLUMES, WORKLOADS,
};
use crate::domain::cloud_provider::CloudProvider;
use crate::domain::cluster::workloads::startup;
use crate::domain::cluster::{Cluster, storage};
use crate::domain::crossplane::Crossplane;
use crate::domain::crossplane::rules::workloads;
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "storage",
    summary: "Volume claims stay pending, or there is no storage class",
    signs: &[
        "unbound immediate persistentvolumeclaims",
        "no storage class is set",
        "no persistent volumes available",
        "storageclass.storage.k8s.io",
        "waiting for a volume to be created",
        "provisioningfailed",
        "failedbinding",
        "pvc",
        "failedattachvolume",
        "failedmount",
        "multi-attach error",
        "volume node affinity conflict",
        "no space left on device",
    ],
    opens_for: &[workloads::VOLUME_PENDING, startup::VOLUME],
    areas: &[Area::Storage],
    steps: &[
        Step::check(
            "default",
            "Is there a default storage class?",
            RuleCheck::by::<Cluster>(&[storage::NO_DEFAULT])
                .reading_only(&[VOLUME_CLAIMS, STORAGE_CLASSES])
                .given(STORAGE_CLASSES, "There is no storage class, and no claim waits for one."),
        )
        .why("A volume claim that names no class gets the default one, or stays pending.")
        .command("oc get storageclass"),
        Step::check(
            "driver",
            "Is STACKIT's CSI driver in order?",
            RuleCheck::by::<CloudProvider>(&[])
                .and_the_rest(&[Area::Csi])
                .reading_only(&[CCM_OR_CSI, PROVIDER_FILES])
                .given(CSI_CONTROLLER, "It is not installed."),
        )
        .why("A class is only a name. Its driver makes the volumes.")
        .command("oc get pods -n stackit-csi-driver"),
        Step::check(
            "claims",
            "Is no volume claim stuck pending?",
            RuleCheck::by::<Cluster>(&[])
                .and_the_rest(&[Area::Storage])
                .reading_only(&[VOLUME_CLAIMS, STORAGE_CLASSES]),
        )
        .why("The claim's latest event has the provisioner's own words.")
        .command(
            "oc get pvc -A; oc get events -A --field-selector involvedObject.kind=PersistentVolumeClaim",
        ),
        Step::check(
            "platform",
            "Do Crossplane's and SCO's pods have their volumes?",
            RuleCheck::by::<Crossplane>(&[workloads::VOLUME_PENDING]).reading(&[
                PODS,
                VOLUME_CLAIMS,
                STORAGE_CLASSES,
            ]),
        )
        .unless_failed("claims")
        .why("One pending volume holds back every addon that depends on its pod.")
        .command("oc get pvc -n crossplane-system"),
        Step::check(
            "mounted",
            "Can each pod attach its volumes, and write to them?",
            RuleCheck::by::<Cluster>(&[storage::OUT_OF_REACH, storage::FULL, startup::VOLUME])
                .reading_only(&[WORKLOADS, VOLUME_CLAIMS, VOLUMES]),
        )
        .why("A volume stays in its zone, and most can be attached to one node at a time.")
        .command("oc get volumeattachment; oc describe pod POD -n NAMESPACE"),
    ],
};
