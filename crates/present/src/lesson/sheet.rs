//! A table as a trace fills it. Of a large table, only the first and last rows and columns are kept.

use anstyle::Style;
use denumerant::unstable::Cell;
use unicode_width::UnicodeWidthStr;

use super::report::{FAINT, NEW, Report};
use super::subject::Subject;
use crate::captions::brief;
use crate::screen::padding;

const MOST_CHARS_IN_CELL: usize = 12;
pub(super) const TOTALS: Elision = Elision { whole: 61, first: 24, last: 6 };
const ROWS: Elision = Elision { whole: 13, first: 8, last: 3 };

/// Which of many things to show: all if there are at most `whole`, else the `first` and `last` few.
#[derive(Clone, Copy)]
pub(super) struct Elision {
    pub(super) whole: u64,
    pub(super) first: u64,
    pub(super) last: u64,
}

impl Elision {
    /// The numbers in `0..=end` that are shown.
    pub(super) fn shown(self, end: u64) -> Vec<u64> {
        if end < self.whole {
            (0..=end).collect()
        } else {
            (0..self.first).chain(end - (self.last - 1)..=end).collect()
        }
    }
}

pub(super) struct Sheet<T> {
    rows: Vec<u64>,
    totals: Vec<u64>,
    /// By row, then by total; `None` is "as in the row above".
    cells: Vec<Vec<Option<T>>>,
}

impl<T: PartialEq> Sheet<T> {
    /// Row 0 is `at_zero` for total 0, and `elsewhere` for the others.
    pub(super) fn new(subject: &Subject, at_zero: T, elsewhere: impl Fn() -> T) -> Self {
        let rows = ROWS.shown(subject.question.moves().as_slice().len() as u64);
        // A target beyond a word is refused before the first cell is written.
        let totals = TOTALS.shown(subject.lesson.target().to_u64().unwrap_or(u64::MAX));
        let mut cells: Vec<Vec<_>> = rows.iter().map(|_| totals.iter().map(|_| None).collect()).collect();
        cells[0].fill_with(|| Some(elsewhere()));
        cells[0][0] = Some(at_zero);
        Self { rows, totals, cells }
    }

    /// A cell of a hidden row holds for the next shown row, until that row is written itself.
    pub(super) fn write(&mut self, cell: &Cell, value: T) {
        if let Some(column) = cell.total.to_u64().and_then(|total| self.totals.binary_search(&total).ok()) {
            self.cells[self.rows.partition_point(|&row| row < cell.moves as u64)][column] = Some(value);
        }
    }

    /// Writes the table in as many blocks as the screen's width needs. `title` names a row; `spell` gives a cell's
    /// text from its row, total and value.
    pub(super) fn draw(
        &self,
        subject: &Subject,
        title: impl Fn(usize) -> String,
        spell: impl Fn(usize, u64, &T) -> String,
        report: &mut Report,
    ) {
        let titles = self.column("total".into(), |place| (title(self.rows[place] as usize), Style::new()));
        let mut columns = Vec::new();
        for (column, &total) in self.totals.iter().enumerate() {
            if column > 0 && self.totals[column - 1] + 1 < total {
                columns.push(self.column("…".into(), |_| ("…".into(), FAINT)));
            }
            let value = |place: usize| self.cells[..=place].iter().rev().find_map(|row| row[column].as_ref());
            columns.push(self.column(brief(subject.lesson.amount(total), MOST_CHARS_IN_CELL), |place| {
                let text = value(place).map(|value| spell(self.rows[place] as usize, total, value));
                let changed = place > 0 && value(place) != value(place - 1);
                (text.unwrap_or_default(), if changed { NEW } else { Style::new() })
            }));
        }

        let width = |column: &[(String, Style)]| column.iter().map(|(text, _)| text.width()).max().unwrap_or(0);
        let title_width = width(&titles);
        let cell_width = |column: &[(String, Style)]| width(column).max(2) + 1;
        let mut rest = &columns[..];
        while !rest.is_empty() {
            let mut used = title_width + 4;
            let fits = |column: &&Vec<_>| {
                used += cell_width(column);
                used <= report.screen.columns
            };
            let (block, later) = rest.split_at(rest.iter().take_while(fits).count().max(1));
            let line = |(line, (title, _)): (usize, &(String, Style))| {
                let cell = |column: &Vec<(String, Style)>| {
                    let (text, style) = &column[line];
                    padding(text, cell_width(column)) + &report.screen.paint(*style, text)
                };
                format!("{title}{} │{}", padding(title, title_width), block.iter().map(cell).collect::<String>())
            };
            let lines: Vec<String> = titles.iter().enumerate().map(line).collect();
            report.block(lines);
            rest = later;
        }
    }

    /// A heading, then an entry for each shown row, with a mark where rows are left out.
    fn column(&self, heading: String, entry: impl Fn(usize) -> (String, Style)) -> Vec<(String, Style)> {
        let mut column = vec![(heading, Style::new().bold())];
        for (place, &row) in self.rows.iter().enumerate() {
            if place > 0 && self.rows[place - 1] + 1 < row {
                column.push(("⋮".into(), FAINT));
            }
            column.push(entry(place));
        }
        column
    }
}

/// A count, as a cell shows it.
pub(super) fn in_cell(count: impl std::fmt::Display) -> String {
    brief(count, MOST_CHARS_IN_CELL)
}
