#[derive(Debug, PartialEq)]
pub enum Word {
    Number(i64),
    Name(String),
    Nothing,
}

pub fn read(text: &str) -> Vec<Word> {
    text.split(' ')
        .map(|word| match word.parse() {
            Ok(number) => Word::Number(number),
            Err(_) if word.is_empty() => Word::Nothing,
            Err(_) => Word::Name(word.to_owned()),
        })
        .collect()
}
