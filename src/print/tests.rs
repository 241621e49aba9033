use super::{cards, is_page, scenario_sheet};
use crate::content::Files;
use crate::tests::fixture;

#[test]
fn a_deck_has_every_copy_nine_to_a_sheet_and_both_readings_where_they_differ() {
    let page = cards(&fixture::built_in("mission").scenario);
    assert_eq!(
        ["class=\"card\"", "class=\"sheet\"", ">Probe Centre<"].map(|text| page.matches(text).count()),
        [60, 7, 5]
    );
    assert!(
        page.contains("British</small>Construct Fieldworks<")
            && page.contains("Zulu</small>Tear Down Fieldworks<")
    );
    assert!(is_page(page.as_bytes()) && !is_page(&b"<!DOCTYPE html><p>Mine</p>"[..]));
}

#[test]
fn every_board_has_a_sheet_with_all_its_hexes_and_wings_and_what_wins() {
    for setup in fixture::every_board() {
        let (page, board) = (scenario_sheet(&setup.scenario), &setup.scenario.board);
        assert_eq!(page.matches("<use ").count(), board.grid.hexes().count());
        assert_eq!(page.matches("class=\"wing\"").count(), board.wings.len());
        assert!(page.contains("What wins</h2><p dir=\"auto\">") && !page.contains("://"));
    }
}

#[test]
fn text_from_a_file_stays_text() {
    const BAD: &str = r#"'</title></style></svg><script>"x"</script>'"#;
    let board = format!(
        "extends = 'mission'\nname = {BAD}\nbriefing = {BAD}\nplaces = [{{ name = {BAD}, hex = 'A1' }}]"
    );
    let rules = format!(
        "name = {BAD}\nsides.zulu.name = {BAD}\nunits.impi = {{ name = {BAD}, short = {BAD} }}\nterrain.open.name = {BAD}"
    );
    let deck = format!("name = {BAD}\ncards.rally = {{ name = {BAD}, flavour = {BAD}, text = {BAD} }}");
    let scenario = Files::inline(&board, &rules, &deck).unwrap().scenario().unwrap();
    for page in [cards(&scenario), scenario_sheet(&scenario)] {
        assert!(
            page.contains("&lt;script&gt;")
                && !page.contains("<script")
                && page.matches("</style>").count() == 1
        );
    }
}
