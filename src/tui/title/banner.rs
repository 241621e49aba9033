//! The picture at the head of the title screen: the name, against an evening sky over the hills.

use ratatui_core::layout::Rect;

use crate::tui::canvas::Canvas;
use crate::tui::ink::{self, Colour, Ink};

const NAME: [&str; 7] = [
    " ###   ####  #### #####  ####  ###  ###",
    "#   # #     #     #     #     #   #  # ",
    "#   # #     #     #     #     #   #  # ",
    "#####  ###   ###  ####  #  ## #####  # ",
    "#   #     #     # #     #   # #   #  # ",
    "#   #     #     # #     #   # #   #  # ",
    "#   # ####  ####  #####  ###  #   # ###",
];
/// The short stabbing spear's shaft and binding. Its blade is a curve.
const SHAFT: [&str; 1] = ["-------------------------+-+"];
/// Where the blade starts, how long it is, and the height of its midrib.
const BLADE: (f32, f32, f32) = (13.0, 15.0, 12.5);
const SHIELD: [&str; 15] = [
    "    |    ",
    "   ooo   ",
    "  ooooo  ",
    " xxoxooo ",
    " xxxoooo ",
    "xxxoxoooo",
    "xxooooooo",
    "ooooxooxx",
    "ooooooxxx",
    "ooooxoxxx",
    " ooooooo ",
    " oooxooo ",
    "  xoooo  ",
    "   ooo   ",
    "    |    ",
];
const CREAM: Colour = Colour(250, 238, 210);
const SUNSET: [Colour; 4] =
    [Colour(30, 26, 48), Colour(92, 40, 62), Colour(186, 72, 48), Colour(244, 166, 72)];
/// The picture's height in pixels, each half a cell, before it is enlarged.
const HEIGHT: u16 = 20;

/// The rows that it takes on a screen of this size.
pub fn height(screen: Rect) -> u16 {
    HEIGHT / 2 * if screen.width >= 124 && screen.height >= 38 { 2 } else { 1 }
}

pub fn draw(canvas: &mut Canvas, area: Rect) {
    let scale = i32::from(area.height / (HEIGHT / 2)).max(1);
    let is_coarse = !canvas.look.fills();
    for at in area.positions() {
        let x = i32::from(at.x) - i32::from(area.x + area.width / 2);
        let row = i32::from(at.y - area.y);
        if is_coarse {
            // One whole cell for each dot of the name alone.
            let top = (i32::from(area.height) - 7) / 2;
            if dot(&NAME, x.div_euclid(scale) + 20, row - top) == '#' {
                canvas.glyph(at.x, at.y, '█', Ink::on_paper(ink::GOLD));
            }
        } else {
            let [upper, lower] = [2 * row, 2 * row + 1].map(|y| pixel(x, y, scale));
            canvas.glyph(at.x, at.y, '▄', Ink::new(lower, upper));
        }
    }
}

fn dot(picture: &[&str], x: i32, y: i32) -> char {
    let row = usize::try_from(y).ok().and_then(|y| picture.get(y));
    row.zip(usize::try_from(x).ok()).and_then(|(row, x)| row.chars().nth(x)).unwrap_or(' ')
}

/// `x` is from the middle.
fn pixel(x: i32, y: i32, scale: i32) -> Colour {
    let (column, row) = (x.div_euclid(scale), y.div_euclid(scale));
    let pictures: [(&[&str], i32, i32); 3] = [(&NAME, -13, 3), (&SHAFT, -15, 12), (&SHIELD, -27, 2)];
    match pictures
        .into_iter()
        .map(|(picture, left, top)| dot(picture, column - left, row - top))
        .find(|&dot| dot != ' ')
    {
        Some('#' | 'o') => return CREAM,

        Some('+') => return ink::GOLD,
        Some(_) => return Colour(34, 22, 18),
        None => {}
    }
    let (across, down) = (x as f32 / scale as f32, y as f32 / scale as f32);
    let (along, off_rib) = ((across - BLADE.0) / BLADE.1, down + 0.5 / scale as f32 - BLADE.2);
    if (0.0..1.0).contains(&along)
        && off_rib.abs() < 0.3 + 1.2 * (std::f32::consts::PI * along.powf(0.7)).sin()
    {
        return if off_rib > 0.1 { Colour(170, 180, 192) } else { Colour(226, 232, 238) };
    }
    let hills = 17.4 + 1.1 * (across / 7.0).sin() + 0.7 * (across / 3.1 + 1.0).sin();
    if down >= hills {
        return ink::PAPER;
    }
    let stage = (down / 18.0).min(0.999) * 3.0;
    ink::mix(SUNSET[stage as usize], SUNSET[stage as usize + 1], stage.fract())
}
