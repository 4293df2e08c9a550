// What a Rust program reports to `verify`. ../../verify/record.h describes it.

//: record
static BEGAN: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);

fn record(kind: &str, text: String) {
    let line = format!("{kind} {} {} {text}\n", BEGAN.elapsed().as_micros(), text.len());
    std::io::Write::write_all(&mut std::io::stdout().lock(), line.as_bytes()).unwrap();
}

//: SCALE
static SCALE: LazyLock<f64> = LazyLock::new(|| std::env::args().nth(1).unwrap().parse().unwrap());

//: current_instant
static INSTANTS: Mutex<Vec<f64>> = Mutex::new(Vec::new());

fn current_instant() -> f64 {
    let reached = (BEGAN.elapsed().as_secs_f64() + 0.01) / *SCALE;
    INSTANTS.lock().unwrap().iter().copied().filter(|&instant| instant <= reached).fold(0.0, f64::max)
}

//: scaled
fn scaled(seconds: f64) -> f64 {
//: scaled with current_instant
    let deadline = ((current_instant() + seconds) * 1e9).round() / 1e9;
    INSTANTS.lock().unwrap().push(deadline);
//: scaled
    record("T", (seconds * *SCALE).to_string());
    seconds * *SCALE
}

//: real_port
static PRIVATE_PORTS: Mutex<Vec<(std::sync::Weak<Listener>, i64)>> = Mutex::new(Vec::new());

fn real_port(port: i64) -> Option<i64> {
    let has_port = |listener: Arc<Listener>| listener.port == port && !listener.socket.1.is_set();
    PRIVATE_PORTS.lock().unwrap().iter().find(|entry| entry.0.upgrade().is_some_and(has_port)).map(|entry| entry.1)
}

//: listen_privately
fn listen_privately(port: Value) -> Result<Value, Error> {
    let port = match integer(port)? {
        0 => (49152..).find(|&free| real_port(free).is_none()).unwrap(),
        port if real_port(port).is_some() => return Err("cannot listen: the port is in use".into()),
        port => port,
    };
    let mut listener = Listener::bind("127.0.0.1", 0)?;
    let real = std::mem::replace(&mut listener.port, port);
    let listener = Arc::new(listener);
    PRIVATE_PORTS.lock().unwrap().push((Arc::downgrade(&listener), real));
    Ok(Value::Object(listener))
}

//: connect_privately
async fn connect_privately(port: Value) -> Result<Value, Error> {
    let real = real_port(integer(port)?).ok_or("cannot connect: the connection was refused")?;
    connect_to("127.0.0.1".into(), real.into()).await
}

//: serve
// Where several commands share a build folder, this keeps Cargo from taking another's program for ours.
const _: &str = env!("TMPDIR");

fn serve(programs: &[fn() -> BoxFuture<'static, Result<(), Error>>]) {
    let program = programs[std::env::args().nth(2).unwrap().parse::<usize>().unwrap()];
    record("B", String::new());
    match run_to_shutdown(program()) {
        Ok(()) => record("O", String::new()),
        Err(error) => record("E", error.to_string()),
    }
}
