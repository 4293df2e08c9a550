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
        let muffler = Arc::new(Muffler { waker: context.waker().clone(), state: std::sync::Mutex::new(None) });
        let result = self.result.poll_unpin(&mut std::task::Context::from_waker(&muffler.clone().into()));
        if result.is_pending() && muffler.state.lock().unwrap().replace(true).is_some() {
            context.waker().wake_by_ref();
        }
        result
    }
}

/// A `Shared` also wakes the task whose poll completes it, which a plain handle does not. So this
/// holds back a wake until that poll has returned `Pending`.
struct Muffler {
    waker: std::task::Waker,
    state: std::sync::Mutex<Option<bool>>, // whether wakes pass, or None before the first
}

impl std::task::Wake for Muffler {
    fn wake(self: Arc<Self>) {
        if *self.state.lock().unwrap().get_or_insert(false) {
            self.waker.wake_by_ref();
        }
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
