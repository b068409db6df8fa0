//! Every word of the format, in English and Korean.

use munjigi_protocol::Language;

/// An enum whose variants have a name in each language, and maybe more names that are only read.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $($spelling:literal),+;)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::vocabulary::Named for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn spellings(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$($spelling),+],)+
                }
            }

            fn folded_spellings(self) -> &'static [String] {
                static FOLDED: std::sync::LazyLock<Vec<Vec<String>>> = std::sync::LazyLock::new(|| {
                    vec![$(vec![$($crate::vocabulary::folded($spelling)),+]),+]
                });
                &FOLDED[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::vocabulary::Named::spellings(*self)[0])
            }
        }
    };
}

mod field;
pub(crate) mod phrases;
mod section;
mod spelling;
mod value;

pub use field::Field;
pub(crate) use field::Shape;
pub use section::Section;
pub(crate) use spelling::{exact, folded, nearest};
pub use value::{Applier, Before, Cutpoint, ReviewPolicy, Stage, Term};
pub(crate) use value::{KOREAN_COUNTER, Word};

pub(crate) trait Named: Copy + 'static {
    const ALL: &[Self];

    /// The English name, the Korean name, then any others.
    fn spellings(self) -> &'static [&'static str];

    /// The spellings as [`folded`] gives them, worked out once.
    fn folded_spellings(self) -> &'static [String];

    fn name(self, language: Language) -> &'static str {
        self.spellings()[usize::from(language == Language::Korean)]
    }

    fn is_named(self, text: &str) -> bool {
        exact(text, &[self]).is_some()
    }
}
