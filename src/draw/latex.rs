//! The LaTeX around and within a TikZ picture: a file that works alone or in a paper, and text that stays text.

use itertools::Itertools;

use super::panel::Panel;
use super::scene::{Anchor, Point, Text};
use super::{render, svg};
use crate::base::Result;

/// In points. All text is set at this size.
pub const NOMINAL_SIZE: f64 = 10.0;
/// The package geometry refuses a side that is much shorter.
const LEAST_PAGE: f64 = 12.0;
/// What pdflatex can set beyond ASCII, whichever fonts a document has loaded.
const ALWAYS_SET: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                          ĂăĆćČčĎďĒēĖėĚěĞğİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŢţŤťŪūŮůŰűŸŹźŻżŽž×–—‘’“”…";

/// The preamble is skipped where TikZ is loaded already, which is when a paper reads the file.
pub fn file(picture: &str, (width, height): Point, description: Option<&str>) -> String {
    // TeX would read `^^M` as the end of the line, even in a comment.
    let comment = description.map(|words| format!("% {}\n", words.replace('^', "^ ")));
    format!(
        "{}% Compile this file by itself, or \\input it where the package tikz is loaded.\n\
         \\ifdefined\\tikzpicture\\else\n\
         \\documentclass{{article}}\\usepackage{{tikz}}\\pagestyle{{empty}}\\topskip=0pt\n\
         \\usepackage[papersize={{{:.1}pt,{:.1}pt}},margin=0pt]{{geometry}}\n\
         \\def\\boardsatend{{\\end{{document}}}}\\begin{{document}}\\noindent\n\
         \\fi\n{picture}\n\\ifdefined\\boardsatend\\expandafter\\boardsatend\\fi\n",
        comment.unwrap_or_default(),
        (width + 0.1).max(LEAST_PAGE),
        (height + 0.1).max(LEAST_PAGE),
    )
}

pub fn short(number: f64) -> f64 {
    (1000.0 * number).round() / 1000.0
}

pub fn point((x, y): Point) -> String {
    format!("({},{})", short(x), short(y))
}

/// Sets text in the document's font. A text that pdflatex may lack a letter of, as it does the chessmen, is drawn in
/// outlines instead: once, in a box, however often it is used.
#[derive(Default)]
pub struct Typesetter {
    /// Each such text, and its path.
    drawn: Vec<(String, String)>,
}

impl Typesetter {
    pub fn set(&mut self, words: &str) -> Result<String> {
        if words.chars().all(|c| c.is_ascii() || ALWAYS_SET.contains(c)) {
            return Ok(escape(words));
        }
        let index = self.drawn.iter().position(|(own, _)| own == words).unwrap_or(self.drawn.len());
        if index == self.drawn.len() {
            self.drawn.push((words.to_owned(), outline(words)?));
        }
        Ok(format!("\\usebox{}", box_name(index)))
    }

    /// The lines that fill the boxes.
    pub fn boxes(&self) -> Vec<String> {
        let fill = |(index, (words, path)): (usize, &(String, String))| {
            let (name, words) = (box_name(index), words.replace('^', "^ "));
            format!(
                "\\ifdefined{name}\\else\\newsavebox{name}\\fi% {words}\n\
                 \\sbox{name}{{\\tikz[x=1pt, y=-1pt, baseline=0pt]\\fill {path};}}%"
            )
        };
        self.drawn.iter().enumerate().map(fill).collect()
    }
}

/// The name of a macro can have no digits.
fn box_name(index: usize) -> String {
    let letters = index.to_string().bytes().map(|digit| char::from(digit - b'0' + b'A')).join("");
    format!("\\boardsat{letters}")
}

fn escape(words: &str) -> String {
    let escaped = |c: char| match c {
        '%' | '&' | '#' | '$' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '`' => "\\textasciigrave{}".into(),
        // The usual font has other signs in the places of these four.
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        _ => c.into(),
    };
    let mut text = String::new();
    for c in words.chars() {
        // Two hyphens would turn into a dash, and two apostrophes or commas into a quotation mark.
        if "-',".contains(c) && text.ends_with(c) {
            text += "{}";
        }
        text += &escaped(c);
    }
    text
}

fn outline(words: &str) -> Result<String> {
    let text = Text { at: (0.0, 0.0), ..Text::new(words, (0.0, 0.0), NOMINAL_SIZE).anchored(Anchor::Start) };
    let page = Panel { scene: vec![text.item()], width: 1.0, height: 1.0 };
    render::outlines(&svg::write(&page, None), point)
}
