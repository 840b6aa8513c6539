//! Which rows are moves.

use super::*;

const LEDGER: &str = "Doc,Customer,Due,Amount\nA1,North,2026-09-01,40.10\nA2,north ,2026-10-15 09:30,59.90\n\
                      A3,North,2026-11-20,0\nB1,South,2026-09-02,\"1,100.00\"\nB2,South,,25.00\n";

#[test]
fn filters_and_ranges_choose_rows() {
    let cases = [
        ("where customer = NORTH", "40.10,59.90"),
        ("where 2!=North", "1100.00,25.00"),
        ("where Due<2026-10-15", "40.10,1100.00"),
        ("where Due<=2026-10-15;where Customer=North", "40.10,59.90"),
        ("where Due=2026-10-15", "59.90"),
        ("where Customer!=='south'", "40.10,59.90"),
        ("where Due=", "25.00"),
        ("where Amount>59.9", "1100.00"),
        ("where Amount=25", "25.00"),
        ("rows 6..,..3,2", "40.10,59.90,25.00"),
        ("rows 4..5", "1100.00"),
        ("untick 2;untick 5", "59.90,25.00"),
        ("all-rows;rows 4..5", "0,1100.00"),
    ];
    for (how, moves) in cases {
        assert_read(&[(LEDGER, format!("stock 1;{how}").as_str(), moves)]);
    }
    assert_refused(&[
        (LEDGER, "where Customer=West", "`Customer` holds `North`, `north`, `South`"),
        (LEDGER, "where Customer>N", "only a number or a date"),
        (LEDGER, "where Due<01/10/2026", "only a number or a date"),
        ("Net\n0,50\n", "where Net>1.000", "may be 1.000 or 1000"),
        (LEDGER, "where Customer!=North,West", "the text is a list"),
        ("Due,Amount\n15/03/2026,5\n", "where Due!=2026-03-15", "is not a date"),
        ("Account,Amount\n4000.10,5\n", "where Account=4000.1", "no row passes"),
        ("Who,Amount\nNorth,5\nSouth,7\nNorth,9\n,6\n", "where Who=North", "<rows 4..5>"),
        (LEDGER, "rows 40..", "no moves"),
        ("Due,Amount\n01/03/2026,5\n", "where Due<2026-10-01", "line 2: `01/03/2026` is not a date"),
        ("Who,Ref,Amount\nNorth,A,5\n,B,6\nSouth,C,7\n", "where Who=North", "line 3: `Who` is blank"),
    ]);
}

#[test]
fn a_set_of_rows_is_written_as_it_is_read() {
    for mask in 1..64usize {
        let has = |row: usize| (mask >> (row.min(6) - 1)) & 1 == 1;
        let rows = Rows::starting_at(1).without((1..=7).filter(|&row| !has(row)));
        assert_eq!(rows.to_string().parse::<Rows>().unwrap(), rows);
        assert!((1..=7).all(|row| rows.contains(row) == has(row)) && rows.contains(8), "{rows}");
    }
    assert!(["", "0", "3..2", "1,,2", "a", "1..2..3", "-1"].iter().all(|text| text.parse::<Rows>().is_err()));
}

#[test]
fn zeros_are_left_out_unless_they_have_a_meaning() {
    let file = "value,price\n0,1\n5,2\n";
    assert_read(&[
        (file, "", "5"),
        (file, "page", "5@2"),
        (file, "cheapest", "0@1,5@2"),
        (file, "price=price", "0@1,5@2"),
        (file, "chance", "0,5"),
        (file, "least-length", "0,5"),
        ("0\n5\n", "", "0,5"),
    ]);
}

#[test]
fn a_labelled_sum_is_left_out() {
    let labels = [
        "Total",
        "TOTAL:",
        "Total due",
        "Amount due",
        "Total for Acme",
        "Acme Total",
        "Total (2)",
        "Gesamtsumme",
        "Balance c/f",
        "Итого",
        "All",
    ];
    for how in ["stock 1", "stock unlimited;rows 2..", "stock 1;where Amount>-99"] {
        assert_read(
            &labels.map(|label| (format!("Invoice,Amount\nA-1,100.50\nA-2,-5\n{label},95.5\n"), how, "100.50,-5")),
        );
    }
    let report = "Customer,Invoice,Amount\nNorth,,\n,A-1,60\n,A-2,30\nNorth,Total,90\nSouth,,\n,B-1,45\nTotal South,,45\n\
                  West,C-1,0\nWest,C-2,7\nSubtotal,1 invoice,7\nGrand total,,142\nPrinted 31 Dec 2026,,\n";
    assert_read(&[
        (report, "stock 1", "60,30,45,7"),
        ("name,value\na,1\nb,2\nTotal,3\n", "all-rows", "a=1,b=2,Total=3"),
    ]);
    assert_eq!(notes(report, "stock 1;value=Amount"), ["left out: 3 rows without a value, 4 totals, 1 row of 0"]);
}

