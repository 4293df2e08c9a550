// Support code for Smol.

//: Handle
/// The task, until it is cancelled. Dropping it cancels it, unless it is detached.
struct Owner<T> {
    task: Mutex<Option<smol::Task<T>>>,
    detached: bool,
}

impl<T> Drop for Owner<T> {
    fn drop(&mut self) {
        if let Some(task) = self.task.get_mut().unwrap().take_if(|_| self.detached) {
            task.detach();
        }
    }
}

impl<T: Clone + Send + Sync + 'static> Handle<T> {
    fn spawn(op: impl Op<T>) -> Self {
        Self::of(smol::spawn(op), false)
    }

    fn detach(op: impl Op<T>) -> Self {
        Self::of(smol::spawn(op), true)
    }

    fn of(task: smol::Task<Result<T, Error>>, detached: bool) -> Self {
        let owner = Arc::new(Owner { task: Mutex::new(Some(task)), detached });
        let polled = owner.clone();
        let result = std::future::poll_fn(move |context| match &mut *polled.task.lock().unwrap() {
            Some(task) => task.poll_unpin(context),
            None => Poll::Ready(Err(cancellation())),
        });
        let cancel = move || {
            let _unfinished = owner.task.lock().unwrap().take_if(|task| !task.is_finished());
        };
        Handle { result: result.boxed().shared(), cancel: Arc::new(cancel) }
    }
}

//: timeout
fn timeout<T: Send + 'static>(limit: Duration, op: impl Op<T>, fallback: T) -> impl Op<T> {
    smol::future::or(op, futures::FutureExt::map(smol::Timer::after(limit), |_| Ok(fallback)))
}

//: join
/// `try_zip` for any number of futures, with the results in a vector. Nested to the left, it drops
/// the unfinished ones in order.
macro_rules! join {
    (@zip $zipped:expr;) => {
        $zipped.await
    };
    (@zip $zipped:expr; $op:expr, $($rest:expr,)*) => {
        join!(@zip futures::TryFutureExt::map_ok(smol::future::try_zip($zipped, $op), |(most, last)| [most, vec![last]].concat()); $($rest,)*)
    };
    ($first:expr $(, $rest:expr)*) => {
        join!(@zip futures::TryFutureExt::map_ok($first, |result| vec![result]); $($rest,)*)
    };
}
use join;

//: race
macro_rules! race {
    ($op:expr) => { $op };
    ($op:expr, $($rest:expr),*) => { smol::future::or($op, race!($($rest),*)) };
}
use race;
