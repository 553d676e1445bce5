//! What the keys do on a sheet.

use itertools::{Itertools, chain};

use super::{Mode, Refusal, SheetEditor};
use crate::engine::command::Named;
use crate::engine::sheet::{Deed, Form, Tie};
use crate::engine::text::capital;
use crate::engine::verbs::campaign::{Redo, Undo};
use crate::engine::verbs::gear::Give;
use crate::engine::verbs::people::SetPlayer;
use crate::engine::verbs::values::Set;
use crate::engine::{Action, Draft, Id, Reading, Sought, Stop};
use crate::geometry::Compass;
use crate::tui::input::{Key, TextLine};
use crate::tui::overlays::{self, Context, Reply, Submission};
use crate::tui::panes::sheet::{At, Laid, Rest};
use crate::tui::search::search;

fn tie(at: At, form: &Form) -> Option<&Tie> {
    at.figure(form)?.tie.as_ref()
}

fn settable(at: At, form: &Form) -> Option<&Tie> {
    tie(at, form).filter(|tie| tie.is_settable)
}

fn deeds(at: At, form: &Form) -> &[Deed] {
    at.item(form).map_or(&[], |item| &item.deeds)
}

fn is_summed(at: At, form: &Form) -> bool {
    at.figure(form).is_some_and(|figure| figure.sum.is_some())
}

/// Where the field's value is among its options.
fn chosen(tie: &Tie) -> Option<usize> {
    tie.options.iter().position(|option| *option == tie.value.to_string())
}

pub(super) fn options<'t>(tie: &'t Tie, typed: &TextLine) -> Vec<&'t String> {
    search(typed.text(), tie.options, |option| capital(option))
}

/// By label, or by the name that `set` knows.
pub(super) fn found(form: &Form, typed: &TextLine) -> Vec<At> {
    let named = At::all(form).filter(|at| tie(*at, form).is_some_and(|tie| tie.name == typed.text()));
    let labelled = search(typed.text(), At::all(form), |at| at.name(form).to_owned());
    let mut all = chain(named, labelled).dedup().collect_vec();
    // "mig" is the score, which can be set, before it is the modifier.
    if let [first, second, ..] = all.as_mut_slice()
        && (first.section, first.item) == (second.section, second.item)
        && settable(*first, form).is_none()
        && second.name(form).len() < first.name(form).len()
    {
        std::mem::swap(first, second);
    }
    all
}

impl SheetEditor {
    pub(super) fn obey(&mut self, key: &Key, laid: &Laid, context: &Context<'_>) -> Reply {
        let form = &laid.form;
        let overruled = self.refusal.take().and_then(|refusal| refusal.overruled);
        if let Some(draft) = overruled.filter(|_| *key == Key::Char('!')) {
            return Reply::Run(Submission::new(draft.forced_if(true)));
        }
        self.is_scrolled = false;
        match std::mem::replace(&mut self.mode, Mode::Moving) {
            Mode::Moving => self.moving(key, laid, context),

            Mode::Typing(typed) => self.typing(key, typed, form, context),
            Mode::Picking(typed, at) => self.picking(key, typed, at, form, context),
            Mode::Finding(typed, nth, from) => self.finding(key, (typed, nth, from), laid, context),
        }
    }

