use itertools::Itertools;

use super::{in_a_fight, overheard, with_ash};
use crate::engine::{Game, Name};
use crate::games::embers::{Embers, Sheet};

#[test]
fn luck_raises_ones_own_roll_by_steps_once_a_session() {
    with_ash(
        "add Bo
         ! luck Ash success # Nobody has rolled yet
         check Ash wits @ 2
         ! luck Bo success # Bo has not rolled yet
         ! luck Ash failure # Luck only raises
         ! force luck Ash critical-failure # Luck only raises
         luck Ash critical-success
         ? Ash debt = 3
         check Ash wits @ 2
         ! luck Ash partial # luck is spent
         session end
         ! luck Ash partial # luck is spent
         session start
         luck Ash partial
         ? Ash debt = 4",
    );
}

#[test]
fn luck_and_debt_belong_to_the_player() {
    with_ash(
        "set Ash player Sam
         add Bo player=sam
         check Ash wits @ 2
         luck Ash partial
         check Bo wits @ 6
         ! luck Bo success # Bo's luck is spent
         collect Bo
         ? outcome = failure
         ? Ash debt = 0",
    );
}

#[test]
fn a_debt_is_paid_in_full_on_one_later_roll_down_to_critical_failure() {
    with_ash(
        "check Ash wits @ 2
         ! collect Ash # Nobody owes anything
         luck Ash critical-success
         ! collect Ash # altered once
         check Ash wits @ 1
         ! collect Ash # can go no lower
         check Ash wits @ 6
         ! collect Ash debt=1 # collected whole
         collect Ash
         ? outcome = critical-failure
         ? Ash debt = 0",
    );
}

#[test]
fn debts_stay_separate_and_no_roll_is_altered_twice() {
    with_ash(
        "check Ash wits @ 2
         luck Ash success
         session start
         check Ash wits @ 2
         luck Ash partial
         session start
         check Ash survival @ 6 6 6 6 6
         collect Ash debt=1
         ? outcome = success
         ? Ash debt = 2
         ! collect Ash # altered once
         ! luck Ash critical-success # altered once",
    );
}

#[test]
fn the_gm_alone_is_reminded_when_a_debtor_rolls_well() {
    let mut campaign = with_ash("");
    assert!(!campaign.said("check Ash stamina @ 6 6").contains("owes"));
    campaign.play("set Ash debt 2");
    assert!(!campaign.said("check Ash stamina @ 6 2").contains("owes"));
    assert!(campaign.said("check Ash stamina @ 6 6").contains("owes 2: collect for a failure?"));
    assert!(!overheard(&mut campaign, "check Ash stamina @ 6 6").contains("owes"));
}

#[test]
fn an_altered_roll_leaves_what_its_new_outcome_would_have() {
    let faces = ["1 2 2", "2 2 2", "6 2 2", "6 6 2", "6 6 6"];
    let outcomes = ["critical-failure", "failure", "partial", "success", "critical-success"];
    let after = |script: String| {
        let mut campaign = in_a_fight(&script);
        ["Ash owed", "Ghoul hits", "Ash rope", "Ash rags", "outcome"]
            .map(|field| campaign.said(&format!("get {field}")))
    };
    for action in ["attack Ghoul", "scrap Ash rope"] {
        for (from, to) in (0..5).cartesian_product(0..5).filter(|(from, to)| from != to) {
            let change = match from < to {
                true => format!("luck Ash {}", outcomes[to]),
                false => format!("set Ash debt {}\ncollect Ash", from - to),
            };
            let altered = after(format!("{action} @ {}\n{change}", faces[from]));
            assert_eq!(altered, after(format!("{action} @ {}", faces[to])), "{action}, {from} to {to}");
        }
    }
}

#[test]
fn luck_gives_back_the_wounds_of_that_roll_only() {
    let wounded = "attack Ghoul @ 1 2 2\nhurt Ash strength\nhurt Ash dexterity\nhurt Ash stamina";
    in_a_fight(&format!(
        "{wounded}\nluck Ash failure\n? Ash strength = 1\n? Ash dexterity = 2\n? Ash stamina = 1"
    ));
    in_a_fight(&format!(
        "{wounded}\nluck Ash success\n? Ash strength = 2\n? Ash dexterity = 2\n? Ash stamina = 1"
    ));
    in_a_fight(
        "attack Ghoul @ 1 2 2\nhurt Ash strength\nluck Ash failure\n? Ash owed = 0\n? Ash strength = 1",
    );
}

#[test]
fn luck_can_take_back_a_death() {
    let dead = "add Bo\nattack Ghoul by=Bo @ 1\nhurt Bo stamina\n? Bo status = dead";
    in_a_fight(&format!("{dead}\nluck Bo partial\n? Bo status = up\n? Bo owed = 0"));
    in_a_fight(&format!("{dead}\nluck Bo failure\n? Bo status = dead"));
}

#[test]
fn a_point_given_back_reopens_the_choice_for_a_later_fatal_hit() {
    in_a_fight(
        "add Bo stamina=2
         attack Ghoul by=Bo @ 2
         hurt Bo stamina
         hurt Bo strength
         luck Bo partial
         ? Bo status = up
         ? Bo stamina = 2
         ? Bo owed = 1",
    );
}

#[test]
fn collecting_revives_a_foe_unless_others_have_done_enough() {
    let struck = "add Bo strength=3\nset Ash debt 2\nset Ghoul hits 2\nattack Ghoul by=Ash @ 6 6 2";
    in_a_fight(&format!("{struck}\nattack Ghoul by=Bo @ 6 6 2\ncollect Ash\n? Ghoul hits = 1"));
    in_a_fight(&format!("{struck}\nattack Ghoul by=Bo @ 6 6 6\ncollect Ash\n? Ghoul status = dead"));
    in_a_fight(&format!("{struck}\nremove Ghoul\ncollect Ash\n? Ash owed = 1"));
}

#[test]
fn a_debt_that_is_set_is_split_into_the_fewest() {
    with_ash("set Ash debt 6\n? Ash debt = 6\ncheck Ash wits @ 6\ncollect Ash\n? Ash debt = 2");
}

#[test]
fn debts_and_unpaid_hits_are_outstanding() {
    let mut game = Embers::default();
    let sheet = Sheet { debts: vec![2.into()], owed: 1.into(), ..Sheet::default() };
    game.roster.add(Name::ours("Ash"), sheet).unwrap();
    assert_eq!(game.owed(), ["Ash owes 2 steps of luck", "Ash has 1 hit to pay for"]);
}
