//! The names that people give to columns.

use super::units::is_currency;
use super::{MOST_BYTES, is_among};

/// What a heading says of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    /// The size of a kind of thing, of which there may be many.
    Value,
    /// A kind of thing: the values if it holds numbers, and else the names.
    Thing,
    /// The money of one entry, such as an invoice.
    Money,
    Price,
    Name,
    Stock,
    /// It may be the least uses, or the level at which a shop orders more.
    Minimum,
    Identifier,
    Date,
    Currency,
    /// Something that is none of the parts of a move, such as a customer or a rate.
    Other,
}

/// Headings that are known only as a whole, apart from fillers.
const PHRASES: [(Heading, &str); 9] = [
    (
        Heading::Value,
        "value, val, denomination, denom, nominal, size, weight, mass, point, score, length, volume, capacity, wert, \
         nennwert, stückelung, größe, grösse, gewicht, punkte, länge, valeur, dénomination, taille, poids, valor, \
         denominación, tamaño, peso, valore, taglio, waarde",
    ),
    (
        Heading::Thing,
        "move, coin, note, banknote, bill, plate, pack, part, stamp, item, product, type, münze, pièce, billet",
    ),
    (Heading::Price, PRICES),
    (Heading::Name, "name, label, description, title, bezeichnung, nom, libellé, nombre, nome, naam"),
    (
        Heading::Stock,
        "stock, quantity, quantities, qty, count, available, availability, on hand, onhand, instock, stock level, \
         inventory, supply, piece, pcs, copies, how many, max, maximum, most, at most, limit, anzahl, menge, bestand, \
         stück, stückzahl, quantité, cantidad, existencia, quantità, quantidade, estoque, aantal, voorraad",
    ),
    (Heading::Minimum, "min, minimum, least, at least"),
    (
        Heading::Identifier,
        "invoice, inv, doc, document, entry, account, order, cheque, check, voucher, transaction, receipt, beleg, \
         rechnung, konto, facture, factura, fattura, factuur",
    ),
    (
        Heading::Currency,
        "currency, currency code, local currency, ccy, cur, curr, währung, waehrung, devise, moneda, valuta",
    ),
    (
        Heading::Other,
        "customer, client, supplier, vendor, payee, payer, contact, status, details, memo, remark, comment, \
         kunde, text, buchungstext",
    ),
];

/// Words that tell what any heading with them in it is. Of several, the last wins, as in `value date` and `month total`.
const WORDS: [(Heading, &str); 4] = [
    (Heading::Date, "date, dt, time, timestamp, datum, buchungstag, wertstellung, fecha"),
    (Heading::Identifier, "no, nr, num, number, id, ref, reference, referenz, code, sku, iban, blz, zip, phone"),
    (Heading::Other, "day, year, month, week, period, age, hour, rate, percent, pct, kurs, tage, jahr"),
    (
        Heading::Money,
        "amount, amt, total, subtotal, sum, gross, net, worth, value, price, cost, brutto, netto, umsatz, montant, \
         importe, importo, bedrag, kwota, сумма",
    ),
];
/// Words that speak of money unless one of the above is beside them, as in `days open`.
const HINTS_OF_MONEY: &str = "due, open, outstanding, owed, owing, overdue, unpaid, remaining, remainder, billed, \
                              invoiced, payment, revenue, sales, income, expense, offen, rest, reste, pendiente";
/// What follows one of these only qualifies the words before it, as in `paid to date`.
const PREPOSITIONS: &str = "to, this, last, at, as, for, incl, including, inc, excl, excluding, ex, with, without, \
                            before, after, inkl, exkl, zzgl, mit, ohne";
/// The parts of a statement, and the lesser amounts of an invoice.
const DEBITS: &str = "debit, dr, out, withdrawal, withdrawn, outflow, spent, charge, soll, ausgang, belastung, \
                      lastschrift, débit, debe, cargo, dare, uscite, af";
const CREDITS: &str = "credit, cr, deposit, inflow, received, haben, eingang, gutschrift, crédit, haber, abono, \
                       avere, entrate, bij";
const LESSER_AMOUNTS: &str =
    "balance, bal, saldo, solde, paid, bezahlt, vat, tax, gst, fee, discount, mwst, ust, tva, iva, btw";

/// Words that leave a heading's meaning as it is, as in `face value` and `weight in kg`.
const FILLERS: &str = "in, of, de, the, my, per, each, face, unit, net, use, eur, euro, usd, dollar, gbp, pound, chf, \
                       cent, pence, kg, g, gram, lb, oz, mm, cm, m, ml, l";
const PRICES: &str =
    "price, cost, profit, preis, kosten, gewinn, prix, coût, precio, coste, prezzo, costo, prijs, winst";
const MEASURES: &str = "kg, kilo, g, gram, lb, pound, oz, mm, cm, m, metre, meter, ft, foot, ml, l, litre, liter";

