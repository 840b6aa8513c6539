//! Whether a formula adds up its own column, which makes its cell a total.
//!
//! It does if it calls `SUM`, `SUBTOTAL` or `AGGREGATE`, refers to nothing but its own column, and neither multiplies
//! nor divides. So `-ROUND(SUM(C2:C9),2)` in the column C is a total, and a tax or a running balance is not.

use std::collections::HashMap;

/// The kinds of thing in a formula that matter.
pub(super) enum Token {
    /// A function that adds up.
    Sum,
    /// A cell or a range in the formula's own column. It `is_fixed` if a copy of the formula keeps that column.
    OwnColumn {
        is_range: bool,
        is_fixed: bool,
    },
    Constant,
    PlusOrMinus,
    /// Another operation of arithmetic, or a reference to anything else.
    Foreign,
}

impl Token {
    pub(super) fn of_function(name: &str) -> Option<Self> {
        let name = name.rsplit('.').next().unwrap_or_default();
        ["SUM", "SUBTOTAL", "AGGREGATE"].iter().any(|sum| name.eq_ignore_ascii_case(sum)).then_some(Self::Sum)
    }
}

/// A formula that adds up its own column. Several cells may share it.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    fixed_column: Option<usize>,
}

impl Sum {
    /// The tokens may come in any order.
    pub(super) fn of_tokens(tokens: impl Iterator<Item = Token>, column: usize) -> Option<Self> {
        let [mut adds_up, mut has_reference, mut has_range, mut has_constant, mut has_sign] = [false; 5];
        let mut fixed_column = None;
        for token in tokens {
            match token {
                Token::Sum => adds_up = true,
                Token::OwnColumn { is_range, is_fixed } => {
                    (has_reference, has_range) = (true, has_range || is_range);
                    fixed_column = fixed_column.or(is_fixed.then_some(column));
                }
                Token::Constant => has_constant = true,
                Token::PlusOrMinus => has_sign = true,
                Token::Foreign => return None,
            }
        }
        // People write `SUM(C2+5)` for `C2+5`.
        let is_step = !has_range && has_constant && has_sign;
        (adds_up && has_reference && !is_step).then_some(Self { fixed_column })
    }

    /// Whether a copy of the formula in `column` adds up that column.
    pub(super) fn holds_in(self, column: usize) -> bool {
        self.fixed_column.is_none_or(|fixed| fixed == column)
    }
}

/// What is needed to follow the references in a sheet's formulas, where those are text.
pub(super) struct Scope<'a> {
    sheet: &'a str,
    /// The column of each `table[heading` and `[heading`, in lower case.
    table_columns: HashMap<String, usize>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(sheet: &'a str) -> Self {
        Self { sheet, table_columns: HashMap::new() }
    }

    pub(super) fn add_table_column(&mut self, table: &str, heading: &str, column: usize) {
        self.table_columns.extend([table, ""].map(|table| (table_key(table, heading), column)));
    }

    /// `formula` is written as in xlsx, `SUM(C2:C9)`, or as in ods, `SUM([.C2:.C9])`.
    pub(super) fn sum(&self, mut formula: &str, column: usize) -> Option<Sum> {
        let tokens = std::iter::from_fn(|| {
            let first = formula.chars().next()?;
            let (word, rest) = formula.split_at(word_len(formula).max(first.len_utf8()));
            formula = rest;
            Some(match first {
                '+' | '-' => Some(Token::PlusOrMinus),
                '"' | '(' | ')' | ',' | ';' | '~' | '=' | '<' | '>' | ' ' | '\n' | '\r' | '\t' => None,
                // A range may end in a function, as in `C2:INDEX(`.
                _ if rest.starts_with('(') => match word.rsplit_once(':') {
                    Some((start, _)) => Some(self.operand(start, column, true)),
                    None => Token::of_function(word),
                },
                _ => Some(self.operand(word, column, word.contains(':'))),
            })
        });
        Sum::of_tokens(tokens.flatten(), column)
    }

    fn operand(&self, word: &str, column: usize, is_range: bool) -> Token {
        let inside = word.strip_prefix('[').and_then(|word| word.strip_suffix(']'));
        let own = match inside {
            _ if word.parse::<f64>().is_ok() => return Token::Constant,
            Some(cells) if cells.starts_with(['.', '$', '\'']) || cells.contains(":.") => {
                self.own_cells(cells, '.', column, is_range)
            }
            _ if word.ends_with(']') => self.own_table_column(word, column),
            _ => self.own_cells(word, '!', column, is_range),
        };
        own.unwrap_or(Token::Foreign)
    }

    /// `mark` stands between the name of a sheet and a cell.
    fn own_cells(&self, cells: &str, mark: char, column: usize, is_range: bool) -> Option<Token> {
        let mut is_fixed = false;
        for corner in cells.split(':') {
            let (sheet, cell) = corner.rsplit_once(mark).unwrap_or(("", corner));
            let sheet = sheet.trim_start_matches('$').trim_matches('\'').replace("''", "'");
            let (named, row) = split_cell(cell)?;
            // Without a row it is a whole column, or else a name that the user defined.
            if named != column || !(row.is_some() || is_range) || !(sheet.is_empty() || sheet == self.sheet) {
                return None;
            }
            is_fixed |= cell.starts_with('$');
        }
        Some(Token::OwnColumn { is_range, is_fixed })
    }

    /// As in `Sales[Amount]`, `[Amount]` or `Sales[[#Data],[Amount]]`.
    fn own_table_column(&self, word: &str, column: usize) -> Option<Token> {
        let (table, inside) = word.strip_suffix(']')?.split_once('[')?;
        if inside.starts_with('@') || inside.contains("[#This Row]") || inside.contains("]:[") {
            return None;
        }
        let heading = match inside.strip_prefix('[') {
            Some(list) => list.rsplit(",[").next()?.strip_suffix(']')?,
            None => inside,
        };
        let named = *self.table_columns.get(&table_key(table, heading))?;
        (named == column).then_some(Token::OwnColumn { is_range: true, is_fixed: true })
    }
}

/// A formula escapes some characters of a heading by apostrophes.
fn table_key(table: &str, heading: &str) -> String {
    format!("{table}[{}", heading.replace('\'', "")).to_lowercase()
}

/// The length of the quoted text, name, number or reference that `formula` starts with.
fn word_len(formula: &str) -> usize {
    if let Some(text) = formula.strip_prefix('"') {
        return text.find('"').map_or(formula.len(), |end| end + 2);
    }
    let (mut brackets, mut is_quoted, mut previous) = (0usize, false, ' ');
    let is_past_end = |c: char| {
        let is_escaped = std::mem::replace(&mut previous, c) == '\'' && brackets > 0;
        match c {
            '\'' if brackets == 0 => is_quoted = !is_quoted,
            _ if is_quoted || is_escaped => {}
            '[' => brackets += 1,
            ']' => brackets = brackets.saturating_sub(1),
            _ => return brackets == 0 && !c.is_alphanumeric() && !"$_.:!#\\".contains(c),
        }
        false
    };
    formula.find(is_past_end).unwrap_or(formula.len())
}

/// The column from 0 and the row from 1 of `C2`, `$C$2` or `C`.
pub(super) fn split_cell(cell: &str) -> Option<(usize, Option<usize>)> {
    let cell = cell.strip_prefix('$').unwrap_or(cell);
    let (letters, row) = cell.split_at(cell.bytes().take(4).take_while(u8::is_ascii_alphabetic).count());
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1);
    let row = if row.is_empty() { None } else { Some(row.trim_start_matches('$').parse().ok()?) };
    Some((column.checked_sub(1)?, row))
}
