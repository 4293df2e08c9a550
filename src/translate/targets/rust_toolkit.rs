// The toolkit for Rust, where it is the same in every library.

//: ChannelEnd
/// Either end of a channel. It closes the channel when its last reference goes.
struct ChannelEnd(Arc<Channel>);

impl Drop for ChannelEnd {
    fn drop(&mut self) {
        self.0.close()
    }
}

//: channel
fn channel(room: Value) -> Result<Value, Error> {
    let shared = Arc::new(Channel::new(integer(room)? as usize));
    Ok(list([shared.clone(), shared].map(|end| Value::Object(Arc::new(ChannelEnd(end)))).into()))
}

//: channel_send
async fn channel_send(end: Value, value: Value) -> Result<(), Error> {
    object::<ChannelEnd>(&end)?.0.send(value).await.ok_or("the channel is closed".into())
}

//: close_any
fn close_any(end: Value) -> Result<(), Error> {
//: close_any with ChannelEnd
    if let Ok(end) = object::<ChannelEnd>(&end) {
        return Ok(end.0.close());
    }
//: close_any with ByteStream
    if let Ok(stream) = object::<ByteStream>(&end) {
        return Ok(stream.socket.close());
    }
//: close_any with Listener
    if let Ok(listener) = object::<Listener>(&end) {
        return Ok(listener.socket.close());
    }
//: close_any
    Err("expected something to close".into())
}

