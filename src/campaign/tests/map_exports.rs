//! The maps in the HTML export.

use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;
use crate::engine::verbs::campaign::Format;
use crate::games::GameId;

/// Ana and Grub are in the west room. The east one is behind a shut door.
const TWO_ROOMS: &str = "add Ana\nadd Grub npc\nmap new 12 5 Cellar\npaint wall F1:F5\npaint door F3\n\
                         put Ana B2\nput Grub D4\n";

fn figures(lines: &str, audience: Audience) -> Vec<String> {
    let campaign = TestCampaign::after(GameId::Orcs, &format!("{TWO_ROOMS}{lines}"));
    let page = campaign.0.story(audience, None).unwrap().written(Format::Html);
    page.split("<figure").skip(1).map(|rest| rest.split("</figure>").next().unwrap().to_owned()).collect()
}

#[test]
fn each_fight_is_drawn_as_it_begins_and_as_it_ends() {
    let drawn = figures("fight\nput Ana C4\nend\nfight\nput Ana A1", Audience::Gm);
    let expected = [
        ("As the fight begins", "translate(1.5 1.5)"),
        ("As the fight ends", "translate(2.5 3.5)"),
        ("As the fight begins", "translate(2.5 3.5)"),
        ("As things stand", "translate(0.5 0.5)"),
    ];
    assert_eq!(drawn.len(), expected.len());
    for (figure, (caption, ana)) in drawn.iter().zip(expected) {
        assert!(figure.contains(caption) && figure.contains(ana), "{caption}: {figure}");
    }
}

#[test]
fn nothing_hidden_or_in_fog_shapes_the_players_drawing() {
    let fight = "fight Ana Grub\nend";
    let secrets = "add Lurker npc\nhide Lurker\nput Lurker A5\nadd Beyond npc\nput Beyond J2\npaint water H1:K1\n\
                   paint secret-door F1\ndoor locked F3\nfeature add trap C3\nfeature add note B4 text=Gold\n\
                   feature add fire K5\nmap rename Lair";
    let secrets = format!("{secrets}\n{fight}");
    let plain = figures(fight, Audience::Players);
    assert!(plain.len() == 2 && plain[0].contains("Grub") && plain[0].contains("class=\"fog\""));
    assert_eq!(figures(&secrets, Audience::Players), plain);
    let for_gm = figures(&secrets, Audience::Gm);
    for secret in ["Lurker", "Beyond", "water", "secret", "lock", "trap", "Gold", "fire", "Lair"] {
        assert!(for_gm[0].contains(secret), "{secret}");
    }
}

#[test]
fn names_and_notes_stay_text_in_a_drawing() {
    let lines = "set Grub name <b>G\nmap rename <u>M\nfeature add note A1 text=</svg><script>\nfight";
    let figure = &figures(lines, Audience::Gm)[0];
    assert!(
        ["&lt;b&gt;G", "&lt;u&gt;M", "&lt;/svg&gt;&lt;script&gt;"].iter().all(|text| figure.contains(text))
    );
    assert!(["<b>G", "<u>", "<script"].iter().all(|tag| !figure.contains(tag)));
}

#[test]
fn a_secret_door_in_a_thin_wall_is_drawn_for_the_players_as_the_wall() {
    let walled = "paint wall A4:north B4:north C4:north\n";
    let plain = figures(&format!("{walled}fight"), Audience::Players);
    assert!(plain[0].contains("M1 3h1"));
    assert_eq!(figures(&format!("{walled}paint secret-door B4:north\nfight"), Audience::Players), plain);
}
