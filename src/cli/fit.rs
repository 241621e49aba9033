//! `fit`.

use std::io::{self, Write};
use std::path::Path;

use super::failure::Failure;
use super::sim::progress_bar;
use crate::engine::Sort;
use crate::fit::{self, Boards, Calibration, Course};

fn name(sort: Sort) -> String {
    format!("{sort:?}").to_lowercase()
}

fn sorts(named: &[String]) -> Result<Vec<Sort>, Failure> {
    let find = |wanted: &String| Sort::ALL.into_iter().find(|&sort| name(sort).eq_ignore_ascii_case(wanted));
    let unknown = || Failure::Usage(format!("the sorts of game are: {}", Sort::ALL.map(name).join(", ")));
    if named.is_empty() {
        Ok(Sort::ALL.into())
    } else {
        named.iter().map(find).collect::<Option<_>>().ok_or_else(unknown)
    }
}

pub fn write_weights(folder: &Path, named: &[String]) -> Result<(), Failure> {
    let sorts = sorts(named)?;
    std::fs::create_dir_all(folder)?;
    for sort in sorts {
        let course = Course::of(sort);
        let bar = progress_bar(course.batches() as u64, "batches");
        let (network, policy) = fit::fit(&Boards::of(sort)?.with_invented()?, course, &|| bar.inc(1));
        bar.finish_and_clear();
        write(&folder.join(format!("{}.json", name(sort))), &network.to_json())?;
        if course.practice.batches > 0 {
            let json = policy.to_json().map_err(io::Error::from)?;
            write(&folder.join(format!("{}-policy.json", name(sort))), &json)?;
        }
    }
    Ok(())
}

fn write(path: &Path, json: &str) -> io::Result<()> {
    std::fs::write(path, json)?;
    writeln!(io::stdout(), "Wrote {}.", path.display())
}

/// Of the weights that are built in.
pub fn check(games: u64, named: &[String]) -> Result<(), Failure> {
    let row = |label: &str, calibration: &Calibration| {
        let shares = calibration
            .shares()
            .map(|share| share.map_or("   -".into(), |share| format!("{:4.0}", 100.0 * share)));
        writeln!(io::stdout(), "{label:34}{}  {:.3}", shares.concat(), calibration.error())
    };
    writeln!(
        io::stdout(),
        "{:34}{}  Brier",
        "Won, where the chance was put at",
        (0..=10).map(|tenth| format!("{:4}", 10 * tenth)).collect::<Vec<_>>().concat()
    )?;
    let mut all = [Calibration::default(), Calibration::default()];
    for sort in sorts(named)? {
        let Boards { shipped, held_out, .. } = Boards::of(sort)?;
        for ((boards, note), sum) in [(shipped, ""), (held_out, " (held out)")].into_iter().zip(&mut all) {
            for (id, scenario) in boards {
                let calibration = Calibration::of(&scenario, games);
                row(&format!("{id}{note}"), &calibration)?;
                *sum = calibration.plus(sum);
            }
        }
    }
    row("All fitted", &all[0])?;
    Ok(row("All held out", &all[1])?)
}
