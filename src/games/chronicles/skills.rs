//! Levels, skill points and the skill tree.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Chronicles;
use super::commands::{LevelUp, Reassign, TakeSkill};
use super::sheet::{Adventurer, Level};
use super::stats::{Class, Figure, Stat};
use super::tables::TABLES;
use crate::engine::text::{counted, find};
use crate::engine::{
    Basis, Bounded, Done, Name, Ordered, Play, Rich, Sum, Tone, asset, count, figures, phrase, private,
    refuse, rule, tell,
};

pub type Points = Bounded<0, 999>;

const PICKS_A_COLUMN: usize = 2;

static TREE: LazyLock<Vec<Branch>> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/chronicles/skills.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Branch {
    name: Name,
    class: Class,
    columns: Vec<Vec<Skill>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub name: Name,
    /// Negative for a drawback, which pays.
    pub points: Figure,
    pub stat: Stat,
    pub by: Figure,
}

/// A skill on a sheet, with what was paid for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Taken {
    pub skill: Skill,
    branch: Class,
    column: usize,
    paid: Figure,
}

/// A skill where it stands in the tree.
#[derive(Clone, Copy)]
pub struct Node {
    pub skill: &'static Skill,
    branch: &'static Branch,
    column: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Taken,
    Open,
    /// Nothing is picked in the column before.
    Locked,
    /// Two others are picked in its column.
    Closed,
}

pub fn nodes() -> impl Iterator<Item = Node> {
    TREE.iter().flat_map(|branch| {
        let columns = branch.columns.iter().enumerate();
        columns
            .flat_map(move |(column, skills)| skills.iter().map(move |skill| Node { skill, branch, column }))
    })
}

impl Node {
    pub fn is_drawback(self) -> bool {
        self.skill.points.get() < 0
    }

    pub fn is_of(self, class: Option<Class>) -> bool {
        class == Some(self.branch.class)
    }

    pub fn describe(self, sheet: &Adventurer) -> String {
        let price = match sheet.skill_price(self) {
            price @ 1.. => format!("costs {price}"),
            price => format!("pays {}", -price),
        };
        format!(
            "{price}: {} {:+} ({} {})",
            self.skill.stat,
            self.skill.by.get(),
            self.branch.name,
            self.column + 1
        )
    }
}

impl Adventurer {
    fn picks_in(&self, branch: Class, column: usize) -> usize {
        self.skills().iter().filter(|taken| taken.branch == branch && taken.column == column).count()
    }

    pub fn standing(&self, node: Node) -> Standing {
        let picks = |column| self.picks_in(node.branch.class, column);
        match node.column.checked_sub(1) {
            _ if self.skills().iter().any(|taken| taken.skill.name == node.skill.name) => Standing::Taken,
            Some(before) if picks(before) == 0 => Standing::Locked,
            _ if picks(node.column) >= PICKS_A_COLUMN => Standing::Closed,
            _ => Standing::Open,
        }
    }

    fn skill_price(&self, node: Node) -> i32 {
        node.skill.points.get() + i32::from(self.picks_in(node.branch.class, node.column) > 0)
    }

    /// What is left of the class's bonus, which only its own branch takes.
    pub fn class_points(&self) -> i32 {
        let own = self.skills().iter().filter(|taken| Some(taken.branch) == self.class());
        let spent: i32 = own.map(|taken| taken.paid.get().max(0)).sum();
        self.class().map_or(0, |_| (TABLES.class_points - spent).max(0))
    }

    /// Those that any branch takes.
    pub fn points(&self) -> Sum {
        let (spent, paid_out): (Vec<_>, Vec<_>) =
            self.skills().iter().map(|taken| taken.paid.get()).partition(|paid| *paid > 0);
        let bonus_used = self.class().map_or(0, |_| TABLES.class_points - self.class_points());
        Sum::of(self.level.get() * TABLES.points_a_level, "levels", Basis::House, "each level gives points")
            .plus(self.granted.get(), "GM", Basis::House, "set by the GM")
            .plus(bonus_used, "class", Basis::Ruling, "the bonus points, used in the class's branch")
            .plus(-paid_out.iter().sum::<i32>(), "drawbacks", Basis::Book, "a drawback pays points")
            .plus(-spent.iter().sum::<i32>(), "skills", Basis::Book, "a second pick in a column costs 1 more")
    }

    fn points_for(&self, node: Node) -> i32 {
        self.points().total().max(0) + if node.is_of(self.class()) { self.class_points() } else { 0 }
    }

    pub fn can_afford(&self, node: Node) -> bool {
        self.skill_price(node) <= self.points_for(node)
    }

