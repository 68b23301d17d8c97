//! serde-saphyr's values and spans as documents, and its errors as messages that quote nothing.

use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::granit_parser::ErrorKind;
use serde_saphyr::{
    DuplicateKeyPolicy, Error, ExternalMessageSource, NonFiniteFloatPolicy, Options, Spanned,
};

use super::problem::shown_key;
use super::{Document, Mark, Problem};

/// Keys, scalars, lists and mappings. Each takes far more memory than its text.
const MOST_VALUES: usize = 200_000;
const DEEPEST: usize = 100;
/// The bytes that aliases may add to a file, at 32 for each value.
const ALIASED: usize = 2 << 20;
/// Unoptimised, serde-saphyr needs more than a thread's usual 2 MiB for the deepest file.
const STACK: usize = 16 << 20;
const TYPOGRAPHIC_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

const STRAIGHTEN: &str = "typographic quotes are not quotes to YAML. Replace them with straight ones";
const RESPACE: &str = "this line has a no-break space, as text from a web page can. Type its spaces again";
const RESERVED: &str = "a value starts with a character that YAML reserves. Put the value in single quotes";
const TOO_DEEP: &str = "values are nested more than 100 deep. Is it the right file?";

/// Unquoted scalars mean what they do to `kubectl`, so `0644` is octal.
fn options(text: &str) -> Options {
    serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_nodes: MOST_VALUES,
            max_depth: DEEPEST,
            max_total_scalar_bytes: text.len() + ALIASED,
            max_recorded_anchor_events: ALIASED / 32,
            max_events: usize::MAX,
            max_documents: usize::MAX,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: ALIASED / 32 },
        legacy_octal_numbers: true,
        underscored_numbers_as_strings: true,
        strict_booleans: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        reject_unsupported_tags: true,
        emit_comments: false,
        with_snippet: false,
    }
}

/// Each document but the empty ones.
pub(super) fn parse<T: DeserializeOwned, C: Default + Extend<T> + Send>(
    file: &str,
    text: &str,
    adjust: fn(&mut Options),
) -> Result<C, Problem> {
    let parse = || {
        let mut options = options(text);
        adjust(&mut options);
        serde_saphyr::from_str_multiple_with_options(text, options)
            .map_err(|error| explain(file, text, &error))
    };
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, parse);
        let parser = parser.map_err(|error| Problem::in_file(file, format!("cannot read it: {error}")))?;
        parser.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub fn documents(file: &str, text: &str) -> Result<Vec<Document>, Problem> {
    let nodes = parse::<Spanned<Node>, Vec<_>>(file, text, |options| {
        // Our message for a repeated key names both lines, and `1e999` keeps its spelling.
        options.duplicate_keys = DuplicateKeyPolicy::PassThrough;
        options.non_finite_float_policy = NonFiniteFloatPolicy::PassThrough;
    })?;
    let document = |node| {
        let (value, mark) = Origin { file, text }.marked(node)?;
        Ok(Document { file: file.into(), value, mark })
    };
    nodes.into_iter().map(document).collect()
}

/// A visitor's methods for scalars, which hand each to `$make` as JSON.
macro_rules! visit_scalars {
    ($make:expr) => {
        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("any value")
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok($make(Value::Null))
        }

        visit_scalars!($make, visit_bool bool, visit_i64 i64, visit_u64 u64, visit_str &str);
    };
    ($make:expr, $($method:ident $type:ty),*) => {$(
        fn $method<E>(self, scalar: $type) -> Result<Self::Value, E> {
            Ok($make(Value::from(scalar)))
        }
    )*};
}
pub(super) use visit_scalars;

enum Node {
    Scalar(Value),
    Float(f64),
    List(Vec<Spanned<Node>>),
    Mapping(Vec<(Spanned<Node>, Spanned<Node>)>),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    visit_scalars!(Node::Scalar);

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Float(number))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Mapping)
    }
}

struct Origin<'a> {
    file: &'a str,
    text: &'a str,
}

impl Origin<'_> {
    fn problem(&self, line: usize, message: impl Into<String>) -> Problem {
        Problem { line: Some(line), ..Problem::in_file(self.file, message) }
    }

    fn marked(&self, Spanned { value: node, defined, .. }: Spanned<Node>) -> Result<(Value, Mark), Problem> {
        let (line, span) = (defined.line() as usize, defined.span());
        let [start, length] = [span.byte_offset(), span.byte_len()].map(|bytes| bytes.unwrap_or(0) as usize);
        let typed = self.text.get(start..start + length).unwrap_or_default();
        let mut mark = Mark { line, ..Mark::default() };
        let value = match node {
            // An unquoted password that starts with `&` would silently read as empty.
            Node::Scalar(Value::Null) if typed.is_empty() && ends_in_anchor(self.text.get(..start)) => {
                return Err(self.problem(line, RESERVED));
            }
            Node::Scalar(Value::String(text))
                if text == typed
                    && text.starts_with(TYPOGRAPHIC_QUOTES)
                    && text.ends_with(TYPOGRAPHIC_QUOTES) =>
            {
                return Err(self.problem(line, STRAIGHTEN));
            }
            Node::Scalar(value) => value,
            Node::Float(number) if number.is_finite() && typed.contains(['.', 'e', 'E']) => number.into(),
            // `089`, and a number too large to keep.
            Node::Float(_) => typed.into(),
            Node::List(items) => {
                let values: Vec<_>;
                (values, mark.children) =
                    items.into_iter().map(|item| self.marked(item)).collect::<Result<_, _>>()?;
                values.into()
            }
            Node::Mapping(entries) => self.mapping(entries, &mut mark)?.into(),
        };
        mark.spelling = (value.is_number() || value.is_boolean()).then(|| typed.into());
        Ok((value, mark))
    }

    fn mapping(
        &self,
        entries: Vec<(Spanned<Node>, Spanned<Node>)>,
        mark: &mut Mark,
    ) -> Result<Map<String, Value>, Problem> {
        let mut fields = Map::new();
        for (key, value) in entries {
            let (key, Mark { line, spelling, .. }) = self.marked(key)?;
            let name = match (spelling, key) {
                (Some(spelling), _) => spelling.into(),
                (_, Value::String(name)) if name.starts_with('\u{a0}') => {
                    return Err(self.problem(line, RESPACE));
                }
                (_, Value::String(name)) => name,
                (_, Value::Null) => "null".to_owned(),
                _ => {
                    return Err(self.problem(line, "a key must be text. If `{{ }}` is left here, fill it in"));
                }
            };
            if fields.contains_key(&name) {
                let first = mark.child(fields.keys().take_while(|key| **key != name).count()).line;
                let message = format!("this key is already set on line {first}. Remove one of the two");
                return Err(Problem { field: shown_key(&name).to_owned(), ..self.problem(line, message) });
            }
            let (value, child) = self.marked(value)?;
            fields.insert(name, value);
            mark.children.push(Mark { line, ..child });
        }
        Ok(fields)
    }
}

