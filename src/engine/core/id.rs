//! Indices into a scenario's lists. Files, saves and the protocol call them by their ids.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An index into one list of a scenario.
pub trait Id: Copy + Eq {
    /// The tag that a set of them passes through serde with.
    const SET: &str = "";
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

struct IndexVisitor;

impl Visitor<'_> for IndexVisitor {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id")
    }

    fn visit_u64<E>(self, index: u64) -> Result<u64, E> {
        Ok(index)
    }
}

/// An id passes through serde tagged with its list, so that `content`, which knows the lists, can
/// turn a name into an index and back. Every type that holds ids can then simply derive.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident in $list:ident as $noun:literal;)*) => {
        /// The lists that ids point into.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum List { $($list),* }

        impl List {
            pub const ALL: &[Self] = &[$(Self::$list),*];

            pub const fn noun(self) -> &'static str {
                match self { $(Self::$list => $noun),* }
            }

            pub fn tagged(tag: &str) -> Option<Self> {
                match tag { $(concat!("$", $noun) => Some(Self::$list),)* _ => None }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $name(u16);

            impl Id for $name {
                const SET: &str = concat!("$", $noun, " set");


                fn from_index(index: usize) -> Self { Self(index as u16) }
                fn index(self) -> usize { self.0.into() }
            }

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    serializer.collect_map([(concat!("$", $noun), self.0)])
                }
            }

            impl JsonSchema for $name {
                fn schema_name() -> Cow<'static, str> { stringify!($name).into() }
                fn inline_schema() -> bool { true }
                fn json_schema(_: &mut SchemaGenerator) -> Schema {
                    json_schema!({ "type": "string", "title": concat!($noun, " id") })
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let index = deserializer.deserialize_newtype_struct(concat!("$", $noun), IndexVisitor)?;
                    Ok(Self(index as u16))
                }
            }
        )*
    };
}

ids! {
    SideId in Sides as "side";
    WingId in Wings as "wing";
    KindId in Kinds as "unit";
    /// A face of the battle die, which is also a class of unit.
    FaceId in Faces as "die face";
    TerrainId in Terrain as "terrain";
    FeatureId in Features as "feature";
    CardId in Cards as "card";
    StepId in Steps as "step";
    StageId in Stages as "stage";
    TrackId in Tracks as "track";
    ZoneId in Zones as "zone";
    WeaponId in Weapons as "weapon";
    GradeId in Grades as "grade";
/// One of the zones that move with the enemy, from the nearest.
BandId in Bands as "band";
    BrigadeId in Brigades as "brigade";
    ObjectiveId in Objectives as "objective";
}

/// The entries of one list in file order, each with its id.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster<I, T> {
    entries: Vec<(String, T)>,
    index: PhantomData<I>,
}

impl<I: Id, T> Roster<I, T> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn id(&self, index: I) -> &str {
        &self.entries[index.index()].0
    }

    /// Letter case does not matter.
    pub fn find(&self, id: &str) -> Option<I> {
        self.entries.iter().position(|(own, _)| own.to_lowercase() == id.to_lowercase()).map(I::from_index)
    }

    pub fn indices(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.entries.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.indices().map(|index| (index, &self[index]))
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(id, _)| id.as_str())
    }

    pub fn push(&mut self, id: String, entry: T) -> I {
        self.entries.push((id, entry));
        I::from_index(self.entries.len() - 1)
    }
}

impl<I, T> Roster<I, T> {
    pub fn entries(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, entry)| entry)
    }
}

impl<I, T> Default for Roster<I, T> {
    fn default() -> Self {
        std::iter::empty().collect()
    }
}

impl<I, T> FromIterator<(String, T)> for Roster<I, T> {
    fn from_iter<E: IntoIterator<Item = (String, T)>>(entries: E) -> Self {
        Self { entries: entries.into_iter().collect(), index: PhantomData }
    }
}

impl<I: Id, T> Index<I> for Roster<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: I) -> &T {
        &self.entries[index.index()].1
    }
}

impl<I: Id, T> IndexMut<I> for Roster<I, T> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.entries[index.index()].1
    }
}

impl<'de, I, T: Deserialize<'de>> Deserialize<'de> for Roster<I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        indexmap::IndexMap::<String, T>::deserialize(deserializer).map(Self::from_iter)
    }
}

/// One value for each entry of a list: a hand for each wing, a count for each side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct By<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> By<I, T> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        self.0.iter_mut().enumerate().map(|(index, value)| (I::from_index(index), value))
    }

    pub fn each<U>(roster: &Roster<I, U>, value: impl FnMut(I) -> T) -> Self {
        roster.indices().map(value).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (I::from_index(index), value))
    }
}

impl<I, T> FromIterator<T> for By<I, T> {
    fn from_iter<E: IntoIterator<Item = T>>(values: E) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<I: Id, T> Index<I> for By<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: I) -> &T {
        &self.0[index.index()]
    }
}

impl<I: Id, T> IndexMut<I> for By<I, T> {
    #[inline]
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.0[index.index()]
    }
}

impl<'de, I, T: Deserialize<'de>> Deserialize<'de> for By<I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

/// Gives a collection the schema of the plain one that a file writes it as.
macro_rules! written_as {
    ($([$($bounds:tt)*] $type:ty => $plain:ty;)*) => {$(
        impl<$($bounds)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> { <$plain>::schema_name() }
            fn inline_schema() -> bool { true }
            fn json_schema(generator: &mut SchemaGenerator) -> Schema { <$plain>::json_schema(generator) }
        }
    )*};
}

written_as! {
    [I, T: JsonSchema] Roster<I, T> => indexmap::IndexMap<String, T>;
    [I: JsonSchema] IdSet<I> => Vec<I>;
}

/// The most entries that a list may have if its ids go into sets.
pub const MOST_IN_SET: usize = 64;

/// A set of ids. In a file it is a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdSet<I>(u64, PhantomData<I>);

impl<I: Id> IdSet<I> {
    /// As a file's list of kinds is read: an empty one leaves nobody out.
    pub fn allows(self, id: I) -> bool {
        self.is_empty() || self.contains(id)
    }

    fn bit(id: I) -> u64 {
        1_u64.checked_shl(id.index() as u32).unwrap_or(0)
    }

    pub fn contains(self, id: I) -> bool {
        self.0 & Self::bit(id) != 0
    }

    pub fn insert(&mut self, id: I) {
        self.0 |= Self::bit(id);
    }

    pub fn remove(&mut self, id: I) {
        self.0 &= !Self::bit(id);
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0, PhantomData)
    }

    /// Whether the two have an id in common.
    pub fn meets(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = I> {
        let without_lowest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
        let each = std::iter::successors((self.0 != 0).then_some(self.0), without_lowest);
        each.map(|bits| I::from_index(bits.trailing_zeros() as usize))
    }
}

impl<I: Id> FromIterator<I> for IdSet<I> {
    fn from_iter<E: IntoIterator<Item = I>>(ids: E) -> Self {
        Self(ids.into_iter().fold(0, |bits, id| bits | Self::bit(id)), PhantomData)
    }
}

impl<'de, I: Id + Deserialize<'de>> Deserialize<'de> for IdSet<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(I::SET, SetVisitor(PhantomData))
    }
}

struct SetVisitor<I>(PhantomData<I>);

impl<'de, I: Id + Deserialize<'de>> Visitor<'de> for SetVisitor<I> {
    type Value = IdSet<I>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of ids")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, list: D) -> Result<IdSet<I>, D::Error> {
        Vec::<I>::deserialize(list).map(IdSet::from_iter)
    }
}

impl<I: Id + Serialize> Serialize for IdSet<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