    fn moving(&mut self, key: &Key, laid: &Laid, context: &Context<'_>) -> Reply {
        let (form, page, at) = (&laid.form, laid.page(self.fit.get()), self.at.get());
        let step = |towards| self.at.set(page.beside(at, towards).unwrap_or(at));
        let deed = |letter: char| deeds(at, form).iter().find(|deed| deed.key.starts_with(letter));
        match key.or_vim() {
            Key::Esc | Key::Char('w') if self.is_explaining => self.is_explaining = false,
            Key::Esc | Key::Char('q' | 'e') => return Reply::Close,
            Key::Char('w') => self.is_explaining = true,
            Key::Char('u') => return Reply::run(&Undo {}),
            Key::Char('U') => return Reply::run(&Redo {}),
            Key::Char('/') | Key::Control('f') => self.mode = Mode::Finding(TextLine::default(), 0, at),
            Key::Char('g') => {
                let give = Draft::begun::<Give>(|it| it.name = Some(form.who.clone()));
                return overlays::form(&give, false, context);
            }
            Key::Tab | Key::BackTab => return self.turn_page(*key == Key::Tab, form, context),
            Key::Select(id) => return self.turn_to(*id, context),
            Key::Up => step(Compass::North),
            Key::Down => step(Compass::South),
            Key::Left | Key::Char('h') => step(Compass::West),
            Key::Right | Key::Char('l') => step(Compass::East),
            Key::PageUp | Key::PageDown => self.scroll(*key == Key::PageUp, self.rows.get() * 3 / 4, laid),
            Key::Wheel { up } => self.scroll(*up, 3, laid),
            Key::Row(index) => match page.spots.get(*index).map(|spot| spot.at) {
                Some(clicked) if clicked == at => return self.enter(form, context),
                clicked => self.at.set(clicked.unwrap_or(at)),
            },
            Key::Enter => return self.enter(form, context),
            Key::Char(letter) => {
                return match deed(if *letter == '=' { '+' } else { *letter }) {
                    Some(deed) => self.start_on(deed, context),
                    None if "0123456789+=-".contains(*letter) => self.change(*letter, form, context),
                    None => Reply::Say(elsewhere(*letter, form)),
                };
            }
            _ => {}
        }
        Reply::Stay
    }

    /// The cursor comes along, as far as there is anything in sight to stand on.
    fn scroll(&mut self, up: bool, by: u16, laid: &Laid) {
        let (page, rows) = (laid.page(self.fit.get()), self.rows.get());
        let top = if up { self.top.get().saturating_sub(by) } else { self.top.get().saturating_add(by) };
        let top = top.min(page.height.saturating_sub(rows));
        self.top.set(top);
        self.is_scrolled = true;
        let Some(from) = page.spot(self.at.get()).map(|spot| spot.zone) else { return };
        let seen = page
            .spots
            .iter()
            .filter(|spot| spot.zone.y >= top && spot.zone.bottom() <= top.saturating_add(rows));
        let nearest = seen.min_by_key(|spot| (spot.zone.y.abs_diff(from.y), spot.zone.x.abs_diff(from.x)));
        nearest.iter().for_each(|spot| self.at.set(spot.at));
    }

    fn turn_page(&self, onwards: bool, form: &Form, context: &Context<'_>) -> Reply {
        let at = context.everyone.iter().position(|id| *id == form.who.id).unwrap_or(0);
        let next = if onwards { Key::Down } else { Key::Up }.moved(at, context.everyone.len());
        next.and_then(|next| context.everyone.get(next)).map_or(Reply::Stay, |id| self.turn_to(*id, context))
    }

    fn turn_to(&self, id: Id, context: &Context<'_>) -> Reply {
        context.campaign.sheet_form(id).into_iter().for_each(|form| self.take_up(form));
        Reply::Select(id)
    }

    fn enter(&mut self, form: &Form, context: &Context<'_>) -> Reply {
        let at = self.at.get();
        match (settable(at, form), first_deed(at, form)) {
            _ if at.item.is_none() => {
                self.fold(if self.fit.get().rest == Rest::Folded { Rest::Unfolded } else { Rest::Folded })
            }
            (Some(tie), _) if tie.options.is_empty() => self.mode = Mode::Typing(TextLine::default()),
            (Some(tie), _) if tie.options.len() == 2 => return self.change('+', form, context),
            (Some(tie), _) => {
                let next = chosen(tie).map_or(0, |at| (at + 1) % tie.options.len());
                self.mode = Mode::Picking(TextLine::default(), next);
            }
            (None, Some(deed)) => return self.start_on(deed, context),
            (None, None) => self.is_explaining = true,
        }
        Reply::Stay
    }

