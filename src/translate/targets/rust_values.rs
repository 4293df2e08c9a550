// Text, numbers, lists, maps and records for Rust, where their types are known only at run time.

//: quoted
fn quoted(value: &Value) -> String {
//: quoted with Failure
    let value = &plain(value.clone());
//: quoted
    if let Value::Text(text) = value { format!("\"{text}\"") } else { value.to_string() }
}

//: Table
/// A map, or the fields of a record, in order of insertion.
struct Table {
    is_record: bool,
    /// By the text of its key, each pair and when it was added.
    entries: Mutex<std::collections::HashMap<String, (usize, Value, Value)>>,
    clock: std::sync::atomic::AtomicUsize,
}

impl Table {
    fn pairs(&self) -> Vec<(Value, Value)> {
        let mut entries: Vec<_> = self.entries.lock().unwrap().values().cloned().collect();
        entries.sort_by_key(|entry| entry.0);
        entries.into_iter().map(|(_, key, value)| (key, value)).collect()
    }

    fn put(&self, key: Value, value: Value) {
        let added = self.clock.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        self.entries.lock().unwrap().entry(quoted(&key)).or_insert((added, key, Value::None)).2 = value;
    }

    fn get(&self, key: &Value, removes: bool) -> Result<Value, Error> {
        let (mut entries, text) = (self.entries.lock().unwrap(), quoted(key));
        let found = if removes { entries.remove(&text) } else { entries.get(&text).cloned() };
        found.map(|entry| entry.2).ok_or_else(|| format!("the map has no key {text}").into())
    }

    fn is_in(&self, other: &Table) -> bool {
        self.pairs().into_iter().all(|(key, value)| other.get(&key, false).is_ok_and(|theirs| equal(value, theirs)))
    }

    fn describe(&self) -> Vec<String> {
        let start = |key: &Value| if self.is_record { format!("{key} = ") } else { quoted(key) + ": " };
        self.pairs().iter().map(|(key, value)| start(key) + &quoted(value)).collect()
    }
}

//: table
fn table(is_record: bool, pairs: Vec<(Value, Value)>) -> Value {
    let made = Table { is_record, entries: Mutex::default(), clock: 0.into() };
    pairs.into_iter().for_each(|(key, value)| made.put(key, value));
    Value::Object(Arc::new(made))
}

//: lookup
fn lookup(map: Value, key: Value, fallback: Value) -> Result<Value, Error> {
    Ok(object::<Table>(&map)?.get(&key, false).unwrap_or(fallback))
}

//: take_out
fn take_out(map: Value, key: Value, fallback: Value) -> Result<Value, Error> {
    Ok(object::<Table>(&map)?.get(&key, true).unwrap_or(fallback))
}

//: keys_of
fn keys_of(map: Value) -> Result<Value, Error> {
    Ok(list(object::<Table>(&map)?.pairs().into_iter().map(|pair| pair.0).collect()))
}

//: values_of
fn values_of(map: Value) -> Result<Value, Error> {
    Ok(list(object::<Table>(&map)?.pairs().into_iter().map(|pair| pair.1).collect()))
}

//: pairs_of
fn pairs_of(map: Value) -> Result<Value, Error> {
    Ok(list(object::<Table>(&map)?.pairs().into_iter().map(|(key, value)| list(vec![key, value])).collect()))
}

//: field
/// A field of a record, or of an error.
fn field(value: Value, name: Value) -> Result<Value, Error> {
    match object::<Table>(&value) {
        Ok(record) => record.get(&name, false),
        Err(_) if name.to_string() == "message" => Ok(plain(value)),
        Err(_) => Ok(kinds_of(&value)[0].into()),
    }
}

//: choose
fn choose(mut values: Vec<Value>) -> Value {
    if let [Value::List(only)] = &values.clone()[..] {
        values = only.lock().unwrap().clone();
    }
    let random = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
    values.swap_remove(random as usize % values.len())
}

