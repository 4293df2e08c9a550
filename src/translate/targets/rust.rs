// Support code for Rust. ../support.h describes the sections.

//: import Any
use std::any::Any;
//: import Future
use std::future::Future;
//: import Arc
use std::sync::Arc;
//: import LazyLock
use std::sync::LazyLock;
//: import Mutex
use std::sync::Mutex;
//: import Poll
use std::task::Poll;
//: import Duration
use std::time::Duration;
//: import BoxFuture
use futures::future::{BoxFuture, FutureExt};

//: Error without Value
type Error = String;

//: Error with Value
type Error = Value;

//: Failure
/// An error with a kind. The kind's ancestors follow it in the list.
struct Failure(String, &'static [&'static str]);

//: failure
fn failure(message: String, kinds: &'static [&'static str]) -> Value {
    Value::Object(Arc::new(Failure(message, kinds)))
}

//: kinds_of
fn kinds_of(error: &Value) -> &'static [&'static str] {
    object::<Failure>(error).map_or(&["Error"], |failed| failed.1)
}

//: TimedOut
fn TimedOut(message: String) -> Error {
    failure(message, &["Timeout", "Error"])
}

//: cancellation without Failure
fn cancellation() -> Error {
    "cancelled".into()
}

//: cancellation with Failure
fn cancellation() -> Error {
    failure("cancelled".into(), &["Cancelled"])
}

//: plain
/// An error stands for its message.
fn plain(value: Value) -> Value {
    object::<Failure>(&value).map_or(value, |failed| failed.0.clone().into())
}

//: attempt
/// As `?`, but leaves a labelled block.
macro_rules! attempt {
    ($block:lifetime, $result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => break $block Err(error),
        }
    };
}
use attempt;

//: Defer
struct Defer<F: FnMut()>(F);

impl<F: FnMut()> Drop for Defer<F> {
    fn drop(&mut self) {
        (self.0)()
    }
}

//: Shared
/// A variable that several tasks may read and write.
#[derive(Clone)]
struct Shared<T>(Arc<Mutex<T>>);

impl<T: Clone> Shared<T> {
    fn new(value: T) -> Self {
        Shared(Arc::new(Mutex::new(value)))
    }

    fn get(&self) -> T {
        self.0.lock().unwrap().clone()
    }

    fn set(&self, value: T) {
        let _old = std::mem::replace(&mut *self.0.lock().unwrap(), value);
    }
}

//: Op
trait Op<T>: Future<Output = Result<T, Error>> + Send + 'static {}
impl<T, F: Future<Output = Result<T, Error>> + Send + 'static> Op<T> for F {}

//: infallible
async fn infallible<T>(op: impl Future<Output = T>) -> Result<T, Error> {
    Ok(op.await)
}

//: valued
async fn valued<T: Into<Value>>(op: impl Op<T>) -> Result<Value, Error> {
    op.await.map(T::into)
}

//: discarded
async fn discarded<T>(op: impl Op<T>) -> Result<(), Error> {
    op.await.map(drop)
}

//: Handle
/// A task's handle, which can be copied and awaited any number of times.
#[derive(Clone)]
struct Handle<T> {
    result: futures::future::Shared<BoxFuture<'static, Result<T, Error>>>,
    cancel: Arc<dyn Fn() + Send + Sync>,
}

impl<T: Clone + Send + Sync + 'static> Default for Handle<T> {
    fn default() -> Self {
        let result: BoxFuture<_> = std::future::pending().boxed();
        Handle { result: result.shared(), cancel: Arc::new(|| ()) }
    }
}

impl<T: Clone> Future for Handle<T> {
    type Output = Result<T, Error>;

    fn poll(mut self: std::pin::Pin<&mut Self>, context: &mut std::task::Context) -> Poll<Self::Output> {
        self.result.poll_unpin(context)
    }
}

impl<T> Handle<T> {
    fn cancel(&self) {
        (self.cancel)()
    }
}

//: AnyHandle
struct AnyHandle {
    wait: Box<dyn Fn() -> BoxFuture<'static, Result<Value, Error>> + Send + Sync>,
    cancel: Arc<dyn Fn() + Send + Sync>,
}

//: Handle with Value
impl<T: Into<Value> + Clone + Send + Sync + 'static> From<Handle<T>> for Value {
    fn from(handle: Handle<T>) -> Value {
        let cancel = handle.cancel.clone();
        let wait = Box::new(move || valued(handle.clone()).boxed());
        Value::Object(Arc::new(AnyHandle { wait, cancel }))
    }
}

//: Value
/// A value whose type is known only at run time.
#[derive(Clone, Debug, Default)]
enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Arc<Mutex<Vec<Value>>>),
    Object(Arc<dyn Any + Send + Sync>),
}

