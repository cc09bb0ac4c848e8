//! pygame-ce, in a process of its own.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use hitmask::Mask;

use crate::{Outcome, Query};

pub struct Pygame {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Pygame {
    pub fn start() -> Outcome<Self> {
        let (script, folder) =
            (concat!(env!("CARGO_MANIFEST_DIR"), "/pygame/peer.py"), concat!(env!("CARGO_TARGET_TMPDIR"), "/pygame"));
        let python =
            Command::new("python3").args([script, folder]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = python.map_err(|error| format!("python3: {error}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("python3 has no pipes")?;
        Ok(Self { child, input, output: BufReader::new(output) })
    }

    /// Masks are numbered in the order that they are added.
    pub fn add(&mut self, mask: &Mask) -> Outcome<()> {
        let word =
            |left: i32, y: i32| (0..64).fold(0_u64, |word, bit| word | u64::from(mask.get([left + bit, y])) << bit);
        let strips = (0..mask.width() as i32).step_by(64);
        let words: String =
            strips.flat_map(|left| (0..mask.height() as i32).map(move |y| format!(" {}", word(left, y)))).collect();
        Ok(writeln!(self.input, "mask {} {}{words}", mask.width(), mask.height())?)
    }

    pub fn set_queries(&mut self, queries: &[Query]) -> Outcome<()> {
        let numbers: String = queries.iter().map(|(a, b, [x, y])| format!(" {a} {b} {x} {y}")).collect();
        Ok(writeln!(self.input, "queries{numbers}")?)
    }

    /// The sum of a routine's answers to the queries, and the nanoseconds that they took.
    pub fn time(&mut self, routine: &str) -> Outcome<(u64, f64)> {
        let mut line = String::new();
        writeln!(self.input, "time {routine}")?;
        self.output.read_line(&mut line)?;
        let (sum, nanoseconds) = line.trim().split_once(' ').ok_or("peer.py stopped")?;
        Ok((sum.parse()?, nanoseconds.parse()?))
    }

    pub fn finish(self) -> Outcome<()> {
        let Self { mut child, input, .. } = self;
        drop(input);
        child.wait()?;
        Ok(())
    }
}
