/// Why a frame, sprite, theme or view could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A frame or image has more or fewer pixels than its size says.
    #[error("a picture of {width} × {height} can't have {pixels} pixels")]
    WrongSize {
        /// The width given.
        width: u32,
        /// The height given.
        height: u32,
        /// The number of pixels given.
        pixels: usize,
    },
    /// An image has no pixels, or a list of images has no images.
    #[error("an image is empty or missing")]
    NoImage,
    /// The text names no view.
    #[error("{0:?} is not a view: use top, turning or first-person")]
    UnknownView(String),
}

impl Error {
    pub(crate) fn check_size(width: u32, height: u32, pixels: usize) -> Result<(), Self> {
        let right = u64::from(width) * u64::from(height) == pixels as u64;
        right.ok_or(Self::WrongSize { width, height, pixels })
    }
}
