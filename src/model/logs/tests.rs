use proptest::prelude::*;

use super::reader::LONGEST_LINE;
use super::*;
use crate::model::seeded;

fn reader(pod: &str) -> Reader {
    Reader::new(Arc::new(Origin { pod: pod.to_owned(), container: "main".to_owned() }))
}

fn stamped(millis: i64, text: &str) -> String {
    format!("{} {text}\n", Timestamp::from_millisecond(millis).unwrap())
}

fn shown(text: &str) -> Vec<String> {
    reader("a").read(text).into_iter().map(|entry| entry.text).collect()
}

#[test]
fn containers_are_merged_by_time_and_keep_their_own_order() {
    let mut log = Log::default();
    log.add(
        reader("a").read(&[stamped(10, "a1"), stamped(30, "a2"), stamped(29, "a3"), "a4\n".into()].concat()),
    );
    log.add(reader("b").read(&[stamped(20, "b1"), stamped(40, "")].concat()));
    let texts: Vec<_> = log.entries().iter().map(|entry| entry.text.as_str()).collect();
    assert_eq!(texts, ["a1", "b1", "a2", "a3", "a4", ""]);
}

#[test]
fn the_log_is_bounded_in_lines_and_in_bytes() {
    let (mut log, mut source) = (Log::default(), reader("a"));
    log.add(source.read(&(0..MOST_LINES + 7).map(|n| format!("{n}\n")).collect::<String>()));
    assert_eq!((log.entries().len(), log.dropped(), log.entries()[0].text.as_str()), (MOST_LINES, 7, "7"));
    log.add((0..1000).map(|_| source.remark("x".repeat(LONGEST_LINE))).collect());
    assert_eq!(log.entries().len(), MOST_BYTES / LONGEST_LINE);
}

#[test]
fn a_long_line_is_cut_without_exposing_a_secret() {
    let line = format!(
        "{} https://robot:MARKMARKMARK@example.com {}",
        "é".repeat(LONGEST_LINE / 2 - 10),
        "y".repeat(9000)
    );
    let text = &shown(&line)[0];
    assert!(!text.contains("MARK") && text.ends_with(" bytes)") && text.len() < LONGEST_LINE + 40);
}

#[test]
fn secrets_are_hidden_and_escape_codes_stay_text() {
    assert_eq!(shown("\x1b[2Ja\tb\r\n"), ["\u{fffd}[2Ja    b"]);
    assert_eq!(shown("\x1b[36mpassword\x1b[0m=MARK next"), ["password=*** next"]);
    let body = "MARKb".repeat(13)[..64].to_owned();
    let (begin, end) = ("-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----");
    for key in [
        format!("key: {begin}\n{body}\nMARK==\n{end}"),
        format!("{begin}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES\n\n{body}\nMARK{end}"),
        format!(
            "I0102 main.go:1] {begin}\nI0102 main.go:1] {body}\nI0102 main.go:1] MARK\nI0102 main.go:1] {end}"
        ),
        format!("{{\"key\":\"{begin}\\n{body}\\n{end}\"}}"),
        format!("{body}\n{body}\n{end}"),
    ] {
        let lines = shown(&format!("{key}\nafter"));
        assert!(!lines.concat().contains("MARK") && lines.last().unwrap() == "after", "{lines:?}");
    }
    let endless = shown(&format!("{begin}\n{}", "ordinary\n".repeat(9)));
    assert_eq!(endless.last().unwrap(), "ordinary");
    let digest = "0123456789abcdef".repeat(4);
    assert_eq!(shown(&digest), [digest]);
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn a_reconnection_repeats_and_loses_nothing(gaps in prop::collection::vec(0..3i64, 1..30), cut in 0..30usize) {
        let times = gaps.iter().scan(0, |time, gap| { *time += gap * 400; Some(*time) });
        let lines: Vec<_> = times.enumerate().map(|(n, time)| (time, stamped(time, &n.to_string()))).collect();
        let mut source = reader("a");
        let mut entries = source.read(&lines.iter().take(cut).map(|(_, line)| line.as_str()).collect::<String>());
        let since = source.resume().map_or(0, |since| since.as_second() * 1000);
        let again = lines.iter().filter(|(time, _)| *time >= since).map(|(_, line)| line.as_str());
        entries.extend(source.read(&again.collect::<String>()));
        let numbers: Vec<usize> = entries.iter().map(|entry| entry.text.parse().unwrap()).collect();
        prop_assert_eq!(numbers, (0..lines.len()).collect::<Vec<_>>());
    }

    #[test]
    fn any_text_becomes_printable_lines(text in "(\\PC|\x1b\\[|[\n\r\t\x07]|PRIVATE KEY-----|-----BEGIN ){0,40}") {
        prop_assert!(shown(&text).iter().all(|line| !line.contains(crate::model::text::is_control)));
    }
}