#[test]
fn a_row_that_may_be_a_total_is_a_doubt() {
    let sum = "equals the sum of the rows above it; to leave out line 4, give <rows 2..3,5..>; to read it as a move, give <rows 2..>";
    assert_refused(&[
        ("name,amount\nA,100\nB,250.50\nOwed to us,350.50\n", "stock unlimited", sum),
        ("name,amount\nA,100\nB,250.50\nC,350.50\nPage 1,\n", "stock 1", sum),
        ("name,value\nA,100\nB,250.50\nC,350.50\n", "stock 1", sum),
        ("Invoice,Amount\nA-1,33.33\nA-2,33.33\nOpen items,66.67\n", "stock 1", sum),
        ("name,value\nA,100\nB,250.50\n,350.50\n", "", "line 4"),
        ("100\n250.50\n62.25\n412.75\n", "stock 1", "<rows 1..3,5..>"),
        ("Who,Amount\nA,7\n,7\nB,1\nC,2\n,3\nD,9\n", "stock 1", "<rows 2,4..5,7..>"),
        (
            "name,amount\nA,100\nB,250\nTotal,999\n",
            "stock 1",
            "line 4: `Total,999` is labelled as a total or a balance",
        ),
        ("Date,Text,Amount\n01/03/2026,Opening balance,500\n02/03/2026,Tea,-3\n", "stock 1", "line 2"),
        (
            "Date,Type,Text,Amount\n01/03/2026,POS,Tea,-3\n02/03/2026,BAL,Balance brought forward,9\n",
            "stock 1",
            "line 3",
        ),
        (
            "Date,Payee,Amount\n01/03/2026,BP,2\n01/03/2026,Esso,3\n02/03/2026,Total Wine,5\n03/03/2026,Tea,1\n",
            "",
            "line 4",
        ),
        ("Ref,Amount\nA-1,5\nA-2,6\nAcme,11\nB-1,4\n", "stock 1", "line 4"),
        ("Ref,Amount\nA-1,5\nA-2,7\nAverage,6\n", "stock 1", "line 4"),
        ("Ref,Who,Amount\nA-1,x,5\nA-2,y,6\nTotal North,,9\n", "stock 1", "line 4"),
        ("Ref,Who,Amount\nA-1,x,5\nA-2,y,6\nA-3,y,9\nOpen,,20\n", "stock 1;untick 2", "line 5"),
    ]);
    assert_read(&[
        ("name,value\na,1\nb,2\nc,3\n", "", "a=1,b=2,c=3"),
        ("1\n2\n3\n", "stock 1", "1,2,3"),
        ("1\n2\n3\n6\n", "", "1,2,3,6"),
        ("name,amount\nA,1\nB,2\nC,3\n", "stock 1;rows 2..4", "A=1,B=2,C=3"),
        ("name,amount\nSummer,1\nTotal Wine,4\nTotalEnergies,9\n", "stock 1", "Summer=1,Total Wine=4,TotalEnergies=9"),
        (
            "No,Customer,Amount\nINV-1,Total,300\nINV-2,Acme,50\nINV-3,Total,350\nINV-4,Acme,1\n",
            "stock 1",
            "300,50,350,1",
        ),
        ("Customer,Text,Amount\nAcme,Nuts,5\nTotal,Diesel,30\n", "stock 1", "5,30"),
    ]);
}

#[test]
fn one_doubt_names_every_row_since_its_choice_settles_them_all() {
    let file = "No,Amount\nA-1,5\nA-2,six\nA-1,5\nClosing balance,99\n";
    let error = read_as(file.as_bytes(), &reading("stock 1")).unwrap_err();
    assert_eq!(error.doubt().unwrap().rows, [3, 4, 5]);
    assert_refused(&[(file, "stock 1", "<rows 2,6..>"), (file, "stock 1;rows 2..", "line 3: `six` is not a number")]);
}

#[test]
fn a_repeated_row_is_a_doubt_where_rows_have_identifiers() {
    let lines = "No,Total,Line Amount\nA-1,9.00,5.00\nA-1,9.00,4.00\nA-2,3.00,3.00\n";
    assert_refused(&[
        ("Invoice No,Amount\nA-1,5\nA-2,6\nA-1,5\n", "stock 1", "line 4: `A-1,5` repeats line 2"),
        ("No,Amount\nA-1,5\nA-1,5\nA-1,5\nA-2,6\nA-1,5\n", "stock 1", "repeats line 2"),
        ("Beleg;Betrag\n17;5\n18;6\n17;5\n18;6\n", "stock 1", "<rows 2..3,6..>"),
        (lines, "stock 1;value=Total", "line 3: `A-1,9.00,4.00` has the number and the amount of line 2"),
        ("name,value,stock\na,5,1\n# b,10,2\n", "", "line 3: `# b,10,2` may be a comment"),
    ]);
    assert_read(&[
        (lines, "stock 1;value=Line Amount", "5.00,4.00,3.00"),
        ("Invoice No,Amount\nA-1,5\nA-1,6\n", "stock 1", "5,6"),
        ("Account,Text,Amount\n123,Tea,3\n123,Tea,3\n123,Rent,9\n", "stock 1", "3,3,9"),
    ]);
}