//: padded
fn padded(value: Value, width: usize, align: &str, fill: &str) -> String {
    let missing = width.saturating_sub(value.to_string().chars().count());
    let before = match (align, &value) {
        ("^", _) => missing / 2,
        (">", _) | ("", Value::Int(_) | Value::Float(_)) => missing,
        _ => 0,
    };
    format!("{}{value}{}", fill.repeat(before), fill.repeat(missing - before))
}

//: float_text
fn float_text(real: f64) -> String {
    let text = format!("{real:?}").to_lowercase();
    match text.split_once('e') {
        Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap()),
        None => text,
    }
}

//: list
fn list(members: Vec<Value>) -> Value {
    Value::List(Arc::new(Mutex::new(members)))
}

//: truthy
fn truthy(value: Value) -> bool {
//: truthy with Table
    let value = keys_of(value.clone()).unwrap_or(value);
//: truthy
    let falsy = [Value::None, false.into(), Value::Int(0), "".into(), list(vec![])];
    !falsy.into_iter().any(|other| equal(other, value.clone()))
}

//: number
fn number(value: Value) -> Result<f64, Error> {
    match value {
        Value::Int(whole) => Ok(whole as f64),
        Value::Float(real) => Ok(real),
        _ => Err("expected a number".into()),
    }
}

//: integer
fn integer(value: Value) -> Result<i64, Error> {
    match value {
        Value::Int(whole) => Ok(whole),
        _ => Err("expected an integer".into()),
    }
}

//: to_int
fn to_int(value: Value) -> Result<i64, Error> {
    match &value {
        Value::Float(real) => Ok(*real as i64),
        Value::Text(text) => text.trim().parse().map_err(|_| format!("cannot read \"{text}\" as an integer").into()),
        Value::Bool(truth) => Ok(*truth as i64),
        _ => integer(value),
    }
}

//: negate
fn negate(value: Value) -> Result<Value, Error> {
    calculate(value, "*", Value::Int(-1))
}

//: add
fn add(a: Value, b: Value) -> Result<Value, Error> {
//: add with Failure
    let (a, b) = (plain(a), plain(b));
//: add
    match (&a, &b) {
        (Value::Text(_), _) | (_, Value::Text(_)) => Ok(format!("{a}{b}").into()),
        (Value::List(_), Value::List(_)) => Ok(list(items(a)?.chain(items(b)?).collect())),
        _ => calculate(a, "+", b),
    }
}

//: calculate
fn calculate(a: Value, operator: &str, b: Value) -> Result<Value, Error> {
    let (x, y) = (number(a.clone())?, number(b.clone())?);
    let (whole, real): (fn(i64, i64) -> Option<i64>, f64) = match operator {
        "+" => (i64::checked_add, x + y),
        "-" => (i64::checked_sub, x - y),
        "*" => (i64::checked_mul, x * y),
        _ if y == 0.0 => return Err("division by zero".into()),
        "/" => (i64::checked_div, x / y),
        _ => (i64::checked_rem, x % y),
    };
    match (a, b) {
        (Value::Int(m), Value::Int(n)) => whole(m, n).map(Value::Int).ok_or("integer overflow".into()),
        _ => Ok(Value::Float(real)),
    }
}

//: equal
fn equal(a: Value, b: Value) -> bool {
//: equal with Failure
    let (a, b) = (plain(a), plain(b));
//: equal with Table
    if let (Ok(x), Ok(y)) = (object::<Table>(&a), object::<Table>(&b)) {
        return x.is_record == y.is_record && x.is_in(&y) && y.is_in(&x);
    }
//: equal
    match (&a, &b) {
        (Value::None, Value::None) => true,
        (Value::Bool(x), Value::Bool(y)) => x == y,
        (Value::Object(x), Value::Object(y)) => Arc::ptr_eq(x, y),
        (Value::List(x), Value::List(y)) => {
            let [x, y] = [x, y].map(|members| members.lock().unwrap().clone());
            x.len() == y.len() && x.into_iter().zip(y).all(|(x, y)| equal(x, y))
        }
        _ => matches!(compare(a, b), Ok(0)),
    }
}

