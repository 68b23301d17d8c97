use super::sources::{GPU_NODES, NODES};
use crate::domain::cluster::{Cluster, nodes};
use crate::domain::gpu::{self, Gpu};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "gpu-not-ready",
    summary: "A node offers no GPU",
    signs: &["insufficient nvidia.com/gpu", "nvidia", "clusterpolicy", "nodefeaturediscovery", "pci-10de"],
    opens_for: &[],
    areas: &[Area::Gpu],
    steps: &[
        Step::check(
            "node",
            "Is every expected Node there and Ready?",
            RuleCheck::by::<Cluster>(&[nodes::MISSING, nodes::NOT_READY]).reading_only(&[NODES]),
        )
        .why("A GPU server joins as any worker does, through two CSRs.")
        .command("oc get nodes"),
        Step::check(
            "nfd",
            "Has Node Feature Discovery labelled the GPU nodes?",
            RuleCheck::by::<Gpu>(&[gpu::NFD_MISSING, gpu::NODE_UNLABELLED])
                .reading(&[])
                .given(GPU_NODES, "No Ready Node shows any sign of a GPU."),
        )
        .why("The GPU operator finds its nodes by that label alone.")
        .command("oc get nodes -l feature.node.kubernetes.io/pci-10de.present=true"),
        Step::check(
            "operator",
            "Is the GPU operator installed?",
            RuleCheck::by::<Gpu>(&[gpu::OPERATOR_DOWN])
                .reading(&[])
                .given(GPU_NODES, "No Ready Node shows any sign of a GPU."),
        )
        .unless_failed("nfd")
        .why("It brings the driver and the device plugin.")
        .command("oc get csv -n nvidia-gpu-operator"),
        Step::check(
            "driver",
            "Is there a ready ClusterPolicy, with a driver that builds?",
            RuleCheck::by::<Gpu>(&[gpu::POLICY_NOT_READY, gpu::DRIVER_FAILS])
                .reading(&[])
                .given(GPU_NODES, "No Ready Node shows any sign of a GPU."),
        )
        .unless_failed("operator")
        .why("The driver is built on each node, for that node's kernel.")
        .command("oc get clusterpolicy; oc get pods -n nvidia-gpu-operator"),
        Step::check(
            "capacity",
            "Does each GPU node offer nvidia.com/gpu?",
            RuleCheck::by::<Gpu>(&[]).and_the_rest(&[Area::Gpu])
                .reading(&[])
                .given(GPU_NODES, "No Ready Node shows any sign of a GPU."),
        )
        .unless_failed("driver")
        .why("Pods are scheduled by this resource.")
        .command("oc describe node -l nvidia.com/gpu.present=true"),
        Step::ask(
            "machine",
            "Is the server of a machine type with a GPU, such as n2.14d.g1?",
            "It has no GPU. Create one that has with `upkeel install gpu-node`.",
        )
        .why("Until a node is labelled, only its machine type tells.")
        .command("stackit server describe SERVER-ID"),
        Step::ask(
            "labelled",
            "Is its Node among those with the label of an NVIDIA device?",
            "It has not joined, or Node Feature Discovery does not run on it. See `upkeel guide node-not-joining`.",
        )
        .why("The steps above see only the Nodes that show a sign of a GPU.")
        .command("oc get nodes -l feature.node.kubernetes.io/pci-10de.present=true"),
    ],
};