//: Generator
/// Rust has no generators: this is a future that leaves an item in `YIELDED` when it pauses.
struct Generator(futures::lock::Mutex<Option<BoxFuture<'static, Result<(), Error>>>>);

impl Generator {
    /// The body runs inside the task that asks for an item. It stays here if that task gives up.
    async fn next(&self) -> Result<Option<Value>, Error> {
        let mut paused = self.0.try_lock().ok_or("the generator is already running")?;
        let Some(body) = paused.as_mut() else { return Ok(None) };
        let item = std::future::poll_fn(|context| match body.poll_unpin(context) {
            Poll::Ready(ending) => Poll::Ready(ending.map(|()| None)),
            Poll::Pending => YIELDED.take().map_or(Poll::Pending, |item| Poll::Ready(Ok(Some(item)))),
        })
        .await;
        if !matches!(item, Ok(Some(_))) {
            *paused = None;
        }
        item
    }
}

//: YIELDED
thread_local!(static YIELDED: std::cell::Cell<Option<Value>> = Default::default());

//: new_generator
fn new_generator(body: impl Op<()>) -> Value {
    Value::Object(Arc::new(Generator(Some(body.boxed()).into())))
}

//: yield_item
async fn yield_item(item: Value) {
    YIELDED.set(Some(item));
    pause_once().await
}

//: next_item
async fn next_item(stream: Value) -> Result<Option<Value>, Error> {
//: next_item with ChannelEnd
    if let Ok(end) = object::<ChannelEnd>(&stream) {
        return Ok(end.0.receive().await);
    }
//: next_item with Group
    if let Ok(group) = object::<Group>(&stream) {
        return group.next().await.transpose();
    }
//: next_item with Generator
    if let Ok(generator) = object::<Generator>(&stream) {
        return generator.next().await;
    }
//: next_item
    Err("expected a stream".into())
}

//: new_semaphore
fn new_semaphore(permits: Value) -> Result<Value, Error> {
    Ok(Value::Object(Arc::new(Semaphore::new(integer(permits)? as usize))))
}

//: ManualMutex
/// A mutex that keeps its own guard, so that any task can release it.
#[derive(Default)]
struct ManualMutex(Arc<AsyncMutex<()>>, Mutex<Option<OwnedGuard<()>>>);

//: acquire
async fn acquire(lock: Value) -> Result<(), Error> {
//: acquire with ManualMutex
    if let Ok(mutex) = object::<ManualMutex>(&lock) {
        let guard = lock_owned(&mutex.0).await;
        return Ok(*mutex.1.lock().unwrap() = Some(guard));
    }
//: acquire
    Ok(take_permit(&*object::<Semaphore>(&lock)?).await)
}

//: release
fn release(lock: Value) -> Result<(), Error> {
//: release with ManualMutex
    if let Ok(mutex) = object::<ManualMutex>(&lock) {
        let guard = mutex.1.lock().unwrap().take();
        return guard.map(drop).ok_or("semaphore full".into());
    }
//: release
    Ok(object::<Semaphore>(&lock)?.add_permits(1))
}

//: hold
async fn hold(lock: Value) -> Result<impl Drop, Error> {
    acquire(lock.clone()).await?;
    Ok(Defer(move || drop(release(lock.clone()))))
}

//: fail_after
fn fail_after(limit: Duration, op: impl Op<Value>) -> impl Op<Value> {
    let timed = timeout(limit, futures::TryFutureExt::map_ok(op, Some), None);
    async { timed.await?.ok_or_else(|| TimedOut("timed out".into())) }
}

//: boxed
macro_rules! boxed {
    ($($op:expr),*) => { vec![$(futures::FutureExt::boxed($op)),*] };
}
use boxed;

//: wait_all
async fn wait_all(ops: Vec<BoxFuture<'static, Result<Value, Error>>>) -> Result<Value, Error> {
    let ending = |result: Result<Value, Error>| {
        let fields = [("ok", result.is_ok().into()), ("value", result.clone().unwrap_or_default()), ("error", result.err().unwrap_or_default())];
        table(true, fields.map(|(name, value)| (name.into(), value)).into())
    };
    Ok(list(futures::future::join_all(ops).await.into_iter().map(ending).collect()))
}

//: wait_all_listed
async fn wait_all_listed(ops: Value) -> Result<Value, Error> {
    let ops = items(ops)?.map(wait).collect();
    wait_all(ops).await
}

//: wait_until_set
async fn wait_until_set(event: Value) -> Result<(), Error> {
    object::<Signal>(&event)?.wait().await;
    Ok(())
}

//: check_token
fn check_token(token: Value) -> Result<(), Error> {
    if object::<Signal>(&token)?.is_set() { Err(cancellation()) } else { Ok(()) }
}

//: first_of
async fn first_of<T>(preferred: impl Future<Output = T>, other: impl Future<Output = T>) -> T {
    futures::future::select(std::pin::pin!(preferred), std::pin::pin!(other)).await.factor_first().0
}

//: sleep_unless
async fn sleep_unless(delay: Duration, token: Value) -> Result<(), Error> {
    check_token(token.clone())?;
    let cancelled = async { wait_until_set(token).await.and(Err(cancellation())) };
    first_of(infallible(new_timer(delay)), cancelled).await
}

//: new_promise
fn new_promise() -> Value {
    let signal = Arc::new(Signal::default());
    let source = signal.clone();
    let wait = Box::new(move || -> BoxFuture<_> {
        let source = source.clone();
        async move { Ok(source.wait().await) }.boxed()
    });
    let body = move |_, mut args: Vec<Value>| Ok(signal.set(args.pop().unwrap_or_default()).into());
    let resolve = Function { arity: 0..=1, is_async: false, body: Box::new(body) };
    list(vec![Value::Object(Arc::new(resolve)), Value::Object(Arc::new(AnyHandle { wait, cancel: Arc::new(|| ()) }))])
}

//: call_back
async fn call_back(callback: Value, args: Vec<Value>) -> Result<Value, Error> {
    let result = call(callback.clone(), args)?;
    if object::<Function>(&callback)?.is_async { wait(result).await } else { Ok(result) }
}

//: call_after
fn call_after(delay: Duration, callback: Value) -> Value {
    let timer = new_timer(delay);
    Value::from(Handle::detach(async move {
        timer.await;
        call_back(callback, vec![]).await
    }))
}

//: call_then
fn call_then(source: Value, callback: Value) -> Value {
    Value::from(Handle::detach(async move { call_back(callback, vec![wait(source).await?]).await }))
}

//: pause_once
async fn pause_once() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
    .await
}

//: PENDING
static PENDING: LazyLock<Value> = LazyLock::new(|| Value::Object(Arc::new(Poll::<Value>::Pending)));

//: poll_until_ready
async fn poll_until_ready(poll: Value) -> Result<Value, Error> {
    std::future::poll_fn(|context| {
        let waker = Value::Object(Arc::new(context.waker().clone()));
        let polled = object::<Poll<Value>>(&call(poll.clone(), vec![waker])?).or(Err("a poll function must return ready(value) or pending"))?;
        Poll::clone(&polled).map(Ok)
    })
    .await
}

//: PROGRAM_START
static PROGRAM_START: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);

//: thread_number
fn thread_number() -> i64 {
    static NEXT: std::sync::atomic::AtomicI64 = std::sync::atomic::AtomicI64::new(1);
    thread_local!(static NUMBER: i64 = NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
    if std::thread::current().name() == Some("main") { 0 } else { NUMBER.with(|number| *number) }
}