    /// A digit begins a number, and a sign steps. On a modifier, they go to the score that it comes from.
    fn change(&mut self, letter: char, form: &Form, context: &Context<'_>) -> Reply {
        let here = self.at.get();
        let mut beside = chain([here], (0..2).map(|figure| At { figure, ..here }));
        let Some((at, tie)) = beside.find_map(|at| Some((at, settable(at, form)?))) else {
            return Reply::Say(format!(
                "{} cannot be set here. w says where it comes from.",
                here.name(form)
            ));
        };
        self.at.set(at);
        let (by, count) = (if letter == '-' { -1 } else { 1 }, tie.options.len());
        match (&tie.value, chosen(tie)) {
            _ if letter.is_ascii_digit() => self.mode = Mode::Typing(TextLine::new(letter)),
            (Reading::Number(number), _) => {
                return self.set(tie, &number.saturating_add(by).to_string(), form, context);
            }
            (_, Some(now)) => {
                let next = if letter == '-' { now + count - 1 } else { now + 1 };
                return self.set(tie, &tie.options[next % count], form, context);
            }
            _ => return Reply::Say(format!("{} has no steps. Enter edits it.", at.name(form))),
        }
        Reply::Stay
    }

    /// What was typed stays until it has been taken.
    fn typing(&mut self, key: &Key, mut typed: TextLine, form: &Form, context: &Context<'_>) -> Reply {
        let Some(tie) = settable(self.at.get(), form) else { return Reply::Stay };
        let text = typed.text().trim().to_owned();
        match key {
            Key::Esc => return Reply::Stay,
            Key::Enter if text.is_empty() => return Reply::Stay,
            Key::Tab if text.is_empty() => typed = TextLine::new(tie.value.to_string()),
            _ => drop(typed.press(key)),
        }
        self.mode = Mode::Typing(typed);
        if *key == Key::Enter { self.set(tie, &text, form, context) } else { Reply::Stay }
    }

    fn picking(
        &mut self,
        key: &Key,
        mut typed: TextLine,
        at: usize,
        form: &Form,
        context: &Context<'_>,
    ) -> Reply {
        let Some(tie) = settable(self.at.get(), form).filter(|_| *key != Key::Esc) else {
            return Reply::Stay;
        };
        let listed = options(tie, &typed);
        // With no match, the field itself says what it takes.
        let picked = listed.get(at).map_or(typed.text(), |option| option.as_str()).to_owned();
        let at = if typed.press(key) { 0 } else { key.moved(at, listed.len()).unwrap_or(at) };
        self.mode = Mode::Picking(typed, at);
        if *key == Key::Enter { self.set(tie, &picked, form, context) } else { Reply::Stay }
    }

    fn finding(
        &mut self,
        key: &Key,
        (mut typed, nth, from): (TextLine, usize, At),
        laid: &Laid,
        context: &Context<'_>,
    ) -> Reply {
        let form = &laid.form;
        let is_after_a_letter =
            typed.text().ends_with(char::is_alphabetic) && !found(form, &typed).is_empty();
        match key {
            Key::Esc => self.at.set(from),
            Key::Enter => {}
            Key::Char('0'..='9' | '+') if is_after_a_letter => return self.moving(key, laid, context),
            Key::Row(_) => return self.moving(key, laid, context),
            _ => {
                let is_new = typed.press(key);
                let all = found(form, &typed);
                let key = if *key == Key::Tab { &Key::Down } else { key };
                let nth = if is_new { 0 } else { key.moved(nth, all.len()).unwrap_or(nth) };
                self.go_to(all.get(nth).copied().filter(|_| !typed.text().is_empty()).unwrap_or(from), form);
                self.mode = Mode::Finding(typed, nth, from);
            }
        }
        Reply::Stay
    }

