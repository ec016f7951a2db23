use std::io::{self, Write};

fn ask(prompt: &str) -> Option<String> {
    print!("{} ", prompt);
    io::stdout().flush().ok()?;
    let mut line = String::new();
    match io::stdin().read_line(&mut line).ok()? {
        0 => None,
        _ => Some(line.trim().to_string()),
    }
}

fn number() -> Option<i64> {
    loop {
        match ask("number?")?.parse() {
            Ok(n) => return Some(n),
            Err(_) => println!("That is not a whole number."),
        }
    }
}

fn main() {
    let mut total: u32 = 0;
    while let Some(op) = ask("operator?") {
        let apply: fn(i64, i64) -> i64 = match op.as_str() {
            "q" => break,
            "+" => |a, b| a + b,
            "-" => |a, b| a - b,
            "*" => |a, b| a * b,
            _ => {
                println!("That is not an operator.");
                continue;
            }
        };
        match number() {
            Some(n) => total = apply(total.into(), n) as u32,
            None => break,
        }
        println!("Total: {}", total);
    }
    println!("Final total: {}", total);
}
