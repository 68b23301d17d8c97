use proptest::prelude::*;

use super::*;
use crate::model::findings::causality::Effect;
use crate::model::objects::k8s::NODE;
use crate::model::seeded;

const SAMPLE: &str = include_str!("../../../tests/samples/mutes-v1.yaml");

fn mute(id: &str) -> Mute {
    let (cluster, why) = ("lab".to_owned(), "known".to_owned());
    Mute {
        id: id.to_owned(),
        cluster,
        via: None,
        why,
        until: None,
        severity: None,
        warnings: Vec::new(),
        symptoms: Vec::new(),
    }
}

fn finding(id: &str, severity: Severity, errors_below: &[&str]) -> Finding {
    let plain = Finding::new(crate::app::events::UNREACHABLE, severity, NODE.named("a"), "");
    let mut finding = Finding { id: FindingId(id.to_owned()), ..plain };
    for id in errors_below {
        let (id, link, harm) = (FindingId((*id).to_owned()), finding.link(), Default::default());
        finding.effects.push(Effect {
            id,
            link,
            parts: Vec::new(),
            depth: 1,
            harm,
            severity: Severity::Error,
        });
    }
    finding
}

/// Whether `now` is muted, by a mute of `id` that was made when the findings were `then`.
fn stays_muted(id: &str, then: &[Finding], mut now: Finding) -> bool {
    judge(&mut now, &[&mute(id).of_known(then).unwrap()]);
    now.muted.is_some()
}

#[test]
fn a_mute_covers_the_fault_as_it_was_and_nothing_worse() {
    use Severity::*;
    let cause = finding("a.cause/x", Error, &["b.symptom/1"]);
    let then = [cause.clone(), finding("a.mild/x", Warning, &[])];
    assert!(stays_muted("a.cause/x", &then, cause.clone()));
    assert!(stays_muted("a.cause/x", &then, finding("a.cause/x", Warning, &[])));
    assert!(!stays_muted("b.symptom/1", &then, cause), "a symptom's mute hid its cause");
    assert!(!stays_muted("a.cause/x", &then, finding("a.cause/x", Error, &["b.symptom/1", "b.symptom/2"])));
    for id in ["a.mild/x", "a.mild*", "a.*"] {
        assert!(stays_muted(id, &then, finding("a.mild/x", Warning, &[])), "{id}");
        assert!(!stays_muted(id, &then, finding("a.mild/x", Error, &[])), "{id}");
    }
    assert!(stays_muted("a.*", &then, finding("a.other/y", Error, &[])));
    assert!(!stays_muted("a.*", &then, finding("a.other/y", Error, &["c.new/1"])));
}

#[test]
fn a_mute_written_by_hand_covers_no_error_unless_it_says_so() {
    let is_muted = |mute: &Mute, severity| {
        let mut found = finding("a.b/c", severity, &[]);
        judge(&mut found, &[mute]);
        found.muted.is_some()
    };
    assert_eq!([Severity::Warning, Severity::Error].map(|it| is_muted(&mute("a.*"), it)), [true, false]);
    assert!(is_muted(&Mute { severity: Some(Severity::Error), ..mute("a.*") }, Severity::Error));
    assert_eq!(
        ["*", "clu*", "cluster.node*", "clustr.*"].map(|it| check_area(it).is_ok()),
        [true, true, true, false]
    );
}

#[test]
fn the_version_1_sample_opens_whole() {
    let (_, mutes) = file::parse("m", SAMPLE).unwrap();
    assert_eq!((mutes[0].until.is_some(), mutes[0].symptoms.len(), mutes[1].warnings.len()), (true, 1, 1));
    let lab =
        Target { context: "lab-2".into(), server: "https://api.lab.example.com".into(), ..Target::default() };
    let direct = Connection { contexts: vec!["shop/lab/me".into(), "lab-2".into()], ..Connection::default() };
    assert_eq!([0, 1, 2].map(|at| mutes[at].is_for(&lab, &direct)), [false, true, false]);
    let by = |proxy: &str| Connection { via: Some(proxy.into()), ..Connection::default() };
    assert_eq!(["site-1:3128", "site-2:3128"].map(|proxy| mutes[2].is_for(&lab, &by(proxy))), [true, false]);
}

#[test]
fn a_change_keeps_the_other_lines_and_a_mistake_names_its_field() {
    let (after, ..) = file::edited("m", SAMPLE, |it| it.why.contains("4711"), Some(mute("a.b/c"))).unwrap();
    assert!(after.contains("# Nobody uses the lab") && !after.contains("4711"), "{after}");
    for text in [
        "version: 1\n",
        "mutes: []\nversion: 1\n",
        "mutes:\r\n- {id: a, cluster: b, why: c}\r\nversion: 1\r\n",
    ] {
        let (_, mutes, _) = file::edited("m", text, |it| it.id == "a", Some(mute("x"))).unwrap();
        assert_eq!(mutes, [mute("x")], "{text}");
    }
    assert!(file::edited("m", "{mutes: [{id: a, cluster: b, why: c}]}", |_| true, None).is_err());
    for (text, says) in [
        ("version: 2\n", "newer upkeel"),
        ("mutes:\n- {id: a, cluster: b}\n", "why"),
        ("mutes:\n- {id: 'a*b', cluster: b, why: c}\n", "mutes[0].id"),
    ] {
        let message = file::parse("mutes.yaml", text).err().unwrap().to_string();
        assert!(message.contains("mutes.yaml") && message.contains(says), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn adding_a_mute_and_removing_it_gives_the_file_back(why in "[ -~é界]{1,30}") {
        let new = Mute { why, ..mute("a.b/c") };
        let (with, mutes, _) = file::edited("m", SAMPLE, |_| false, Some(new.clone())).unwrap();
        prop_assert_eq!(mutes.last(), Some(&new));
        prop_assert_eq!(file::edited("m", &with, |it| it.id == new.id, None).unwrap().0, SAMPLE);
    }
}
