//! What a knapsack needs of its moves: a stock that has been said, and prices.

use std::borrow::Cow;

use super::Goal;
use crate::ask::Ask;
use crate::error::{Error, Remedy, Result};
use crate::model::{Moves, Question};

impl Question {
    /// The question as `goal` takes it. In a knapsack where no move has a price, each price is the move's value.
    pub fn for_goal(&self, goal: Goal) -> Result<Cow<'_, Self>> {
        if goal != Goal::Knapsack {
            return Ok(Cow::Borrowed(self));
        }
        self.only_for(Ask::Knapsack)?;
        if self.moves.is_stock_unsaid() {
            let error = Error::invalid("no move has a stock, so the knapsack could be 0/1 or unbounded");
            return Err(error.helped_by(&[Remedy::StockOfOne, Remedy::UnlimitedStock]));
        }
        if self.moves.leading().iter().any(|item| item.price().is_some()) {
            return Ok(Cow::Borrowed(self));
        }
        let moves = self.moves.all()?;
        if let Some(item) = moves.iter().find(|item| item.value().is_negative()) {
            return Err(Error::invalid(format!(
                "no move has a price, and the move {} cannot have its value as its price, since a price is 0 or more; \
                 give prices, or ask fewest for the greatest total that is at most the target",
                item.quoted()
            )));
        }
        let priced = moves.iter().map(|item| item.clone().with_price(item.value()));
        Ok(Cow::Owned(self.with_moves(Moves::new(priced)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Bounds;

    fn packed(moves: &str, stock: Option<&str>, target: u64) -> Result<String> {
        let stock = stock.map(|stock| Bounds::parse_stock(stock).unwrap());
        let way = Question::new(stock.into_iter().fold(moves.parse()?, Moves::with_stock)).knapsack(target)?.unwrap();
        Ok(format!("{way} @ {}", way.price().unwrap()))
    }

    #[test]
    fn the_stock_must_be_said() {
        let goods = "10@60,20@100,30@120";
        for moves in [goods, "10@60,20:0@100", "1..n@1", "1..9,4:0"] {
            assert_eq!(packed(moves, None, 50).unwrap_err().remedies(), [Remedy::StockOfOne, Remedy::UnlimitedStock]);
        }
        assert_eq!(packed(goods, Some("1"), 50).unwrap(), "30 + 20 @ 220");
        assert_eq!(packed(goods, Some("unlimited"), 50).unwrap(), "5×10 @ 300");
        assert_eq!(packed("7..n@1", Some("unlimited"), 14).unwrap(), "2×7 @ 2");
        assert_eq!(packed("10:unlimited@60,20@100", None, 50).unwrap(), "5×10 @ 300");
        assert_eq!(packed("10:1@60,20@100", None, 50).unwrap(), "2×20 + 10 @ 260");
    }

    #[test]
    fn without_prices_each_price_is_the_value() {
        assert_eq!(packed("5,7,12,18", Some("1"), 20).unwrap(), "12 + 7 @ 19");
        assert_eq!(packed("0.30,0.45", Some("unlimited"), 1).unwrap().split(" @ ").last(), Some("0.90"));
        assert_eq!(packed("1/2,1/3,1/4", Some("1"), 1).unwrap(), "1/2 + 1/3 @ 5/6");
        assert_eq!(packed("6..n..6", Some("1"), 13).unwrap(), "12 @ 12");
        for (moves, named) in [("5,-2", "`-2`"), ("5@1,7", "`7`")] {
            let error = packed(moves, Some("1"), 9).unwrap_err();
            assert!(error.is_invalid() && error.to_string().contains(named), "{error}");
        }
    }

    #[test]
    fn no_other_goal_takes_the_values_as_prices() {
        let mut chooser = Question::new("5:1,7:1".parse().unwrap()).chooser().unwrap();
        let mut price = |goal| Ok::<_, Error>(chooser.best(goal, 7)?.next().unwrap()?.price());
        assert_eq!(price(Goal::Knapsack).unwrap(), Some(7.into()));
        assert_eq!(price(Goal::Fewest).unwrap(), None);
        assert!(price(Goal::Cheapest).unwrap_err().is_invalid());
    }
}
