use crate::domain::crossplane::Crossplane;
use crate::domain::day_two::DayTwo;
use crate::runbook::guide::{Check, Guide, Step};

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
    ],
    opens_for: &["storage.", "crossplane.volume-pending"],
    steps: &[
        Step::check(
            "default",
            "Is there a default storage class?",
            Check::by::<DayTwo>(&["storage.no-default"])
                .reading_only(&["persistentvolumeclaims", "crossplane/storage-classes"])
                .given(
                    "crossplane/storage-classes",
                    "There is no storage class, and no claim waits for one.",
                ),
        )
        .why("A volume claim that names no class gets the default one, or stays pending.")
        .command("oc get storageclass"),
        Step::check(
            "driver",
            "Is STACKIT's CSI driver in order?",
            Check::by::<DayTwo>(&["csi.*"])
                .reading_only(&["cloud-provider/"])
                .given("cloud-provider/deployments/csi", "It is not installed."),
        )
        .why("A class is only a name. Its driver makes the volumes.")
        .command("oc get pods -n stackit-csi-driver"),
        Step::check(
            "claims",
            "Is no volume claim stuck pending?",
            Check::by::<DayTwo>(&["storage.*"])
                .reading_only(&["persistentvolumeclaims", "crossplane/storage-classes"]),
        )
        .why("The claim's latest event has the provisioner's own words.")
        .command(
            "oc get pvc -A; oc get events -A --field-selector involvedObject.kind=PersistentVolumeClaim",
        ),
        Step::check(
            "platform",
            "Do Crossplane's and SCO's pods have their volumes?",
            Check::by::<Crossplane>(&["crossplane.volume-pending"]).reading(&[
                "crossplane/pod",
                "crossplane/persistentvolumeclaim",
                "crossplane/storage-classes",
            ]),
        )
        .unless_failed("claims")
        .why("One pending volume holds back every addon that depends on its pod.")
        .command("oc get pvc -n crossplane-system"),
    ],
};