    fn cell(&self, node: Node) -> Rich {
        let Skill { name, points, stat, by } = node.skill;
        let drawback = node.is_drawback();
        let (mark, tone) = match self.standing(node) {
            Standing::Taken => ('●', if drawback { Tone::Bad } else { Tone::Good }),
            Standing::Open => ('○', if drawback { Tone::Red } else { Tone::Plain }),
            Standing::Locked => ('·', Tone::Faint),
            Standing::Closed => ('×', Tone::Faint),
        };
        let price = if self.standing(node) == Standing::Open { self.skill_price(node) } else { points.get() };
        let price = if drawback { format!("+{}", -price) } else { format!(" {price}") };
        Rich::new().toned(tone, format!("{mark}{price} {name:<7} {}{:+}", stat.brief(), by.get()))
    }

    /// The tree, 70 cells wide, with the class's own branch first.
    pub fn tree(&self) -> Vec<Rich> {
        const LABEL: usize = 6;
        const CELL: usize = 21;
        let bonus =
            (self.class_points() > 0).then(|| format!(", and {} for the first branch", self.class_points()));
        let points = Rich::new().strong(format!("Skill points: {}", self.points().total()));
        let mut lines = vec![points.plain(bonus.unwrap_or_default())];
        for branch in TREE.iter().ordered_by(|branch| Some(branch.class) != self.class()) {
            for row in 0..branch.columns.iter().map(Vec::len).max().unwrap_or(0) {
                let mut line = Rich::new().accent(if row == 0 { branch.name.as_str() } else { "" });
                for (column, skills) in branch.columns.iter().enumerate() {
                    let Some(skill) = skills.get(row) else { continue };
                    let gap = (LABEL + column * CELL).saturating_sub(line.width());
                    let (link, fork) = match row {
                        0 => ("─", '┬'),
                        _ if row + 1 == skills.len() => (" ", '└'),
                        _ => (" ", '├'),
                    };
                    line = line.faint(link.repeat(gap)).faint(fork).then(self.cell(Node {
                        skill,
                        branch,
                        column,
                    }));
                }
                lines.push(line);
            }
        }
        lines.push(Rich::new().faint("● taken  ○ open  · locked  × closed  2 costs  +2 a drawback pays"));
        lines
    }
}

impl Chronicles {
    pub(super) fn level_up(&mut self, LevelUp { name: all }: &LevelUp, play: &mut Play<'_>) -> Done {
        for who in all {
            self.check_alive(who, play)?;
            let sheet = self.sheet_mut(who)?;
            if sheet.level == Level::MAX {
                refuse!("{who} is at level {} already, the highest.", Level::MAX);
            }
            sheet.level += 1;
            let points = count(sheet.points().total(), "skill point", "skill points");
            tell!(
                play,
                who,
                Result(Milestone),
                Good,
                "reaches level {level}: {points} to spend",
                level = sheet.level,
                points
            );
        }
        Ok(())
    }

    pub(super) fn take_skill(
        &mut self,
        TakeSkill { name: who, skill }: &TakeSkill,
        play: &mut Play<'_>,
    ) -> Done {
        let node = find(skill, "skill", nodes().map(|node| (&node.skill.name, node)))?;
        let (Node { skill, branch, column }, sheet) = (node, self.sheet_mut(who)?);
        let name = &skill.name;
        match sheet.standing(node) {
            Standing::Taken => refuse!("{who} has {name} already."),
            Standing::Locked => {
                play.breach(format!("{name} needs a pick in column {column} of {}.", branch.name))?
            }
            Standing::Closed => play.breach(format!("{who} has two picks in {name}'s column already."))?,
            Standing::Open => {}
        }
        rule!(
            play,
            skill.stat != Stat::Summoning || sheet.may_summon(),
            "{who} is a Soldier, and cannot summon."
        );
        let (price, points) = (sheet.skill_price(node), sheet.points_for(node));
        rule!(
            play,
            price <= points,
            "{name} costs {price}, and {who} has {} for it.",
            counted(points, "point", "points")
        );
        let before = sheet.stat(skill.stat);
        sheet.skills_mut().push(Taken {
            skill: skill.clone(),
            branch: branch.class,
            column,
            paid: price.min(points).into(),
        });
        let after = sheet.stat(skill.stat);
        if skill.stat == Stat::MaxHp {
            sheet.hp += (after - before).max(0);
        }
        let change =
            || private(who, phrase!(": {stat} {before} → {after}", stat = skill.stat, before, after));
        tell!(play, who, Result, Good, "takes {name}{change}", name, change = change());
        figures!(play, who, "{points} left", points = count(sheet.points().total(), "point", "points"));
        Ok(())
    }

    pub(super) fn reassign(&mut self, Reassign { name: who }: &Reassign, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet_mut(who)?;
        if std::mem::take(sheet.skills_mut()).is_empty() {
            refuse!("{who} has no skills to give back.");
        }
        let points = sheet.points().total();
        tell!(play, who, Bookkeeping, Plain, "gives back every skill: {points} points to spend", points);
        Ok(())
    }
}
