//! A straight line through points, by least squares.

use super::estimate::students_t;

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub slope: f64,
    /// The mean of the points.
    centre: (f64, f64),
}

impl Line {
    /// `None` unless the 95% interval of its slope lies above 0.
    pub fn rising(points: &[(f64, f64)]) -> Option<Line> {
        let (count, freedom) = (
            points.len() as f64,
            points.len().checked_sub(2).filter(|&it| it > 0)?,
        );
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(x, y)| term(x, y)).sum::<f64>();
        let centre = (sum(&|x, _| x) / count, sum(&|_, y| y) / count);
        let spread = sum(&|x, _| (x - centre.0) * (x - centre.0));
        let slope = sum(&|x, y| (x - centre.0) * (y - centre.1)) / spread;
        let miss = |x: f64, y: f64| y - centre.1 - slope * (x - centre.0);
        let error = (sum(&|x, y| miss(x, y) * miss(x, y)) / freedom as f64 / spread).sqrt();
        // What is left when every `x` is the same is rounding, not spread.
        (spread > 1e-12 && slope > students_t(freedom as u64) * error)
            .then_some(Line { slope, centre })
    }

    pub fn x_at(self, y: f64) -> f64 {
        self.centre.0 + (y - self.centre.1) / self.slope
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_rise_gives_a_line() {
        let line = Line::rising(&[(0.0, 1.1), (1.0, 2.9), (2.0, 4.9), (3.0, 7.1)]).unwrap();
        assert!((line.slope - 2.0).abs() < 1e-9 && (line.x_at(9.0) - 4.0).abs() < 1e-9);
        assert!(Line::rising(&[(0.0, 1.0), (1.0, 9.0), (2.0, 0.0), (3.0, 4.0)]).is_none());
        assert!(Line::rising(&[(0.1, 1.0), (0.1, 2.0), (0.1, 3.0)]).is_none());
        assert!(Line::rising(&[(0.0, 1.0), (1.0, 2.0)]).is_none());
    }
}
