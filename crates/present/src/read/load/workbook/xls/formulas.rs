//! The formulas of xls, which are stored as tokens in postfix order ([MS-XLS] 2.5.198).

use super::super::sums::{Sum, Token};
use super::records::Record;
use crate::Result;

/// The numbers of the functions `SUM` and `SUBTOTAL`.
const SUMS: [u16; 2] = [4, 344];
/// Set in a reference's column unless it has a `$`.
const IS_RELATIVE: u16 = 0x4000;

/// What a formula can refer to by number.
#[derive(Default)]
pub(super) struct Links {
    /// The defined names. A function that is newer than the format is called through a name, as `_xlfn.AGGREGATE`.
    pub(super) names: Vec<String>,
    /// For each reference to sheets, the offset of the sheet if it is a single one of this workbook.
    pub(super) sheets: Vec<Option<usize>>,
}

/// Where a formula stands.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) links: &'a Links,
    /// The offset of its sheet.
    pub(super) sheet: usize,
    pub(super) column: usize,
    /// A shared formula gives a relative column as a distance from its own.
    pub(super) is_shared: bool,
}

impl Site<'_> {
    pub(super) fn sum(self, mut formula: Record) -> Option<Sum> {
        let next = || (formula.len() > 0).then(|| self.token(&mut formula).unwrap_or(Some(Token::Foreign)));
        Sum::of_tokens(std::iter::from_fn(next).flatten(), self.column)
    }

    /// Takes off one token, which is `None` if it does not matter.
    fn token(self, formula: &mut Record) -> Result<Option<Token>> {
        let code = formula.u8()?;
        // An operand has three codes, for use as a reference, a value or an array.
        Ok(match if code < 0x20 { code } else { code & 0x1f | 0x20 } {
            0x03 | 0x04 => Some(Token::PlusOrMinus),
            // Comparisons, a union, a range, signs, brackets and a missing argument.
            0x09..=0x0e | 0x10..=0x13 | 0x15 | 0x16 => None,
            0x17 => formula.short_text().map(|_| None)?,
            // A hint, such as a jump or a space. One kind stands for `SUM` with a single argument.
            0x19 => (formula.bytes::<3>()?[0] & 0x10 != 0).then_some(Token::Sum),
            0x1e => formula.skip(2).map(|_| Some(Token::Constant))?,
            0x1f => formula.skip(8).map(|_| Some(Token::Constant))?,
            // Functions with a fixed and with a varying number of arguments.
            0x21 => formula.skip(2).map(|_| None)?,
            0x22 => SUMS.contains(&(formula.skip(1)?.u16()? & 0x7fff)).then_some(Token::Sum),
            0x23 => match self.links.names.get((formula.u32()? as usize).wrapping_sub(1)) {
                Some(name) if name.starts_with("_xlfn.") => Token::of_function(name),
                _ => Some(Token::Foreign),
            },
            0x24 | 0x2c => Some(self.cells(formula, 1)?),
            0x25 | 0x2d => Some(self.cells(formula, 2)?),
            // The lengths of the references that follow.
            0x26 => formula.skip(6).map(|_| None)?,
            0x29 => formula.skip(2).map(|_| None)?,
            code @ (0x3a | 0x3b) if self.links.sheets.get(usize::from(formula.u16()?)) == Some(&Some(self.sheet)) => {
                Some(self.cells(formula, if code == 0x3a { 1 } else { 2 })?)
            }
            _ => Some(Token::Foreign),
        })
    }

    /// A reference gives the rows of its `corners`, and then their columns.
    fn cells(self, formula: &mut Record, corners: usize) -> Result<Token> {
        formula.skip(2 * corners)?;
        let mut is_fixed = false;
        for _ in 0..corners {
            let column = formula.u16()?;
            let is_relative = column & IS_RELATIVE != 0;
            if usize::from(column & 0xff) != if is_relative && self.is_shared { 0 } else { self.column } {
                return Ok(Token::Foreign);
            }
            is_fixed |= !is_relative;
        }
        Ok(Token::OwnColumn { is_range: corners == 2, is_fixed })
    }
}
