//! The pictures of comparisons, sweeps and tunings.

use maud::{Markup, html};

use super::bars::{self, Dot};
use super::curves::thinned;
use super::plot::{Marks, Plot, Point, Series};
use super::{Colour, figure, robustness};
use crate::arena::plan::Schedule;
use crate::arena::tally::Tally;
use crate::base::game::Side;
use crate::base::text::counted;
use crate::report::csv::Seat;
use crate::report::presentation::NamedFigure;
use crate::report::results::Results;
use crate::report::text::answer::difference;
use crate::report::text::figures::fixed;
use crate::study::{Comparison, Goal, ROUNDS, SearchRange, Trial, Tuning};

pub fn sections(run: &Results) -> Markup {
    html! {
        (robustness::sections(run))
        @if let Some(picture) = run.findings.comparison.as_ref().and_then(|it| comparison(run, it)) { (picture) }
        @match (&run.findings.tuning, &run.findings.ladder) {
            (Some(tuning), _) => (trials(tuning, std::slice::from_ref(tuning))),
            (_, Some(ladder)) => @if let Some(first) = ladder.rungs.first() { (trials(first, &ladder.rungs)) },
            _ => @for (index, (name, _)) in run.plan.players[0].swept.iter().enumerate() { (sweep(run, index, name)) },
        }
    }
}

fn comparison(run: &Results, comparison: &Comparison) -> Option<Markup> {
    let (main, Comparison { a, b, margin, .. }) = (run.plan.main_figure(), comparison);
    let estimate = comparison.difference.estimate()?;
    let (scale, unit) = if main.is_fraction() {
        (100.0, ", in points")
    } else {
        (1.0, "")
    };
    let margin = margin * scale;
    let dot = Dot {
        name: format!("{a} minus {b}"),
        colour: Colour::Neutral,
        estimate: estimate.map(|it| it * scale),
        text: difference(main, estimate),
    };
    let title = format!("difference in {}{unit}", main.column().replace('_', " "));
    let seeds = comparison
        .difference
        .widest()
        .map(|it| run.plan.seed.of_game(it.0).to_string());
    let mut note = format!(
        "On the same seeds, with an interval that allows for stopping early. The band is ±{margin}, which counts as equal."
    );
    let seeds = Vec::from_iter(seeds).join(", ");
    if !seeds.is_empty() {
        note += &format!(" They differ most on the seeds {seeds}.");
    }
    Some(figure(
        "difference",
        "The difference",
        &note,
        &bars::dots(&title, vec![dot], Some((-margin, margin))),
    ))
}

/// A name, and the tally at each value of a parameter.
type Line<'a> = (String, Vec<(f64, &'a Tally)>);

/// Each figure against one swept parameter, with a line for each value of everything else.
fn sweep(run: &Results, index: usize, name: &str) -> Markup {
    let mut lines: Vec<Line> = Vec::new();
    let is_challenger = |seat: &Seat| {
        seat.side == Side::A && (run.plan.is_solo() || seat.opponent().swept.is_empty())
    };
    for seat in Seat::all(run).filter(is_challenger) {
        let player = seat.player();
        let Some(Ok(x)) = player.swept.get(index).map(|(_, value)| value.parse()) else {
            continue;
        };
        let others = player.swept.iter().filter(|(other, _)| other != name);
        let mut label: Vec<String> = others
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        // In solo games a swept part is told by its parameters, and the other by its name.
        let fixed_parts = [&player.strategy.label[..], player.placement_label()];
        let is_swept = |part: &&str| {
            player.swept.iter().any(|(name, value)| {
                part.contains(&format!(
                    "{}={value}",
                    name.trim_start_matches("placement.")
                ))
            })
        };
        match run.plan.schedule {
            Schedule::Solo => label.extend(
                fixed_parts
                    .into_iter()
                    .filter(|it| !is_swept(it))
                    .map(str::to_owned),
            ),
            _ => label.push(format!("against {}", run.name(seat.pairing.b))),
        }
        let label = label.join(", ");
        match lines.iter_mut().find(|line| line.0 == label) {
            Some(line) => line.1.push((x, seat.tally)),
            None => lines.push((label, vec![(x, seat.tally)])),
        }
    }
    lines
        .iter_mut()
        .for_each(|line| line.1.sort_by(|x, y| x.0.total_cmp(&y.0)));
    let (all, lines) = (lines.len(), thinned(lines));
    let plot = |&(y_title, figure): &NamedFigure| {
        let series = |(place, (label, tallies)): (usize, &Line)| {
            let point = |&(x, tally): &(f64, &Tally)| {
                let y = figure(tally)?.map(|it| {
                    if y_title.starts_with('%') {
                        100.0 * it
                    } else {
                        it
                    }
                });
                Some(Point {
                    x,
                    y,
                    title: format!("{name}={x}: {}", fixed(y.value, 3)),
                    label: None,
                })
            };
            let (name, colour) = match lines.len() {
                1 => (String::new(), Colour::Neutral),
                _ => (label.clone(), Colour::Cause(place)),
            };
            Series {
                name,
                colour,
                points: tallies.iter().filter_map(point).collect(),
            }
        };
        let series = lines.iter().enumerate().map(series).collect();
        Plot {
            x_title: name,
            y_title,
            marks: Marks::JoinedDots,
            series,
            levels: Vec::new(),
        }
        .draw()
    };
    let picture = html! { .pair { @for figure in run.game.sweep_figures() { (plot(figure)) } } };
    let note = match &lines[..] {
        [] => return html! {},
        [(only, _)] if !only.is_empty() => format!("With 95% intervals; {only}."),
        _ if lines.len() < all => format!(
            "With 95% intervals. These are {} of the {all} lines; summary.csv has them all.",
            lines.len()
        ),
        _ => "With 95% intervals.".to_owned(),
    };
    figure(
        &format!("sweep-{name}"),
        &format!("The effect of {name}"),
        &note,
        &picture,
    )
}

/// Of `all` the searches, which have the ranges and the metric of `tuning`.
fn trials(tuning: &Tuning, all: &[Tuning]) -> Markup {
    let plot = |index: usize, range: &SearchRange| {
        let point = |trial: &Trial| {
            let title = format!("round {}, {}", trial.round, counted(trial.games, "game"));
            Some(Point {
                title,
                ..Point::at(trial.values[index], trial.figure?)
            })
        };
        let series = |name: &str, colour, is_late: bool| {
            let trials = all
                .iter()
                .flat_map(|it| &it.trials)
                .filter(|trial| (trial.round > ROUNDS / 2) == is_late);
            Series {
                name: name.to_owned(),
                colour,
                points: trials.filter_map(point).collect(),
            }
        };
        let series = vec![
            series("early rounds", Colour::Draw, false),
            series("late rounds", Colour::Neutral, true),
        ];
        let level = |it: &Tuning| match it.goal {
            Goal::Target(target) => Some((target, "target")),
            Goal::Highest | Goal::Lowest => None,
        };
        let levels = all.iter().filter_map(level).collect();
        Plot {
            x_title: &range.name,
            y_title: &tuning.metric,
            marks: Marks::Dots,
            series,
            levels,
        }
        .draw()
    };
    let picture = html! { .pair { @for (index, range) in tuning.ranges.iter().enumerate() { (plot(index, range)) } } };
    figure(
        "trials",
        "The trials",
        "Each dot is one setting. Early rounds range widely on few games; late ones close in.",
        &picture,
    )
}
