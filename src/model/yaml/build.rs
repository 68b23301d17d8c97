//! From the parser's events to values that remember their lines.

pub mod dump;

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Map, Number, Value};
use serde_saphyr::granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, Span, StrInput};

use super::problem::shown_key;
use super::{Document, Limits, Mark, Problem};

const DEEPEST: usize = 100;
const NODE_WEIGHT: usize = 32;
const TYPOGRAPHIC_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

#[derive(Clone)]
struct Node {
    value: Value,
    mark: Mark,
    /// Roughly its bytes, aliases included.
    weight: usize,
    height: usize,
}

struct Builder<'a> {
    file: &'a str,
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    copies_left: usize,
    values: usize,
    most_values: usize,
    /// In what a program wrote, typographic quotes are part of the value.
    is_typed_by_hand: bool,
}

pub fn documents(file: &str, text: &str, limits: Limits) -> Result<Vec<Document>, Problem> {
    let mut builder = Builder::new(file, text, limits);
    let (file, mut documents) = (Arc::<str>::from(file), Vec::new());
    loop {
        match builder.next()? {
            (Event::StreamEnd, _) => return Ok(documents),
            (event, span) if event.is_node() => {
                let Node { value, mark, .. } = builder.node(event, span, 0)?;
                if !value.is_null() {
                    documents.push(Document { file: file.clone(), value, mark });
                }
            }
            _ => {}
        }
    }
}

impl<'a> Builder<'a> {
    fn new(file: &'a str, text: &'a str, limits: Limits) -> Self {
        Self {
            file,
            text,
            parser: Parser::new_from_str(text),
            anchors: HashMap::new(),
            copies_left: limits.aliased,
            values: 0,
            most_values: limits.values,
            is_typed_by_hand: true,
        }
    }

    fn problem(&self, line: usize, message: impl Into<String>) -> Problem {
        Problem { line: Some(line), ..Problem::in_file(self.file, message) }
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), Problem> {
        loop {
            match self.parser.next_event() {
                Some(Err(error)) => return Err(self.syntax(&error)),
                Some(Ok((event, span))) => {
                    let ends = matches!(event, Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd);
                    if ends || event.is_node() {
                        return Ok((event, span));
                    }
                }
                None => return Err(Problem::in_file(self.file, "the file ends too early")),
            }
        }
    }

