//! Which rows are moves, and why the others are left out.

use super::filter::Test;
use super::header::may_be_numbered_header;
use super::totals::{Totals, Verdict};
use super::{Columns, Table};
use crate::read::convert::Values;
use crate::read::convert::figure::short_decimal;
use crate::read::doubt::{Suspects, Suspicion, may_be_misplaced};
use crate::read::load::Row;
use crate::read::words::is_same;
use crate::read::{Purpose, Role, Rounding};
use crate::{Error, Result};

/// Why a row is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    /// It fails a filter.
    Filtered,
    /// It is not among the rows that the user has chosen.
    NotChosen,
    /// The sheet hides it.
    Hidden,
    /// It has no value.
    Blank,
    /// It is a total of other rows.
    Total,
    /// Its value is 0, which has no meaning in this question.
    Zero,
    /// It is a comment, a repeat of the header, or the first row of a knapsack's file.
    Remark,
}

impl LeftOut {
    /// The reason in a word or two.
    pub fn name(self) -> &'static str {
        match self {
            Self::Filtered => "filtered",
            Self::NotChosen => "not chosen",
            Self::Hidden => "hidden",
            Self::Blank => "blank",
            Self::Total => "total",
            Self::Zero => "zero",
            Self::Remark => "remark",
        }
    }
}

/// The fate of each row of a table's body.
pub(crate) struct Selection<'a> {
    table: &'a Table<'a>,
    pub(crate) fates: Vec<Option<LeftOut>>,
    /// The rows that passed the filters only because a cell could not be compared.
    incomparable: Vec<usize>,
    /// The last move, if it is the sum of all before it.
    pub(crate) last_sum: Option<Row<'a>>,
}

impl<'a> Selection<'a> {
    /// Leaves out the rows that the user and the sheet have ruled out, which does not depend on the columns.
    pub(crate) fn by_settings(table: &'a Table<'a>) -> Result<Self> {
        let reading = table.reading;
        let fate = |row: Row| match row.number() {
            _ if row.is_remark() => Some(LeftOut::Remark),
            _ if row.is_hidden() => Some(LeftOut::Hidden),
            number if reading.unticked.binary_search(&number).is_ok() => Some(LeftOut::NotChosen),
            number => reading.rows.as_ref().filter(|rows| !rows.contains(number)).map(|_| LeftOut::NotChosen),
        };
        let mut selection =
            Self { table, fates: table.body().map(fate).collect(), incomparable: Vec::new(), last_sum: None };
        for filter in &reading.filters {
            let (test, before) = (Test::of(table, filter)?, selection.fates.clone());
            test.doubt_of_groups(table).map_or(Ok(()), Err)?;
            for (row, fate) in table.body().zip(&mut selection.fates) {
                match test.passes(row) {
                    Ok(true) => {}
                    Ok(false) => *fate = Some(LeftOut::Filtered),
                    Err(_) => selection.incomparable.push(row.number()),
                }
            }
            if selection.kept().next().is_none() && before.contains(&None) {
                let rows = table.body().zip(before).filter(|(_, fate)| fate.is_none());
                return Err(test.none_passes(table, rows.map(|(row, _)| row)));
            }
        }
        selection.incomparable.sort_unstable();
        Ok(selection)
    }

    /// The rows that are not left out.
    pub(crate) fn kept(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        self.table.body().zip(&self.fates).filter_map(|(row, fate)| fate.is_none().then_some(row))
    }

