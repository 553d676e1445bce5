//! From a typed line to a draft.

use itertools::Itertools;

use super::words::Word;
use super::{Draft, Slot, Style, Usage, Words, other_words};
use crate::dice::Dice;
use crate::engine::text::{either, find, fold};
use crate::engine::{Done, Stop, Typed, Value, refuse};

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (fold(word), rest.trim_start())
}

/// The command that a line's first two words name, or else its first, and the rest of the line.
pub(super) fn begun<'l, 'u>(
    line: &'l str,
    named: &dyn Fn(&str) -> Option<&'u Usage>,
) -> Option<(&'u Usage, &'l str)> {
    let (first, after_first) = first_word(line);
    let (second, after_second) = first_word(after_first);
    let of_two = named(&[first.as_str(), &second].join(" ")).map(|usage| (usage, after_second));
    of_two.or_else(|| Some((named(&first)?, after_first)))
}

/// The same among some commands, or a refusal that says which may have been meant.
pub fn which<'l, 'u>(
    line: &'l str,
    usages: impl Iterator<Item = &'u Usage> + Clone,
) -> Done<(&'u Usage, &'l str)> {
    if let Some(found) = begun(line, &|name| usages.clone().find(|usage| usage.name == name)) {
        return Ok(found);
    }
    let (first, _) = first_word(line);
    let heads = usages.clone().filter_map(|usage| usage.name.split(' ').next()).unique();
    let head = find(&first, "command", heads.map(|head| (head, head))).map_err(|unknown| {
        let meant = usages.clone().filter(|usage| other_words::of(usage.name).contains(&first.as_str()));
        match either(meant.map(|usage| format!("`{}`", other_words::example(&first).unwrap_or(usage.name)))) {
            forms if forms.is_empty() => unknown,
            forms => Stop::Nonsense(format!("No command is called \"{first}\". Try {forms}.")),
        }
    })?;
    let forms = usages.map(|usage| usage.name).filter(|name| name.split(' ').next() == Some(head));
    let forms = either(forms.map(|name| format!("`{name}`")));
    if head == first {
        refuse!("Say which: {forms}.")
    } else {
        refuse!("No command is called \"{first}\". Did you mean {forms}?")
    }
}

impl Usage {
    /// Reads what follows the command's name.
    pub fn parse(&self, rest: &str) -> Done<Draft> {
        let mut draft = Draft::blank(self.name);
        let mut placed = Vec::new();
        let mut words = Words::new(rest);
        let needed = self.slots.iter().filter(|slot| slot.is_placed() && slot.required).count();
        let tail = self.numbered().find(|(_, slot)| slot.is_tail());
        loop {
            if let Some((at, tail)) = tail.filter(|_| placed.len() >= needed && !self.is_option(words)) {
                take_tail(at, tail, words.rest(), &mut draft);
                break;
            }
            if let Some(faces) = words.rest().strip_prefix('@') {
                draft.faces = Some(Typed::read_all(faces.split('#').next().unwrap_or_default())?);
                break;
            }
            if words.rest().starts_with('#') {
                break;
            }
            let Some(word) = words.take()? else { break };
            match self.keyed(&word, placed.len() >= needed, &mut words)? {
                Some((at, _)) if draft.has(at) => refuse!("{} is given twice.", self.slots[at].key),
                Some((at, value)) => draft.push(at, value),
                None => placed.push(word.text),
            }
        }
        if self.takes_an_amount() {
            join_sums(&mut placed);
        }
        self.place(placed, needed, &mut draft)?;
        self.check_whole(&draft).map(|()| draft)
    }

