use crate::domain::day_two::DayTwo;
use crate::runbook::guide::{Check, Guide, Step};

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
    opens_for: &["ccm.", "csi."],
    steps: &[
        Step::check(
            "config",
            "Is the cloud controller given its config file?",
            Check::by::<DayTwo>(&["ccm.cloud-config"])
                .reading_only(&["cloud-provider/"])
                .given("cloud-provider/deployments/stackit", "It is not installed."),
        )
        .why("Without --cloud-config it panics with a nil pointer as it starts.")
        .command("oc get deployment stackit-cloud-controller-manager -n kube-system -o yaml"),
        Step::check(
            "credentials",
            "Does each have its key and its cloud.yaml in its own namespace?",
            Check::by::<DayTwo>(&["ccm.credentials", "csi.credentials", "ccm.config", "csi.config"])
                .reading_only(&["cloud-provider/"])
                .given("cloud-provider/d", "Neither is installed."),
        )
        .why(
            "A pod mounts them only from its own namespace, and the CSI driver does not run in \
             kube-system.",
        )
        .command("oc get secret,configmap -n stackit-csi-driver"),
        Step::check(
            "scc",
            "May the node plugin run privileged?",
            Check::by::<DayTwo>(&["csi.scc"])
                .reading_only(&["cloud-provider/", "events/daemonset"])
                .given("cloud-provider/daemonsets", "It is not installed."),
        )
        .why("It needs host paths and devices.")
        .command("oc describe daemonset csi-stackit-nodeplugin -n stackit-csi-driver"),
        Step::check(
            "version",
            "Do their versions match Kubernetes'?",
            Check::by::<DayTwo>(&["ccm.version", "csi.version"])
                .reading_only(&["cloud-provider/"])
                .given("cloud-provider/d", "Neither is installed."),
        )
        .why("Each minor release is built for the Kubernetes release of the same number.")
        .command("oc version"),
        Step::check(
            "running",
            "Are their pods available?",
            Check::by::<DayTwo>(&["ccm.*", "csi.*"])
                .reading_only(&["cloud-provider/"])
                .given("cloud-provider/d", "Neither is installed."),
        )
        .why("Volumes do not need the cloud controller. Only LoadBalancer Services do.")
        .command("oc get pods -n stackit-csi-driver; oc get pods -n kube-system"),
        Step::check(
            "volumes",
            "Is no volume claim stuck pending?",
            Check::by::<DayTwo>(&["storage.pvc-pending"])
                .reading_only(&["persistentvolumeclaims", "crossplane/storage-classes"]),
        )
        .why("The claim's latest event has the driver's own words.")
        .command("oc get pvc -A"),
    ],
};
