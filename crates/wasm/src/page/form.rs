//! From the page's form to a question. Each failure concerns the field that was being read.

use denumerant::{Amount, Goal, Limits, Natural, Question, Tolerance};
use denumerant_present::read::{Needs, Purpose};
use denumerant_present::targets::{self, Batch, SplitNumber, TargetReader};
use denumerant_present::{Error, Result as Presented};
use wasm_bindgen::JsValue;

use super::{View, commas, source, words};
use crate::errors::{Concerning, Failure, Result};
use crate::listener::Listener;
use crate::options::Options;
use crate::values;

/// The fields that the page reads itself, and not as the package's options.
const OWN_FIELDS: [&str; 18] = [
    "ask",
    "target",
    "range",
    "within",
    "moves",
    "table",
    "comma",
    "settings",
    "unticked",
    "page",
    "best",
    "start",
    "draws",
    "seed",
    "show",
    "multiples",
    "topic",
    "got",
];
/// The fields that hold amounts in the moves' own unit, and so may be written as the moves are.
const AMOUNT_FIELDS: [&str; 3] = ["target", "range", "within"];
/// The limits of what is shown unasked beside an answer, such as the first ways beside a count.
const EXTRA_TIME: std::time::Duration = std::time::Duration::from_secs(1);
const EXTRA_MEMORY: u64 = 64 << 20;

pub(super) struct Form {
    pub(super) question: Question,
    pub(super) listener: Listener,
    /// What the best mix is best at, if the question asks for one.
    pub(super) goal: Option<Goal>,
    /// The fields that hold text, by name. The page leaves out those that are blank.
    texts: Vec<(String, String)>,
}

impl Form {
    pub(super) fn read(record: &JsValue, view: &View) -> Result<Self> {
        let fields = values::fields(record)?.into_iter();
        let texts = fields.filter_map(|(name, value)| Some((name, value.as_string()?))).collect();
        let mut options = Options::read(record, &OWN_FIELDS)?;
        options.listener.names = words::label;
        let ask = options.own("ask", values::text)?.unwrap_or_default();
        let goal = match &*ask {
            "fewest" => Some(Goal::Fewest),
            "cheapest" => Some(Goal::Cheapest),
            "knapsack" => Some(Goal::Knapsack),
            _ => None,
        };
        let mut form = Self { question: Question::default(), listener: options.listener.clone(), goal, texts };
        options.source.reading.wording = words::WORDING;
        form.state_needs(&mut options.source.reading.needs);
        let (question, has_commas) = source::question(&mut options, view)?;
        if has_commas {
            form.take_decimal_commas(view)?;
        }
        let within = form.given("within").map(str::parse::<Tolerance>).transpose().concerning("within")?;
        Ok(Self { question: within.into_iter().fold(options.apply(question), Question::within), ..form })
    }

    fn state_needs(&self, needs: &mut Needs) {
        needs.purpose = match self.text("ask") {
            "chance" | "plot" => Purpose::Shares,
            "gaps" | "formula" | "lesson" => Purpose::Stockless,
            _ => self.goal.map(Purpose::from).unwrap_or_default(),
        };
        needs.targets.extend(targets::number(self.text("target")));
        needs.always_names = true;
        // The rows may be put into the table, and then be asked another question.
        needs.keeps_prices = true;
    }

    fn take_decimal_commas(&mut self, view: &View) -> Result {
        let mut written = Vec::new();
        for (field, text) in self.texts.iter_mut().filter(|(field, _)| AMOUNT_FIELDS.contains(&&**field)) {
            *text = commas::with_points(text).concerning(field)?;
            written.push((&**field, JsValue::from(&*text)));
        }
        view.show("withPoints", values::object(written))
    }

    pub(super) fn given(&self, field: &str) -> Option<&str> {
        self.texts.iter().find(|(name, _)| name == field).map(|(_, text)| &**text)
    }

    pub(super) fn text(&self, field: &str) -> &str {
        self.given(field).unwrap_or_default()
    }

    pub(super) fn natural(&self, field: &str) -> Result<Option<Natural>> {
        self.given(field).map(str::parse).transpose().concerning(field)
    }

    /// A whole number from 1 up, which is 1 if the field is blank.
    pub(super) fn positive(&self, field: &str) -> Result<Natural> {
        match self.natural(field)?.unwrap_or_else(|| 1.into()) {
            zero if zero == 0 => Err(Failure::invalid("give a whole number from 1 up")).concerning(field),
            number => Ok(number),
        }
    }

    /// As [`Form::positive`], for a number of ways to show. A number past `u64` is as good as no limit.
    pub(super) fn how_many(&self, field: &str) -> Result<u64> {
        Ok(self.positive(field)?.to_u64().unwrap_or(u64::MAX))
    }

    /// The text of the target, which must not be blank.
    pub(super) fn target_text(&self) -> Result<&str> {
        self.given("target").ok_or_else(|| Failure::invalid("give the total to reach, such as 20")).concerning("target")
    }

    /// For a question that takes one number.
    pub(super) fn target(&self) -> Result<Amount> {
        targets::number(self.target_text()?).concerning("target")
    }

    /// The first `most` targets of a question that takes several, and whether there are more.
    pub(super) fn targets(&self, most: usize, view: &View) -> Result<(Vec<Amount>, bool)> {
        let mut first = Vec::new();
        self.target_text()?;
        let gather = |batch: Batch<'_>| {
            let room = most + 1 - first.len();
            match batch {
                Batch::Singles(targets) => first.extend(targets.iter().take(room).cloned()),
                Batch::Range(range) => first.extend(range.iter().take(room)),
                Batch::Pause => {}
            }
            Ok(())
        };
        // The reader names the argument, as a command must. Here the message stands beside its field.
        let unnamed = |error: Error| Error::new(error.kind, error.worded(words::label).trim_start_matches("target: "));
        TargetReader::run(|reader| self.feed(reader), gather).map_err(unnamed).concerning("target")?;
        let has_more = first.len() > most;
        first.truncate(most);
        view.show("targets", values::array(first.iter().map(Amount::to_string)))?;
        view.show("hasMoreTargets", has_more)?;
        Ok((first, has_more))
    }

    /// Gives `reader` the words of the target, as a shell would split them.
    pub(super) fn feed(&self, reader: &mut TargetReader) -> Presented {
        let words = Vec::from_iter(self.text("target").split_ascii_whitespace());
        match words.windows(2).find_map(|pair| SplitNumber::between(pair[0], pair[1])) {
            Some(number) => Err(number.refusal()),
            None => words.into_iter().try_for_each(|word| reader.word(word)),
        }
    }

    /// The question, for something that is shown unasked, and so only if it comes quickly.
    pub(super) fn in_haste(&self) -> Question {
        self.question.clone().limits(Limits::default().max_time(Some(EXTRA_TIME)).max_memory(Some(EXTRA_MEMORY)))
    }

    pub(super) fn digits(&self, number: &Natural) -> Result<String> {
        Ok(number.to_decimal(&self.question.given_limits())?)
    }
}
