//! The keys `minimal` and `maximal`.

use crate::base::Result;
use crate::input::model::Model;
use crate::puzzle::Extremity;

impl Model {
    pub(super) fn extremity(&self) -> Result<Extremity> {
        let extremity = Extremity { minimal: self.switch("minimal"), maximal: self.switch("maximal") };
        if let Some(key) = extremity.key() {
            let whole = ["connected", "acyclic", "regular", "irregular"];
            self.keep_apart(key, &whole, "which a change anywhere on the board may make or break")?;
        }
        Ok(extremity)
    }
}
