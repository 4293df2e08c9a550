// The toolkit for Smol.

//: import AsyncMutex
use smol::lock::Mutex as AsyncMutex;

//: import OwnedGuard
use smol::lock::MutexGuardArc as OwnedGuard;

//: import Semaphore
use smol::lock::Semaphore;

//: lock_owned
async fn lock_owned(mutex: &Arc<AsyncMutex<()>>) -> OwnedGuard<()> {
    mutex.lock_arc().await
}

//: take_permit
async fn take_permit(semaphore: &Semaphore) {
    semaphore.acquire().await.forget()
}

//: Channel
struct Channel(smol::channel::Sender<Value>, smol::channel::Receiver<Value>);

impl Channel {
    fn new(room: usize) -> Self {
        let (sender, receiver) = smol::channel::bounded(room);
        Channel(sender, receiver)
    }

    async fn send(&self, value: Value) -> Option<()> {
        self.0.send(value).await.ok()
    }

    async fn receive(&self) -> Option<Value> {
        self.1.recv().await.ok()
    }

    fn close(&self) {
        self.0.close();
    }
}

//: run_blocking
fn run_blocking(work: Value) -> Handle<Value> {
    Handle::of(smol::unblock(|| call(work, vec![])), true)
}

//: Signal
/// A value that is given once.
#[derive(Default)]
struct Signal(smol::lock::OnceCell<Value>);

impl Signal {
    fn set(&self, value: Value) {
        let _ = self.0.set_blocking(value);
    }

    fn is_set(&self) -> bool {
        self.0.is_initialized()
    }

    async fn wait(&self) -> Value {
        self.0.wait().await.clone()
    }
}

//: new_timer
fn new_timer(delay: Duration) -> impl Future<Output = ()> {
    futures::FutureExt::map(smol::Timer::after(delay), drop)
}

//: Group
/// Tasks that are cancelled together, and whose results arrive as they end.
struct Group {
    cancels: Mutex<Vec<Arc<dyn Fn() + Send + Sync>>>,
    untaken: Mutex<usize>,
    reports: smol::channel::Sender<Result<Value, Error>>,
    results: smol::channel::Receiver<Result<Value, Error>>,
}

impl Default for Group {
    fn default() -> Self {
        let (reports, results) = smol::channel::unbounded();
        Group { cancels: Mutex::default(), untaken: Mutex::new(0), reports, results }
    }
}

impl Group {
    fn cancel(&self) {
        let cancels = std::mem::take(&mut *self.cancels.lock().unwrap());
        cancels.iter().for_each(|cancel| cancel());
    }

    async fn next(&self) -> Option<Result<Value, Error>> {
        if *self.untaken.lock().unwrap() == 0 {
            return None;
        }
        let result = self.results.recv().await.ok();
        *self.untaken.lock().unwrap() -= 1;
        result
    }
}

//: spawn_in
/// Sends a task's result when the task is dropped, whether or not it has finished.
struct Report(smol::channel::Sender<Result<Value, Error>>, Result<Value, Error>);

impl Drop for Report {
    fn drop(&mut self) {
        let _ = self.0.try_send(self.1.clone());
    }
}

fn spawn_in<T>(group: Value, op: impl Op<T>) -> Result<Handle<T>, Error>
where
    T: Into<Value> + Clone + Send + Sync + 'static,
{
    let group = object::<Group>(&group)?;
    *group.untaken.lock().unwrap() += 1;
    let report = Report(group.reports.clone(), Err(cancellation()));
    let handle = Handle::spawn(async move {
        let mut report = report;
        let outcome = op.await;
        report.1 = outcome.clone().map(T::into);
        outcome
    });
    group.cancels.lock().unwrap().push(handle.cancel.clone());
    Ok(handle)
}
