//! An editor that follows a schema accepts what the game does, and catches a slip.

use std::fs;
use std::path::Path;

use boon::{Compiler, Schemas};
use serde_json::Value as Json;

use crate::content::{Library, Shelf, schema, starter};

fn validator(shelf: Shelf) -> impl Fn(&str) -> Result<(), String> {
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:assegai", serde_json::from_str(&schema::text(shelf)).unwrap()).unwrap();
    let index = compiler.compile("urn:assegai", &mut schemas).unwrap();
    move |text| {
        schemas.validate(&toml::from_str::<Json>(text).unwrap(), index).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn every_built_in_file_example_and_template_suits_its_schema() {
    let (library, root) = (Library::new(None), Path::new(env!("CARGO_MANIFEST_DIR")));
    let examples = [(Shelf::Decks, "house-deck"), (Shelf::Boards, "kraal-skirmish")];
    for shelf in Shelf::ALL {
        let validate = validator(shelf);
        let ids = library.list(shelf).into_iter().map(|listing| Some(listing.id)).chain([None]);
        for from in ids {
            let text = starter::text(&library, shelf, "mine", from.as_deref()).unwrap();
            assert_eq!(validate(&text), Ok(()), "{from:?}");
        }
        for (_, name) in examples.iter().filter(|(own, _)| *own == shelf) {
            assert_eq!(
                validate(&fs::read_to_string(root.join(format!("examples/{name}.toml"))).unwrap()),
                Ok(())
            );
        }
    }
}

#[test]
fn a_slip_does_not() {
    let cases = [
        (Shelf::Decks, "cards.mine.ordr = { units = 1 }"),
        (Shelf::Decks, "cards.mine.order = { unit = 1 }"),
        (Shelf::Decks, "cards.mine.side.zulu.choice = [{ order.section = 'lfet' }]"),
        (Shelf::Decks, "cards.mine.victory = true"),
        (Shelf::Boards, "sides.zulu.baseline = 'top'"),
        (Shelf::Boards, "wings = [{ hand = 'three' }]"),
        (Shelf::Rules, "units.impi.strenght = 3"),
        (Shelf::Rules, "steps.play-card.swap = 1"),
    ];
    for (shelf, text) in cases {
        assert!(validator(shelf)(text).is_err(), "{text}");
    }
}
