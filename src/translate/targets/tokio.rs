// Support code for Tokio.

//: Handle
impl<T: Clone + Send + Sync + 'static> Handle<T> {
    fn spawn(op: impl Op<T>) -> Self {
        let task = tokio::spawn(op);
        let abort = task.abort_handle();
        let result = task.map(|joined| joined.unwrap_or_else(|_| Err("cancelled".into())));
        Handle { result: result.boxed().shared(), cancel: Arc::new(move || abort.abort()) }
    }
}

//: import AsyncMutex
use tokio::sync::Mutex as AsyncMutex;

//: Event
type Event = tokio::sync::watch::Sender<bool>;

//: wait_until_set
async fn wait_until_set(event: Value) -> Result<(), Error> {
    let mut changes = object::<Event>(&event)?.subscribe();
    changes.wait_for(|&is_set| is_set).await.unwrap();
    Ok(())
}

//: Channel
/// The queue has one receiver, so tasks that share it take turns.
struct Channel {
    sender: Mutex<Option<tokio::sync::mpsc::Sender<Value>>>,
    receiver: Mutex<tokio::sync::mpsc::Receiver<Value>>,
    turn: AsyncMutex<()>,
}

impl Channel {
    fn new(room: usize) -> Self {
        let (sender, receiver) = tokio::sync::mpsc::channel(room);
        Channel { sender: Mutex::new(Some(sender)), receiver: Mutex::new(receiver), turn: AsyncMutex::new(()) }
    }

    async fn send(&self, value: Value) -> Option<()> {
        let sender = self.sender.lock().unwrap().clone()?;
        sender.send(value).await.ok()
    }

    async fn receive(&self) -> Option<Value> {
        let _turn = tokio::task::unconstrained(self.turn.lock()).await;
        std::future::poll_fn(|context| self.receiver.lock().unwrap().poll_recv(context)).await
    }

    fn close(&self) {
        self.receiver.lock().unwrap().close();
        self.sender.lock().unwrap().take();
    }
}

//: Group
#[derive(Default)]
struct Group(Mutex<tokio::task::JoinSet<Result<Value, Error>>>);

impl Group {
    fn cancel(&self) {
        self.0.lock().unwrap().abort_all()
    }
}

//: spawn_in
/// A JoinSet keeps the JoinHandle, so the task sends its result to a handle of ours as well.
fn spawn_in<T>(group: Value, op: impl Op<T>) -> Result<Handle<T>, Error>
where
    T: Into<Value> + Clone + Send + Sync + 'static,
{
    let (report, result) = tokio::sync::oneshot::channel();
    let op = op.map(|outcome| {
        report.send(outcome.clone());
        outcome.map(T::into)
    });
    let abort = object::<Group>(&group)?.0.lock().unwrap().spawn(op);
    let result = result.map(|sent| sent.unwrap_or_else(|_| Err("cancelled".into())));
    Ok(Handle { result: result.boxed().shared(), cancel: Arc::new(move || abort.abort()) })
}

//: next_item with Group
async fn next_item(stream: Value) -> Result<Option<Value>, Error> {
    let Ok(group) = object::<Group>(&stream) else {
        return Ok(object::<ChannelEnd>(&stream)?.0.receive().await);
    };
    let joined = std::future::poll_fn(|context| group.0.lock().unwrap().poll_join_next(context)).await;
    joined.map(|joined| joined.unwrap_or_else(|_| Err("cancelled".into()))).transpose()
}

//: cancel_any with Group
fn cancel_any(value: Value) -> Result<(), Error> {
    match object::<Group>(&value) {
        Ok(group) => Ok(group.cancel()),
        Err(_) => Ok((object::<AnyHandle>(&value)?.cancel)()),
    }
}

//: run_blocking
fn run_blocking(work: Value) -> Handle<Value> {
    let task = tokio::task::spawn_blocking(|| call(work, vec![]));
    let abort = task.abort_handle();
    let result = task.map(|joined| joined.unwrap_or_else(|_| Err("cancelled".into())));
    Handle { result: result.boxed().shared(), cancel: Arc::new(move || abort.abort()) }
}

//: join
/// `try_join!`, with the results in a vector.
macro_rules! join {
    ([$($name:ident = $op:expr,)*] $next:expr, $($rest:expr,)*) => {
        join!([$($name = $op,)* result = $next,] $($rest,)*)
    };
    ([$($name:ident = $op:expr,)*]) => {
        tokio::try_join!($($op),*).map(|($($name,)*)| vec![$($name),*])
    };
    ($($op:expr),*) => {
        join!([] $($op,)*)
    };
}
use join;

//: race
macro_rules! race {
    ($($op:expr),*) => {
        tokio::select! { $(result = $op => result,)* }
    };
}
use race;

//: run_to_shutdown
fn run_to_shutdown<T>(entry: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(4).enable_all().build().unwrap().block_on(entry)
}
