use super::field::Field;

#[test]
fn an_impi_with_no_room_to_retreat_takes_the_hit() {
    let mut fight = Field::new().with("infantry", "E2").with("impi", "E1").british_play("probe-centre");
    fight.act("order E2; done").dice("flag cavalry cavalry cavalry").act("battle E2 E1");
    assert_eq!(fight.at("E1"), "impi 1");
}
