//! A formula as LaTeX.
//!
//! TeX holds a whole display in memory and breaks no line in one, so the formula is cut into short rows here, long
//! numbers too. Each row is mathematics that stands alone.

use std::fmt::Display;

use super::{Formula, Term};

/// The width of a row, in digits.
const WIDTH: usize = 60;
/// A longer numerator or denominator is not set as a fraction.
const MOST_IN_FRACTION: usize = 50;

impl Formula {
    /// Mathematics for a page or a notebook: one `aligned` environment, without the delimiters that go round it.
    ///
    /// # Example
    ///
    /// ```
    /// assert!(denumerant::Question::default().formula()?.to_latex().contains(r"\frac{n^{2}}{300}"));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn to_latex(&self) -> String {
        format!("\\begin{{aligned}}\n& {}\n\\end{{aligned}}", self.latex_rows().join(" \\\\\n& "))
    }

    /// A whole document, which compiles however many pages the formula takes. It needs only `amsmath`.
    ///
    /// # Example
    ///
    /// ```
    /// assert!(denumerant::Question::default().formula()?.to_latex_document().starts_with(r"\documentclass"));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn to_latex_document(&self) -> String {
        let mut document = String::from(concat!(
            "\\documentclass{article}\n\\usepackage{amsmath}\n",
            "\\newcommand{\\row}[1]{\\noindent\\mbox{$\\displaystyle #1$}\\par\\smallskip}\n\\begin{document}\n",
        ));
        for row in self.latex_rows() {
            document.extend(["\\row{", &row, "}\n"]);
        }
        document + "\\end{document}"
    }

    fn latex_rows(&self) -> Vec<String> {
        let (mut rows, variable) = (AlignedLines::default(), self.variable());
        rows.start(r"\text{With the moves }", 13);
        rows.list(self.values());
        if variable == 'n' {
            rows.push(r"\text{, for every whole } n \ge 0,", 22);
        } else {
            rows.push(r"\text{, the count is } 0 \text{ unless } m = n/", 28);
            rows.number(self.divisor(), "");
            rows.push(r"\text{ is whole and } m \ge 0\text{. Then}", 25);
        }
        rows.start(r"\operatorname{count}(n) = ", 10);
        rows.sum(self.terms.iter(), variable);
        if let Some(terms) = self.rounded() {
            rows.start(r"\text{or, rounding to the nearest whole number,}", 0);
            rows.start(r"\operatorname{count}(n) = \operatorname{round}\Bigl(", 17);
            rows.sum(terms.into_iter(), variable);
            rows.push(r"\Bigr)", 0);
        }
        if self.terms.iter().any(|term| term.period() > 1) {
            rows.start(r"\text{where } [c_0, c_1, \dots]_i = c_i.", 0);
        }
        rows.rows
    }
}

#[derive(Default)]
struct AlignedLines {
    rows: Vec<String>,
    /// The width of the last row so far.
    width: usize,
}

impl AlignedLines {
    fn start(&mut self, latex: &str, width: usize) {
        self.rows.push(latex.into());
        self.width = width;
    }

    fn carry_over(&mut self) {
        self.start(r"\qquad {}", 4);
    }

    /// `width` is about how many digits wide it is when set.
    fn push(&mut self, latex: &str, width: usize) {
        if self.width + width > WIDTH {
            self.carry_over();
        }
        self.width += width;
        *self.rows.last_mut().expect("a row was started") += latex;
    }

    /// A number of any length, cut into pieces that fit a row.
    fn number(&mut self, number: impl Display, after: &str) {
        let digits = number.to_string();
        for start in (0..digits.len()).step_by(MOST_IN_FRACTION) {
            let end = digits.len().min(start + MOST_IN_FRACTION);
            let (piece, after) = (&digits[start..end], if end == digits.len() { after } else { "" });
            // The braces keep a minus sign from being spaced as a subtraction.
            let latex = if piece.starts_with('-') { format!("{{{piece}}}{after}") } else { format!("{piece}{after}") };
            self.push(&latex, piece.len() + after.len());
        }
    }

    fn list(&mut self, numbers: impl Iterator<Item: Display>) {
        let mut numbers = numbers.peekable();
        while let Some(number) = numbers.next() {
            self.number(number, if numbers.peek().is_some() { ", " } else { "" });
        }
    }

    fn sum<'a>(&mut self, terms: impl Iterator<Item = &'a Term>, variable: char) {
        for (index, term) in terms.enumerate() {
            let (sign, size) = match term.constant() {
                Some((true, size)) => (" - ", size),
                Some((false, size)) => (if index == 0 { "" } else { " + " }, size),
                None => {
                    self.carry_over();
                    self.push(" + [", 3);
                    self.list(term.numerators.iter());
                    // MathJax expands `\bmod` as a macro, which fails where over 5 KB of the display follow it.
                    self.push(&format!(r"]_{{{variable} \mathbin{{\mathrm{{mod}}}} {}}}", term.period()), 0);
                    (r" \cdot ", 1u8.into())
                }
            };
            let size = if size.is_one() && term.power > 0 { String::new() } else { size.to_string() };
            let power = match term.power {
                0 => String::new(),
                1 => variable.into(),
                power => format!("{variable}^{{{power}}}"),
            };
            self.fraction(sign, &size, &power, &term.denominator.to_string());
        }
    }

    /// `sign`, and then size·power / denominator.
    fn fraction(&mut self, sign: &str, size: &str, power: &str, denominator: &str) {
        let width = (size.len() + power.len()).max(denominator.len());
        if denominator != "1" && width <= MOST_IN_FRACTION {
            return self.push(&format!(r"{sign}\frac{{{size}{power}}}{{{denominator}}}"), width + 3);
        }
        self.push(sign, 3);
        self.number(size, "");
        self.push(power, power.len());
        if denominator != "1" {
            self.push("/", 1);
            self.number(denominator, "");
        }
    }
}