//: compare
fn compare(a: Value, b: Value) -> Result<i32, Error> {
    Ok(match (a, b) {
        (Value::Text(x), Value::Text(y)) => x.cmp(&y) as i32,
        (Value::Int(x), Value::Int(y)) => x.cmp(&y) as i32,
        (a, b) => number(a)?.partial_cmp(&number(b)?).map_or(1, |order| order as i32),
    })
}

//: as_list
fn as_list(sequence: Value) -> Result<Arc<Mutex<Vec<Value>>>, Error> {
//: as_list with Failure
    let sequence = plain(sequence);
//: as_list with Table
    let sequence = keys_of(sequence.clone()).unwrap_or(sequence);
//: as_list
    match sequence {
        Value::List(members) => Ok(members),
        Value::Text(text) => as_list(list(text.chars().map(|c| c.to_string().into()).collect())),
        _ => Err("expected a list or a string".into()),
    }
}

//: items
fn items(sequence: Value) -> Result<impl Iterator<Item = Value>, Error> {
    let members = as_list(sequence)?;
    Ok((0..).map_while(move |index: usize| members.lock().unwrap().get(index).cloned()))
}

//: contains
fn contains(sequence: Value, value: Value) -> Result<bool, Error> {
//: contains with Failure
    let (sequence, value) = (plain(sequence), plain(value));
//: contains
    match (&sequence, &value) {
        (Value::Text(text), Value::Text(part)) => Ok(text.contains(part)),
        _ => Ok(items(sequence)?.any(|member| equal(member, value.clone()))),
    }
}

//: length
fn length(sequence: Value) -> Result<i64, Error> {
    Ok(as_list(sequence)?.lock().unwrap().len() as i64)
}

//: at_index
fn at_index<T>(sequence: Value, index: Value, act: impl FnOnce(&mut Vec<Value>, usize) -> T) -> Result<T, Error> {
    let noun = if let Value::Text(_) = sequence { "a string" } else { "a list" };
    let members = as_list(sequence)?;
    let mut members = members.lock().unwrap();
    let (index, count) = (integer(index)?, members.len() as i64);
    if index < -count || index >= count {
        return Err(format!("index {index} is out of range for {noun} of length {count}").into());
    }
    Ok(act(&mut members, index.rem_euclid(count) as usize))
}

//: item
fn item(sequence: Value, index: Value) -> Result<Value, Error> {
//: item with Table
    if let Ok(map) = object::<Table>(&sequence) {
        return map.get(&index, false);
    }
//: item
    at_index(sequence, index, |members, at| members[at].clone())
}

//: set_item
fn set_item(sequence: Value, index: Value, value: Value) -> Result<(), Error> {
//: set_item with Table
    if let Ok(map) = object::<Table>(&sequence) {
        return Ok(map.put(index, value));
    }
//: set_item
    at_index(sequence, index, |members, at| std::mem::replace(&mut members[at], value)).map(drop)
}

//: append
fn append(sequence: Value, value: Value) -> Result<(), Error> {
    Ok(as_list(sequence)?.lock().unwrap().push(value))
}

//: pop
fn pop(sequence: Value, index: Value) -> Result<Value, Error> {
//: pop with Table
    if let Ok(map) = object::<Table>(&sequence) {
        return map.get(&index, true);
    }
//: pop
    if length(sequence.clone())? == 0 {
        return Err("cannot pop from an empty list".into());
    }
    at_index(sequence, index, Vec::remove)
}

//: unpack
fn unpack(sequence: Value, count: usize) -> Result<Vec<Value>, Error> {
    let members: Vec<_> = items(sequence)?.collect();
    if members.len() != count {
        return Err("wrong number of values to unpack".into());
    }
    Ok(members)
}

//: numbers
fn numbers(bounds: Vec<Value>) -> Result<Value, Error> {
    let (first, end, step) = match bounds.into_iter().map(integer).collect::<Result<Vec<_>, _>>()?[..] {
        [end] => (0, end, 1),
        [first, end] => (first, end, 1),
        [first, end, step] if step != 0 => (first, end, step),
        _ => return Err("the step of a range cannot be zero".into()),
    };
    let all = (0..).map(|index| first + index * step);
    Ok(list(all.take_while(|&next| end.cmp(&next) == step.cmp(&0)).map(Value::Int).collect()))
}