    fn syntax(&self, error: &ScanError) -> Problem {
        let line = error.marker().line();
        // The parser notices a no-break space after a colon only on the next line.
        let mut nearby = self.text.lines().zip(1..=line).skip(line.saturating_sub(2));
        if let Some((_, line)) = nearby.find(|(text, _)| text.contains('\u{a0}')) {
            return self.problem(line, RESPACE);
        }
        let mut above = self.text.lines().zip(1..=line);
        if let Some((_, line)) = above.find(|(text, _)| text.trim_start().starts_with("// ")) {
            return self.problem(line, "`//` starts no comment here. Use `#`");
        }
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let indent = &text[..text.len() - text.trim_start().len()];
        let message = match error.kind() {
            _ if indent.contains('\t') => "a tab indents this line. Indent with spaces",
            _ if text.contains(TYPOGRAPHIC_QUOTES) => STRAIGHTEN,
            _ if text.starts_with("```") => "a Markdown fence is left here. Remove it",
            _ if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| text.starts_with(marker)) => {
                "a merge conflict is left here. Resolve it"
            }
            ErrorKind::UnexpectedCharacter { .. }
            | ErrorKind::UnknownAnchor
            | ErrorKind::UndeclaredTagHandle => {
                "a value starts with a character that YAML reserves. Put the value in single quotes"
            }
            ErrorKind::UnknownQuotedScalarEscape => {
                "a backslash starts an escape inside double quotes. Use single quotes"
            }
            ErrorKind::RecursionLimitExceeded => TOO_DEEP,
            ErrorKind::MappingValueNotAllowed => {
                "a `: ` is out of place. Check the indentation, or put the value in quotes"
            }
            _ => {
                let remedy = "Check the indentation, quotes and brackets here and just above";
                return self.problem(line, format!("this is not YAML: {}. {remedy}", error.info()));
            }
        };
        self.problem(line, message)
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, Problem> {
        let line = span.start.line();
        if depth > DEEPEST {
            return Err(self.problem(line, TOO_DEEP));
        }
        self.values += 1;
        if self.values > self.most_values {
            let message =
                format!("the file holds more than {} values. Is it the right file?", self.most_values);
            return Err(self.problem(line, message));
        }
        // An unquoted password that starts with `!` or `&` would silently read as empty.
        let reserved = "a value starts with `!` or `&`, which YAML reserves. Put the value in single quotes";
        if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            return Err(self.problem(line, reserved));
        }
        let is_string = event.tag().is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
        let anchor = event.anchor_id();
        let mark = Mark { line, ..Mark::default() };
        let mut node = Node { value: Value::Null, mark, weight: NODE_WEIGHT, height: 0 };
        match event {
            Event::Alias(id) => return self.alias(id, line, depth),
            Event::Scalar(_, ScalarStyle::Plain, ..) if anchor.is_some() && span.is_empty() => {
                return Err(self.problem(line, reserved));
            }
            Event::Scalar(text, style, ..) => {
                let plain = style == ScalarStyle::Plain && !is_string;
                if plain
                    && self.is_typed_by_hand
                    && text.starts_with(TYPOGRAPHIC_QUOTES)
                    && text.ends_with(TYPOGRAPHIC_QUOTES)
                {
                    return Err(self.problem(line, STRAIGHTEN));
                }
                node.weight += text.len();
                match plain.then(|| resolve(&text)).flatten() {
                    Some(Value::Null) => {}
                    Some(value) => (node.value, node.mark.spelling) = (value, Some(text.into())),
                    None => node.value = text.into_owned().into(),
                }
            }
            Event::SequenceStart(..) => self.sequence(&mut node, depth)?,
            Event::MappingStart(..) => self.mapping(&mut node, depth)?,
            _ => return Err(self.problem(line, "a value is missing here")),
        }
        if let Some(anchor) = anchor {
            self.charge(node.weight, line)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn charge(&mut self, weight: usize, line: usize) -> Result<(), Problem> {
        let too_much = || self.problem(line, "aliases expand to too much data. Write the values out");
        self.copies_left = self.copies_left.checked_sub(weight).ok_or_else(too_much)?;
        Ok(())
    }

    fn alias(&mut self, id: usize, line: usize, depth: usize) -> Result<Node, Problem> {
        self.charge(self.anchors.get(&id).map_or(0, |node| node.weight), line)?;
        match self.anchors.get(&id) {
            Some(node) if depth + node.height > DEEPEST => Err(self.problem(line, TOO_DEEP)),
            Some(node) => Ok(node.clone()),
            None => {
                Err(self.problem(line, "an alias refers to the value that holds it. Write the value out"))
            }
        }
    }

    fn child(&mut self, parent: &mut Node, depth: usize) -> Result<Option<Node>, Problem> {
        let (event, span) = self.next()?;
        if !event.is_node() {
            return Ok(None);
        }
        let child = self.node(event, span, depth + 1)?;
        parent.weight += child.weight;
        parent.height = parent.height.max(child.height + 1);
        Ok(Some(child))
    }

    fn sequence(&mut self, node: &mut Node, depth: usize) -> Result<(), Problem> {
        let mut items = Vec::new();
        while let Some(item) = self.child(node, depth)? {
            items.push(item.value);
            node.mark.children.push(item.mark);
        }
        node.value = items.into();
        Ok(())
    }

    fn mapping(&mut self, node: &mut Node, depth: usize) -> Result<(), Problem> {
        let (mut entries, mut merged) = (Map::new(), Vec::new());
        while let Some(key) = self.child(node, depth)? {
            let line = key.mark.line;
            let name = match (key.mark.spelling, key.value) {
                (Some(spelling), _) => spelling.into(),
                (_, Value::String(name)) => name,
                (_, Value::Null) => "null".to_owned(),
                _ => {
                    return Err(self.problem(line, "a key must be text. If `{{ }}` is left here, fill it in"));
                }
            };
            if name.starts_with('\u{a0}') {
                return Err(self.problem(line, RESPACE));
            }
            let Some(entry) = self.child(node, depth)? else { break };
            if let Some(first) =
                entries.contains_key(&name).then(|| entries.keys().position(|key| *key == name))
            {
                let first = node.mark.child(first.unwrap_or_default()).line;
                let message = format!("this key is already set on line {first}. Remove one of the two");
                return Err(Problem { field: shown_key(&name).to_owned(), ..self.problem(line, message) });
            }
            match entry.value {
                Value::Array(items) if name == "<<" => {
                    merged.extend(items.into_iter().zip(entry.mark.children))
                }
                value if name == "<<" => merged.push((value, entry.mark)),
                value => {
                    entries.insert(name, value);
                    node.mark.children.push(Mark { line, ..entry.mark });
                }
            }
        }
        for (value, mark) in merged {
            let Value::Object(more) = value else {
                return Err(self.problem(mark.line, "`<<` merges mappings only. Give it an alias of one"));
            };
            for ((name, value), mark) in more.into_iter().zip(mark.children) {
                if !entries.contains_key(&name) {
                    entries.insert(name, value);
                    node.mark.children.push(mark);
                }
            }
        }
        node.value = entries.into();
        Ok(())
    }
}

const STRAIGHTEN: &str = "typographic quotes are not quotes to YAML. Replace them with straight ones";
const RESPACE: &str = "this line has a no-break space, as text from a web page can. Type its spaces again";
const TOO_DEEP: &str = "values are nested more than 100 deep. Is it the right file?";

/// What an unquoted scalar means, unless it is text. `0644` is octal, as it is to `kubectl`.
fn resolve(text: &str) -> Option<Value> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => return Some(Value::Null),
        "true" | "True" | "TRUE" => return Some(true.into()),
        "false" | "False" | "FALSE" => return Some(false.into()),
        _ => {}
    }
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let (radix, body) = match digits.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0o", body)) => (8, body),
        _ if digits.starts_with('0') => (8, digits),
        _ => (10, digits),
    };
    if body.chars().all(|c| c.is_digit(radix)) {
        let size = i128::from_str_radix(body, radix).ok()?;
        return Number::from_i128(if text.starts_with('-') { -size } else { size }).map(Value::Number);
    }
    let is_decimal = digits.contains(['.', 'e', 'E']);
    text.parse().ok().filter(|_| is_decimal).and_then(Number::from_f64).map(Value::Number)
}
