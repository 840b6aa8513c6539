use super::*;

const INVOICES: &str = "Doc Nr,Amount,Customer Nr,Status\n9001,8,1,open\n9002,3,1,open\n";

#[test]
fn once_the_value_is_named_only_named_columns_are_read() {
    for (file, how, moves) in [
        (INVOICES, "value=amount", "8,3"),
        (INVOICES, "value=2;stock=CUSTOMER NR", "8:1,3:1"),
        ("name,value,stock,price\na,5,2,1.50\n", "value=value", "5"),
        ("name,value,stock,price\na,5,2,1.50\n", "value=value;price=price;name=1", "a=5@1.50"),
        ("Report 7\nNet\n\nRef;Net;Größe\nA;1,50;x\nB;2;y\n", "value=net;name=GRÖßE", "x=1.50,y=2"),
        ("Ref,\"Net\ndue\"\nA,5\n", "value=net due", "5"),
        ("Net due\n1,5\n2,25\n", "value=Net due", "1.5,2.25"),
        ("Ref,Net\nA,5\nB,6\n", "value=2;name=1", "A=5,B=6"),
        ("Item,2025,2026\na,5,6\n", "value=2026;name=Item", "a=6"),
        ("Item,2025,2026\na,5,6\n", "value=2026", "6"),
        ("5,52\n10,51\n", "value=1;stock=2", "5:52,10:51"),
        ("5,520\n10,510\n", "value=2", "520,510"),
        ("20 7", "value=1;stock=2", "20:7"),
        ("size,price\n1/2,5\n3/4,10\n", "value=size", "1/2,3/4"),
        ("w\n5\n3\n", "value=w;price=w", "5@5,3@3"),
        ("Ref,Address,Net\nA,\"Acme\n12, High St\",5\n", "value=Net", "5"),
        ("Ref,Who,Paid,Net\nA,x,part,5\nB,y,Total,6\n", "value=Net", "5,6"),
    ] {
        assert_reads_as(file, how, moves);
    }
}

#[test]
fn until_the_value_is_named_the_other_columns_are_guessed() {
    assert_reads_as("Ref,Amount,Qty\nA,5,2\n", "name=ref", "A=5:2");
    assert_reads_as("Have,Amount,Qty\n7,5,2\n", "stock=have", "5:7");
    assert_reads_as("value,cost\n5,2\n", "price=cost", "5@2");
    assert_reads_as("7;5;a\n2;3;b\n", "stock=1", "a=5:7,b=3:2");
    assert_refused_as(INVOICES, "name=Doc Nr", "`1` in the column `Customer Nr` may be a stock");
}

#[test]
fn a_default_stock_settles_only_the_stock() {
    assert_reads_as(INVOICES, "stocked", "8,3");
    let moves = read_as(b"value,stock\n5,\n3,unlimited\n", &reading("stocked")).unwrap();
    assert_eq!(moves.as_slice().iter().map(|item| item.has_own_stock()).collect::<Vec<_>>(), [false, true]);
    assert_reads_as("1,100.00\n(5)\n", "stocked", "1100,-5");
    assert_refused_as("50,4\n20,9\n", "stocked", "may be one number or several");
}

#[test]
fn ignoring_columns_hides_no_misplaced_cell_and_no_sum() {
    for how in ["stocked", "value=Amount"] {
        assert_refused_as("Amount,Status\n1,200.50,open\n2,300.00,open\n", how, "does not fit");
        assert_refused_as("Ref,Amount,Note\nA,300\nB,1,200.50\n", how, "line 3: `B,1,200.50` does not fit");
        assert_refused_as("Ref;Amount\n1;9001;5\n2;9002;6\n", how, "does not fit");
        assert_refused_as("Ref,Who,Due,Amount\nA,x,May,5\nTotal,,,5\n", how, "looks like a sum");
        assert_refused_as("Ref,Who,Amount\nA,x,5\nA,Subtotal,5\n", how, "looks like a sum");
    }
    assert_refused_as("a,300\nb,1,200\n", "value=2", "does not fit");
}

