//! Where a mover can get to, and by what path.

use smallvec::{SmallVec, smallvec};

use super::{Direction, Grid, Hex};

/// The hexes entered, in order. The start is left out.
pub type Path = SmallVec<[Hex; 4]>;

/// The terms on which a hex may be entered.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// At least 1.
    pub cost: u8,
    /// The move ends here.
    pub stops: bool,
}

#[derive(Clone, Copy, Debug)]
struct Reached {
    hex: Hex,
    spent: u8,
    stops: bool,
    parent: u16,
}

/// Every hex within an allowance of a start, each by its cheapest path.
#[derive(Debug)]
pub struct Reach(SmallVec<[Reached; 40]>);

impl Reach {
    /// `enter` gives a hex's terms, or `None` if it is barred. Since a cost belongs to the hex and
    /// not to the way in, the first path to touch a hex is its cheapest.
    pub fn new(grid: Grid, start: Hex, allowance: u8, enter: impl Fn(Hex) -> Option<Entry>) -> Self {
        Self::across(grid, start, allowance, |_, _| true, enter)
    }

    /// As [`new`](Self::new), where `opens` says whether the side between two hexes can be crossed.
    pub fn across(
        grid: Grid,
        start: Hex,
        allowance: u8,
        opens: impl Fn(Hex, Hex) -> bool,
        enter: impl Fn(Hex) -> Option<Entry>,
    ) -> Self {
        let mut seen = [0_u64; Grid::MOST_COLUMNS * Grid::MOST_ROWS / 64];
        let place = |hex: Hex| (grid.index(hex) / 64, 1 << (grid.index(hex) % 64));
        seen[place(start).0] |= place(start).1;

        let mut found: SmallVec<[Reached; 40]> =
            smallvec![Reached { hex: start, spent: 0, stops: false, parent: 0 }];
        // All before this have been stepped from.
        let mut first = 0;
        for spent in 0..allowance {
            let Some(waiting) = found[first..].iter().position(|reached| reached.spent >= spent) else {
                break;
            };
            first += waiting;
            for parent in first..found.len() {
                let from = found[parent];
                if from.spent != spent || from.stops {
                    continue;
                }
                for side in Direction::ALL {
                    let hex = from.hex.step(side);
                    if !grid.contains(hex) {
                        continue;
                    }
                    let (word, bit) = place(hex);
                    if seen[word] & bit == 0 && opens(from.hex, hex) {
                        seen[word] |= bit;
                        if let Some(Entry { cost, stops }) = enter(hex)
                            && cost <= allowance - spent
                        {
                            found.push(Reached { hex, spent: spent + cost, stops, parent: parent as u16 });
                        }
                    }
                }
            }
        }
        Self(found)
    }

    /// Each hex that can be reached, with its cost. The start is left out.
    pub fn iter(&self) -> impl Iterator<Item = (Hex, u8)> {
        self.0[1..].iter().map(|reached| (reached.hex, reached.spent))
    }

    /// The path to a hex, and its cost.
    pub fn path_to(&self, hex: Hex) -> Option<(Path, u8)> {
        let end = self.0[1..].iter().find(|reached| reached.hex == hex)?;
        let mut path: Path = std::iter::successors(Some(end), |step| {
            (step.parent != 0).then(|| &self.0[usize::from(step.parent)])
        })
        .map(|step| step.hex)
        .collect();
        path.reverse();
        Some((path, end.spent))
    }
}
