//! Every documented key is true: set in a game of any sort, it changes that game or draws a warning.
//!
//! The keys come from the schemas. Each is given a few values, wherever its table occurs in the built-in games of a
//! sort, and seeded games are played until one goes differently.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::content::files::Chain;
use crate::content::node::{Node, Value};
use crate::content::schema::{self, referent};
use crate::content::source::Source;
use crate::content::{Checked, Files, Library, Shelf, serving};
use crate::engine::{Dice, Game, Journal, List, Scenario, Sort};
use crate::players::{Level, Player};
use crate::tests::fixture;
use std::path::Path;

/// Keys that a built-in game of some sort gives no occasion to use, or that only show. Each has a test of its own.
#[rustfmt::skip]
const TESTED_APART: &[(&str, &str)] = &[
    // `.key` is that key of any table.
    (".name .short .plural .proper .flavour .text TestStep.for", "long_and_wide_names_break_no_screen"),
    (".briefing .minutes .date .featured", "every_battle_is_previewed_with_its_map_players_length_and_briefing"),
    (".colour .symbol .ascii .look .shown", "the_main_screens_read_well_at_80_by_24_with_no_colour"),
    (".picture .small_picture", "a_players_own_picture_is_drawn_and_a_kind_with_none_has_a_stock_one"),
    (".epilogue", "a_replay_ends_on_the_report_and_can_be_taken_over_as_a_new_game"),
    (".clock Clock.first_hour", "the_first_turn_is_at_four_and_each_is_half_an_hour"),
    ("CardMelee.garrisons_may_hold", "a_garrison_need_not_attack_but_any_other_unit_must"),
    ("RuleSet.sees_past_enemies", "an_enemy_can_be_made_to_hide_nobody"),
    ("Band.restful TestStep.when", "each_unit_of_the_active_side_in_the_hostile_or_the_free_zone_sheds_one_marker"),
    ("Board.packed", "a_pack_plays_as_its_files_did_and_keeps_their_comments"),
    (".extends .rules Board.deck", "a_copy_in_another_folder_still_finds_the_files_that_its_original_names"),
    ("Wing.id .does", "the_random_player_has_the_same_game_with_every_id_renamed"),
    ("March.by Order.by Storm.by", "a_climber_on_an_empty_roof_drops_inside_and_moves_one_die_of_inches"),
    ("Side.solo", "a_unit_charges_the_nearest_stretch_though_a_farther_one_is_undefended"),
    ("Board.edges Feature.lets_through RuleSet.features", "a_barrier_lets_through_the_kinds_that_it_names"),
    ("Modifier.at_most", "each_hex_to_the_brigadier_takes_off_five_up_to_twenty"),
    ("Board.objectives Objective.hexes Objective.flags Objective.needs Objective.side", "an_objective_for_one_side_needs_so_many_hexes_whoever_has_the_rest"),
    ("Objective.kept", "a_kept_objective_stays_with_its_last_holder_until_the_enemy_takes_it"),
    ("Objective.wins", "ground_ends_the_game_as_the_move_ends_by_its_flags_or_outright"),
    ("Board.exits Exit.side Exit.hexes Exit.flags", "a_leader_leaves_with_his_unit_and_neither_is_lost"),
    ("Board.arrivals Arrival.wing Arrival.round Arrival.units", "arrivals_come_once_as_their_wings_turn_opens"),
    ("Board.limit Limit.rounds Limit.winner", "at_the_limit_fewer_flags_lost_win_unless_a_winner_is_named"),
    ("Board.places Place.hex", "the_main_screens_read_well_at_80_by_24_with_no_colour"),
    ("Wing.deck", "a_wing_draws_and_discards_in_its_own_deck_and_swaps_with_no_other"),
    ("Board.flank", "a_long_row_is_divided_four_five_four"),
    ("Card.choice", "bombard_may_let_the_gatling_move_three_without_battling"),
    ("Card.react Card.strike_first Reading.react Reading.strike_first", "first_strike_rolls_before_the_attacker_and_is_replaced_at_once"),
    ("Revive.kinds Snipe.dice", "every_effect_that_is_about_pieces_can_be_kept_to_some_kinds"),
    ("Card.if_none_order_one", "the_fallback_replaces_only_the_effect_that_has_nobody"),
    ("Card.turned", "a_red_card_moves_a_british_unit_and_a_black_one_a_zulu"),
    ("Turned.hit Battle.hits_by_card", "a_heart_kills_a_briton_and_any_other_suit_wounds_him"),
    ("Kind.class RuleSet.faces", "each_rally_die_restores_one_strength_to_a_unit_of_its_class"),
    ("Kind.unique", "sabres_bring_any_class_but_never_a_gatling_or_a_leader"),
    ("Kind.side", "the_zulus_choose_an_impi_or_rifles"),
    ("Kind.barred_from", "zulus_still_cannot_enter_the_farm"),
    ("Kind.haven", "an_army_that_has_got_away_is_not_annihilated_and_its_leader_goes_with_it"),
    ("Kind.carriers", "the_carriers_that_a_wounded_man_needs_come_from_the_data"),
    ("Kind.hides Terrain.conceals", "a_move_ends_next_to_a_man_in_the_open_but_not_one_in_brush"),
    ("Kind.joins_ring", "entering_the_ring_ends_a_refugees_move_and_he_joins_booth"),
    ("Terrain.no_building Step.build", "units_in_water_lone_leaders_and_allies_do_not_build"),
    ("Demolish.hexes", "tear_down_clears_all_works_from_two_hexes_next_to_zulu_units"),
    ("Revive.returns_flag Revive.dice", "on_sabres_a_dead_leader_joins_the_playing_wing_and_his_flag_is_given_back"),
    ("Order.again Step.again", "only_those_whose_order_says_so_move_again"),
    ("Step.repeat", "a_counter_attack_falls_on_the_same_ground"),
    ("RuleSet.grades Clause.grade", "a_limit_of_rounds_is_told_beforehand_and_given_as_the_reason"),
    ("Grade.from Grade.winner Victory.score", "the_british_victory_is_major_if_four_patients_live"),
    ("RuleSet.tracks Count.when Clause.reached", "with_nothing_to_count_the_first_stage_has_no_limit_of_fifteen_rolls"),
    ("Count.units", "the_british_victory_is_major_if_four_patients_live"),
    ("Clause.empty Clause.gone", "play_goes_on_while_a_briton_is_on_the_table_or_still_to_come"),
    ("Clause.survivors_score", "when_both_iviyos_are_gone_every_living_briton_counts"),
    ("RuleSet.massed_at Gait.fewest_figures", "massing_and_the_least_square_can_be_switched_off"),
    ("RuleSet.square_fires_percent Gait.roll Gait.formation", "a_gaits_dice_and_the_fire_of_a_square_come_from_the_data"),
    ("March.gaits Gait.side", "the_british_move_one_die_in_square_and_two_in_open_order_halved_and_rounded_up"),
    ("March.test", "with_no_leader_the_british_need_five_or_less_to_move_and_the_zulus_four"),
    ("Gait.charges Step.charge", "a_charge_adds_a_die_and_alone_may_end_next_to_the_enemy"),
    ("Gait.drops_in_cover", "how_many_dice_brush_costs_comes_from_the_data_and_is_previewed"),
    ("Charge.falls_back Charge.runs TestStep.under_percent", "the_numbers_of_a_charge_and_a_rout_come_from_the_data"),
    ("Charge.no_stragglers_on", "the_roll_on_which_nobody_straggles_comes_from_the_data"),
    ("TestStep.failing TestStep.test TestStep.units", "a_cards_test_falls_on_the_kinds_that_it_names_and_takes_their_strength"),
    ("TestStep.each TestStep.passing", "a_casualty_removes_a_figure_on_a_one"),
    ("TestStep.unless", "units_in_contact_the_riflemen_and_climbers_do_not_roll_to_stand"),
    ("Test.always_on", "a_twelve_passes_whatever_the_modifiers"),
    ("Duel.reroll_ties", "two_against_one_is_a_tie_and_is_rolled_again_by_the_same_zulu"),
    ("Duel.wounded_on", "a_british_loser_dies_on_three_is_wounded_on_four_and_otherwise_only_leaves_the_fight"),
    ("Weapon.close_range Weapon.long_shot", "a_weapons_dice_ranges_and_modifiers_come_from_the_data"),
    ("Step.enter", "the_dice_for_arrivals_and_ammunition_come_from_the_data"),
    ("Step.move", "the_moves_come_from_the_data"),
    ("Step.count Zone.worth Zone.held_by", "a_town_changes_hands_at_the_end_of_a_half_turn_and_stays_with_whoever_held_it_last"),
    ("Battle.in_ranks Volley.dice_for_two Volley.fewest_men", "a_leader_and_six_men_fire_a_volley_of_three_dice_for_two"),
    ("Labour.fire Burn.roll Burn.needs Burn.from_the_roof", "a_fire_is_put_out_on_four_from_the_roof_and_otherwise_on_six"),
    ("Burn.roof_lost_after Burn.gutted_after", "how_soon_a_building_burns_out_comes_from_the_data"),
    ("Roof.if_empty", "a_zulu_climbs_to_a_held_roof_on_six_and_to_an_empty_one_on_five"),
    ("Fight.through_a_gap", "from_the_turn_after_a_door_breaks_two_zulus_a_turn_fight_duels_through_it"),
    ("CardMelee.uphill", "being_uphill_is_two_more_cards_for_either_side"),
    ("CardMelee.fortified", "works_or_a_town_are_two_more_cards_for_a_defender_only_and_woods_are_none"),
    ("CardMelee.deployed", "being_deployed_against_a_column_is_two_more_cards"),
    ("Exploits.short_of_contact", "it_may_close_with_the_enemy_unless_a_house_rule_stops_it_short"),
    ("Exploits.melee", "a_brigade_that_exploits_into_contact_fights_at_once_and_may_go_on_again"),
    (".primer .tip", "a_step_is_taught_in_the_round_that_it_is_first_met_and_the_help_opens_on_the_primer"),
    ("Grade.if_dead", "an_epilogue_does_not_dismiss_a_man_who_is_dead"),
    ("Count.unsafe_in", "a_patient_who_is_left_in_the_hospital_is_not_safe"),
    ("Door.admits", "two_men_a_turn_go_in_by_a_broken_door_that_nobody_holds"),
    ("Terrain.counts", "a_room_holds_two_men_besides_leaders_and_patients"),
    ("Roof.drops_in", "from_an_empty_roof_a_climber_drops_into_a_room_that_has_somebody_in_it"),
    ("Charge.stand", "british_who_do_not_stand_run_two_dice_straight_away_shaken_and_leave_their_wounded"),
    ("Hunt.flees", "how_far_a_beaten_man_flees_comes_from_the_data"),
    ("Fight.bouts", "a_zulu_who_wins_or_ties_goes_on_to_another_man_up_to_three_in_a_turn"),
    ("Exploits.once_a_brigade", "each_win_brings_a_roll_but_a_brigade_exploits_once_in_a_half_turn_unless_a_house_rule_lifts_that"),
];

