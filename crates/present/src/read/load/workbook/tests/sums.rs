use super::super::sums::Scope;

/// Whether the formula is a total in the column C of the sheet `Jo's list`.
fn is_total(formula: &str) -> bool {
    let mut scope = Scope::new("Jo's list");
    scope.add_table_column("Sales", "Net", 1);
    scope.add_table_column("Sales", "Due [#]", 2);
    scope.sum(formula, 2).is_some()
}

#[test]
fn a_sum_of_the_own_column_is_a_total() {
    for formula in [
        "SUM(C2:C9)",
        "+sum( $c$2:c9 )",
        "-ROUND(SUM(C2:C9),2)",
        "SUBTOTAL(9,C2)",
        "_xlfn.AGGREGATE(9,5,C:C)",
        "SUM(C4,C9)",
        "SUM(C2:C4)+SUM(C6:C9)",
        "SUM(C2:INDEX(C:C,ROW()-1))",
        r#"IF(SUM(C2:C9)=0,"*B2",SUM(C2:C9))"#,
        "SUM('Jo''s list'!C2:C9)",
        "SUBTOTAL(109,[Due '['#']])",
        "SUM(sales[[#Data],[Due '['#']]])",
        "SUM([.C2:.C9])",
        "COM.MICROSOFT.AGGREGATE(9;5;[$'Jo''s list'.$C2:.$C9])",
    ] {
        assert!(is_total(formula), "{formula}");
    }
}

#[test]
fn other_formulas_are_values() {
    for formula in [
        "C2+C3",
        "SUM(1,2)",
        "SUM(B2:C2)",
        "SUM(CC2:CC9)",
        "SUM(C2,B3)",
        "SUM(C2+5)",
        "SUM(C2:C9)*0.2",
        "B1-SUM(C2:C9)",
        "SUMIF(C2:C9,5)",
        "SUM(May!C2:C9)",
        "SUM([1]May!C2:C9)",
        "SUM(C)",
        "SUM(Sales[Net])",
        "SUM(Sales[[#This Row],[Due '['#']]])",
        "SUM(Other[Due '['#']])",
        "SUM([$May.C2:.C9])",
        r#""SUM("&C2"#,
        "SUM(é[']\"",
    ] {
        assert!(!is_total(formula), "{formula}");
    }
}
