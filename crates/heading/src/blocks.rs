//! What a wall stops.

bitflags::bitflags! {
    /// What a wall stops: any of bodies, shots and sight.
    ///
    /// ```
    /// use heading::Blocks;
    ///
    /// let glass = Blocks::BODIES | Blocks::SHOTS;
    /// assert!(!glass.contains(Blocks::SIGHT));
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(transparent))]
    pub struct Blocks: u8 {
        /// Bodies, and so paths.
        const BODIES = 1;
        /// Bullets.
        const SHOTS = 2;
        /// Sight, and so the first-person view.
        const SIGHT = 4;
    }
}

impl Blocks {
    /// Nothing: open floor.
    pub const NONE: Self = Self::empty();
    /// Everything: an ordinary wall.
    pub const ALL: Self = Self::all();
}
