//! The frame of both game viewers. Everything is drawn here, ahead of time, and marked with the
//! steps during which it shows; the script only moves through the steps.

use maud::{Markup, PreEscaped, html};

use super::page;

/// A game as pictures and a log. Step 0 is the start.
pub struct Frames {
    pub stage: Markup,
    /// The text of each step.
    pub log: Vec<Entry>,
    /// For each step, if the stage has a map.
    pub scenes: Vec<Scene>,
}

/// What one step is about.
#[derive(Clone, Default)]
pub struct Scene {
    /// The points of the map that must be in sight. With none, all of it is.
    pub points: Vec<(u32, u32)>,
    /// By the place of their sheets.
    pub units: Vec<usize>,
}

impl Scene {
    /// Left, top, right and bottom.
    fn bounds(&self) -> Option<String> {
        let (across, down) = (
            self.points.iter().map(|it| it.0),
            self.points.iter().map(|it| it.1),
        );
        let (left, top) = (across.clone().min()?, down.clone().min()?);
        Some(format!("{left} {top} {} {}", across.max()?, down.max()?))
    }

    fn unit_list(&self) -> Option<String> {
        let units = Vec::from_iter(self.units.iter().map(usize::to_string));
        (!units.is_empty()).then(|| units.join(" "))
    }
}

pub struct Entry {
    pub text: String,
    /// Whether the page keys stop here.
    pub is_landmark: bool,
}

/// The drawings of one thing through a game, each with the step from which it shows.
#[derive(Default)]
pub struct Track(Vec<(usize, Markup)>);

impl Track {
    pub fn set(&mut self, step: usize, look: Markup) {
        if self.0.last().is_some_and(|last| last.0 == step) {
            self.0.pop();
        }
        if self.0.last().is_none_or(|last| last.1.0 != look.0) {
            self.0.push((step, look));
        }
    }

    /// As SVG.
    pub fn draw(&self) -> Markup {
        html! { @for (index, (from, look)) in self.0.iter().enumerate().filter(|it| !it.1.1.0.is_empty()) {
            (during(*from, self.0.get(index + 1).map(|next| next.0), look))
        } }
    }
}

/// SVG that shows from one step, and until just before another.
pub fn during(from: usize, until: Option<usize>, look: &Markup) -> Markup {
    html! { g.off[from > 0] data-from=(from) data-until=[until] { (look) } }
}

pub fn viewer(caption: &str, setting: &str, Frames { stage, log, scenes }: Frames) -> String {
    let buttons = [
        ("first", "|◀", "To the start (Home)"),
        ("back", "◀", "One step back (Left)"),
        ("play", "Play", "Play or pause (Space)"),
        ("next", "▶", "One step on (Right)"),
        ("last", "▶|", "To the end (End)"),
    ];
    let body = html! {
        h1 { (caption) }
        p.note { (setting) "." span.keys { " Keys: ← → step, Page Up and Page Down leap, Space plays." } }
        nav {
            @for (id, label, title) in buttons { button id=(id) title=(title) aria-label=(title) { (label) } }
            input #slider type="range" min="0" max=(log.len() - 1) value="0" aria-label="Step";
            output #counter {}
            @if !scenes.is_empty() { button #zoom title="Follow the action, or show the whole map (Z)" { "Zoom" } }
        }
        main {
            #stage { (stage) }
            ol #log { @for (step, entry) in log.iter().enumerate() {
                @let scene = scenes.get(step);
                li.landmark[entry.is_landmark] data-bounds=[scene.and_then(Scene::bounds)] data-units=[scene.and_then(Scene::unit_list)] {
                    (entry.text.trim_matches('\n'))
                }
            } }
        }
        script { (PreEscaped(include_str!("viewer.js"))) }
    };
    page(
        "A replay by cannonade",
        caption,
        include_str!("viewer.css"),
        &body,
    )
}
