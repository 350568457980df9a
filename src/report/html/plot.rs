//! Charts on two axes. Marks are placed in percentages rather than in a scaled picture, so that
//! text keeps its size on a phone, and coloured by class, so that dark mode is a style sheet.
//! Charting crates offer neither.

use maud::{Markup, html};

use super::{Colour, legend};
use crate::arena::stats::Estimate;
use crate::report::text::figures::fixed;

/// A linear scale with round ticks.
#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    pub fn covering(values: impl IntoIterator<Item = f64>) -> Scale {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = match values
            .into_iter()
            .fold((f64::INFINITY, f64::NEG_INFINITY), widen)
        {
            (low, high) if low < high => (low, high),
            (only, _) if only.is_finite() => (only, only + 1.0),
            _ => (0.0, 1.0),
        };
        let rough = (high - low) / 6.0;
        let power = libm::pow(10.0, libm::floor(libm::log10(rough)));
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * power)
            .into_iter()
            .find(|&step| step >= rough);
        let step = step.unwrap_or(10.0 * power);
        Scale {
            low: (low / step + 1e-9).floor() * step,
            high: (high / step - 1e-9).ceil() * step,
            step,
        }
    }

    /// From 0 to 100.
    pub fn place(self, value: f64) -> f64 {
        (1e4 * (value - self.low) / (self.high - self.low)).round() / 100.0
    }

    /// Each tick's place and label.
    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-libm::log10(self.step) - 1e-9).ceil().max(0.0) as usize;
        let count = ((self.high - self.low) / self.step).round() as u32;
        let values = (0..=count).map(move |tick| self.low + f64::from(tick) * self.step);
        values.map(move |value| (self.place(value), fixed(value, decimals)))
    }
}

pub struct Point {
    pub x: f64,
    pub y: Estimate,
    /// Shown on hovering over a dot.
    pub title: String,
    /// Written beside a dot. A name would run into its neighbours.
    pub label: Option<usize>,
}

impl Point {
    pub fn at(x: f64, y: f64) -> Point {
        Point {
            x,
            y: Estimate {
                value: y,
                interval: None,
            },
            title: String::new(),
            label: None,
        }
    }
}

pub struct Series {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    Lines,
    /// With their intervals.
    Dots,
    JoinedDots,
}

pub struct Plot<'a> {
    pub x_title: &'a str,
    pub y_title: &'a str,
    pub marks: Marks,
    pub series: Vec<Series>,
    /// Named levels, drawn across the plot.
    pub levels: Vec<(f64, &'a str)>,
}

fn percent(place: f64) -> String {
    format!("{}%", fixed(place, 2))
}

impl Plot<'_> {
    pub fn draw(&self) -> Markup {
        self.draw_with_trend(&[])
    }

    /// With a dashed line through these points.
    pub fn draw_with_trend(&self, trend: &[Point]) -> Markup {
        let points = || {
            self.series
                .iter()
                .flat_map(|series| &series.points)
                .chain(trend)
        };
        let x = Scale::covering(points().map(|point| point.x));
        let floor = (self.marks == Marks::Lines).then_some(0.0);
        let levels = self.levels.iter().map(|level| level.0).chain(floor);
        let y = Scale::covering(points().flat_map(|point| point.y.ends()).chain(levels));
        let down = |value: f64| percent(100.0 - y.place(value));
        let path = |points: &[Point]| {
            let corner = |it: &Point| {
                format!(
                    "{},{}",
                    x.place(it.x),
                    fixed(100.0 - y.place(it.y.value), 2)
                )
            };
            points.iter().map(corner).collect::<Vec<_>>().join(" ")
        };
        let named = self.series.iter().filter(|series| !series.name.is_empty());
        html! {
            figure.plot {
                (legend(named.map(|series| (series.name.as_str(), series.colour))))
                .y-title { (self.y_title) }
                svg role="img" aria-label={ (self.y_title) " by " (self.x_title) } {
                    @for (place, label) in y.ticks() {
                        @let height = percent(100.0 - place);
                        line.rule x2="100%" y1=(height) y2=(height) {}
                        text.y-tick x="-8" y=(height) { (label) }
                    }
                    @for (place, label) in x.ticks() { text.x-tick x=(percent(place)) y="100%" dy="18" { (label) } }
                    @if !trend.is_empty() { svg viewBox="0 0 100 100" preserveAspectRatio="none" { polyline.trend points=(path(trend)) {} } }
                    @for series in &self.series { g class=(series.colour.class()) {
                        @if self.marks != Marks::Dots {
                            svg viewBox="0 0 100 100" preserveAspectRatio="none" { polyline points=(path(&series.points)) {} }
                        }
                        @if self.marks != Marks::Lines { @for point in &series.points {
                            @let across = percent(x.place(point.x));
                            @if let Some((low, high)) = point.y.interval {
                                line.interval x1=(across) x2=(across) y1=(down(low)) y2=(down(high)) {}
                            }
                            circle cx=(across) cy=(down(point.y.value)) r="3.5" { title { (point.title) } }
                            @if let Some(label) = point.label {
                                text.dot-label x=(across) y=(down(point.y.value)) dx="6" { (label) }
                            }
                        } }
                    } }
                    @for &(level, name) in &self.levels {
                        line.level x2="100%" y1=(down(level)) y2=(down(level)) {}
                        text.level-name x="100%" y=(down(level)) dy="-4" { (name) }
                    }
                }
                .x-title { (self.x_title) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        Scale::covering(values.iter().copied())
            .ticks()
            .map(|tick| tick.1)
            .collect()
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        assert_eq!(labels(&[29.0, 93.0]), ["20", "40", "60", "80", "100"]);
        assert_eq!(labels(&[-0.1, 0.3]), ["-0.1", "0.0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels(&[7.0, 7.0]).first().unwrap(), "7.0");
        assert_eq!(labels(&[]).last().unwrap(), "1.0");
    }
}