/// A board, a deck and a rule set, each with all that it extends.
#[derive(Clone)]
struct Battle([Json; 3]);

fn json_of(node: &Node) -> Json {
    match &node.value {
        Value::Nothing => Json::Null,
        Value::Bool(yes) => json!(yes),
        Value::Integer(number) => json!(*number as i64),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(json_of).collect(),
        Value::Table(fields) => {
            fields.iter().map(|field| (field.key.clone(), json_of(&field.node))).collect()
        }
    }
}

impl Battle {
    fn built_in(board: &str) -> Self {
        let files = Library::new(None).files(board, None).unwrap();
        let merged =
            |chain: Option<&Chain>| chain.map_or(Json::Null, |chain| json_of(&chain.merged().unwrap()));
        Self([Some(&files.board), files.deck.as_ref(), Some(&files.rules)].map(merged))
    }

    /// `None` if it is refused.
    fn check(&self) -> Option<Checked> {
        let chain =
            |file: &Json| Some(Chain(vec![Source::new("file.toml", &toml::to_string(file).ok()?).into()]));
        let [board, deck, rules] = self.0.each_ref().map(chain);
        Checked::board(&Files {
            wing_decks: Vec::new(),
            carried: Vec::new(),
            board: board?,
            rules: rules?,
            deck,
        })
        .ok()
    }

