//! Generics, closures and macros, of which the tests run only a part.
pub mod words;

macro_rules! at_most {
    ($value:expr, $limit:expr) => {
        if $value > $limit {
            $limit
        } else {
            $value
        }
    };
}

pub fn largest<T: PartialOrd + Copy>(items: &[T]) -> Option<T> {
    let mut best = *items.first()?;
    for &item in items {
        if item > best {
            best = item;
        }
    }
    Some(best)
}

pub fn percent(part: u32, whole: u32) -> u32 {
    if whole == 0 || part == 0 {
        return 0;
    }
    at_most!(100 * part / whole, 100)
}

pub fn never_called(text: &str) -> usize {
    text.lines().filter(|line| line.is_empty()).count()
}

#[test]
fn finds_the_largest_number() {
    assert_eq!(largest(&[1, 3, 2]), Some(3));
}
