//! Figures, and the rows that compare them.

use std::fmt;

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Seconds,
    Mebibytes,
    Count,
}

/// The samples of one measurement, in rising order.
pub(crate) struct Figure {
    unit: Unit,
    samples: Vec<f64>,
}

impl Figure {
    pub(crate) fn of(unit: Unit, samples: impl IntoIterator<Item = f64>) -> Self {
        let mut samples = Vec::from_iter(samples);
        samples.sort_by(f64::total_cmp);
        Self { unit, samples }
    }

    /// `sample` measures each of the things once, so a change of load falls on all of them alike.
    pub(crate) fn in_turn<const N: usize>(
        unit: Unit,
        times: usize,
        sample: impl FnMut() -> [f64; N],
    ) -> [Self; N] {
        let rounds = Vec::from_iter(std::iter::repeat_with(sample).take(times));
        std::array::from_fn(|index| Self::of(unit, rounds.iter().map(|round| round[index])))
    }

    fn percentile(&self, percent: usize) -> f64 {
        self.samples[self.samples.len() * percent / 100]
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, median, high] = [10, 50, 90].map(|percent| self.percentile(percent));
        let (scale, name) = match self.unit {
            Unit::Count => return write!(out, "{median}"),
            Unit::Mebibytes => (1.0, "MiB"),
            Unit::Seconds if median < 1.0 => (1000.0, "ms"),
            Unit::Seconds => (1.0, "s"),
        };
        let places = decimal_places(median * scale);
        let [low, median, high] = [low, median, high].map(|value| value * scale);
        write!(out, "{median:.places$} {name} ({low:.places$}–{high:.places$})")
    }
}

/// For three significant digits.
fn decimal_places(value: f64) -> usize {
    [100.0, 10.0].into_iter().filter(|&limit| value < limit).count()
}

pub(crate) fn print_head() {
    println!("| part | what | munjigi | against | its figure | ratio |");
    println!("| --- | --- | --- | --- | --- | --- |");
}

pub(crate) fn print_row(part: &str, what: &str, ours: &Figure, against: &str, theirs: &Figure) {
    let ratio = ours.percentile(50) / theirs.percentile(50);
    let ratio = if ratio < 1.0 { format!("1/{:.1}", 1.0 / ratio) } else { format!("{ratio:.2}") };
    println!("| `{part}` | {what} | {ours} | {against} | {theirs} | {ratio} |");
}