    fn at(&mut self, (file, path): &Place) -> Option<&mut Json> {
        self.0[*file].pointer_mut(path)
    }
}

/// A file, and a JSON pointer into it.
type Place = (usize, String);

/// All that happens in a seeded game, and all that could have been done.
fn course(scenario: &Arc<Scenario>, seed: u64) -> String {
    let (mut journal, mut dice, mut player) = (Journal::default(), Dice::new(seed), Player::default());
    let (mut game, mut choices) = (Game::new(scenario.clone(), seed, &mut journal), Vec::new());
    let level = if seed.is_multiple_of(2) { Level::Random } else { Level::Regular };
    while let Some(action) =
        player.choose(level, game.actor_view(), &mut dice).filter(|_| choices.len() < 400)
    {
        choices.push(game.actions().len());
        game.apply(action, &mut journal).unwrap();
    }
    format!("{choices:?} {:?}", journal.events)
}

const SEEDS: u64 = 3;

struct Base {
    battle: Battle,
    scenario: Arc<Scenario>,
    courses: Vec<String>,
    /// Each table, with the name of its type.
    tables: Vec<(String, Place)>,
}

struct Schemas {
    types: Json,
    steps: Json,
}

impl Schemas {
    fn new() -> Self {
        let mut types = json!({});
        for root in [Shelf::Boards, Shelf::Decks, Shelf::Rules].map(|shelf| schema::strict(shelf).to_value())
        {
            types.as_object_mut().unwrap().extend(root["definitions"].as_object().unwrap().clone());
            types[root["title"].as_str().unwrap()] = root.clone();
        }
        Self { steps: types["RuleSet"]["properties"]["steps"]["properties"].clone(), types }
    }

