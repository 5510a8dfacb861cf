use tally::words::{read, Word};

#[test]
fn reads_words() {
    assert_eq!(read("1 a"), [Word::Number(1), Word::Name("a".into())]);
}

#[test]
fn takes_other_types() {
    assert_eq!(tally::largest::<f32>(&[]), None);
    assert_eq!(tally::percent(1, 4), 25);
}
