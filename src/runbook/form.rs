//! The questions that the console asks in place of input files.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::model::plans::op::FieldPath;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    Text,
    /// Masked on screen.
    Secret,
    Choice(Vec<String>),
}

/// An answer whose key is one of the runbook's flags also sets that flag; a switch is set by `yes`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub entry: Entry,
    pub default: String,
    pub optional: bool,
    /// Asked only while that earlier question is asked and has one of these answers.
    pub when: Option<(&'static str, &'static [&'static str])>,
}

impl Question {
    pub fn text(key: &'static str, label: &'static str, help: &'static str) -> Self {
        Self { key, label, help, entry: Entry::Text, default: String::new(), optional: false, when: None }
    }

    pub fn secret(key: &'static str, label: &'static str, help: &'static str) -> Self {
        Self { entry: Entry::Secret, ..Self::text(key, label, help) }
    }

    /// The first choice is the default. With an empty default instead, the user has to choose.
    pub fn choice(key: &'static str, label: &'static str, help: &'static str, choices: &[&str]) -> Self {
        let entry = Entry::Choice(choices.iter().map(|&choice| choice.to_owned()).collect());
        Self { entry, ..Self::text(key, label, help) }.default(choices.first().copied().unwrap_or_default())
    }

    pub fn default(self, default: impl Into<String>) -> Self {
        Self { default: default.into(), ..self }
    }

    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub fn when(self, key: &'static str, answers: &'static [&'static str]) -> Self {
        Self { when: Some((key, answers)), ..self }
    }

    pub fn is_asked(&self, earlier: &Answers) -> bool {
        self.when.is_none_or(|(key, answers)| answers.contains(&earlier.get(key)))
    }
}

/// It has no `Debug`, since it can hold passwords.
#[derive(Clone, Default)]
pub struct Answers(BTreeMap<&'static str, String>);

impl Answers {
    /// The answers to those questions that are asked. `given` returns nothing to take the default.
    pub fn to(questions: &[Question], given: impl Fn(&Question) -> Option<String>) -> Self {
        let mut answers = Self::default();
        for question in questions {
            if question.is_asked(&answers) {
                let answer = given(question).unwrap_or_else(|| question.default.clone());
                answers.0.insert(question.key, answer.trim().to_owned());
            }
        }
        answers
    }

    /// Empty if the question was not asked.
    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    /// What is no number stays text, for the validator to name.
    pub fn number(&self, key: &str) -> Value {
        self.get(key).parse::<u32>().map_or_else(|_| self.get(key).into(), Value::from)
    }

    /// Sets the field that each key is the path of, unless its answer is empty.
    pub fn copy_into(&self, file: &mut Value, keys: &[&str]) {
        for key in keys.iter().filter(|key| !self.get(key).is_empty()) {
            FieldPath::dotted(key).set(file, self.get(key).into());
        }
    }

    /// The items of an answer, which commas or spaces separate.
    pub fn list(&self, key: &str) -> Vec<&str> {
        self.get(key).split([',', ' ']).filter(|item| !item.is_empty()).collect()
    }
}
