use super::super::commands::Hurt;
use super::{in_a_fight, with_ash};
use crate::engine::{Action, Stage, Stop};

#[test]
fn the_player_picks_the_stat_and_pools_shrink() {
    let mut campaign = in_a_fight(
        "attack Ghoul @ 2 2 2\n! check Ash wits # must first pay for 1 hit\n! attack Ghoul # must first pay for 1 hit",
    );
    assert!(matches!(&campaign.view().prompt.choices[0].action, Action::Form(form) if form.is::<Hurt>()));
    campaign.play(
        "! hurt Ash wits # must be strength, dexterity or stamina\nhurt Ash strength\n? Ash owed = 0\n? Ash max-strength = 2\nattack Ghoul @ 6 6",
    );
    assert!(campaign.said("why Ash attack-pool").contains("2 = 2 strength - 1 wounded + 1 brawl"));
}

#[test]
fn death_comes_only_when_no_choice_is_left() {
    let mut campaign = with_ash("? Ash survivable = 3\nhurt Ash strength");
    assert!(campaign.refusal("hurt Ash strength").to_string().contains("dexterity or stamina"));
    campaign.play(
        "hurt Ash dexterity
         hurt Ash stamina
         ? Ash status = up
         hurt Ash dexterity
         ? Ash status = dead
         ? Ash dexterity = 0
         ! check Ash wits # Ash is dead
         ! hurt Ash stamina # Ash is dead
         ! heal Ash 1 # Ash is dead
         ! rest Ash # Ash is dead
         set Ash status up
         ? Ash dexterity = 1",
    );
}

#[test]
fn the_gm_never_rolls_and_there_is_no_initiative() {
    let mut campaign = in_a_fight(
        "add Bo\n! fight # No command is called\n! next # No command is called\n*2 attack Ghoul by=Bo @ 6",
    );
    assert!(
        matches!(campaign.refusal("check Ghoul strength"), Stop::Rule(why) if why.contains("only players act"))
    );
    campaign.play("! attack Ash by=Ghoul # is a player's character");
}

#[test]
fn only_failed_attacks_hurt() {
    for (faces, taken, left) in
        [("1 2 2", 2, 3), ("2 2 2", 1, 3), ("6 2 2", 0, 2), ("6 6 2", 0, 2), ("6 6 6", 0, 1)]
    {
        in_a_fight(&format!("attack Ghoul @ {faces}\n? Ash owed = {taken}\n? Ghoul hits = {left}"));
    }
    assert!(in_a_fight("").said("attack Ghoul @ 6 2 2").contains("complication"));
    in_a_fight("rule partial-hurts yes\nattack Ghoul @ 6 2 2\n? Ash owed = 1\n? Ghoul hits = 2");
}

#[test]
fn a_monster_is_a_dc_and_hits_and_the_gm_names_the_pool() {
    in_a_fight(
        "set Ghoul dc 8
         attack Ghoul stamina survival @ 8 8 8 7 7
         ? total = 3
         equip Ash crossbow
         attack Ghoul @ 8 7 7 7
         ? Ghoul status = dead
         ! attack Ghoul # dead already",
    );
}

#[test]
fn the_list_shows_foes_and_then_who_has_waited_longest() {
    let mut campaign = in_a_fight("add Bo\nadd Cy\ncheck Bo wits\ncheck Ash wits\n? waiting = Cy");
    let Stage::Turns(turns) = campaign.view().stage else { panic!("a list") };
    let rows: Vec<_> = turns.rows.iter().map(|row| format!("{} {}", row.name, row.tags)).collect();
    assert_eq!(rows, ["Ghoul DC 6", "Cy not yet", "Bo 1 ago", "Ash just now"]);
    campaign.play("attack Ghoul @ 6\n? waiting = Bo");
}

#[test]
fn attacking_a_hidden_foe_reveals_it() {
    in_a_fight("hide Ghoul\nattack Ghoul @ 6 6 6\n? Ghoul hidden = no");
}

#[test]
fn reversing_an_old_attack_gives_back_its_hits_and_leaves_the_latest_roll() {
    in_a_fight(
        "attack Ghoul @ 6 6 6
         check Ash wits @ 2
         reverse 3
         ? Ghoul hits = 3
         luck Ash partial
         ? Ash debt = 1",
    );
}

#[test]
fn the_meter_shows_wounds_luck_debt_and_the_moon() {
    let meter =
        with_ash("moon up\nhurt Ash stamina\ncheck Ash wits @ 1\nluck Ash critical-success").view().meter;
    assert!(meter.lines.len() <= 7 && meter.lines.iter().all(|line| line.width() <= 46));
    let text: String = meter.lines.iter().map(|line| format!("{line}\n")).collect();
    for part in ["up, night 1", "1 wound", "1 of 2", "spent", "Debt 4"] {
        assert!(text.contains(part), "{part}: {text}");
    }
}
