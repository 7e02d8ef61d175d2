//! Scenes with a size, and how they are put together.

use super::scene::{Colour, Item, Scene, Text};

#[derive(Clone, Default)]
pub struct Panel {
    pub scene: Scene,
    pub width: f64,
    pub height: f64,
}

impl Panel {
    /// Centred lines of up to so many columns.
    pub fn paragraph(words: &str, columns: usize, size: f64, colour: Colour) -> Panel {
        let (words, leading) = (crate::base::text::one_line(words), 1.4 * size);
        let lines = match textwrap::core::display_width(&words) <= columns {
            true => vec![words.as_str().into()],
            false => textwrap::wrap(&words, columns),
        };
        let width = lines.iter().map(|line| Text::width(line, size)).fold(0.0, f64::max) + size;
        let mut panel = Panel { scene: Scene::new(), width, height: size / 2.0 };
        for line in lines {
            let middle = (width / 2.0, panel.height + leading / 2.0);
            panel.scene.push(Text::new(&line, middle, size).coloured(colour).item());
            panel.height += leading;
        }
        panel
    }

    /// One below the other, and centred.
    pub fn stack(panels: impl IntoIterator<Item = Panel>) -> Panel {
        let panels = Vec::from_iter(panels);
        let width = panels.iter().map(|panel| panel.width).fold(0.0, f64::max).ceil();
        let mut stack = Panel { scene: Scene::new(), width, height: 0.0 };
        for panel in panels {
            // Whole pixels keep the lines of a board sharp.
            stack.scene.push(Item::moved(panel.scene, (((width - panel.width) / 2.0).round(), stack.height)));
            stack.height += panel.height.ceil();
        }
        stack
    }

    /// In rows, so that the whole is about square.
    pub fn rows(panels: Vec<Panel>) -> Panel {
        let largest = |side: fn(&Panel) -> f64| panels.iter().map(side).fold(1.0, f64::max);
        let (width, height) = (largest(|panel| panel.width), largest(|panel| panel.height));
        let across = ((panels.len() as f64 * height / width).sqrt().ceil() as usize).min(panels.len()).max(1);
        let down = panels.len().div_ceil(across);
        let place = |(index, panel): (usize, Panel)| {
            let (x, y) = ((index % across) as f64 * width, (index / across) as f64 * height);
            Item::moved(panel.scene, (x + (width - panel.width) / 2.0, y))
        };
        let scene = panels.into_iter().enumerate().map(place).collect();
        Panel { scene, width: across as f64 * width, height: down as f64 * height }
    }

    /// With so much room to each side, and so much above and below.
    pub fn padded(self, across: f64, down: f64) -> Panel {
        let scene = vec![Item::moved(self.scene, (across, down))];
        Panel { scene, width: self.width + 2.0 * across, height: self.height + 2.0 * down }
    }

    pub fn scaled(self, scale: f64) -> Panel {
        let scene = vec![Item::Placed { scene: self.scene, at: (0.0, 0.0), scale }];
        Panel { scene, width: scale * self.width, height: scale * self.height }
    }
}
