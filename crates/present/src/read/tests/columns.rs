//! Which column holds what, and whether a stock is needed.

use super::*;

const INVOICES: &str = "Doc Nr,Amount,Customer Nr,Status\n9001,8,1,open\n9002,3,1,open\n";

#[test]
fn once_the_value_is_named_only_named_columns_are_read() {
    assert_read(&[
        (INVOICES, "value=amount;stock 1", "8,3"),
        (INVOICES, "value=2;stock=CUSTOMER NR", "8:1,3:1"),
        ("name,value,stock,price\na,5,2,1.50\n", "value=value;price=price;name=1;stock 1", "a=5@1.50"),
        ("Report 7\nNet\n\nRef;Net;Größe\nA;1,50;x\nB;2;y\n", "value=net;name=GRÖßE;stock 1", "x=1.50,y=2"),
        ("Ref,\"Net\ndue\"\nA,5\n", "value=net due;stock 1", "5"),
        ("Ref,Foo\nA,5\nB,6\n", "value=2;name=1;stock 1", "A=5,B=6"),
        ("Item,2025,2026\na,5,6\n", "value=2026;name=Item;stock 1", "a=6"),
        ("Invoice,Amount,2026\nA,100,7\nB,5,2\n", "value=2;stock 1", "100,5"),
        ("5,520\n10,510\n", "value=2;stock 1", "520,510"),
        ("20 7", "value=1;stock=2", "20:7"),
        ("w\n5\n3\n", "value=w;price=w;stock 1", "5@5,3@3"),
    ]);
}

#[test]
fn the_values_are_guessed_where_one_column_alone_could_hold_them() {
    assert_read(&[
        (INVOICES, "stock 1", "8,3"),
        (
            "InvoiceNumber,Total,Type\nA-1,100.25,Sales Invoice\nA-2,50.00,Sales Invoice\n",
            "stock 1",
            "A-1=100.25,A-2=50.00",
        ),
        ("Invoice #,Due,Days Open,VAT Rate,Open Amount\n7,2026-01-01,30,17.5,9.50\n", "stock 1", "9.50"),
        ("Belegnummer;Buchungsdatum;Rechnungsbetrag\n17;20260301;9,50\n", "stock 1", "9.50"),
        ("Who,Foo\nx,3\ny,5\n", "stock 1", "3,5"),
        ("Name,Size,Price\nbag,100,0.40\n", "", "bag=100"),
        ("Name,Size,Price\nbag,100,0.40\nbox,250,\n", "page", "bag=100@0.40,box=250"),
        ("name,price\na,2.50\n", "stock 1", "a=2.50"),
        ("value,stock,total\n20,3,60\n10,2,20\n", "", "20:3,10:2"),
        ("Have,Amount,Qty\n7,5,2\n", "stock=have", "5:7"),
        ("value,cost\n5,2\n", "price=cost", "5@2"),
        ("7;5;a\n2;3;b\n", "stock=1", "a=5:7,b=3:2"),
    ]);
}

#[test]
fn a_second_column_that_could_hold_the_values_is_a_doubt() {
    assert_refused(&[
        (
            "No,Net Amount,VAT,Gross Amount\nA-1,100.00,20.00,120.00\n",
            "",
            "<value=Net Amount;name=No>, or <value=Gross Amount;name=No>, or <value=VAT",
        ),
        ("Ref,Amount,Paid,Balance\nA,100,30,70\n", "stock 1", "`Amount` or `Paid` or `Balance`"),
        ("Ref,Nominal,Amount\nA,4000,100.25\n", "stock 1", "give <value=Amount;name=Ref>, or <value=Nominal"),
        ("Ref,Amount,Foo\nA,7,100.25\n", "stock 1", "`Amount` or `Foo`"),
        ("Date,Details,Amount,Balance\n01/03/2026,x,5,105\n", "stock 1", "`Amount` or `Balance`"),
        (
            "Date,Paid in,Paid out,Balance\n01/03/2026,5,,105\n02/03/2026,,6,99\n",
            "",
            "give <value=Paid out;credit=Paid in>",
        ),
        ("Item,Qty,Price,Total\nnut,2,3,6\n", "stock 1", "`Price` or `Total`"),
        ("name,weight,value\na,1,2\n", "", "<value=weight;name=name>"),
        ("size,amount\n5,2\n", "", "`size` or `amount`"),
        ("pack,price\n250,3\n", "", "<value=pack>"),
        ("Foo,Bar\n7,2\n5,9\n", "", "no heading says which column holds the values; give <value=Foo>, or <value=Bar>"),
        ("value,count,stock\n1,2,3\n", "", "the stock could be `count` or `stock`"),
        ("value,min,max\n1,2,3\n", "", "least uses"),
        ("Net,Net\n1,2\n", "value=net", "<value=2>"),
        (INVOICES, "value=1;value=2", "<value=Amount>"),
        ("1001,100.00\n1002,5.00\n", "stock 1", "give <value=2;name=1>"),
        ("1001;100\n1002;5\n", "", "give <value=2;name=1>, or <value=1;stock=2>"),
        ("100,0.40\n250,0.75\n", "", "unclear"),
        ("a,20,7\nb,10,3\n", "stock 1", "unclear"),
        ("1;2;3\n4;5;6\n", "", "<value=3>"),
        ("1. 3\n2. 5\n", "", "unclear"),
        ("7 x 20\n3 x 10\n", "", "unclear"),
        ("25,2 pairs\n20,4 pairs\n", "", "`2 pairs` is no stock"),
    ]);
}

