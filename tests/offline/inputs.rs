//! Every kind of input file, saved in other ways, damaged, and past the limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Demo, Ran, Upkeel};

const SECRET: &str = "007123";

type Reader = Box<dyn Fn(&Path) -> Ran>;

struct Input {
    name: &'static str,
    text: String,
    /// Its exit code when the file is refused.
    refusal: i32,
    read: Reader,
}

fn by_flag(upkeel: &Upkeel, words: &'static str) -> Reader {
    let upkeel = upkeel.clone();
    Box::new(move |file| upkeel.run_args(&words.split(' ').chain(file.to_str()).collect::<Vec<_>>()))
}

fn inputs(demo: &Demo) -> Vec<Input> {
    let upkeel = &demo.upkeel;
    let text = |path: PathBuf| std::fs::read_to_string(path).unwrap();
    let sample = |name: &str| text(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name));
    let named_by = |variable: &str| text(PathBuf::from(&upkeel.vars[variable]));
    let (for_settings, for_key) = (upkeel.clone(), upkeel.clone());
    let settings = move |file: &Path| {
        let folder = OsString::from(file.parent().unwrap());
        for_settings.clone().env("UPKEEL_CONFIG_DIR", folder).run("approve --verified --yes")
    };
    let key = move |file: &Path| {
        for_key.clone().env("STACKIT_SERVICE_ACCOUNT_KEY_PATH", file).run("get stackit -o json")
    };
    let kubeconfig = named_by("KUBECONFIG").replace("user: {}", &format!("user: {{token: {SECRET}}}"));
    [
        ("kubeconfig", kubeconfig, 2, by_flag(upkeel, "get csr -o json --kubeconfig")),
        ("settings.yaml", "version: 1\nreadonly: true\n".to_owned(), 2, Box::new(settings) as Reader),
        ("theme.yaml", sample("theme-v1.yaml"), 2, by_flag(upkeel, "--theme")),
        ("keymap.yaml", sample("keymap-v1.yaml"), 2, by_flag(upkeel, "--keymap")),
        ("stackit.yaml", sample("stackit-v1.yaml"), 2, by_flag(upkeel, "validate")),
        ("charts.yaml", sample("chart-plan-v1.yaml"), 2, by_flag(upkeel, "validate")),
        ("key.json", named_by("STACKIT_SERVICE_ACCOUNT_KEY_PATH"), 3, Box::new(key) as Reader),
    ]
    .map(|(name, text, refusal, read)| Input { name, text, refusal, read })
    .into()
}

impl Input {
    fn given(&self, upkeel: &Upkeel, bytes: impl AsRef<[u8]>) -> Ran {
        let file = upkeel.write(&format!("my fïles/{}", self.name), "");
        std::fs::write(&file, bytes).unwrap();
        (self.read)(&file)
    }
}

#[test]
fn every_way_of_saving_a_file_reads_the_same() {
    let demo = Demo::serve("healthy");
    for input in inputs(&demo) {
        let (text, plain) = (&input.text, input.given(&demo.upkeel, &input.text));
        let was_read = plain.code == 0
            || ["needs a terminal", "read-only"].iter().any(|next| plain.all().contains(next));
        assert!(was_read, "{}: {}", input.name, plain.all());
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let json = serde_saphyr::from_str::<Value>(&text.replace(SECRET, &format!("'{SECRET}'"))).unwrap();
        let forms: [Vec<u8>; 5] = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
            format!("# exported\n---\n---\n# the one\n{text}\n---\n").into(),
            format!("{json:#}").replace("  ", "\t").into(),
        ];
        for (index, form) in forms.iter().enumerate() {
            let ran = input.given(&demo.upkeel, form);
            assert_eq!((ran.code, ran.all()), (plain.code, plain.all()), "{}, form {index}", input.name);
        }
    }
}

#[test]
fn slips_and_oversized_files_are_refused_with_their_cause() {
    let demo = Demo::serve("healthy");
    let levels = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1));
    let damaged = [
        (format!("a:\n\ttoken: {SECRET}\n"), ":2: a tab indents"),
        (format!("token: {SECRET}\ntoken: {SECRET}\n"), ":2: token: this key is already set on line 1"),
        (format!("a: b\ntoken: “{SECRET}”\n"), ":2: typographic quotes"),
        (format!("// exported\n{{\"token\": \"{SECRET}\", \"a\": 1}}\n"), ":1: `//` starts no comment"),
        ("#".repeat(9 << 20), "larger than 8 MiB"),
        ("[".repeat(100_000), "nested more than 100 deep"),
        (format!("a0: &a0 x\n{}", levels.collect::<String>()), "aliases expand"),
    ];
    for input in inputs(&demo) {
        for (text, cause) in &damaged {
            input
                .given(&demo.upkeel, text)
                .exits(input.refusal)
                .says(input.name)
                .says(cause)
                .never_says(SECRET);
        }
    }
}
