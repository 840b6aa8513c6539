//! Columns that are not read, but that say the values cannot be added up as they stand: they are in several
//! currencies, or some are debits and some are credits.

use denumerant::unstable::quote;

use super::Doubt;
use crate::read::choose::{Columns, Content, LeftOut, Selection, Table, listed};
use crate::read::convert::Values;
use crate::read::settings::Relation;
use crate::read::words::headings::{Heading, names_both_sides};
use crate::read::words::is_same;
use crate::read::words::labels::Side;
use crate::read::words::units::is_measure;
use crate::read::{Filter, Role, Setting};

/// A column with more different texts than this holds no marks.
const MOST_MARKS: usize = 40;
const MOST_OFFERS: usize = 6;

/// `is_sound` says that no single row is in doubt.
pub(super) fn doubt(
    table: &Table,
    columns: Columns,
    values: &Values,
    selection: &Selection,
    is_sound: bool,
) -> Option<Doubt> {
    let is_guessed_name = |column| columns[Role::Name] == Some(column) && table.reading.column(Role::Name).is_none();
    let is_unread = |&column: &usize| {
        matches!(table.content(column), Content::Text | Content::Identifiers)
            && (!columns.reads(column) || is_guessed_name(column))
    };
    let is_headed_currency =
        |&column: &usize| table.profiles.get(column).is_some_and(|profile| profile.heading == Some(Heading::Currency));
    // A currency right after the values is theirs. Any other is then that of another amount.
    let own_currency = Some(columns.value() + 1).filter(is_headed_currency);
    let mixed = |column: usize| {
        let texts = different_texts(selection, column)?;
        let filled = || texts.iter().copied().filter(|text| !text.is_empty());
        let are_measures = is_headed_currency(&column) || filled().all(|text| is_measure(&text.to_lowercase()));
        let cause = if are_measures && filled().count() > 1 && own_currency.is_none_or(|own| own == column) {
            "the values are in several currencies or units"
        } else if has_both_sides(table, values, selection, column, &texts) {
            "values of one sign are marked as debits and as credits"
        } else {
            return None;
        };
        Some((column, format!("{cause}: {} holds {}", table.describe(column), listed(filled())), texts))
    };
    let (column, cause, texts) =
        (0..table.width()).filter(|_| !table.reading.all_rows).filter(is_unread).find_map(mixed)?;
    let mut doubt = Doubt::new(cause);
    for text in texts.into_iter().filter(|text| !text.contains(char::is_control)).take(MOST_OFFERS) {
        let filter = Filter { column: table.name_for(column), relation: Relation::EQUAL, text: text.into() };
        let meaning = if text.is_empty() { "nothing there".into() } else { quote(text) };
        doubt = doubt.offer(format!("read only the rows with {meaning}"), [Setting::Where(filter)]);
    }
    // Asking for all the rows must not bring in a total unawares.
    let changes_nothing_else =
        is_sound && !selection.fates.iter().any(|fate| matches!(fate, Some(LeftOut::Total | LeftOut::Zero)));
    Some(if changes_nothing_else { doubt.offer("add the values up as they stand", [Setting::AllRows]) } else { doubt })
}

/// The texts in a column of the moves, unless there are too many for them to be marks.
fn different_texts<'a>(selection: &Selection<'a>, column: usize) -> Option<Vec<&'a str>> {
    let mut texts = Vec::new();
    for text in selection.kept().map(|row| row.text(column)) {
        if !texts.contains(&text) && !texts.iter().any(|known| is_same(known, text)) {
            texts.push(text);
        }
        if texts.len() > MOST_MARKS {
            return None;
        }
    }
    Some(texts)
}

fn has_both_sides(table: &Table, values: &Values, selection: &Selection, column: usize, texts: &[&str]) -> bool {
    let marks = || texts.iter().filter(|text| !text.is_empty());
    let is_headed_so = names_both_sides(table.heading(column));
    let are_all_marks = marks().all(|text| Side::of(text).is_some());
    let has_invoices = marks().any(|text| text.to_lowercase().contains("invoice"));
    // Some statements mark only their credits.
    let is_blank_a_debit = are_all_marks && marks().all(|text| Side::of(text) == Some(Side::Credit));
    // A description such as `Eating out` marks no side, unless its whole column is of such marks.
    let is_document =
        |text: &str| ["invoice", "credit note", "credit memo"].iter().any(|kind| text.to_lowercase().ends_with(kind));
    let side = |text: &str| match text.chars().count() {
        0 => is_blank_a_debit.then_some(Side::Debit),
        // Under such a heading, whatever is no debit is a credit.
        _ if is_headed_so => Side::of(text).or(Some(Side::Credit)),
        // On a statement a payment may go either way, but in a ledger it settles invoices.
        _ if has_invoices && text.to_lowercase().contains("payment") => Some(Side::Credit),
        // Among other letters, `C` and `D` are grades.
        1 => Side::of(text).filter(|_| are_all_marks),
        _ => Side::of(text).filter(|_| are_all_marks || !text.contains([' ', '_']) || is_document(text)),
    };
    if ![Side::Debit, Side::Credit].iter().all(|&wanted| texts.iter().any(|text| side(text) == Some(wanted))) {
        return false;
    }
    // Whether each sign has been seen on each side.
    let mut seen = [[false; 2]; 2];
    for row in selection.kept() {
        if let (Some(side), Some(units)) = (side(row.text(column)), values.units(row).filter(|&units| units != 0)) {
            seen[usize::from(units < 0)][side as usize] = true;
        }
    }
    seen.contains(&[true; 2])
}
