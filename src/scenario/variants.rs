//! Variants of a plan's first player, for sweeps, comparisons and tuning.

use crate::arena::plan::{Part, Plan, Player, Strategy, without_parameters};
use crate::base::problem::Problem;
use crate::base::spec::{Kind, Param, Spec};

/// One parameter of the first player.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub part: Part,
    pub param: &'static Param,
    /// The parameter's name, behind `placement.` where the AI has one of that name too.
    pub name: String,
}

impl Part {
    pub fn of(self, player: &Player) -> Option<&Strategy> {
        match self {
            Part::Strategy => Some(&player.strategy),
            Part::Placement => player.placement.as_ref(),
            Part::Units => None,
        }
    }

    /// The parsed strategy, unless it is absent, or external and without parameters.
    fn spec(self, plan: &Plan, player: &Player) -> Option<Spec> {
        if self == Part::Units {
            return plan.setting.units_spec(player);
        }
        let strategy = self.of(player)?;
        match strategy.spec {
            Some(_) => plan.setting.catalogue(self)?.parse(&strategy.label).ok(),
            None => strategy
                .external_spec(plan.setting.external_entry(self)?)
                .ok(),
        }
    }

    /// The strategy of `spec`, which was read from the label of `old`. A label has only its file's
    /// name, so the path is taken from `old` itself.
    fn with_same_file(self, plan: &Plan, old: &Strategy, spec: &Spec) -> Strategy {
        let pinned = || {
            let (key, path) = plan
                .setting
                .catalogue(self)?
                .parse(old.spec.as_ref()?)
                .ok()?
                .path()?;
            let mut whole = spec.clone();
            whole.set(key, &path).ok().map(|()| whole.pinned())
        };
        Strategy {
            label: spec.to_string(),
            spec: Some(pinned().unwrap_or_else(|| spec.pinned())),
        }
    }

    /// `player` with another strategy in this part. A name that was made from the old one follows.
    pub fn replace(self, plan: &Plan, player: &Player, strategy: Strategy) -> Player {
        let mut changed = player.clone();
        match self {
            Part::Placement => changed.placement = Some(strategy),
            _ => changed.strategy = strategy,
        }
        if !plan.has_own_name(player) {
            changed.name = plan.setting.default_name(&changed).unwrap_or(changed.name);
        }
        changed
    }
}

impl Parameter {
    pub fn find(plan: &Plan, name: &str) -> Result<Parameter, Problem> {
        let player = &plan.players[0];
        let mut parameters: Vec<Parameter> = Vec::new();
        for part in [Part::Strategy, Part::Placement, Part::Units] {
            let params = part
                .spec(plan, player)
                .map_or(&[][..], |spec| spec.entry.params);
            for param in params.iter().filter(|param| !param.kind.is_path()) {
                let is_taken = parameters
                    .iter()
                    .any(|parameter| parameter.name == param.name);
                let name = format!("{}{}", if is_taken { "placement." } else { "" }, param.name);
                parameters.push(Parameter { part, param, name });
            }
        }
        let is_named = |parameter: &&Parameter| {
            let qualified = format!("placement.{}", parameter.param.name);
            parameter.name.eq_ignore_ascii_case(name)
                || parameter.part == Part::Placement && qualified.eq_ignore_ascii_case(name)
        };
        parameters.iter().find(is_named).cloned().ok_or_else(|| {
            let owner = &player.strategy.label;
            if parameters.is_empty() {
                return Problem::new(format!("the first player, `{owner}`, has no parameters"));
            }
            let names = parameters.iter().map(|parameter| parameter.name.as_str());
            Problem::unknown(
                &format!("parameter of the first player (`{owner}`)"),
                name,
                names,
            )
        })
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.param.kind, Kind::Whole { .. })
    }

    pub fn value(&self, plan: &Plan, player: &Player) -> String {
        self.part
            .spec(plan, player)
            .map(|spec| spec.text(self.param.name))
            .unwrap_or_default()
    }

    /// `player` with each parameter set to its value.
    pub fn set_all(
        plan: &Plan,
        parameters: &[Parameter],
        values: &[String],
        player: &Player,
    ) -> Result<Player, Problem> {
        let mut changed = player.clone();
        for (parameter, value) in parameters.iter().zip(values) {
            let mut spec = parameter
                .part
                .spec(plan, &changed)
                .expect("a parameter was found on this strategy");
            spec.set(parameter.param.name, value)?;
            let strategy = parameter.part.of(&changed).map(|old| match old.spec {
                None => Strategy::external(without_parameters(&old.label), &spec),
                Some(_) => parameter.part.with_same_file(plan, old, &spec),
            });
            match strategy {
                Some(strategy) => changed = parameter.part.replace(plan, &changed, strategy),
                None => plan
                    .setting
                    .set_for_units(&mut changed, &spec, parameter.param.name),
            }
            changed
                .swept
                .push((parameter.name.clone(), spec.text(parameter.param.name)));
        }
        if changed.name == player.name {
            let settings = changed
                .swept
                .iter()
                .map(|(name, value)| format!("{name}={value}"));
            changed.name = format!(
                "{} ({})",
                player.name,
                settings.collect::<Vec<_>>().join(" ")
            );
        }
        Ok(changed)
    }

    /// Refuses a parameter that appears twice.
    pub fn check_distinct(parameters: &[Parameter]) -> Result<(), Problem> {
        let is_repeat = |&(index, parameter): &(usize, &Parameter)| {
            parameters[..index]
                .iter()
                .any(|it| it.name == parameter.name)
        };
        match parameters.iter().enumerate().find(is_repeat) {
            Some((_, parameter)) => {
                Err(Problem::new(format!("`{}` is given twice", parameter.name)))
            }
            None => Ok(()),
        }
    }
}
