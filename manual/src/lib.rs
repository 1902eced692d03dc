//! Makes each block of Rust in the manual a doctest.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[cfg(doctest)] #[doc = include_str!(concat!("../../", $path))] mod $name {})*
    };
}

pages! {
    readme: "README.md",
    guide: "docs/guide.md",
    moving: "docs/moving.md",
    shooting: "docs/shooting.md",
    steering: "docs/steering.md",
    views: "docs/views.md",
    games: "docs/games.md",
    determinism: "docs/determinism.md",
}