/// The words of a heading in lower case. `InvoiceNumber` and `invoice #` both have two.
fn words(cell: &str) -> Vec<String> {
    let (mut spaced, mut follows_lower_case) = (String::new(), false);
    for c in cell.chars().filter(|_| cell.len() <= MOST_BYTES) {
        spaced.extend((follows_lower_case && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        follows_lower_case = c.is_lowercase();
    }
    let spaced = spaced.replace("# of ", "number of ").replace('/', " per ").replace('%', " percent ");
    let spaced = spaced.strip_suffix('#').map_or(spaced.clone(), |start| format!("{start} number"));
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The words of a heading, without fillers or a unit in brackets.
fn telling_words(cell: &str) -> Vec<String> {
    let mut words = words(cell.split(['(', '[']).next().unwrap_or_default());
    words.retain(|word| !is_among(FILLERS, word));
    words
}

fn look_up(words: &[String]) -> Option<Heading> {
    let phrase = words.join(" ");
    PHRASES.iter().find(|(_, list)| is_among(list, &phrase)).map(|&(heading, _)| heading)
}

fn has_word(list: &str, cell: &str) -> bool {
    words(cell).iter().any(|word| is_among(list, word))
}

/// Whether a heading is one of `list`, perhaps with the thing that it is of, as in `price per pack`.
fn says(list: &str, cell: &str) -> bool {
    let mut words = telling_words(cell);
    words.retain(|word| look_up(std::slice::from_ref(word)) != Some(Heading::Thing));
    is_among(list, &words.join(" "))
}

impl Heading {
    pub(crate) fn of(cell: &str) -> Option<Self> {
        // A price per kilogram is not what one use of a move costs.
        let is_rate = words(cell).windows(2).any(|pair| pair[0] == "per" && is_among(MEASURES, &pair[1]));
        if is_rate && says(PRICES, cell) {
            return Some(Self::Other);
        }
        Self::of_phrase(&telling_words(cell)).or_else(|| Self::of_any_word(cell))
    }

    fn of_phrase(words: &[String]) -> Option<Self> {
        let (first, rest) = words.split_at_checked(1)?;
        look_up(words).or_else(|| match (look_up(first), look_up(rest)?) {
            // `coin value`, `pack name`, `number of coins`, `qty on hand`, `min stock`
            (Some(Self::Thing), second) => Some(second),
            (_, Self::Thing | Self::Stock) if is_among("number, num, no, nombre, nb", &first[0]) => Some(Self::Stock),
            (Some(first), Self::Thing) if first != Self::Identifier => Some(first),
            (Some(first @ (Self::Stock | Self::Minimum)), Self::Stock) => Some(first),
            _ => None,
        })
    }

    fn of_any_word(cell: &str) -> Option<Self> {
        let mut words = words(cell.split(['(', '[']).next().unwrap_or_default());
        words.truncate(words.iter().skip(1).take_while(|word| !is_among(PREPOSITIONS, word)).count() + 1);
        // The `20%` of `gross 20% VAT` is no column of rates.
        words.dedup_by(|word, before| word == "percent" && before.starts_with(char::is_numeric));
        // German joins its words.
        let ends_in = |endings: &[&str]| words.iter().any(|word| endings.iter().any(|ending| word.ends_with(ending)));
        let listed = words.iter().rev().find_map(|word| WORDS.iter().find(|(_, list)| is_among(list, word)));
        listed.map(|&(heading, _)| heading).or_else(|| match () {
            () if ends_in(&["datum"]) => Some(Self::Date),
            () if ends_in(&["nummer", "konto"]) => Some(Self::Identifier),
            () if ends_in(&["betrag", "summe", "preis"]) || is_currency(&cell.to_lowercase()) => Some(Self::Money),
            () if has_word(HINTS_OF_MONEY, cell) || is_debit(cell) || is_credit(cell) || is_lesser_amount(cell) => {
                Some(Self::Money)
            }
            () => None,
        })
    }

    /// Whether numbers under it could be meant as the values.
    pub(crate) fn claims_values(self) -> bool {
        matches!(self, Self::Value | Self::Thing | Self::Money | Self::Price)
    }
}

pub(crate) fn is_debit(cell: &str) -> bool {
    has_word(DEBITS, cell)
}

pub(crate) fn is_credit(cell: &str) -> bool {
    has_word(CREDITS, cell) || words(cell).last().is_some_and(|word| word == "in")
}

/// Whether a heading is of money that is seldom the amount of an entry itself.
pub(crate) fn is_lesser_amount(cell: &str) -> bool {
    has_word(LESSER_AMOUNTS, cell) && !is_debit(cell) && !is_credit(cell)
}

/// Whether a heading may mean a remark as well as a banknote.
pub(crate) fn is_note(cell: &str) -> bool {
    is_among("note", &telling_words(cell).join(" "))
}

/// Whether a heading is of what a thing earns, and not of what it costs.
pub(crate) fn is_profit(cell: &str) -> bool {
    says("profit, gewinn, winst", cell) || is_worth(cell)
}

/// Whether a heading is of what fills a knapsack, and could not be what a thing is worth.
pub(crate) fn is_bulk(cell: &str) -> bool {
    let is_merit = says("point, score, punkte", cell) || is_worth(cell);
    is_pieces(cell) || (matches!(Heading::of(cell), Some(Heading::Value | Heading::Thing)) && !is_merit)
}

/// Whether a heading names both sides of an account, as `Dr/Cr` does.
pub(crate) fn names_both_sides(cell: &str) -> bool {
    let has = |letters, is_side: fn(&str) -> bool| has_word(letters, cell) || is_side(cell);
    has("d, s", is_debit) && has("c, h, a", is_credit)
}

pub(crate) fn is_weight(cell: &str) -> bool {
    says("weight, gewicht, poids, peso", cell)
}

/// Whether a heading is the word `value`, which beside a weight is what a thing is worth.
pub(crate) fn is_worth(cell: &str) -> bool {
    says("value, wert, valeur, valor, valore, waarde", cell)
}

/// Whether a heading may mean how many things a pack holds.
pub(crate) fn is_pieces(cell: &str) -> bool {
    says("piece, pcs, stück", cell)
}

/// Whether a heading says that things are in stock, which a quantity on an invoice does not.
pub(crate) fn is_stock_itself(cell: &str) -> bool {
    says("stock, instock", cell)
}

/// Whether a heading is one that the stock may have, such as `count`.
pub fn heads_a_stock(cell: &str) -> bool {
    Heading::of(cell) == Some(Heading::Stock)
}