macro_rules! value_from {
    ($($type:ty => $make:expr),*) => {
        $(impl From<$type> for Value {
            fn from(value: $type) -> Value {
                $make(value)
            }
        })*
    };
}
value_from!(() => |()| Value::None, bool => Value::Bool, i64 => Value::Int, f64 => Value::Float);
value_from!(String => Value::Text, &str => |text: &str| Value::Text(text.into()));

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
//: Value with Failure
        if let Ok(failed) = object::<Failure>(self) {
            return write!(out, "{}", failed.0);
        }
//: Value with Table
        if let Ok(table) = object::<Table>(self) {
            return write!(out, "{{{}}}", table.describe().join(", "));
        }
//: Value
        match self {
            Value::None => write!(out, "none"),
            Value::Bool(truth) => write!(out, "{truth}"),
            Value::Int(whole) => write!(out, "{whole}"),
            Value::Float(real) => write!(out, "{}", float_text(*real)),
            Value::Text(text) => write!(out, "{text}"),
            Value::List(list) => {
                let members = list.lock().unwrap().clone();
                write!(out, "[{}]", members.iter().map(quoted).collect::<Vec<_>>().join(", "))
            }
            Value::Object(_) => write!(out, "<object>"),
        }
    }
}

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

//: object
fn object<T: Any + Send + Sync>(value: &Value) -> Result<Arc<T>, Error> {
    let found = if let Value::Object(any) = value { any.clone().downcast().ok() } else { None };
    found.ok_or_else(|| "a value of the wrong type".into())
}

//: Function
struct Function {
    arity: std::ops::RangeInclusive<usize>,
    is_async: bool,
    body: Box<dyn Fn(Value, Vec<Value>) -> Result<Value, Error> + Send + Sync>,
}

//: function
fn function(arity: usize, body: impl Fn(Value, Vec<Value>) -> Result<Value, Error> + Send + Sync + 'static) -> Value {
    Value::Object(Arc::new(Function { arity: arity..=arity, is_async: false, body: Box::new(body) }))
}

//: async_function
fn async_function(arity: usize, body: impl Fn(Value, Vec<Value>) -> Result<Value, Error> + Send + Sync + 'static) -> Value {
    Value::Object(Arc::new(Function { arity: arity..=arity, is_async: true, body: Box::new(body) }))
}

//: call
fn call(callee: Value, args: Vec<Value>) -> Result<Value, Error> {
    let function = object::<Function>(&callee)?;
    if !function.arity.contains(&args.len()) {
        return Err("wrong number of arguments".into());
    }
    (function.body)(callee, args)
}

//: Coroutine
struct Coroutine(Mutex<Option<BoxFuture<'static, Result<Value, Error>>>>);

//: coroutine
fn coroutine(op: impl Op<Value>) -> Value {
    Value::Object(Arc::new(Coroutine(Mutex::new(Some(op.boxed())))))
}

//: wait
/// Awaits a task, a coroutine or a function of no arguments.
fn wait(op: Value) -> BoxFuture<'static, Result<Value, Error>> {
    let begin = |op: Value| -> Result<_, Error> {
        let op = if object::<Function>(&op).is_ok() { call(op, vec![])? } else { op };
        let Ok(coroutine) = object::<Coroutine>(&op) else {
            return Ok((object::<AnyHandle>(&op)?.wait)());
        };
        let future = coroutine.0.lock().unwrap().take();
        future.ok_or_else(|| "a coroutine can be awaited only once".into())
    };
    begin(op).unwrap_or_else(|error| std::future::ready(Err(error)).boxed())
}

//: borrowed
/// As `wait`, but a future stays in its variable, as with `&mut future`, and so outlives the wait.
fn borrowed(op: Value) -> BoxFuture<'static, Result<Value, Error>> {
    let Ok(coroutine) = object::<Coroutine>(&op) else { return wait(op) };
    std::future::poll_fn(move |context| {
        let mut kept = coroutine.0.lock().unwrap();
        let future = kept.as_mut().ok_or("a coroutine can be awaited only once")?;
        let result = std::task::ready!(future.poll_unpin(context));
        *kept = None;
        Poll::Ready(result)
    })
    .boxed()
}

//: cancel_any
fn cancel_any(value: Value) -> Result<(), Error> {
//: cancel_any with Group
    if let Ok(group) = object::<Group>(&value) {
        return Ok(group.cancel());
    }
//: cancel_any with Signal
    if let Ok(token) = object::<Signal>(&value) {
        return Ok(token.set(Value::None));
    }
//: cancel_any
    Ok((object::<AnyHandle>(&value)?.cancel)())
}

//: join_listed
async fn join_listed(ops: Value) -> Result<Value, Error> {
    let ops: Vec<_> = items(ops)?.map(wait).collect();
    futures::future::try_join_all(ops).await.map(list)
}

//: race_listed
async fn race_listed(ops: Value) -> Result<Value, Error> {
    let mut ops: Vec<_> = items(ops)?.map(borrowed).collect();
    std::future::poll_fn(|context| {
        ops.iter_mut().map(|op| op.poll_unpin(context)).find(Poll::is_ready).unwrap_or(Poll::Pending)
    })
    .await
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
