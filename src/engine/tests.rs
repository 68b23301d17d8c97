//! Any plan, run twice, writes each thing once.

use std::collections::BTreeMap;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use serde_json::{Value, json};

use super::*;
use crate::client::kube::Interaction;
use crate::client::kube::kubeconfig::Selection;
use crate::client::stackit::Stackit;
use crate::demo::{self, Scenario};
use crate::model::objects::k8s::SECRET;
use crate::model::plans::manifest::pinned;
use crate::model::plans::op::Change;
use crate::model::seeded;
use crate::model::text::hidden::Hidden;
use crate::model::world::feed::Query;
use crate::runbook::steps;

const NAMESPACE: &str = "plans";

#[derive(Debug, Clone, Copy, strum::VariantArray)]
enum Work {
    Create,
    Apply,
    Patch,
    Restart,
    Copy,
    Delete,
    WriteFile,
    RemoveFile,
}

fn secret(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": NAMESPACE},
           "type": "Opaque", "data": {"url": "b2xk"}})
}

/// The step, with whatever it acts on put in place.
async fn stage(cluster: &Cluster, folder: &Path, name: &str, work: Work) -> Step {
    let existing = async || cluster.create(&SECRET.at(NAMESPACE, name), &secret(name)).await.unwrap();
    let (file, url) = (folder.join(name), || ("url".to_owned(), "new".to_owned()));
    let op = match work {
        Work::Create => return steps::create(secret(name)),
        Work::Apply => return steps::apply(secret(name)),
        Work::Delete => return steps::delete(&existing().await),
        Work::WriteFile => return steps::write_file("Write", &file, Hidden::new(name)),
        Work::RemoveFile => {
            write_file(&file, name).unwrap();
            return steps::remove_files("Remove", vec![file]);
        }
        Work::Patch => Op::Patch {
            object: pinned(&existing().await),
            changes: vec![Change::secret_setting("url", "old", "new")],
        },
        Work::Restart => {
            let workload = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet",
                                  "metadata": {"name": name, "namespace": NAMESPACE}, "spec": {"replicas": 0}});
            let live = cluster
                .create(&crate::model::plans::manifest::reference(&workload), &workload)
                .await
                .unwrap();
            Op::Restart { workload: pinned(&live), at: jiff::Timestamp::UNIX_EPOCH }
        }
        Work::Copy => Op::CopySecret {
            from: pinned(&existing().await),
            namespace: None,
            name: format!("{name}-copy"),
            labels: BTreeMap::new(),
            settings: [url()].into(),
            hidden: BTreeMap::new(),
        },
    };
    Step::new(format!("{work:?}"), op)
}

/// Which steps wrote.
async fn writes(engine: &Engine, steps: &[Step]) -> Vec<bool> {
    let plan =
        Plan { target: engine.cluster().unwrap().target().clone(), ..Plan::new("Work", steps.to_vec()) };
    let finished = engine.run(&plan, &drop).await.unwrap();
    assert_eq!(finished.exit, Exit::Done, "{:?}", finished.run.steps);
    finished.run.steps.iter().map(|state| *state != StepState::NotNeeded).collect()
}

#[test]
fn a_plan_that_is_cut_short_and_then_run_twice_writes_each_thing_once() {
    let (runtime, folder) = (tokio::runtime::Runtime::new().unwrap(), tempfile::tempdir().unwrap());
    let demo = runtime.block_on(demo::start(Scenario::Fresh)).unwrap();
    let env: Env = demo.env().into_iter().collect();
    let cluster =
        runtime.block_on(Cluster::connect(&env, &Selection::default(), Interaction::Never)).unwrap();
    let (stackit, state_dir) = (Stackit::open(&env), folder.path().join("state"));
    let engine = Engine { cluster, stackit, env, state_dir, mode: Mode::Write, timeout: None };
    let (cluster, count) = (engine.cluster().unwrap(), std::cell::Cell::new(0));
    runtime.block_on(writes(&engine, &[steps::namespace(NAMESPACE)]));
    let secrets = Query { namespace: Some(NAMESPACE.to_owned()), ..Query::all(SECRET) };

    let check = async |(works, cut): (Vec<Work>, prop::sample::Index)| {
        let mut steps = Vec::new();
        for work in works {
            let name = format!("n{}", count.replace(count.get() + 1));
            steps.push(stage(cluster, &folder.path().join("files"), &name, work).await);
        }
        let cut = cut.index(steps.len() + 1);
        prop_assert_eq!(writes(&engine, &steps[..cut]).await, vec![true; cut]);
        let rest: Vec<_> = (0..steps.len()).map(|index| index >= cut).collect();
        prop_assert_eq!(writes(&engine, &steps).await, rest);
        let settled = cluster.list(&secrets).await.unwrap();
        prop_assert_eq!(writes(&engine, &steps).await, vec![false; steps.len()]);
        prop_assert_eq!(cluster.list(&secrets).await.unwrap(), settled);
        Ok(())
    };
    let works = prop::collection::vec(prop::sample::select(<Work as strum::VariantArray>::VARIANTS), 1..7);
    let mut runner = TestRunner::new(Config { cases: 16, ..seeded() });
    runner.run(&(works, any::<prop::sample::Index>()), |case| runtime.block_on(check(case))).unwrap();
}
