//! The names that people give to columns.

/// What a heading says of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heading {
    Value,
    /// The values, unless another column has a better claim.
    Price,
    Name,
    /// The values if it holds numbers, and else the names.
    Thing,
    Stock,
    /// Ambiguous: it may be the least uses, or the level at which a shop orders more.
    Minimum,
}

const HEADINGS: [(Heading, &str); 6] = [
    (
        Heading::Value,
        "value, val, denomination, denom, nominal, size, weight, mass, wert, nennwert, stückelung, größe, grösse, \
         gewicht, valeur, dénomination, taille, poids, valor, denominación, tamaño, peso, valore, taglio, waarde",
    ),
    (
        Heading::Price,
        "amount, price, cost, worth, point, score, length, volume, capacity, betrag, preis, punkte, montant, prix, \
         importe, precio, prezzo, bedrag",
    ),
    (Heading::Name, "name, label, description, title, bezeichnung, nom, libellé, nombre, nome, naam"),
    (
        Heading::Thing,
        "move, coin, note, banknote, bill, plate, pack, part, stamp, item, product, type, münze, pièce, billet",
    ),
    (
        Heading::Stock,
        "stock, quantity, quantities, qty, count, available, availability, on hand, onhand, instock, stock level, \
         inventory, supply, piece, pcs, copies, how many, max, maximum, most, at most, limit, anzahl, menge, bestand, \
         stück, stückzahl, quantité, cantidad, existencia, quantità, quantidade, estoque, aantal, voorraad",
    ),
    (Heading::Minimum, "min, minimum, least, at least"),
];

/// Words that leave a heading's meaning as it is, as in `face value` and `weight in kg`.
const FILLERS: &str = "in, of, de, the, per, each, face, unit, net, use, eur, euro, usd, dollar, gbp, pound, chf, cent, \
                       pence, kg, g, gram, lb, oz, mm, cm, m, ml, l";

const PRICES: &str =
    "price, cost, profit, preis, kosten, gewinn, prix, coût, precio, coste, prezzo, costo, prijs, winst";
const MEASURES: &str = "kg, kilo, g, gram, lb, pound, oz, mm, cm, m, metre, meter, ft, foot, ml, l, litre, liter";

const TOTALS: &str = "total, subtotal, sub total, grand total, sum, summe, gesamt, somme, suma, totale, totaal";

/// A longer cell is no heading, and is not examined, since it may be very long.
const MOST_BYTES: usize = 80;

/// Whether `list` has the phrase or its singular.
fn is_among(list: &str, phrase: &str) -> bool {
    list.split(", ").any(|known| phrase == known || phrase.strip_suffix('s') == Some(known))
}

fn look_up(phrase: &str) -> Option<Heading> {
    HEADINGS.iter().find(|(_, list)| is_among(list, phrase)).map(|&(heading, _)| heading)
}

/// The words of a heading in lower case, without punctuation, fillers or a unit in brackets.
fn telling_words(cell: &str) -> Vec<String> {
    let cell = if cell.len() <= MOST_BYTES { cell.to_lowercase() } else { String::new() };
    let cell = cell.strip_prefix("# of ").map_or(cell.clone(), |rest| format!("number of {rest}"));
    let words = cell.split(['(', '[']).next().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty() && !is_among(FILLERS, word)).map(str::to_owned).collect()
}

/// Whether a heading is one of `list`, perhaps with the thing that it is of, as in `price per pack`.
fn says(list: &str, cell: &str) -> bool {
    let mut words = telling_words(cell);
    words.retain(|word| look_up(word) != Some(Heading::Thing));
    is_among(list, &words.join(" "))
}

/// Whether a heading means what one use of a move costs or earns. A price per kilogram does not.
pub(super) fn is_price(cell: &str) -> bool {
    let is_rate = || {
        let cell = cell.to_lowercase().replace('/', " per ");
        let words: Vec<_> = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        words.windows(2).any(|pair| pair[0] == "per" && is_among(MEASURES, pair[1]))
    };
    says(PRICES, cell) && !is_rate()
}

pub(super) fn is_weight(cell: &str) -> bool {
    says("weight, gewicht, poids, peso", cell)
}

/// Whether a heading is the word `value`, which beside a weight is what a thing is worth.
pub(super) fn is_worth(cell: &str) -> bool {
    says("value, wert, valeur, valor, valore, waarde", cell)
}

/// Whether a heading may mean how many things a pack holds.
pub(super) fn is_pieces(cell: &str) -> bool {
    says("piece, pcs, stück", cell)
}

impl Heading {
    pub(super) fn of(cell: &str) -> Option<Self> {
        let words = telling_words(cell);
        if let Some(heading) = look_up(&words.join(" ")) {
            return Some(heading);
        }
        let [first, rest @ ..] = &words[..] else { return None };
        match (look_up(first), look_up(&rest.join(" "))?) {
            // `coin value`, `pack name`, `number of coins`, `qty on hand`, `min stock`
            (Some(Self::Thing), second) => Some(second),
            (_, Self::Thing | Self::Stock) if ["number", "num", "no", "nombre", "nb"].contains(&first.as_str()) => {
                Some(Self::Stock)
            }
            (Some(first), Self::Thing) | (Some(first @ (Self::Stock | Self::Minimum)), Self::Stock) => Some(first),
            _ => None,
        }
    }

    pub(super) fn may_be_values(self) -> bool {
        matches!(self, Self::Value | Self::Price | Self::Thing)
    }
}

/// Whether a heading means a name in one language and a number of things in another.
pub(super) fn is_name_or_stock(cell: &str) -> bool {
    cell.to_lowercase().starts_with("nombre")
}

/// Whether a cell labels a row of sums.
pub(super) fn is_total(cell: &str) -> bool {
    cell.starts_with(['t', 's', 'g', 'T', 'S', 'G'])
        && cell.len() <= MOST_BYTES
        && is_among(TOTALS, cell.to_lowercase().trim_end_matches([':', ' ']))
}

/// Whether a cell speaks of a sum, as `Acme Total` and `Gesamtsumme` do. So may a name, such as `Total Wine`.
pub(super) fn mentions_total(cell: &str) -> bool {
    const WORDS: &str = "balance, saldo, totaux, soma, summa, razem, итого, всего";
    const PARTS: &str = "total, totaal, gesamt, ergebnis, 合计, 合計, 小计, 小計, 总计, 総計";
    let cell = cell.to_lowercase();
    let is_sum = |word: &str| is_among(TOTALS, word) || is_among(WORDS, word) || word.ends_with("summe");
    PARTS.split(", ").any(|part| cell.contains(part)) || cell.split(|c: char| !c.is_alphabetic()).any(is_sum)
}