#[test]
fn a_first_row_of_numbers_may_be_a_header() {
    let years = "Account,2025,2026\nA,100,7\nB,5,2\n";
    assert_refused(&[
        (years, "stock 1", "give <value=2026;name=1>"),
        (years, "value=3;stock 1", "line 1: `Account,2025,2026` may be a header"),
        (years, "rows 2..", "which column"),
        ("Account,2026\nA,100\nB,5\n", "", "header of years"),
        ("0,1\n20,7\n5,3\n", "value=1;stock=2", "may be a header"),
    ]);
    assert_read(&[
        (years, "value=3;stock 1;rows 2..", "7,2"),
        (",0\n0,20\n1,5\n", "value=2;stock 1", "20,5"),
        ("a,2000\nb,1000\n", "", "a=2000,b=1000"),
        ("a,2025\nb,2026\n", "stock 1", "a=2025,b=2026"),
    ]);
}

#[test]
fn the_usual_files_of_knapsacks_need_only_their_columns() {
    let how = "knapsack 10;value=2;price=1;stock 1";
    let files = ["4 10\n3 5\n4 4\n3 6\n5 3\n", "10 4\n3 5\n4 4\n3 6\n5 3\n", "\n4\n10\n\n3 5\n4 4\n3 6\n5 3\n"];
    assert_read(&files.map(|file| (file, how, "5@3,4@4,6@3,3@5")));
    assert_read(&[("2\n0 3 5\n1 4 4\n10\n", "knapsack 10;value=3;price=2;stock 1", "5@3,4@4")]);
    assert_refused(&[
        ("4 12\n3 5\n4 4\n3 6\n5 3\n", how, "line 1: `4 12` may give the number of the rows"),
        ("3 10\n3 5\n4 4\n3 6\n1 1 0\n", how, "line 5"),
    ]);
}

#[test]
fn an_unread_column_may_forbid_adding_the_values_up() {
    let bank = "Entry,Amount,Currency,Side\n1,500,EUR,DBIT\n2,500,HUF,CRDT\n3,320,HUF,DBIT\n";
    assert_refused(&[
        (bank, "stock 1;value=Amount;rows 2..", "give <where Currency=EUR>"),
        (bank, "stock 1;where Currency=HUF", "give <where Side=CRDT>"),
        ("Amount,Ccy\n5,XOF\n6,XAF\n", "stock 1", "several currencies"),
        ("value,unit,stock\n50,p,2\n1,£,3\n", "", "several currencies or units"),
        ("Umsatz;S/H\n5,00;S\n6,00;H\n", "stock 1", "debits and as credits"),
        ("Amount,Flag\n5,\n6,CR\n", "stock 1", "debits and as credits"),
        ("No,Type,Amount\nA-1,Invoice,5\nA-2,Credit Note,6\n", "stock 1", "debits and as credits"),
    ]);
    assert_read(&[
        (bank, "stock 1;where Currency=HUF;where Side=DBIT", "320"),
        ("Amount,Side\n-5,DEBIT\n6,CREDIT\n", "stock 1", "-5,6"),
        ("Amount,Currency,Paid,Ccy\n5,GBP,6,EUR\n7,GBP,9,USD\n", "stock 1;value=Amount", "5,7"),
        ("Amount,Text\n5,Eating out\n6,Check in\n7,Tea\n", "stock 1", "5,6,7"),
        ("Amount,Grade\n5,A\n6,C\n7,D\n", "stock 1", "5,6,7"),
        ("value,unit,stock\n50,kg,2\n1,KG,3\n", "", "50:2,1:3"),
    ]);
}

#[test]
fn debits_and_credits_are_marked_in_many_words() {
    let marks = [
        ("Kind", "Debe", "Haber"),
        ("D/A", "D", "A"),
        ("Dr/Cr", "D", "RD"),
        ("Flow", "Money out", "Money in"),
        ("Type", "DEBIT", "ACH_CREDIT"),
        ("Type", "Invoice", "Payment"),
    ];
    let file =
        |(heading, debit, credit)| (format!("Amount,{heading}\n5,{debit}\n9,{credit}\n"), "stock 1", "as credits");
    assert_refused(&marks.map(file));
}

#[test]
fn a_balance_with_its_date_is_no_move() {
    let labels = ["Closing balance 31 Jan 2026", "Balance at 1st January", "Solde au 01/01/2026", "Saldovortrag"];
    let file = |label| (format!("Date,Text,Amount\n01/01/2026,Rent,2\n02/01/2026,{label},7\n"), "stock 1", "a balance");
    assert_refused(&labels.map(file));
    assert_read(&[("Denomination,Count,Total\n20,3,60\n10,2,20\nTotal,5,80\n", "", "20:3,10:2")]);
}