#[test]
fn prices_are_found_only_where_they_are_wanted() {
    for (file, moves) in [
        ("size,price\n100,0.40\n250,$0.75\n", "100@0.40,250@0.75"),
        ("value,weight\n55,95\n", "95@55"),
        ("Item;Weight (kg);Value ($);Qty\ntent;2,5;90;1\n", "tent=2.5:1@90"),
        ("pieces,profit\n6,2\n", "6@2"),
        ("item,pieces,unit cost\nbox,6,2\n", "box=6@2"),
        ("size,pieces,price\n6,3,2\n", "6:3@2"),
        ("pack,price per pack,stock\n250,3,4\n", "250:4@3"),
        ("amount,cost\n5,0\n", "5@0"),
        ("size,price\n1/2,5\n", "1/2@5"),
    ] {
        assert_reads_as(file, "prices", moves);
    }
    assert_reads_as("size,price\n100,0.40\n", "stocked", "100");
    assert_reads("name,price\na,2.50\n", "a=2.50");
    for (price, words) in [("", "line 2: the price is blank"), ("-1", "line 2: "), ("1/2", "line 2: ")] {
        assert_refused_as(format!("size,price\n5,{price}\n"), "prices", words);
    }
    assert_refused_as("size,price\n5,$1\n6,€1\n", "prices", "write all the prices in one");
}

#[test]
fn every_refusal_about_columns_offers_readings_that_settle_it() {
    for (file, how, offer) in [
        (INVOICES, "", "<value=Amount;stock=Doc Nr>"),
        ("Ref,Net\nA,5\n", "", "<value=Net>"),
        ("Open items\nRef,Net\nA,5\n", "", "<value=Net>"),
        ("Ref,Net\nA,5\n", "name=Ref", "<value=Net;name=Ref>"),
        ("name,weight,value\na,1,2\n", "", "<value=weight;name=name>"),
        ("value,count,stock\n1,2,3\n", "", "<value=value;stock=count>"),
        ("value,min,max\n1,2,3\n", "", "<value=value;stock=max>"),
        ("Name,Size,Price\nbag,100,0.40\n", "", "<value=Size;name=Name;price=Price>"),
        ("pack,price\n250,3\n", "", "<value=pack>"),
        ("coin,count,value\n20,3,60\n10,2,20\n", "", "<value=coin;stock=count>"),
        ("value,unit\n50,p\n1,£\n", "", "<value=value>"),
        ("50,4\n20,9\n", "", "<value=1;stock=2>"),
        ("3,5,10\n", "", "<value=1;stock=2>"),
        ("1;2;3\n4;5;6\n", "", "<value=3>"),
        ("Net,Net\n1,2\n", "value=net", "<value=2>"),
        (INVOICES, "value=1;value=2", "<value=Amount>"),
        ("name,price,quantity\na,2.50,5\n", "prices", "<value=quantity;name=name;price=price>"),
        ("size,value\n1,2\n", "prices", "<value=size;price=value>"),
        ("weight,cost,profit\n1,2,3\n", "prices", "<value=weight;price=profit>"),
        ("weight,price per kg\n1,2\n", "prices", "<value=weight;price=price per kg>"),
        ("size,price\n1,2\n", "prices;value=size", "<value=size;price=price>"),
        ("10;3\n20;5\n", "prices", "<value=1;price=2>"),
    ] {
        assert_refused_as(file, how, offer);
        let message = read_as(file.as_bytes(), &reading(how)).unwrap_err();
        for offer in message.split('<').skip(1).filter_map(|rest| rest.split('>').next()) {
            let how = if how.contains("prices") { format!("prices;{offer}") } else { offer.into() };
            assert!(read_as(file.as_bytes(), &reading(&how)).is_ok(), "{file:?} as {how:?}");
        }
    }
}