    fn base(&self, battle: Battle) -> Base {
        let scenario = battle.check().unwrap().scenario;
        let mut tables = Vec::new();
        for (file, name) in ["Board", "Deck", "RuleSet"].into_iter().enumerate() {
            self.find_tables(&battle.0[file], name, (file, String::new()), &mut tables);
        }
        Base { courses: (0..SEEDS).map(|seed| course(&scenario, seed)).collect(), battle, scenario, tables }
    }

    fn find_tables(&self, value: &Json, name: &str, (file, path): Place, tables: &mut Vec<(String, Place)>) {
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.find_tables(item, name, (file, format!("{path}/{index}")), tables);
        }
        let Some(fields) = value.as_object() else { return };
        tables.push((name.into(), (file, path.clone())));
        for (key, value) in fields {
            let (terms, path) = (&self.types[name]["properties"][key], format!("{path}/{key}"));
            let is_steps = name == "RuleSet" && key == "steps";
            if is_steps || terms["additionalProperties"].is_object() {
                for (id, entry) in value.as_object().into_iter().flatten() {
                    let terms =
                        if is_steps { &self.steps[entry["does"].as_str().unwrap_or(id)] } else { terms };
                    if let Some(name) = referent(terms) {
                        self.find_tables(entry, name, (file, format!("{path}/{id}")), tables);
                    }
                }
            } else if let Some(name) = referent(terms) {
                self.find_tables(value, name, (file, path), tables);
            }
        }
    }

    /// Some values that a key could have.
    fn samples(&self, terms: &Json, scenario: &Scenario) -> Vec<Json> {
        let sort = terms["type"].as_str().or(terms["type"][0].as_str());
        let list = terms["title"]
            .as_str()
            .and_then(|title| List::ALL.iter().find(|list| title == format!("{} id", list.noun())));
        match (sort, referent(terms)) {
            _ if let Some(&list) = list => scenario
                .ids(list)
                .into_iter()
                .filter(|id| !id.is_empty())
                .take(7)
                .chain(["none"])
                .map(Json::from)
                .collect(),
            (Some("array"), _) => {
                self.samples(&terms["items"], scenario).into_iter().map(|item| json!([item])).collect()
            }
            (Some("object"), _) if terms["additionalProperties"].is_object() => {
                let keys = [List::Terrain, List::Tracks].into_iter().flat_map(|list| scenario.ids(list));
                let values = self.samples(&terms["additionalProperties"], scenario);
                keys.take(8).zip(values.iter().cycle()).map(|(key, value)| json!({ key: value })).collect()
            }
            (_, Some("TestStep")) => vec![
                json!({ "for": "morale", "test": { "roll": "1d6", "needs": "2+" }, "failing": "loses-figure" }),
            ],
            (_, Some("Roll")) => vec![json!("1d2"), json!("9d20")],
            (_, Some("Need")) => vec![json!("2+"), json!("2-"), json!("101+")],
            (_, Some("Hex" | "Block")) => vec![json!("C3"), json!("G5")],
            (_, Some("Colour")) => vec![json!("#123456")],
            (_, Some(name)) => self.samples(&self.types[name], scenario),
            (Some("object"), _) => {
                let required =
                    terms["required"].as_array().into_iter().flatten().map(|key| key.as_str().unwrap());
                let values: Vec<_> =
                    required.map(|key| (key, self.samples(&terms["properties"][key], scenario))).collect();
                let table = |nth: usize| {
                    values
                        .iter()
                        .map(|(key, values)| Some((*key, values.get(nth % values.len().max(1))?.clone())))
                        .collect()
                };
                (0..4).filter_map(table).collect()
            }
            (Some("boolean"), _) => vec![json!(true), json!(false)],
            (Some("integer"), _) => vec![json!(2), json!(1), json!(0), json!(9)],
            _ => match words(terms) {
                words if words.is_empty() => vec![json!("all"), json!(1)],
                words => words,
            },
        }
    }

    /// Each way of setting a key in some of its tables: in all at once, and then in the first few by themselves.
    fn trials(&self, base: &Base, name: &str, key: &str) -> Vec<Battle> {
        let places: Vec<&Place> =
            base.tables.iter().filter(|(own, _)| own == name).map(|(_, place)| place).collect();
        let values = self.samples(&self.types[name]["properties"][key], &base.scenario);
        let groups = places.chunks(places.len().max(1)).chain(places.chunks(1).take(if places.len() > 1 {
            3
        } else {
            0
        }));
        let set = |places: &[&Place], value: Option<&Json>| {
            let mut battle = base.battle.clone();
            for place in places {
                let Some(Json::Object(table)) = battle.at(place) else { continue };
                drop(match value {
                    // That is the same as leaving it out.
                    Some(value) if !table.contains_key(key) && [json!(0), json!(false)].contains(value) => {
                        None
                    }
                    Some(value) => table.insert(key.into(), value.clone()),
                    None => table.shift_remove(key),
                });
            }
            battle
        };
        let trials = groups.flat_map(|places| {
            [None].into_iter().chain(values.iter().map(Some)).map(|value| set(places, value))
        });
        trials.filter(|battle| battle.0 != base.battle.0).collect()
    }

    /// A step early in every turn, and at its end.
    fn with_step(base: &Base, name: &str, numbers: &Json) -> [Battle; 2] {
        [false, true].map(|is_last| {
            let mut battle = base.battle.clone();
            battle.0[2]["steps"]["added"] = numbers.clone();
            battle.0[2]["steps"]["added"]["does"] = name.into();
            for (_, place) in base.tables.iter().filter(|(name, _)| name == "RuleSet" || name == "Stage") {
                let lists = match battle.at(place).unwrap().get_mut("sequence") {
                    Some(Json::Object(sides)) => sides.values_mut().collect(),
                    list => Vec::from_iter(list),
                };
                for list in lists.into_iter().filter_map(Json::as_array_mut) {
                    list.insert(if is_last { list.len() - 1 } else { 2 }, "added".into());
                }
            }
            battle
        })
    }
}

