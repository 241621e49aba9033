//! `campaign`: the latest that is unfinished, or a new one.

use super::args;
use super::failure::Failure;
use super::home::Home;
use super::screen::Screen;
use crate::content::campaign::BySide;
use crate::net::Wake;
use crate::players::Level;
use crate::table::{Contest, Holder, Series, War};

/// With its players still to be chosen.
pub fn muster(home: &Home, reference: &str) -> Result<Screen, Failure> {
    let war = War::new(home.library.campaign(reference)?.into(), BySide::new());
    Screen::campaign(Series::new(Contest::Campaign(war), None))
}

/// Does all that can fail before the terminal is taken, and returns what then puts up the screen.
pub fn open(
    home: &Home,
    options: &args::Campaign,
) -> Result<impl FnOnce(&Home, Wake) -> Result<Screen, Failure> + use<>, Failure> {
    let campaign = home.library.campaign(&options.file)?;
    let id = Some(campaign.id());
    let mut holders = BySide::new();
    let sides: Vec<String> = campaign.first_battle()?.rules.sides.ids().map(String::from).collect();
    for args::Assignment { who, holder } in options.player.iter().chain(&options.computer) {
        let side = who.to_lowercase();
        if !sides.contains(&side) {
            return Err(Failure::Usage(format!(
                "`{who}` is not a side of this campaign: {}",
                sides.join(", ")
            )));
        }
        if *holder == Holder::Computer(Level::Solo) {
            return Err(Failure::Usage(
                "in a campaign, `regular` plays a solo procedure wherever there is one".into(),
            ));
        }
        if holders.insert(side, holder.clone()).is_some() {
            return Err(Failure::Usage(format!("`{who}` is given to two players")));
        }
    }
    if !holders.is_empty() {
        let holder = |side: &String| holders.get(side).cloned().unwrap_or(Holder::Person(String::new()));
        holders = sides.iter().map(|side| (side.clone(), holder(side))).collect();
    }
    let mut saves = home.saves.latest().take_while(|_| !options.new);
    let saved =
        saves.find(|save| save.is_unfinished() && save.series().is_some_and(|series| series.campaign == id));
    let resumed = saved.map(|save| home.resume(&save.path)).transpose()?;
    let series = Series::new(Contest::Campaign(War::new(campaign.into(), holders)), options.seed);
    Ok(move |home: &Home, wake| match resumed {
        Some((table, notice)) => Screen::resumed(home, table, notice, wake),
        None => Screen::campaign(series),
    })
}
