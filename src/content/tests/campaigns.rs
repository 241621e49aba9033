use super::Home;

const TWO: &str = "name = 'Mine'\n[battles.drill]\n[battles.again]\nboard = 'drill'\n";

#[test]
fn a_campaign_is_told_by_its_keys_and_finds_a_board_beside_it() {
    let home = Home::new();
    home.write("far/ford.toml", "extends = 'drill'\nname = 'The Ford'");
    let path = home.write(
        "far/war.toml",
        "Name = 'Mine'\r\nmap = ':~'\r\n\r\n[Battles.Ford]\r\nwon.Zulu.next = ' ULUNDI'\r\n[battles.ulundi]",
    );
    assert_eq!(home.library().check_any(&path, None).unwrap().name(), "Mine");
    assert_eq!(home.library().campaign(&path).unwrap().scenarios().unwrap()[0].board.name, "The Ford");
}

#[test]
fn each_mistake_is_named_at_its_line() {
    let carry =
        |keys: &str| format!("choices.zulu = [{{ name = 'A' }}, {{ name = 'B', carry = {{ {keys} }} }}]");
    let cases = [
        ("won.zulu.next = 'drill'".into(), "`drill` has been fought by then"),
        ("won.zulu.next = 'nowhere'".into(), "no battle called `nowhere`"),
        ("won.zoulou.story = 'x'".into(), "no side called `zoulou`"),
        ("choices.zulu = { name = 'A' }".into(), "between 2 to 4"),
        ("[battles.nowhere]".into(), "no board called `nowhere`"),
        ("[battles.combat-zones]".into(), "its sides are not those of the first battle"),
        (carry("battle = 'drill', wing = 'chest', missing = 'impi'"), "`drill` has been fought by then"),
        (carry("battle = 'again', wing = 'chest'"), "it needs a `card`"),
        (carry("battle = 'again', wing = 'chess', missing = 'impi'"), "no wing called `chess`"),
        (carry("battle = 'again', wing = 'chest', missing = 'rifles'"), "starts with no `rifles`"),
        (carry("battle = 'again', wing = 'chest', card = 'snipr'"), "no card called `snipr`"),
        (
            carry("battle = 'again', wing = 'chest', arrives = { unit = 'impi', hex = 'Z20', round = 2 }"),
            "Z20",
        ),
    ];
    for (line, cause) in cases {
        let home = Home::new();
        let summary = home.problems(&home.write("war.toml", format!("{TWO}{line}"))).summary();
        assert!(summary.starts_with("war.toml, line 5: ") && summary.contains(cause), "{line}: {summary}");
    }
}

#[test]
fn a_unit_that_is_missing_is_the_last_listed_and_no_more_go_missing_than_there_are() {
    let home = Home::new();
    let carry = "{ battle = 'again', wing = 'horn', missing = 'rifles' }";
    let path = home.write(
        "war.toml",
        TWO.replace("[battles.drill]", &format!("[battles.drill]\nwon.zulu.carry = [{carry}, {carry}]")),
    );
    let campaign = home.library().campaign(&path).unwrap();
    let hexes = |carried| {
        let scenario = campaign.battle(1, carried).scenario().unwrap();
        scenario.board.pieces.iter().map(|piece| piece.hex.to_string()).collect::<Vec<_>>()
    };
    let mut expected = hexes(&[][..]);
    expected.retain(|hex| hex != "L2");
    assert_eq!(hexes(&campaign.plan.battles[0].won["zulu"].carry), expected);
}