fn words(terms: &Json) -> Vec<Json> {
    let groups = terms["oneOf"].as_array().into_iter().flatten().chain([terms]);
    groups
        .flat_map(|group| group["enum"].as_array().into_iter().flatten().chain(group.get("const")))
        .cloned()
        .collect()
}

impl Base {
    /// Whether any trial plays differently or is warned of, or else all are refused.
    fn heeds(&self, key: &str, trials: &[Battle]) -> bool {
        let is_warned = |checked: &Checked| {
            checked.warnings.0.iter().any(|warning| warning.to_string().contains(&format!("`{key}`")))
        };
        let differs =
            |checked: &Checked, seed: u64| course(&checked.scenario, seed) != self.courses[seed as usize];
        let mut accepted = Vec::new();
        for checked in trials.iter().filter_map(Battle::check) {
            if is_warned(&checked) || differs(&checked, 0) {
                return true;
            }
            accepted.push(checked);
        }
        (accepted.is_empty() && !trials.is_empty())
            || (1..SEEDS).any(|seed| accepted.iter().take(5).any(|checked| differs(checked, seed)))
    }
}

/// The keys that nothing in a sort's games heeds, as `Type.key`.
fn unheeded(sort: Sort, boards: &[&str]) -> BTreeSet<String> {
    let schemas = Schemas::new();
    let mut bases: Vec<Base> = boards.iter().map(|board| schemas.base(Battle::built_in(board))).collect();
    assert!(bases.iter().all(|base| base.scenario.rules.sort == sort));
    let is_apart = |key: &str| {
        TESTED_APART.iter().any(|(keys, _)| {
            keys.split(' ').any(|own| own == key || key.ends_with(own) && own.starts_with('.'))
        })
    };
    let mut unheeded = BTreeSet::new();

    let mut added = Vec::new();
    for (name, terms) in schemas.steps.as_object().unwrap() {
        let with = |base: &Base| {
            schemas
                .samples(terms, &base.scenario)
                .iter()
                .flat_map(|numbers| Schemas::with_step(base, name, numbers))
                .collect::<Vec<_>>()
        };
        let has_it = |base: &Base| {
            base.tables.iter().any(|(own, _)| Some(own.as_str()) == referent(terms))
                || base.scenario.steps.find(name).is_some()
        };
        if !bases.iter().any(has_it) {
            let key = format!("{}.{name}", serving::STEP);
            if !is_apart(&key) && !bases.iter().any(|base| base.heeds(name, &with(base))) {
                unheeded.insert(key);
            }
            // Its own keys are then tried in a game that has it.
            added.extend(with(&bases[0]).into_iter().find(|battle| {
                battle.check().is_some_and(|checked| {
                    checked.warnings.is_empty() && course(&checked.scenario, 0) != bases[0].courses[0]
                })
            }));
        }
    }
    bases.extend(added.into_iter().map(|battle| schemas.base(battle)));

    let names: BTreeSet<&String> = bases.iter().flat_map(|base| &base.tables).map(|(name, _)| name).collect();
    let keys = names.into_iter().flat_map(|name| {
        schemas.types[name]["properties"].as_object().into_iter().flatten().map(move |(key, _)| (name, key))
    });
    let is_effect = |name: &str, key: &str| {
        ["Card", "Reading", "Effects"].contains(&name) && schemas.steps.get(key.replace('_', "-")).is_some()
    };
    let keys: Vec<_> =
        keys.filter(|(name, key)| !is_effect(name, key) && !is_apart(&format!("{name}.{key}"))).collect();
    let is_heeded = |name: &str, key: &str| {
        let with_it = bases.iter().filter(|base| base.tables.iter().any(|(own, _)| own == name));
        with_it.take(boards.len()).any(|base| base.heeds(key, &schemas.trials(base, name, key)))
    };
    unheeded.par_extend(
        keys.into_par_iter()
            .filter(|(name, key)| !is_heeded(name, key))
            .map(|(name, key)| format!("{name}.{key}")),
    );
    unheeded
}

#[test]
fn in_a_game_of_units() {
    assert_eq!(unheeded(Sort::Units, &["mission", "kambula"]), BTreeSet::new());
}

#[test]
fn in_a_game_of_figures() {
    assert_eq!(unheeded(Sort::Figures, &["fugitives-drift-cards", "myers-drift"]), BTreeSet::new());
}

#[test]
fn in_a_siege() {
    assert_eq!(unheeded(Sort::Siege, &["rorkes-drift"]), BTreeSet::new());
}

#[test]
fn in_a_game_of_brigades() {
    assert_eq!(unheeded(Sort::Brigades, &["combat-zones"]), BTreeSet::new());
}

#[test]
fn each_key_that_is_tested_apart_has_its_test() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files =
        fixture::sources(&root.join("src")).into_iter().chain(fixture::sources(&root.join("tests/binary")));
    let names: String = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    for (keys, test) in TESTED_APART {
        assert!(names.contains(&format!("fn {test}()")), "{keys}: there is no test called {test}");
    }
}