#[test]
fn what_a_whole_row_is_worth_is_no_value() {
    assert_refused(&[
        ("coin,count,value\n20,3,60\n10,2,20\n", "", "<value=coin;stock=count>"),
        ("price;qty;value\n0,10;3;€0,30\n2;0;€0\nTotal;3;€0,30\n", "", "what a whole row is worth"),
        ("Coin,Count,Value\n50p,8,4.00\n£1,7,7.00\n", "", "`Coin`"),
        ("Coin,Count,Value\n$20 bill,8,160\n$10 bill,7,70\n", "", "what a whole row is worth"),
        ("Coin,Count,Value\nquarter,8,2.00\ndime,7,0.70\n", "", "what a whole row is worth"),
        ("Plate,Quantity,Weight\n20,2,80\n10,1,20\n", "", "`Plate` or `Weight`"),
    ]);
    assert_read(&[("name,value,stock\nc5,5,100\nc2,2,100\n", "", "c5=5:100,c2=2:100")]);
}

#[test]
fn only_kinds_of_thing_repeat_by_default() {
    assert_read(&[
        ("name,value\nkick,3\ntry,5\n", "", "kick=3,try=5"),
        ("Coins\n3\n5\n", "", "3,5"),
        ("a,3\nb,5\n", "", "a=3,b=5"),
        ("name,value\nc5,5\nc2,2\n", "", "c5=5,c2=2"),
        ("name,points\nkick,3\n", "value=points", "3"),
        ("name,amount,stock\na,5,2\n", "", "a=5:2"),
        ("Invoice No,Qty,Amount\nA-1,2,100\n", "stock 1", "100"),
        ("Invoice No,Qty,Amount\nA-1,2,100\n", "stock=Qty", "100:2"),
        ("Amount\n3\n5\n", "gaps", "3,5"),
    ]);
    let both = "give <stock 1>; to let the rows repeat, give <stock unlimited>";
    assert_refused(&[
        ("Amount\n3\n5\n", "", both),
        ("My invoices\n3\n5\n", "", both),
        ("name,price\na,2.50\n", "", both),
        ("name,value\nINV-1,80\nINV-2,100\n", "", both),
        ("INV-1,80\nINV-2,100\n", "", both),
        ("2026-10-01,80\n2026-10-02,100\n", "", both),
        ("Customer,Value\nNorth,80\n", "", both),
        ("Invoice No,Qty,Amount\nA-1,2,100\n", "", "to take the stock from `Qty`, give <value=Amount;stock=Qty>"),
        ("Invoice No,Qty,Value\nA-1,2,100\n", "", "<value=Value;stock=Qty>"),
        ("value,stock\n5,2\n", "value=value", "<value=value;stock=stock>"),
        ("value,boxes\n3,2\n", "", "<value=value;stock=boxes>"),
        ("value,left\n20,7 pcs\n", "", "<value=value;stock=left>"),
        ("Valeur;Nombre\n50;1\n20;9\n", "", "<value=Valeur;stock=Nombre>"),
        (INVOICES, "", "<stock=HEADING>"),
    ]);
}

#[test]
fn prices_are_found_where_they_are_wanted() {
    let cases = [
        ("size,price\n100,0.40\n250,$0.75\n", "100@0.40,250@0.75"),
        ("value,weight\n55,95\n", "95@55"),
        ("Item;Weight (kg);Value ($);Qty\ntent;2,5;90;1\n", "tent=2.5:1@90"),
        ("pieces,profit\n6,2\n", "6@2"),
        ("item,pieces,unit cost\nbox,6,2\n", "box=6@2"),
        ("size,pieces,price\n6,3,2\n", "6:3@2"),
        ("pack,price per pack,stock\n250,3,4\n", "250:4@3"),
        ("size,cost\n5,0\n0,3\n", "5@0,0@3"),
    ];
    assert_read(&cases.map(|(file, moves)| (file, "cheapest", moves)));
    assert_read(&[("name,cost\na,5\n", "knapsack 9;stock 1", "a=5"), ("5\n7\n12\n", "knapsack 9", "5,7,12")]);
    assert_refused(&[
        ("name,price,quantity\na,2.50,5\n", "cheapest", "<value=quantity;price=price;name=name>"),
        ("size,value\n1,2\n", "cheapest", "<value=size;price=value>, or <value=value;price=size>"),
        ("weight,cost,profit\n1,2,3\n", "cheapest", "<value=weight;price=profit>"),
        ("weight,price per kg\n1,2\n", "cheapest", "<value=weight;price=price per kg>"),
        ("size,price\n1,2\n", "cheapest;value=size", "<value=size;price=price>"),
        (
            "name,weight,utility\na,1,2\n",
            "knapsack 9",
            "<value=weight;price=utility;name=name>, or <value=weight;price=weight",
        ),
        ("10;3\n20;5\n", "knapsack 9", "<value=1;price=2>, or <value=2;price=1>"),
        ("1 5 10\n2 4 40\n3 6 30\n", "knapsack 9", "give <value=2;price=3>, or <value=3;price=2>"),
    ]);
}