#[test]
fn an_unknown_column_is_refused_with_those_that_there_are() {
    let headings = "the headings are `Doc Nr`, `Amount`, `Customer Nr`, `Status`";
    for how in ["value=Betrag", "value=amount;name=Doc", "value=5", "value=0", "stock=Nr"] {
        assert_refused_as(INVOICES, how, headings);
    }
    assert_refused_as("Open items\n\nRef;Net\nA;5\n", "value=Gross", "the headings are `Ref`, `Net`");
    assert_refused_as("a,5\nb,6\n", "value=Net", "there is no header");
}

#[test]
fn notes_say_how_the_table_was_read() {
    let repeats = "no stock is given, so each move may repeat; to use each at most once, add a stock of 1";
    let file = "Status,Invoice No,Amount\nopen,A-1,3\nopen,A-2,5\n";
    let read = "each move takes its value from the column `Amount`; to name the moves, add <name=Invoice No>";
    assert_eq!(notes(file, ""), [read, repeats]);
    assert_eq!(notes(file, "stocked"), [read]);
    assert_eq!(notes(file, "value=Amount"), [repeats]);
    assert_eq!(notes("Name,VALUE,stock,\na,5,1,\n", ""), [""; 0]);
    assert_eq!(notes("value\n5\n", ""), [repeats]);
    assert_eq!(notes("5\n3\n", "stocked"), ["the moves are read as a list of values"]);
    assert_eq!(
        notes("a,5,1\nb,3,2\n", ""),
        ["each move takes its value from column 2, its stock from column 3 and its name from column 1"]
    );
    assert_eq!(notes("a,N/A\nb,5\n", "value=2;stocked"), ["`a,N/A` on line 1 is taken as the header"]);
    assert_eq!(
        notes("Net,Ccy\n5,USD\n6,EUR\n", "value=Net;stocked"),
        ["line 3: `EUR` and `USD` on line 2 differ in unit"]
    );
}

#[test]
fn the_noise_of_a_binary_fraction_is_noted() {
    for (value, is_noted) in [
        ("64.09999999999999", true),
        ("0.30000000000000004", true),
        ("0.000000000000000001", false),
        ("1000000000000000.50", false),
        ("2.5000000000000000", false),
    ] {
        assert_eq!(notes(format!("value,stock\n{value},1\n"), "").len(), usize::from(is_noted), "{value}");
    }
}

#[test]
fn a_program_gives_its_table_as_cells() {
    let read = |how: &str, rows: &[[&str; 2]]| {
        let cells = rows.iter().map(|[name, value]| vec![Cell::Text((*name).into()), Cell::Number((*value).into())]);
        let moves = read_table(&["name".into(), "Amount".into()], cells, "the table", &reading(how), &mut Vec::new());
        moves.map_err(|error| error.worded(|_| "an option"))
    };
    assert_eq!(read("", &[["a", "1.500"], ["#", "250"], ["c", "3/8"]]), Ok("a=1.500,#=250,c=3/8".parse().unwrap()));
    assert_eq!(read("value=2", &[["a", "5"]]), Ok("5".parse().unwrap()));
    assert!(read("", &[["a", "5"], ["b", ""]]).unwrap_err().starts_with("the table: row 2: the value is blank"));
    assert!(read("", &[]).unwrap_err().contains("no moves"));
}

#[test]
fn labels_that_are_numbers_are_offered_and_taken_as_labels() {
    let read = |how: &str| {
        let cells = [["1", "5"], ["2", "5"]].map(|row| row.map(|cell| Cell::Number(cell.into())).to_vec());
        let moves = read_table(&["0".into(), "1".into()], cells, "the table", &reading(how), &mut Vec::new());
        moves.map_err(|error| error.worded(|_| "an option"))
    };
    assert!(read("").unwrap_err().contains("<value=0>, or <value=1>"));
    assert_eq!(read("value=0;stock=1"), Ok("1:5,2:5".parse().unwrap()));
    assert!(read("value=2").unwrap_err().contains("the headings are `0`, `1`"));
}

#[test]
fn the_note_on_stock_fits_the_table_and_the_question() {
    assert_noted("amount,stock\n5,2\n", "value=amount", "to read the table's stock, add <stock=stock>");
    assert_eq!(notes("value\n5\n", "stockless"), [""; 0]);
}
