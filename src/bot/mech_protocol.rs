//! The JSON lines that follow `ready mech` (`docs/mech-bots.md`).

use serde::Serialize;
use serde_json::{Value, json};

use super::protocol::seed_for_bot;
use crate::base::game::Side;
use crate::base::problem::{Problem, excerpt};
use crate::base::rng::Random;
use crate::mech::{Answer, Question, Record};

#[derive(Serialize)]
struct Message<T> {
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(flatten)]
    body: T,
}

fn line(r#type: &'static str, seed: Option<u64>, body: impl Serialize) -> String {
    serde_json::to_string(&Message { r#type, seed, body }).expect("a message is plain data") + "\n"
}

pub(super) fn series(games: u64) -> String {
    line("series", None, json!({"games": games}))
}

pub(super) fn game(question: &Question, random: &mut Random) -> String {
    line("game", Some(seed_for_bot(random)), question.game())
}

pub(super) fn decide(question: &Question) -> String {
    line("decide", None, question.decision())
}

pub(super) fn end(record: &Record, side: Side) -> String {
    let result = match record.winner {
        Some(winner) if winner == side => "won",
        Some(_) => "lost",
        None => "draw",
    };
    line(
        "end",
        None,
        json!({"result": result, "turns": record.turns}),
    )
}

pub(super) fn read_answer(line: &str) -> Result<Answer, Problem> {
    // Some languages write every number with a point.
    let place = |value: &Value| {
        let number = value.as_f64().filter(|it| *it >= 0.0 && it.fract() == 0.0);
        number.map(|it| it as usize)
    };
    let message: Value = serde_json::from_str(line).unwrap_or_default();
    let answer = match &message["choose"] {
        Value::String(word) => (word.eq_ignore_ascii_case("veteran")).then_some(Answer::Veteran),
        Value::Array(all) => (all.iter().map(place).collect::<Option<_>>()).map(Answer::Choices),
        one => place(one).map(|it| Answer::Choices(vec![it])),
    };
    answer.ok_or_else(|| {
        Problem::new(format!(
            r#"answered `{}`, not JSON like {{"choose": 3}}, {{"choose": [1, 4]}} or {{"choose": "veteran"}}"#,
            excerpt(line)
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_an_id_a_list_or_the_veteran() {
        for (line, answer) in [
            (r#"{"choose": 3}"#, "3"),
            (r#"{"choose":3.0,"why":"cover"}"#, "3"),
            (r#"{"choose": [4, 1]}"#, "4,1"),
            (r#"{"choose": []}"#, "-"),
            (r#"{"choose": "Veteran"}"#, "v"),
        ] {
            assert_eq!(read_answer(line), answer.parse(), "{line}");
        }
        let values = ["-1", "0.5", "null", "true", r#""3""#, "[[1]]", "{}"];
        let lines = values.map(|value| format!(r#"{{"choose": {value}}}"#));
        for line in lines
            .iter()
            .map(String::as_str)
            .chain(["3", "[1]", "{'choose': 3}"])
        {
            assert!(read_answer(line).is_err(), "{line}");
        }
    }
}