fn ends_in_anchor(before: Option<&str>) -> bool {
    let mut lines = before.unwrap_or_default().lines().rev().take(100);
    let last =
        lines.find_map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')).last());
    last.is_some_and(|word| word.starts_with('&'))
}

/// The library's own messages quote the text, which may be a password.
fn explain(file: &str, text: &str, error: &Error) -> Problem {
    let line = error.location().map(|at| at.line() as usize).filter(|&line| line > 0);
    let problem = |line, message: &str| Problem { line, ..Problem::in_file(file, message) };
    let message = match error {
        Error::AliasError { error, .. }
            if !matches!(**error, Error::Budget { breach: BudgetBreach::Nodes { .. }, .. }) =>
        {
            return Problem { line, ..explain(file, text, error) };
        }
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => TOO_DEEP,
        Error::Budget { breach: BudgetBreach::Nodes { .. }, .. } => {
            &format!("the file holds more than {MOST_VALUES} values. Is it the right file?")
        }
        Error::Budget { .. }
        | Error::AliasError { .. }
        | Error::AliasReplayLimitExceeded { .. }
        | Error::AliasReplayStackDepthExceeded { .. } => {
            "aliases expand to too much data. Write the values out"
        }
        Error::RecursiveReferencesRequireWeakTypes { .. } => {
            "an alias refers to the value that holds it. Write the value out"
        }
        Error::MergeValueNotMapOrSeqOfMaps { .. } => "`<<` merges mappings only. Give it an alias of one",
        Error::DuplicateMappingKey { .. } => {
            "this key is set twice. Put `---` between dumps that share a file"
        }
        Error::UnknownAnchor { .. } | Error::UnsupportedTag { .. } => RESERVED,
        Error::Message { msg, .. } if msg == super::dump::TOO_LARGE => super::dump::TOO_LARGE,
        Error::ExternalMessage { source, .. } if let ExternalMessageSource::Parser(scan) = &**source => {
            if let Some((line, slip)) = slip(text, scan.marker().line()) {
                return problem(Some(line), slip);
            }
            match scan.kind() {
                ErrorKind::UnexpectedCharacter { .. } | ErrorKind::UndeclaredTagHandle => RESERVED,
                ErrorKind::UnknownQuotedScalarEscape => {
                    "a backslash starts an escape inside double quotes. Use single quotes"
                }
                ErrorKind::RecursionLimitExceeded => TOO_DEEP,
                ErrorKind::MappingValueNotAllowed => {
                    "a `: ` is out of place. Check the indentation, or put the value in quotes"
                }
                _ => &format!(
                    "this is not YAML: {}. Check the indentation, quotes and brackets here and just above",
                    scan.info()
                ),
            }
        }
        _ => "this value does not fit its tag or its place. Put it in single quotes",
    };
    problem(line, message)
}

/// What copying or typing left in the text, if that is why the parser stopped at this line.
fn slip(text: &str, line: usize) -> Option<(usize, &'static str)> {
    let above = || (1..=line).zip(text.lines());
    // The parser notices a no-break space after a colon only on the next line.
    if let Some((line, _)) = above().skip(line.saturating_sub(2)).find(|(_, text)| text.contains('\u{a0}')) {
        return Some((line, RESPACE));
    }
    if let Some((line, _)) = above().find(|(_, text)| text.trim_start().starts_with("// ")) {
        return Some((line, "`//` starts no comment here. Use `#`"));
    }
    let text = text.lines().nth(line.checked_sub(1)?)?;
    let slips = [
        (text.trim_start_matches(' ').starts_with('\t'), "a tab indents this line. Indent with spaces"),
        (text.contains(TYPOGRAPHIC_QUOTES), STRAIGHTEN),
        (text.starts_with("```"), "a Markdown fence is left here. Remove it"),
        (
            ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| text.starts_with(marker)),
            "a merge conflict is left here. Resolve it",
        ),
    ];
    slips.into_iter().find_map(|(is_there, message)| is_there.then_some((line, message)))
}
