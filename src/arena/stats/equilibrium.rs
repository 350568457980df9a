//! The equilibrium of a zero-sum game in which the rows want a figure low and the columns want it
//! high, as shooters and placements do with the mean number of shots.

use microlp::{ComparisonOp, OptimizationDirection, Problem as Program};

use super::Estimate;

/// The mixes that neither player can improve on.
#[derive(Debug)]
pub struct Equilibrium {
    /// The figure when both play their mix.
    pub value: Estimate,
    pub rows: Vec<Choice>,
    pub columns: Vec<Choice>,
}

/// One pure choice of either player.
#[derive(Debug)]
pub struct Choice {
    /// Its share of the equilibrium mix.
    pub weight: f64,
    /// The opponent's best answer to always making this choice.
    pub answer: usize,
    /// The figure against that answer.
    pub worst: f64,
    /// How much worse than the equilibrium that is.
    pub exploitability: f64,
}

/// Solves the game in which `estimates[row][column]` is the figure.
pub fn equilibrium(estimates: &[Vec<Estimate>]) -> Option<Equilibrium> {
    let means = |row: &Vec<Estimate>| row.iter().map(|mean| mean.value).collect();
    let figures: Vec<Vec<f64>> = estimates.iter().map(means).collect();
    // To want the figure high is to want its negative low.
    let negated_column = |column: usize| figures.iter().map(|row| -row[column]).collect();
    let column_losses: Vec<Vec<f64>> = (0..figures.first()?.len()).map(negated_column).collect();
    let (value, rows) = minimax(&figures)?;
    let (_, columns) = minimax(&column_losses)?;
    // The value is a weighted mean of the cells. They share their seeds, so their margins are
    // added as if their errors all went the same way.
    let mut margin = 0.0;
    for (cells, row) in estimates.iter().zip(&rows) {
        for (cell, column) in cells.iter().zip(&columns) {
            margin += row.weight * column.weight * cell.margin().unwrap_or(0.0);
        }
    }
    Some(Equilibrium {
        value: Estimate::around(value, margin),
        rows,
        columns,
    })
}

/// The mix of rows whose worst expected loss over the columns is least, and that loss.
fn minimax(losses: &[Vec<f64>]) -> Option<(f64, Vec<Choice>)> {
    let mut program = Program::new(OptimizationDirection::Minimize);
    let all_losses = || losses.iter().flatten().copied();
    let least = all_losses().reduce(f64::min)?;
    let worst = program.add_var(1.0, (least, f64::INFINITY));
    let weight = |_| program.add_var(0.0, (0.0, 1.0));
    let weights: Vec<_> = losses.iter().map(weight).collect();
    let total = weights.iter().map(|&weight| (weight, 1.0));
    program.add_constraint(total, ComparisonOp::Eq, 1.0);
    for column in 0..losses[0].len() {
        let rows = weights.iter().zip(losses);
        let loss = rows.map(|(&weight, row)| (weight, row[column]));
        program.add_constraint(loss.chain([(worst, -1.0)]), ComparisonOp::Le, 0.0);
    }
    let solution = program.solve().ok()?.into_solution().ok()?;
    let value = solution.objective();
    let choice = |(row, &weight): (&Vec<f64>, _)| {
        let answers = row.iter().copied().enumerate().rev();
        let (answer, loss) = answers.max_by(|x, y| x.1.total_cmp(&y.1))?;
        Some(Choice {
            weight: solution.var_value(weight).max(0.0),
            answer,
            worst: loss.abs(),
            exploitability: (loss - value).max(0.0),
        })
    };
    let choices: Option<_> = losses.iter().zip(&weights).map(choice).collect();
    Some((value, choices?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weights(choices: &[Choice]) -> Vec<f64> {
        let rounded = |choice: &Choice| (choice.weight * 1e6).round() / 1e6;
        choices.iter().map(rounded).collect()
    }

    fn solved(shots: &[[f64; 2]]) -> Equilibrium {
        let row = |row: &[f64; 2]| row.map(|mean| Estimate::around(mean, 0.5)).into();
        equilibrium(&shots.iter().map(row).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn specialists_are_mixed_and_a_dominated_shooter_is_dropped() {
        let found = solved(&[[50.0, 62.0], [58.0, 54.0], [70.0, 70.0]]);
        assert!((found.value.value - 56.0).abs() < 1e-9);
        assert!((found.value.margin().unwrap() - 0.5).abs() < 1e-9);
        assert_eq!(weights(&found.rows), [0.25, 0.75, 0.0]);
        assert_eq!(weights(&found.columns), [0.5, 0.5]);
        let (shooter, placement) = (&found.rows[0], &found.columns[1]);
        assert_eq!((shooter.answer, shooter.worst), (1, 62.0));
        assert_eq!((placement.answer, placement.worst), (1, 54.0));
        assert!((shooter.exploitability - 6.0).abs() < 1e-9);
        assert!((placement.exploitability - 2.0).abs() < 1e-9);
    }

    #[test]
    fn a_saddle_point_needs_no_mix() {
        let found = solved(&[[60.0, 64.0], [55.0, 57.0]]);
        assert_eq!(weights(&found.rows), [0.0, 1.0]);
        assert_eq!(weights(&found.columns), [0.0, 1.0]);
    }
}
