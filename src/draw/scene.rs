//! What a picture shows, whatever it is then written as. Lengths are in pixels, and y runs down.

pub type Point = (f64, f64);
/// As 0xRRGGBB.
pub type Colour = u32;
/// Points that are joined in turn.
pub type Line = Vec<Point>;
/// Each item lies on those before it.
pub type Scene = Vec<Item>;

pub const INK: Colour = 0x222222;
/// For labels, which should not catch the eye.
pub const PALE_INK: Colour = 0x666666;
pub const WHITE: Colour = 0xFFFFFF;

#[derive(Clone)]
pub enum Item {
    Boxes {
        fill: Colour,
        boxes: Vec<Rectangle>,
    },
    Lines {
        pen: Pen,
        lines: Vec<Line>,
    },
    Polygon {
        corners: Line,
        fill: Colour,
        pen: Option<Pen>,
    },
    Disc {
        centre: Point,
        radius: f64,
        fill: Option<Colour>,
        pen: Option<Pen>,
    },
    Text(Text),
    /// A scene that is scaled and then moved.
    Placed {
        scene: Scene,
        at: Point,
        scale: f64,
    },
    /// What of a scene lies between the origin and this corner.
    Clipped {
        scene: Scene,
        corner: Point,
    },
}

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub corner: Point,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub tip: Tip,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f64; 2]>,
}

/// How a line ends. A round one also turns round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tip {
    Flat,
    Square,
    Round,
}

/// One line of text.
#[derive(Clone)]
pub struct Text {
    pub words: String,
    /// On the baseline.
    pub at: Point,
    pub size: f64,
    pub colour: Colour,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Pen {
    pub const fn new(colour: Colour, width: f64, tip: Tip) -> Pen {
        Pen { colour, width, tip, dashes: None }
    }

    pub const fn dashed(self, dash: f64, gap: f64) -> Pen {
        Pen { dashes: Some([dash, gap]), ..self }
    }

    pub fn draw(self, lines: impl IntoIterator<Item = impl Into<Line>>) -> Item {
        Item::Lines { pen: self, lines: lines.into_iter().map(Into::into).collect() }
    }
}

impl Text {
    /// With the middle of its digits on this point.
    pub fn new(words: &str, (x, y): Point, size: f64) -> Text {
        Text {
            words: crate::base::text::one_line(words),
            at: (x, y + 0.35 * size),
            size,
            colour: INK,
            anchor: Anchor::Middle,
        }
    }

    pub fn coloured(self, colour: Colour) -> Text {
        Text { colour, ..self }
    }

    pub fn anchored(self, anchor: Anchor) -> Text {
        Text { anchor, ..self }
    }

    pub fn item(self) -> Item {
        Item::Text(self)
    }

    /// A guess on the generous side, since a viewer picks its own font.
    pub fn width(words: &str, size: f64) -> f64 {
        let broad = words.matches(|c: char| c.is_uppercase() || "mw%&@#<>=+~^".contains(c)).count();
        size * (0.6 * textwrap::core::display_width(words) as f64 + 0.35 * broad as f64)
    }
}

impl Item {
    pub fn dot(centre: Point, radius: f64, fill: Colour) -> Item {
        Item::Disc { centre, radius, fill: Some(fill), pen: None }
    }

    pub fn moved(scene: Scene, at: Point) -> Item {
        Item::Placed { scene, at, scale: 1.0 }
    }
}

/// From 0 for black to 255, as the eye weighs the three channels.
pub fn lightness(colour: Colour) -> u32 {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    (30 * red + 59 * green + 11 * blue) / 100
}

/// Turns each colour into the grey that is as light.
pub fn grey(scene: &mut Scene) {
    for item in scene {
        let (fill, pen) = match item {
            Item::Boxes { fill, .. } | Item::Text(Text { colour: fill, .. }) => (Some(fill), None),
            Item::Lines { pen, .. } => (None, Some(pen)),
            Item::Polygon { fill, pen, .. } => (Some(fill), pen.as_mut()),
            Item::Disc { fill, pen, .. } => (fill.as_mut(), pen.as_mut()),
            Item::Placed { scene, .. } | Item::Clipped { scene, .. } => {
                grey(scene);
                continue;
            }
        };
        for colour in fill.into_iter().chain(pen.map(|pen| &mut pen.colour)) {
            *colour = 0x010101 * lightness(*colour);
        }
    }
}
