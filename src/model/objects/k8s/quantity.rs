//! Amounts of CPU, memory and the like, such as `250m` and `2Gi`.

use std::collections::BTreeMap;
use std::iter::Sum;

use serde::Deserialize;
use serde_json::Value;

/// In thousandths. What is no quantity reads as none of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "Value")]
pub struct Quantity(pub u64);

/// By the name of the resource. A map would take ten times the room.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Option<BTreeMap<Box<str>, Quantity>>")]
pub struct Amounts(pub Box<[(Box<str>, Quantity)]>);

impl From<Option<BTreeMap<Box<str>, Quantity>>> for Amounts {
    fn from(amounts: Option<BTreeMap<Box<str>, Quantity>>) -> Self {
        Self(amounts.into_iter().flatten().collect())
    }
}

impl Amounts {
    pub fn get(&self, resource: &str) -> Option<Quantity> {
        self.0.iter().find(|(name, _)| **name == *resource).map(|(_, amount)| *amount)
    }
}

const BINARY: [&str; 5] = ["Ki", "Mi", "Gi", "Ti", "Pi"];
const DECIMAL: [&str; 9] = ["n", "u", "m", "", "k", "M", "G", "T", "P"];

impl From<Value> for Quantity {
    fn from(value: Value) -> Self {
        let parse = |text: &str| {
            let number = text.trim_end_matches(char::is_alphabetic);
            let place = |units: &[&str]| {
                (0..).zip(units).find(|(_, unit)| **unit == &text[number.len()..]).map(|it| it.0)
            };
            let binary = place(&BINARY).map(|at| 1024_f64.powi(at + 1));
            Some(number.parse::<f64>().ok()? * binary.or(place(&DECIMAL).map(|at| 1000_f64.powi(at - 3)))?)
        };
        let amount = value.as_f64().or_else(|| parse(value.as_str()?)).unwrap_or_default();
        Self((amount * 1000.0).round() as u64)
    }
}

impl Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        Self(amounts.fold(0, |sum, amount| sum.saturating_add(amount.0)))
    }
}

impl Quantity {
    /// As people write an amount of this resource.
    pub fn of(self, resource: &str) -> String {
        let whole = self.0 as f64 / 1000.0;
        let is_bytes =
            resource.contains("memory") || resource.contains("storage") || resource.contains("hugepages");
        let mut units = (1..6).zip(BINARY).rev().map(|(power, unit)| (whole / 1024_f64.powi(power), unit));
        match units.find(|(amount, _)| is_bytes && *amount >= 1.0) {
            Some((amount, unit)) => format!("{}{unit}", (amount * 10.0).round() / 10.0),
            None if whole < 1.0 && self.0 > 0 => format!("{}m", self.0),
            None => whole.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn amounts_read_and_print_as_kubernetes_writes_them() {
        for (written, resource, shown) in [
            (json!("250m"), "cpu", "250m"),
            (json!("1500m"), "cpu", "1.5"),
            (json!(2), "cpu", "2"),
            (json!("12000000n"), "cpu", "12m"),
            (json!("256Mi"), "memory", "256Mi"),
            (json!("1536Mi"), "memory", "1.5Gi"),
            (json!("129e6"), "memory", "123Mi"),
            (json!("1G"), "ephemeral-storage", "953.7Mi"),
            (json!("many"), "cpu", "0"),
            (json!("-1"), "cpu", "0"),
        ] {
            assert_eq!(Quantity::from(written).of(resource), shown);
        }
    }
}
