//! A report's games that are worth seeing: in viewers of their own, and as commands.

use maud::{Markup, html};

use super::figure;
use crate::arena::ExternalPlayers;
use crate::arena::tally::{Notable, Notables};
use crate::base::game::Side;
use crate::base::text::{argument, arguments, counted};
use crate::report::ReplayedGame;
use crate::report::results::Results;
use crate::store::GameId;
use crate::store::run_json::Notes;

/// Of one game that is played again for the page: about a fifth of a second.
const MAX_COST: u64 = 800_000;
/// Of all the viewers together, so that the page can still be sent by mail.
const MAX_BYTES: usize = 1_000_000;

struct Pick {
    id: GameId,
    title: String,
    /// For its file.
    name: &'static str,
}

fn picks(run: &Results) -> Vec<Pick> {
    let pick = |name, about: String, matchup: usize, game: u64| {
        let id = GameId::numbered(&run.plan, matchup, game).ok()?;
        let title = format!(
            "{about}: matchup {matchup}, {}",
            run.title(id.pairing(&run.plan))
        );
        Some(Pick { id, title, name })
    };
    if let Some(&game) = run.games_that_differ_most().first() {
        let halves = ["a", "b"].into_iter().zip(run.first_matchups_compared());
        let half = |(name, matchup)| pick(name, "Where they differ most".to_owned(), matchup, game);
        return halves.filter_map(half).collect();
    }
    let notable = |name, of: fn(&Notables) -> Option<Notable>, sign: i64| {
        let games = run
            .matchups()
            .filter_map(|(number, _, it)| Some((number, of(&it.notable)?)));
        let (matchup, game) = games.min_by_key(|it| sign * i64::from(it.1.length))?;
        let length = counted(game.length.into(), run.game.length_noun());
        pick(
            name,
            format!("The {name} game, of {length}"),
            matchup,
            game.game,
        )
    };
    let all = [
        notable("first", |it| it.first, 0),
        notable("shortest", |it| it.shortest, 1),
        notable("longest", |it| it.longest, -1),
    ];
    let mut picks = Vec::from_iter(all.into_iter().flatten());
    picks.dedup_by_key(|it| (it.id.matchup, it.id.number));
    picks
}

/// Of a finished run. Games of bots are left to their commands, as are very slow or long ones.
pub fn viewers(run: &Results) -> Markup {
    let (plan, mut room) = (&run.plan, MAX_BYTES);
    let viewer = |pick: Pick| {
        let pairing = pick.id.pairing(plan);
        let players = Side::BOTH.map(|side| &plan.players[pairing[side]]);
        let cost: u64 = players.iter().map(|it| plan.setting.cost(it)).sum();
        if !run.complete
            || cost * plan.series.unwrap_or(1) > MAX_COST
            || players.iter().any(|it| it.is_external())
        {
            return None;
        }
        let matchup = plan.matchup(pairing, &ExternalPlayers::default()).ok()?;
        let replay = pick.id.replay(plan, &*matchup).ok()?;
        let page = ReplayedGame::new(plan, pick.id, &replay, run.game).html();
        let viewer = html! { details { summary { (pick.title) } iframe title=(pick.title) srcdoc=(page) {} } };
        room = room.checked_sub(viewer.0.len())?;
        Some(viewer)
    };
    let viewers = Vec::from_iter(picks(run).into_iter().filter_map(viewer));
    html! { @if !viewers.is_empty() {
        (figure("games", "Watch a game", "", &html! { @for viewer in &viewers { (viewer) } }))
    } }
}

/// To be pasted in the results folder. The notes hold the arguments that started the run, if they are known.
pub fn commands(run: &Results, notes: &Notes) -> Markup {
    let (original, bots) = (arguments(&notes.command), arguments(&notes.bot_flags));
    // A bot's command names its files from the folder in which the run was started.
    let places = notes.places.as_ref().filter(|_| !bots.is_empty());
    let folder = argument(places.map_or(".", |it| &it.results));
    let again = argument(&places.map_or("again".to_owned(), |it| format!("{}/again", it.results)))
        .into_owned();
    let command = |words: String, file: Option<&str>| {
        let (command, saved) = (
            format!("cannonade {words}{bots}"),
            file.map(|it| format!(" > {it}.html")).unwrap_or_default(),
        );
        match places.map(|it| argument(&it.start)) {
            None => command + &saved,
            Some(start) if cfg!(windows) => {
                format!("& {{ pushd {start}; {command}; popd }}{saved}")
            }
            Some(start) => format!("(cd {start} && {command}){saved}"),
        }
    };
    html! { dl {
        dt { "These matchups, from the stored scenario and seed " (run.plan.seed) }
        dd { code { (command(format!("run {folder} --out {again}"), None)) } }
        @for Pick { id, title, name } in picks(run) {
            dt { (title) }
            dd { code { (command(format!("replay {folder} --matchup {} --seed {} --format html", id.matchup, id.seed), Some(name))) } }
        }
        @if !original.is_empty() {
            dt { "The command that made this run, from where it was started" }
            dd { code { "cannonade" (original) } }
        }
    } }
}
