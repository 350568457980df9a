//! The units that `pick` and `balance` may choose from.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::{Filter, MechDraft, Roster};
use super::library::Library;
use crate::base::problem::{Faults, Problem};
use crate::mech::{Design, Origin, Posting, Skill, Unit, built_in_units};
use crate::scenario::{Given, Remarks, Skipped, files};

pub struct UnitPool {
    pub source: Given,
    pub stock: Vec<Stock>,
    /// Whether each unit is there only once, as on a shelf.
    pub is_collection: bool,
    /// Whether the units come with pilots of their own.
    pub has_pilots: bool,
    library: Library,
    /// How many of the library's files are not the pool's own.
    files_before: usize,
}

/// One unit of a pool.
pub struct Stock {
    /// Its name, with a number if an earlier one has the same.
    pub label: String,
    pub unit: Unit,
    origin: Origin,
}

impl UnitPool {
    /// Reads a folder, a zip, `built-in`, a `.mul` or a list of names. Names are looked up as in `draft`.
    pub fn read(
        source: &Given,
        draft: &MechDraft,
        filter: &Filter,
        remarks: &mut Remarks,
    ) -> Result<UnitPool, Problem> {
        let (mut library, path) = (Library::new(&draft.unit_paths)?, source.path());
        (library.approximate, library.skips_unsupported) =
            (draft.approximate, draft.skip_unsupported);
        let (roster, files_before) = (Roster::from_word(source.clone()), library.files().len());
        let units = source.read(|_| match roster {
            Roster::Each(_) => {
                let designs = playable_designs(
                    source,
                    &mut library,
                    filter,
                    draft.plays_vehicles(),
                    remarks,
                )?;
                Ok(designs
                    .into_iter()
                    .map(|it| (Unit::new(it, Skill::default()), Origin::Name))
                    .collect())
            }
            Roster::Force(_) => {
                library.force_with_origins(&path.to_string_lossy(), &files::read_text(&path)?)
            }
            Roster::Units(_) => listed_units(source, &library),
        })?;
        remarks.warnings.extend(library.take_warnings());
        let mut counts: BTreeMap<String, u32> = BTreeMap::new();
        let stock = |(unit, origin): (Unit, Origin)| {
            let name = unit.design.name();
            let count = counts
                .entry(name.to_owned())
                .and_modify(|it| *it += 1)
                .or_insert(1);
            let label = if *count == 1 {
                name.to_owned()
            } else {
                format!("{name} ({count})")
            };
            let posting = Posting {
                arrives: unit.posting.arrives,
                ..Posting::default()
            };
            Stock {
                label,
                unit: Unit { posting, ..unit },
                origin,
            }
        };
        let stock: Vec<Stock> = units
            .into_iter()
            .map(stock)
            .filter(|it| filter.admits(&it.unit.design))
            .collect();
        if stock.is_empty() {
            return Err(none_passes(source));
        }
        Ok(UnitPool {
            source: source.clone(),
            stock,
            is_collection: !matches!(roster, Roster::Each(_)),
            has_pilots: matches!(roster, Roster::Force(_)),
            library,
            files_before,
        })
    }

    /// Whether it is a folder or a zip with unit files, in which names can be looked up.
    pub fn has_files(&self) -> bool {
        self.library.files().len() > self.files_before
    }

    pub fn labelled(&self, label: &str) -> Result<&Unit, Problem> {
        let found = self
            .stock
            .iter()
            .find(|it| it.label.eq_ignore_ascii_case(label.trim()));
        let labels = self.stock.iter().map(|it| it.label.as_str());
        let what = format!("unit of `{}`", self.source.value);
        found
            .map(|it| &it.unit)
            .ok_or_else(|| Problem::unknown(&what, label, labels))
    }

    /// All that a force file can say of the unit in this place.
    pub fn origin(&self, place: usize) -> Origin {
        let Stock { unit, origin, .. } = &self.stock[place];
        match origin {
            Origin::Name => self
                .library
                .file_of(&unit.design)
                .map_or(Origin::Name, Origin::File),
            other => other.clone(),
        }
    }
}