    fn set(&mut self, tie: &Tie, value: &str, form: &Form, context: &Context<'_>) -> Reply {
        // Who plays someone is no override.
        if tie.name == SetPlayer::NAME {
            let mut draft = Draft::of(&SetPlayer { name: form.who.clone(), player: None });
            if !value.eq_ignore_ascii_case("none") {
                draft.push(1, value);
            }
            return self.run(draft, context);
        }
        let set =
            Set { name: Some(form.who.clone()), field: Sought::new(tie.name), value: Sought::new(value) };
        let reply = self.run(Draft::of(&set), context);
        if let Some(Refusal { why, .. }) = &mut self.refusal
            && let Some(rest) = why.strip_prefix(tie.name)
        {
            *why = format!("{}{rest}", self.at.get().name(form));
        }
        reply
    }

    /// It is tried first, since a rule's refusal at the table would close the sheet.
    fn run(&mut self, draft: Draft, context: &Context<'_>) -> Reply {
        self.refusal = match context.campaign.foresee(&draft) {
            Err(Stop::Nonsense(why)) => Some(Refusal { why, overruled: None }),
            Err(Stop::Rule(why)) => Some(Refusal { why, overruled: Some(draft) }),
            _ => return Reply::Run(Submission::new(draft)),
        };
        Reply::Stay
    }

    fn start_on(&mut self, deed: &Deed, context: &Context<'_>) -> Reply {
        match &deed.action {
            Action::Run(draft) => self.run(draft.clone(), context),
            Action::Form(given) if deed.is_play => Reply::CloseAll.and(Reply::Start(given.clone())),
            Action::Form(given) => overlays::form(given, false, context),
        }
    }

    pub(super) fn hints(&self, form: &Form) -> Vec<(&'static str, &'static str)> {
        let at = self.at.get();
        let own = match (&self.mode, settable(at, form)) {
            (Mode::Typing(_), _) => {
                return vec![("⏎", "set it"), ("Tab", "start from what it is"), ("Esc", "leave it")];
            }
            (Mode::Picking(..), _) => {
                return vec![("⏎", "set it"), ("↑↓", "choose, or type"), ("Esc", "leave it")];
            }
            (Mode::Finding(..), _) => {
                return vec![("⏎", "go there"), ("0-9", "set it"), ("Tab", "next match"), ("Esc", "back")];
            }
            _ if at.item.is_none() => {
                vec![("⏎", if self.fit.get().rest == Rest::Folded { "unfold" } else { "fold" })]
            }
            (_, Some(Tie { value: Reading::Number(_), .. })) => vec![("0-9", "set"), ("+ -", "step")],
            (_, Some(tie)) => vec![("⏎", if tie.options.len() == 2 { "switch" } else { "edit" })],
            (_, None) => Vec::new(),
        };
        let overrule = self.refusal.iter().filter(|it| it.overruled.is_some()).map(|_| ("!", "overrule"));
        let deeds = deeds(at, form).iter().map(|deed| (deed.key, deed.brief));
        let always =
            [("w", "why"), ("Esc", "close"), ("/", "find"), ("Tab", "next"), ("g", "give"), ("u", "undo")];
        chain!(overrule, own, deeds, always).collect()
    }
}

/// What Enter does where nothing can be set. A sum is explained instead, and nothing is given or dropped.
fn first_deed(at: At, form: &Form) -> Option<&Deed> {
    deeds(at, form).first().filter(|deed| !is_summed(at, form) && deed.key != "+")
}

/// Why a letter does nothing here.
fn elsewhere(letter: char, form: &Form) -> String {
    let has_it =
        |at: At| Some((at.item(form)?, deeds(at, form).iter().find(|deed| deed.key.starts_with(letter))?));
    match At::all(form).find_map(has_it) {
        Some((item, deed)) => {
            format!("{letter} is for \"{}\", on a line such as {}.", deed.brief, item.label)
        }
        None => "To jump to a value, press / and type some of its name.".to_owned(),
    }
}
