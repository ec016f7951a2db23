use std::{env, fs, io, process};

fn encode(data: &[u8]) -> Vec<u8> {
    data.iter()
        .fold(Vec::<[u8; 2]>::new(), |mut runs, &b| {
            match runs.last_mut() {
                Some(run) if run[1] == b && run[0] < u8::MAX => run[0] += 1,
                _ => runs.push([1, b]),
            }
            runs
        })
        .concat()
}

fn run() -> io::Result<()> {
    let args: Vec<_> = env::args_os().skip(1).collect();
    match args.as_slice() {
        [from, to] => fs::write(to, encode(&fs::read(from)?)),
        _ => Err(io::Error::new(io::ErrorKind::InvalidInput, "expected FROM and TO")),
    }
}

fn main() {
    if let Err(e) = run() {
        eprintln!("oops: {}", e);
        process::exit(3);
    }
}
