use proptest::prelude::*;
use serde::Deserialize;
use serde_json::json;

use super::*;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Login {
    password: String,
    port: u16,
    hosts: Vec<std::net::IpAddr>,
}

fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Problem> {
    read_one(file, bytes)?.parse()
}

fn complaint(text: &str) -> String {
    parse::<Login>("in.yaml", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_encoding_reads_the_same() {
    let text = "\u{feff}---\r\n# nothing\r\n---\r\na: é\r\nb:\r\n  - {c: 1}\r\n---\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        let document = read_one("f", bytes).unwrap();
        assert_eq!(document.value(), &json!({"a": "é", "b": [{"c": 1}]}));
        assert_eq!([document.at("b[0].c").line(), document.at("b[7].x").line()], [Some(6), Some(5)]);
    }
    for (bytes, line) in [(&little[2..], 1), (b"a: b\nc: \xe9\n", 2)] {
        let problem = read_one("f", bytes).err().unwrap();
        assert!(
            problem.line == Some(line) && problem.message.contains("Save the file as UTF-8"),
            "{problem}"
        );
    }
    let json = read_one("f", b"{\n\t\"a\": [1, \"\\ud83d\\ude00\"]\n}").unwrap();
    assert_eq!(json.value(), &json!({"a": [1, "😀"]}));
}

#[test]
fn what_looks_like_a_number_survives_as_text() {
    for typed in [
        "007",
        "089",
        "4.20",
        "1e3",
        "0x1F",
        "+1",
        "True",
        "1_000",
        ".inf",
        "1e999",
        "0b11",
        "-0",
        "123456789012345678901234",
    ] {
        let login: Login = parse("f", format!("password: {typed}").as_bytes()).unwrap();
        assert_eq!(login.password, typed);
    }
    assert_eq!(read_one("f", b"[0644, -3, '5', 1.5]").unwrap().value(), &json!([420, -3, "5", 1.5]));
}

#[test]
fn json_that_is_passed_on_is_json() {
    assert_eq!(as_json("f", "{ \"a\": 1 }\n").unwrap(), "{ \"a\": 1 }\n");
    assert_eq!(as_json("f", "# exported\n---\n{\"a\": 1}").unwrap(), r#"{"a":1}"#);
    assert_eq!(as_json("f", "{\"a\": 1,\n\"a\": 2}").unwrap_err().line, Some(2));
    assert_eq!(parse::<(u64, u32, u16, u8)>("f", b"['1', '2', '3', '4']").unwrap(), (1, 2, 3, 4));
}

#[test]
fn errors_give_place_and_remedy_but_no_value() {
    for (text, expected) in [
        ("password: hunter2\nhosts:\n\t- a", "in.yaml:3: a tab indents"),
        ("password: hunter2\npassword: hunter2", "in.yaml:2: password: this key is already set on line 1"),
        ("password: “hunter2”", "in.yaml:1: typographic quotes"),
        ("port: 1\npasword: hunter2", "in.yaml:2: pasword: unknown field. Did you mean `password`?"),
        ("port: hunter2", "in.yaml:1: port: this is text. Write a whole number from 0 to 65535"),
        ("hosts:\n- ::1\n- hunter2", "in.yaml:3: hosts[1]: invalid IP"),
        ("password:\u{a0}hunter2\nport: 1", "in.yaml:1: this line has a no-break space"),
        ("```yaml\npassword: hunter2\n```", "in.yaml:1: a Markdown fence"),
        ("password: *hunter2", "single quotes"),
        ("password: !hunter2", "single quotes"),
        ("password: &hunter2", "single quotes"),
        ("password: &hunter2 # mine\nport: 1", "in.yaml:1: a value starts"),
        ("port: !!int hunter2", "in.yaml:1: this value does not fit"),
        ("port: 1\npassword: {{ hunter2 }}", "in.yaml:2: a key must be text"),
        ("password: @hunter2", "single quotes"),
        ("{password:hunter2}", "unknown field"),
        ("password:hunter2", "Write a mapping"),
        ("password: \"hunter2\nport: 1", "this is not YAML"),
        ("port: 1\n---\npassword: hunter2", "in.yaml:3: a second document"),
    ] {
        let message = complaint(text);
        assert!(message.contains(expected) && !message.contains("hunter2"), "{text}: {message}");
    }
}

#[test]
fn spelling_survives_aliases_and_only_what_was_typed_bare_is_a_slip() {
    let text = "é: &n 4.20\nb: *n\nc: &m {007: !!int 010}\nd: {<<: *m}\ne: '“x”'\nf: |-\n  “x”\ng: 'a &b'\nh:\ni: a &b\nj:\n";
    let document = read_one("f", text.as_bytes()).unwrap();
    let texts = ["b", "d.007", "e", "f", "h", "j"].map(|path| document.at(path).text());
    assert_eq!(texts, [Some("4.20"), Some("010"), Some("“x”"), Some("“x”"), None, None]);
    let comments = format!("a:\n{}  - b\n", "  # note\n".repeat(500));
    assert_eq!(read_one("f", comments.as_bytes()).unwrap().at("a[0]").line(), Some(502));
}

#[test]
fn the_deepest_file_that_is_promised_is_read() {
    let nested = |depth| format!("{}1{}", "{a: ".repeat(depth), "}".repeat(depth));
    assert!(read_one("f", nested(100).as_bytes()).is_ok());
    assert!(complaint(&nested(101)).contains("nested more than 100"));
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a, ".repeat(30));
    assert!(complaint(&long).contains("aliases expand"));
}

#[test]
fn merges_work_and_bombs_do_not() {
    let document = read_one("f", b"a: &a {x: 1, y: 2}\nb:\n  <<: *a\n  y: 3").unwrap();
    assert_eq!(document.at("b").value(), &json!({"x": 1, "y": 3}));
    assert_eq!([document.at("b.x").line(), document.at("b.y").line()], [Some(1), Some(4)]);
    let levels = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1));
    assert!(complaint(&format!("a0: &a0 x\n{}", levels.collect::<String>())).contains("aliases expand"));
    assert!(complaint(&"[".repeat(100_000)).contains("nested"));
    assert!(complaint("a: &a [*a]").contains("in.yaml:1"));
    assert!(complaint(&"- 1\n".repeat(200_000)).contains("more than 200000 values"));
    assert!(complaint(&" ".repeat(9 << 20)).contains("larger than 8 MiB"));
}

proptest! {
    #![proptest_config(crate::model::seeded())]

    #[test]
    fn any_text_is_read_or_refused_by_file_name(text in "[-a1:#&*!<|>'\"\\[\\]{},? \t\né]{0,40}") {
        if let Err(problem) = parse::<Login>("f", text.as_bytes()) {
            prop_assert_eq!(problem.file, "f");
        }
    }

    #[test]
    fn json_reads_as_json(text in "\\PC{0,20}", number: i64) {
        let value = json!({"text": text, "list": [number, null, true]});
        prop_assert_eq!(read_one("f", value.to_string().as_bytes()).unwrap().into_value(), value);
    }
}
