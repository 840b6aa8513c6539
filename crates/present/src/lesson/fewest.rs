//! The fewest moves, explained in text: a minimum for the sum, and where the greedy choice goes wrong.

use denumerant::unstable::{Audit, Contest, Fewest, Sought, Step};
use denumerant::{Amount, Method};

use super::commentary;
use super::report::Report;
use super::sheet::Sheet;
use super::subject::{Subject, mix};
use crate::Result;
use crate::captions::{number, several, the_moves};

pub(super) fn explain(subject: &Subject, report: &mut Report) -> Result {
    let (mut sheet, mut last) = (Sheet::new(subject, Some(0), || None), None);
    let found = subject.lesson.fewest(|step| {
        if let Step::Least { cell, without, with, fewest } = step {
            sheet.write(&cell, fewest);
            last = Some((cell, [without, with, fewest]));
        }
    })?;
    let (labels, target) = (subject.labels(Method::Row), number(&subject.target));
    let length = |length: Option<usize>| length.map_or("∞".into(), |length| length.to_string());

    report.say(&format!("Which mix of {} totals {target} in the fewest moves?", the_moves(subject.question.moves())));
    report.heading("The method: row, with a minimum");
    report.say(commentary::FEWEST_IDEA);
    report.block(commentary::FEWEST_PSEUDOCODE.map(|(_, line)| line));
    report.say(commentary::NOTATION);

    report.heading("The working");
    if let Some(remark) = subject.unit_remark() {
        report.say(&remark);
    }
    let title = |row: usize| row.checked_sub(1).map_or("start".into(), |place| format!("after {}", labels[place]));
    sheet.draw(subject, title, |_, _, &fewest| length(fewest), report);
    if let Some((cell, lengths)) = last {
        let ([without, with, fewest], label) = (lengths.map(length), &labels[cell.moves - 1]);
        report.say(&format!(
            "The last step, for total {target}: the fewest are {without} without the move {label}, and {with} with it. \
             The lesser is {fewest}."
        ));
    }

    match &found.target.best {
        Some(best) => {
            report.heading(&format!("The answer: {}", moves(best)));
            report.block([spelled(subject, best)]);
            report.say("To find the mix, walk back from the target by moves that each lower the cell's number by 1.");
        }
        None => {
            report.heading("The answer: none");
            report.say(&format!("The last cell is still ∞, so no mix totals {target}."));
        }
    }

    report.heading("Why not be greedy?");
    on_greed(subject, &found).iter().for_each(|paragraph| report.say(paragraph));
    Ok(())
}

/// A mix, from its largest move down.
fn spelled(subject: &Subject, uses: &[usize]) -> String {
    let (labels, rising) = (subject.labels(Method::Row), subject.lesson.order(Method::Loops));
    mix(rising.iter().rev().map(|&place| (uses[place], &labels[place])))
}

fn moves(uses: &[usize]) -> String {
    several(uses.iter().sum::<usize>(), "move", "moves")
}

/// How the greedy choice fares at a target whose table is too large to work through.
pub(super) fn on_greed_in_brief(audit: &Audit, target: &Amount) -> Option<String> {
    let best = audit.answer(Sought::Fewest)?;
    let moves = |length| several(length, "move", "moves");
    let verdict = match audit.greedy_length() {
        _ if best.is_negative() => "gets stuck, but no other choice is exact either".into(),
        None => format!("gets stuck, although {} will do", moves(best)),
        Some(length) if length == *best => format!("is right, with {}", moves(best)),
        Some(length) => format!("takes {}, where {} will do", several(&length, "move", "moves"), moves(best)),
    };
    Some(format!("For {} the greedy choice {verdict}. What follows is about the smaller example.", number(target)))
}

/// How the greedy choice fares at the target, and where it first goes wrong.
pub(super) fn on_greed(subject: &Subject, found: &Fewest) -> [String; 2] {
    let spell = |uses: &[usize]| spelled(subject, uses);
    let verdict = |contest: &Contest| {
        let (total, taken) = (subject.total(contest.total as u64), spell(&contest.greedy));
        let left = subject.total(contest.left as u64);
        match &contest.best {
            None => format!("For {total} it is stuck with {left} to go, but no other choice is exact either."),
            Some(best) if contest.left > 0 => {
                format!(
                    "For {total} it takes {taken} and is stuck with {left} to go, although {} is exact.",
                    spell(best)
                )
            }
            Some(best) if moves(best) == moves(&contest.greedy) => format!("For {total} it is right: {taken}."),
            Some(best) => format!(
                "For {total} it takes {}, {taken}, where {} will do: {}.",
                moves(&contest.greedy),
                moves(best),
                spell(best)
            ),
        }
    };
    let first_fault = match &found.first_fault {
        Some(fault) if fault.total == found.target.total => "That is the least total at which it goes wrong.".into(),
        Some(fault) => format!("It first goes wrong at {}. {}", subject.total(fault.total as u64), verdict(fault)),
        None => format!(
            "With {} it is right for every total up to {}. That is a property of the moves, not of the \
             method: with 1, 3 and 4 it makes 6 as 4 + 2×1, and misses 2×3.",
            the_moves(subject.question.moves()),
            subject.total(found.searched as u64)
        ),
    };
    [format!("The greedy choice always takes the largest move that fits. {}", verdict(&found.target)), first_fault]
}
