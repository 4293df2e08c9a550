// The toolkit for Tokio.

//: import AsyncMutex
use tokio::sync::Mutex as AsyncMutex;

//: import OwnedGuard
use tokio::sync::OwnedMutexGuard as OwnedGuard;

//: import Semaphore
use tokio::sync::Semaphore;

//: lock_owned
async fn lock_owned(mutex: &Arc<AsyncMutex<()>>) -> OwnedGuard<()> {
    mutex.clone().lock_owned().await
}

//: take_permit
async fn take_permit(semaphore: &Semaphore) {
    semaphore.acquire().await.unwrap().forget()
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

    async fn next(&self) -> Option<Result<Value, Error>> {
        let joined = std::future::poll_fn(|context| self.0.lock().unwrap().poll_join_next(context)).await;
        joined.map(|joined| joined.unwrap_or_else(|_| Err(cancellation())))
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
    let result = result.map(|sent| sent.unwrap_or_else(|_| Err(cancellation())));
    Ok(Handle { result: result.boxed().shared(), cancel: Arc::new(move || abort.abort()) })
}

//: run_blocking
fn run_blocking(work: Value) -> Handle<Value> {
    let task = tokio::task::spawn_blocking(|| call(work, vec![]));
    let abort = task.abort_handle();
    let result = task.map(|joined| joined.unwrap_or_else(|_| Err(cancellation())));
    Handle { result: result.boxed().shared(), cancel: Arc::new(move || abort.abort()) }
}

//: Signal
/// A value that is given once. Closing a semaphore wakes its waiters in order, as `watch` would not.
struct Signal(std::sync::OnceLock<Value>, tokio::sync::Semaphore);

impl Default for Signal {
    fn default() -> Self {
        Signal(Default::default(), tokio::sync::Semaphore::new(0))
    }
}

impl Signal {
    fn set(&self, value: Value) {
        self.0.get_or_init(|| value);
        self.1.close();
    }

    fn is_set(&self) -> bool {
        self.1.is_closed()
    }

    async fn wait(&self) -> Value {
        let _closed = self.1.acquire().await;
        self.0.get().unwrap().clone()
    }
}

//: import new_timer
use tokio::time::sleep as new_timer;