pub fn none_passes(source: &Given) -> Problem {
    Problem::new(format!("no unit of `{}` passes the filter", source.value))
}

/// The playable units of a folder or a zip, or the built-in ones. Unless the filter names a kind,
/// `built-in` is the mechs, and a folder has vehicles only if the scenario `plays_vehicles`.
pub fn playable_designs(
    source: &Given,
    library: &mut Library,
    filter: &Filter,
    plays_vehicles: bool,
    remarks: &mut Remarks,
) -> Result<Vec<Arc<Design>>, Problem> {
    if source.value.eq_ignore_ascii_case(Roster::BUILT_IN) {
        let is_meant = |it: &&Arc<Design>| !it.is_vehicle() || !filter.kinds.is_empty();
        return Ok(built_in_units().filter(is_meant).cloned().collect());
    }
    let (found, mut designs) = (library.search(&source.path())?, Vec::new());
    for file in &found {
        let is_left_out =
            |it: &Arc<Design>| it.is_vehicle() && !plays_vehicles && filter.kinds.is_empty();
        let design = library.design(file).and_then(|it| match is_left_out(&it) {
            true => Err(Problem::unsupported(
                "it is a vehicle, which these rules or tactics do not play",
            )
            .in_file(&file.path)),
            false => Ok(it),
        });
        match design {
            Ok(design) => designs.push(design),
            Err(mut problem) => {
                // It goes into a CSV file, which must not depend on where the folder lies.
                problem.message = problem.message.replace(&file.path, &file.name);
                remarks.skipped.push(Skipped {
                    file: file.name.clone(),
                    problem,
                });
            }
        }
    }
    // So that `against` can name a unit of the folder that the filter leaves out.
    library.add(found);
    if let ([], [first, ..]) = (&designs[..], &remarks.skipped[..]) {
        let (name, problem) = (&source.value, &first.problem);
        return Err(Problem::new(format!(
            "no unit of `{name}` can be played; the first: {problem}"
        )));
    }
    Ok(designs)
}

/// The units of a text file with a name or a path on each line. `#` starts a comment line.
fn listed_units(source: &Given, library: &Library) -> Result<Vec<(Unit, Origin)>, Problem> {
    const KINDS: &str = "a pool is a folder, a zip, `built-in`, a .mul file, or a text file with a unit's name on each line";
    let path = source.path();
    if !path.exists() {
        return Err(Problem::new(format!(
            "there is no `{}`: {KINDS}",
            source.value
        )));
    } else if ["mtf", "blk", "toml"]
        .iter()
        .any(|it| files::has_extension(&path, it))
    {
        return Err(Problem::new(format!(
            "`{}` is not a pool: {KINDS}",
            source.value
        )));
    }
    let (mut units, mut faults) = (Vec::new(), Faults::default());
    for line in Given::lines_of(&path)? {
        match library.find(&line) {
            Ok(designs) => {
                let is_a_file = ["mtf", "blk"]
                    .iter()
                    .any(|it| files::has_extension(&line.path(), it))
                    && designs.len() == 1;
                let origin = if is_a_file {
                    Origin::File(files::read_text(&line.path())?)
                } else {
                    Origin::Name
                };
                units.extend(
                    designs
                        .into_iter()
                        .map(|it| (Unit::new(it, Skill::default()), origin.clone())),
                );
            }
            Err(problem) if library.skips(&line.value, &problem) => {}
            Err(mut problem) => {
                if problem.is_unsupported() {
                    problem.message += " (`--skip-unsupported` leaves it out of the pool)";
                }
                faults.add(problem);
            }
        }
    }
    faults.check()?;
    if units.is_empty() {
        return Err(Problem::new(format!(
            "`{}` names no unit that can be played",
            source.value
        )));
    }
    Ok(units)
}