    /// Leaves out the rows that their values show to be no moves, and adds those that are in doubt to `suspects`.
    pub(crate) fn by_values(&mut self, columns: Columns, values: &Values, suspects: &mut Suspects) -> Result {
        let (table, reading) = (self.table, self.table.reading);
        self.by_first_row(values, suspects);
        let zeros_matter = reading.all_rows
            || table.is_bare_list()
            || reading.needs.has_least_length
            || reading.needs.purpose == Purpose::Shares
            || (columns[Role::Price].is_some() && (table.needs_prices() || !reading.needs.keeps_prices));
        let heading = Some(table.heading(columns.value()))
            .filter(|heading| table.header.is_some() && heading.contains(char::is_alphabetic));
        let (mut totals, mut repeats, mut has_bare_sums) = (Totals::new(table, columns), Vec::new(), false);
        for (row, fate) in table.body().zip(&mut self.fates) {
            let is_kept = fate.is_none();
            let is_blank = values.is_blank(row);
            let value = if is_blank { None } else { values.units(row) };
            let reason = match () {
                () if *fate == Some(LeftOut::Remark) => Some(LeftOut::Remark),
                () if is_blank && is_kept && may_be_misplaced(table, row) => {
                    suspects.add(row, Suspicion::Unreadable, || {
                        format!("{} has a number, but not among the values", row.quoted())
                    });
                    Some(LeftOut::Blank)
                }
                () if is_blank => Some(LeftOut::Blank),
                () if value.is_none() && heading.is_some_and(|heading| is_same(heading, row.text(columns.value()))) => {
                    Some(LeftOut::Remark)
                }
                () if reading.all_rows => None,
                () if values.cells().any(|column| row.is_declared_total(column)) => Some(LeftOut::Total),
                () if value == Some(0) && !zeros_matter => {
                    *fate = fate.or(Some(LeftOut::Zero));
                    continue;
                }
                () => {
                    match totals.judge(row, value) {
                        Verdict::Move => None,
                        Verdict::Total => Some(LeftOut::Total),
                        doubtful => {
                            has_bare_sums |= doubtful == Verdict::Sum;
                            match doubtful {
                            _ if !is_kept => {}
                            Verdict::Repeat => repeats.push(row),
                            Verdict::Sum => suspects.add(row, Suspicion::MayBeNoMove, || format!("{} equals the sum of rows above it", row.quoted())),
                            _ => suspects.add(row, Suspicion::MayBeNoMove, || {
                                format!("{} is labelled as a total or a balance, but is not the sum of the rows above it", row.quoted())
                            }),
                        }
                            if doubtful == Verdict::Repeat {
                                totals.add(row, value, is_kept);
                            }
                            totals.start_group();
                            continue;
                        }
                    }
                }
            };
            match reason {
                Some(_) => totals.start_group(),
                None => totals.add(row, value, is_kept),
            }
            *fate = fate.or(reason);
        }
        // A repeat of one row proves nothing, unless the table has subtotals without labels.
        for row in repeats.into_iter().filter(|_| has_bare_sums) {
            suspects.add(row, Suspicion::MayBeNoMove, || {
                format!("{} may be the subtotal of the row above it", row.quoted())
            });
        }
        let slack = match reading.rounding {
            Some(Rounding::Decimals(decimals)) => Values::half_of_last_place(decimals),
            _ if totals.last_stands_out() => Values::half_of_last_place(2),
            _ => 0,
        };
        let least = if table.is_bare_list() { 3 } else { 2 };
        self.last_sum = totals.last_sum(slack).filter(|&(_, moves)| moves >= least).map(|(row, _)| row);
        self.refuse_incomparable()
    }

    /// Without a header, the first row may still be no move.
    fn by_first_row(&mut self, values: &Values, suspects: &mut Suspects) {
        let table = self.table;
        let mut rows = table.body().enumerate().filter(|(_, row)| !row.is_remark());
        let Some((index, first)) = rows.next().filter(|_| !table.has_header() && !table.reading.all_rows) else {
            return;
        };
        if self.fates[index].is_some() || values.is_blank(first) {
            return;
        }
        let Some((_, second)) = rows.clone().next() else { return };
        if table.reading.needs.purpose == Purpose::Knapsack && first.filled() <= 2 {
            // Some files end with their capacity or their best mix, on a line of another length.
            let usual = rows.clone().nth(1).map_or(second, |(_, third)| third).len();
            let items = rows.filter(|(_, row)| row.len() == usual && !values.is_blank(*row)).count();
            let cells = Vec::from_iter(first.texts().filter(|text| !text.is_empty()));
            let is_count = |text: &str| short_decimal(text) == Some((items as i64, 0));
            let is_target = |text: &str| text.parse().is_ok_and(|number| table.reading.needs.targets.contains(&number));
            match cells[..] {
                [one, other] if (is_count(one) && is_target(other)) || (is_count(other) && is_target(one)) => {
                    self.fates[index] = Some(LeftOut::Remark);
                }
                _ if cells.iter().any(|text| is_count(text)) => suspects.add(first, Suspicion::MayBeNoMove, || {
                    format!("{} may give the number of the rows below it, which is {items}", first.quoted())
                }),
                _ => {}
            }
        }
        if self.fates[index].is_none() && may_be_numbered_header(first, second) {
            suspects.add(first, Suspicion::MayBeNoMove, || format!("{} may be a header", first.quoted()));
        }
    }

    /// A move that a filter can neither pass nor fail is a fault of the filter, which no choice of rows would mend.
    fn refuse_incomparable(&self) -> Result {
        let mut rows = self.kept().take_while(|_| !self.incomparable.is_empty());
        let Some(row) = rows.find(|row| self.incomparable.binary_search(&row.number()).is_ok()) else { return Ok(()) };
        for filter in &self.table.reading.filters {
            Test::of(self.table, filter)?.passes(row).map_err(|cause| Error::invalid(cause).within(row.place()))?;
        }
        Ok(())
    }
}
