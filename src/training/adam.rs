//! The steps of Adam (Kingma and Ba, 2014).

/// How slowly the means of the gradient and of its square forget.
const MEMORY: [f32; 2] = [0.9, 0.995];

pub struct Adam {
    /// For each weight, the running means of its slope and of that squared.
    moments: Vec<[f32; 2]>,
    /// What is left of the zeros that the two started from.
    unfilled: [f32; 2],
}

impl Adam {
    pub fn new(weights: usize) -> Adam {
        Adam {
            moments: vec![[0.0; 2]; weights],
            unfilled: [1.0; 2],
        }
    }

    /// Takes each weight's slope and its own rate, and gives its step.
    pub fn steps(&mut self, slopes: impl Iterator<Item = (f32, f32)>) -> impl Iterator<Item = f32> {
        self.unfilled = [0, 1].map(|moment| self.unfilled[moment] * MEMORY[moment]);
        let unfilled = self.unfilled;
        let moments = self.moments.iter_mut().zip(slopes);
        moments.map(move |([mean, square], (slope, rate))| {
            *mean += (1.0 - MEMORY[0]) * (slope - *mean);
            *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
            let spread = (*square / (1.0 - unfilled[1])).sqrt() + 1e-4;
            rate * *mean / (1.0 - unfilled[0]) / spread
        })
    }
}