#[test]
fn a_credit_is_subtracted() {
    let how = "value=Debit;credit=Credit;stock 1";
    assert_read(&[
        ("Ref,Debit,Credit\nA,100.00,\nB,,25.00\nC,40,15\nD,,\nE,-,5\nF,,-3\n", how, "100.00,-25.00,25,-5,3"),
        ("Ref,Debit,Credit\nA,100,\nB,,25\nC,40,\n", "value=Debit;stock 1", "100,40"),
    ]);
    let signed = ["A,100,\nB,,-25", "A,100,\nB,,-25\nC,,-7", "A,-100,\nB,,25\nC,-40,"];
    assert_refused(&signed.map(|rows| (format!("Ref,Debit,Credit\n{rows}\n"), how, "may be reversals")));
}

#[test]
fn names_tell_the_moves_apart() {
    let file = "Date,Invoice No,Description,Amount\n2026-01-01,A-1,Materials,12\n2026-01-02,A-2,Materials,40\n";
    assert_read(&[
        (file, "stock 1", "A-1=12,A-2=40"),
        (file, "stock 1;name=Description", "Materials=12,Materials=40"),
        (file, "stock 1;value=Amount", "12,40"),
        (file, "stock 1;value=Amount;page", "A-1=12,A-2=40"),
        ("Date,Description,Amount\n2026-01-01,Tea,12\n2026-01-02,Tea,40\n", "stock 1", "Tea=12,Tea=40"),
    ]);
}

#[test]
fn an_unknown_column_is_refused_with_those_that_there_are() {
    let headings = "the headings are `Doc Nr`, `Amount`, `Customer Nr`, `Status`";
    let unknown = ["value=Betrag", "value=amount;name=Doc", "value=5", "value=0", "stock=Nr", "where Who=x"];
    assert_refused(&unknown.map(|how| (INVOICES, how, headings)));
    assert_refused(&[
        ("Open items\n\nRef;Net\nA;5\n", "value=Gross", "the headings are `Ref`, `Net`; give <value=Net>"),
        ("a,5\nb,6\n", "value=Net", "there is no header"),
    ]);
}

#[test]
fn a_note_tells_which_columns_were_guessed() {
    let file = "Status,Invoice No,Amount\nopen,A-1,3\nopen,A-2,5\n";
    assert_eq!(
        notes(file, "stock 1"),
        ["each move takes its value from `Amount`; to name the moves, give <name=Invoice No>"]
    );
    assert_eq!(notes(file, "stock 1;page"), ["each move takes its value from `Amount` and its name from `Invoice No`"]);
    assert_eq!(notes(file, "stock 1;value=Amount"), [""; 0]);
    assert_eq!(notes("Name,VALUE,stock,\na,5,1,\n", ""), [""; 0]);
}

#[test]
fn what_qualifies_an_amount_does_not_cancel_its_claim() {
    let headers = [
        "Net,Gross (incl. 20% VAT)",
        "Net,Gross 20% VAT",
        "Netto,Brutto inkl. 19% MwSt",
        "Amount,Paid to date",
        "Amount this month,VAT",
        "Total (no VAT),VAT",
        "Sales month,VAT",
    ];
    assert_refused(
        &headers.map(|header| (format!("No,{header}\nA-1,100.00,20.00\n"), "stock 1", "the values could be")),
    );
    assert_refused(&["Amount,Remaining", "Betrag,Offen"].map(|header| (format!("{header}\n70,20\n"), "", "could be")));
}

#[test]
fn a_cost_may_be_what_a_knapsack_limits() {
    let offers = |merit| (format!("cost,{merit}\n10,60\n20,99\n"), "knapsack 50;stock 1", "give <value=cost;price=");
    assert_refused(&["benefit", "value", "points"].map(offers));
    let plain = ["value,price", "weight,cost", "weight,value"];
    assert_read(&plain.map(|header| (format!("{header}\n10,60\n"), "knapsack 50", "10@60")));
}
