//! For teaching: the methods of the textbooks with their traces, and what a learner's faulty program would answer.

pub(crate) mod mistakes;
pub(crate) mod textbook;