    pub fn check_whole(&self, draft: &Draft) -> Done {
        // A word that is known by its place cannot follow a gap.
        let is_spare = |(_, slot): &(usize, &Slot)| slot.is_placed() && !slot.required;
        let last_given =
            self.numbered().filter(is_spare).map(|(at, _)| at).filter(|at| draft.has(*at)).last();
        let is_needed =
            |slot: &(usize, &Slot)| slot.1.required || is_spare(slot) && Some(slot.0) < last_given;
        match self.numbered().filter(is_needed).find(|(at, _)| !draft.has(*at)) {
            Some((_, slot)) => Err(self.misuse(format!("{slot} is missing"))),
            None => Ok(()),
        }
    }

    fn option(&self, key: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.style == Style::Option && fold(&slot.key) == fold(key))
    }

    /// Options may stand before a command's free text.
    fn is_option(&self, words: Words<'_>) -> bool {
        words.rest().split_once('=').is_some_and(|(key, _)| self.option(key).is_some())
    }

    /// The slot that a word names, with its value. Until the required words are in, a word that
    /// looks like a flag is one of them, so a character may be called Hidden.
    fn keyed(&self, word: &Word, flags_open: bool, words: &mut Words<'_>) -> Done<Option<(usize, String)>> {
        if word.quoted {
            return Ok(None);
        }
        // The `=` of `5d10>=6` belongs to the dice.
        let is_key = |key: &str| !key.is_empty() && !key.ends_with(['<', '>', '{']);
        if let Some((key, value)) = word.text.split_once('=').filter(|(key, _)| is_key(key)) {
            return match self.option(key) {
                Some(at) => Ok(Some((at, value.to_owned()))),
                None => Err(self.misuse(format!("There is no option {key}="))),
            };
        }
        let text = fold(&word.text);
        for (at, slot) in self.numbered().filter(|_| flags_open) {
            match slot.style {
                Style::Flag if slot.key == text => return Ok(Some((at, true.show()))),
                Style::After(keyword) if keyword == text => {
                    let value =
                        words.take()?.ok_or_else(|| self.misuse(format!("Nothing follows \"{keyword}\"")))?;
                    return Ok(Some((at, value.text)));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Required slots get a word each; optional ones share what is spare, from the left.
    fn place(&self, placed: Vec<String>, needed: usize, draft: &mut Draft) -> Done {
        let mut spare = placed.len().saturating_sub(needed);
        let mut placed = placed.into_iter();
        for (at, slot) in self.numbered().filter(|(_, slot)| slot.is_placed()) {
            let extra = match slot.style {
                Style::Words => spare,
                _ => spare.min(usize::from(!slot.required)),
            };
            spare -= extra;
            placed.by_ref().take(usize::from(slot.required) + extra).for_each(|word| draft.push(at, word));
        }
        match placed.next() {
            Some(word) => {
                Err(self.misuse(format!("\"{word}\" is not expected (quote a name that has spaces)")))
            }
            None => Ok(()),
        }
    }

    fn misuse(&self, fault: String) -> Stop {
        Stop::Nonsense(format!("{fault}. Use: {self}"))
    }
}

/// Makes one word of `2d6 + 3`.
fn join_sums(words: &mut Vec<String>) {
    let mut at = 0;
    while let Some(three @ [_, sign, _]) = words.get(at..at + 3) {
        let sum = three.join(" ");
        let is_sign = sign.chars().exactly_one().is_ok_and(|sign| !sign.is_alphanumeric());
        if is_sign && sum.parse::<Dice>().is_ok() {
            words.splice(at..at + 3, [sum]);
        } else {
            at += 1;
        }
    }
}

fn take_tail(at: usize, slot: &Slot, rest: &str, draft: &mut Draft) {
    let with_faces = rest.rsplit_once('@').filter(|_| slot.style == Style::Dice);
    let with_faces =
        with_faces.and_then(|(text, faces)| Some((text.trim_end(), Typed::read_all(faces).ok()?)));
    let (text, faces) = with_faces.map_or((rest, None), |(text, faces)| (text, Some(faces)));
    draft.faces = faces;
    if !text.is_empty() {
        draft.push(at, text);
    }
}
