use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::process::exit;

const PATH: &str = "store.db";

fn save(map: &BTreeMap<&str, &str>) {
    let mut file = OpenOptions::new().write(true).create(true).open(PATH).unwrap();
    for (key, value) in map {
        writeln!(file, "{}\n{}", key, value).unwrap();
    }
}

fn missing(key: &str) -> ! {
    eprintln!("{} was not found", key);
    exit(1)
}

fn main() {
    let text = fs::read_to_string(PATH).unwrap_or_default();
    let owned: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = owned.iter().map(String::as_str).collect();

    let mut map = BTreeMap::new();
    let mut lines = text.lines();
    while let (Some(key), Some(value)) = (lines.next(), lines.next()) {
        map.insert(key, value);
    }

    match args[..] {
        ["set", key, value] => {
            map.insert(key, value);
            save(&map);
        }
        ["get", key] => println!("{}", map.get(key).unwrap_or_else(|| missing(key))),
        ["delete", key] => {
            map.remove(key).unwrap_or_else(|| missing(key));
            save(&map);
        }
        ["keys"] => map.keys().for_each(|key| println!("{}", key)),
        _ => {
            eprintln!("usage: store (set KEY VALUE | get KEY | delete KEY | keys)");
            exit(2);
        }
    }
}
