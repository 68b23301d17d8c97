use super::sources::{
    CCM, CCM_OR_CSI, CSI_NODES, DAEMON_SET_EVENTS, PROVIDER_FILES, STORAGE_CLASSES, VOLUME_CLAIMS,
};
use crate::domain::cloud_provider::{CloudProvider, ccm, csi};
use crate::domain::cluster::{Cluster, storage};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "ccm-csi",
    summary: "The cloud controller crashes, or volumes are not provisioned",
    signs: &[
        "invalid memory address or nil pointer dereference",
        "sigsegv",
        "cloud-controller-manager",
        "block-storage.csi.stackit.cloud",
        "csi-stackit",
        "stackit-cloud-secret",
        "stackit-cloud-config",
        "--cloud-config",
    ],
    opens_for: &[],
    areas: &[Area::Ccm, Area::Csi],
    steps: &[
        Step::check(
            "config",
            "Is the cloud controller given its config file?",
            RuleCheck::by::<CloudProvider>(&[ccm::NO_CONFIG_FLAG])
                .reading_only(&[CCM_OR_CSI, PROVIDER_FILES])
                .given(CCM, "It is not installed."),
        )
        .why("Without --cloud-config it panics with a nil pointer as it starts.")
        .command("oc get deployment stackit-cloud-controller-manager -n kube-system -o yaml"),
        Step::check(
            "credentials",
            "Does each have its key and its cloud.yaml in its own namespace?",
            RuleCheck::by::<CloudProvider>(&[ccm::CREDENTIALS, csi::CREDENTIALS, ccm::CONFIG, csi::CONFIG])
                .reading_only(&[CCM_OR_CSI, PROVIDER_FILES])
                .given(CCM_OR_CSI, "Neither is installed."),
        )
        .why(
            "A pod mounts them only from its own namespace, and the CSI driver does not run in \
             kube-system.",
        )
        .command("oc get secret,configmap -n stackit-csi-driver"),
        Step::check(
            "scc",
            "May the node plugin run privileged?",
            RuleCheck::by::<CloudProvider>(&[csi::SCC])
                .reading_only(&[CCM_OR_CSI, PROVIDER_FILES, DAEMON_SET_EVENTS])
                .given(CSI_NODES, "It is not installed."),
        )
        .why("It needs host paths and devices.")
        .command("oc describe daemonset csi-stackit-nodeplugin -n stackit-csi-driver"),
        Step::check(
            "version",
            "Do their versions match Kubernetes'?",
            RuleCheck::by::<CloudProvider>(&[ccm::VERSION, csi::VERSION])
                .reading_only(&[CCM_OR_CSI, PROVIDER_FILES])
                .given(CCM_OR_CSI, "Neither is installed."),
        )
        .why("Each minor release is built for the Kubernetes release of the same number.")
        .command("oc version"),
        Step::check(
            "running",
            "Are their pods available?",
            RuleCheck::by::<CloudProvider>(&[])
                .and_the_rest(&[Area::Ccm, Area::Csi])
                .reading_only(&[CCM_OR_CSI, PROVIDER_FILES])
                .given(CCM_OR_CSI, "Neither is installed."),
        )
        .why("Volumes do not need the cloud controller. Only LoadBalancer Services do.")
        .command("oc get pods -n stackit-csi-driver; oc get pods -n kube-system"),
        Step::check(
            "volumes",
            "Is no volume claim stuck pending?",
            RuleCheck::by::<Cluster>(&[storage::PVC_PENDING]).reading_only(&[VOLUME_CLAIMS, STORAGE_CLASSES]),
        )
        .why("The claim's latest event has the driver's own words.")
        .command("oc get pvc -A"),
    ],
};
