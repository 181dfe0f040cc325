//! A JSON object that is written a field at a time.

use serde::Serialize;

pub struct Object {
    text: Vec<u8>,
    has_fields: bool,
}

impl Object {
    /// With too little room a large answer is copied as it grows.
    pub fn with_capacity(bytes: usize) -> Self {
        let mut text = Vec::with_capacity(bytes);
        text.push(b'{');
        Self { text, has_fields: false }
    }

    pub fn field(&mut self, name: &str, value: &impl Serialize) -> serde_json::Result<()> {
        serde_json::to_writer(self.raw_field(name), value)
    }

    /// The caller must add one JSON value to the text. `name` needs no escapes.
    pub fn raw_field(&mut self, name: &str) -> &mut Vec<u8> {
        if self.has_fields {
            self.text.push(b',');
        }
        self.has_fields = true;
        for part in ["\"", name, "\":"] {
            self.text.extend(part.bytes());
        }
        &mut self.text
    }

    /// A field whose value is an object, which `fill` writes in place.
    pub fn object_field<E>(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.raw_field(name).push(b'{');
        self.has_fields = false;
        fill(self)?;
        self.text.push(b'}');
        self.has_fields = true;
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.text.push(b'}');
        self.text
    }
}
