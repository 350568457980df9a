//! Charts with a named row for each player or weapon: they grow downwards, so that a hundred rows
//! read as well as two.

use maud::{Markup, html};

use super::Colour;
use super::plot::Scale;
use crate::arena::stats::Estimate;
use crate::report::text::figures::fixed;

pub struct Dot {
    pub name: String,
    pub colour: Colour,
    pub estimate: Estimate,
    pub text: String,
}

pub struct Stack {
    pub name: String,
    /// Each part's size, colour and name.
    pub parts: Vec<(f64, Colour, String)>,
    pub text: String,
}

fn span(from: f64, to: f64) -> String {
    format!("left:{from}%;width:{}%", fixed(to - from, 2))
}

fn rows(title: &str, scale: Scale, rows: impl Iterator<Item = (String, Markup, String)>) -> Markup {
    let cells = scale.ticks().count() - 1;
    html! {
        figure.rows style={ "--cells:" (cells) } {
            @for (name, marks, text) in rows { .row { .name { (name) } .track { (marks) } .value { (text) } } }
            .row.axis { .track { @for (place, label) in scale.ticks() { span style={ "left:" (place) "%" } { (label) } } } }
            .x-title { (title) }
        }
    }
}

/// Figures with their intervals. `band` is a range to shade behind them.
pub fn dots(title: &str, dots: Vec<Dot>, band: Option<(f64, f64)>) -> Markup {
    let band_ends = band.into_iter().flat_map(<[f64; 2]>::from);
    let scale = Scale::covering(
        dots.iter()
            .flat_map(|dot| dot.estimate.ends())
            .chain(band_ends),
    );
    let row = |dot: Dot| {
        let [low, high] = dot.estimate.ends().map(|end| scale.place(end));
        let marks = html! {
            @if let Some((low, high)) = band { i.band style=(span(scale.place(low), scale.place(high))) {} }
            i class={ "whisker " (dot.colour.class()) } style=(span(low, high)) {}
            i class={ "dot " (dot.colour.class()) } style={ "left:" (scale.place(dot.estimate.value)) "%" } {}
        };
        (dot.name, marks, dot.text)
    };
    rows(title, scale, dots.into_iter().map(row))
}

pub fn stacks(title: &str, stacks: Vec<Stack>) -> Markup {
    let total = |stack: &Stack| stack.parts.iter().map(|part| part.0).sum::<f64>();
    let scale = Scale::covering(stacks.iter().map(total).chain([0.0]));
    let row = |stack: Stack| {
        let marks = html! {
            @for (size, colour, name) in stack.parts.iter().filter(|part| part.0 > 0.0) {
                b class=(colour.class()) style={ "width:" (scale.place(*size)) "%" } title={ (name) ": " (fixed(*size, 1)) } {}
            }
        };
        (stack.name, marks, stack.text)
    };
    rows(title, scale, stacks.into_iter().map(row))
}
