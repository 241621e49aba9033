//! The secret that a seat belongs to. It is the guest's ssh user name.

use std::fmt;

use data_encoding::BASE32_NOPAD;
use rand::TryRng;
use rand::rngs::{SysError, SysRng};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

/// 120 bits, which are 24 letters and digits.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Code([u8; 15]);

impl Code {
    pub fn fresh() -> Result<Self, SysError> {
        let mut code = Self([0; _]);
        SysRng.try_fill_bytes(&mut code.0)?;
        Ok(code)
    }

    pub fn read(text: &str) -> Option<Self> {
        Some(Self(BASE32_NOPAD.decode(text.to_ascii_uppercase().as_bytes()).ok()?.try_into().ok()?))
    }
}

/// How long it takes says nothing of how near a guess was.
impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&BASE32_NOPAD.encode(&self.0).to_ascii_lowercase())
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text).ok_or("a code is 24 letters and digits")
    }
}
