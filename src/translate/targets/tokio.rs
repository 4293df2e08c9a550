// Support code for Tokio.

//: Handle
impl<T: Clone + Send + Sync + 'static> Handle<T> {
    fn spawn(op: impl Op<T>) -> Self {
        let task = tokio::spawn(op);
        let abort = task.abort_handle();
        let result = task.map(|joined| joined.unwrap_or_else(|_| Err(cancellation())));
        Handle { result: result.boxed().shared(), cancel: Arc::new(move || abort.abort()) }
    }

    fn detach(op: impl Op<T>) -> Self {
        Self::spawn(op)
    }
}

//: timeout
fn timeout<T: Send + 'static>(limit: Duration, op: impl Op<T>, fallback: T) -> impl Op<T> {
    futures::FutureExt::map(tokio::time::timeout(limit, op), |timed| timed.unwrap_or(Ok(fallback)))
}

//: block_on
/// Inside a task this panics, which here becomes an error.
fn block_on<T>(op: impl Op<T>) -> Result<T, Error> {
    let blocking = std::panic::AssertUnwindSafe(|| tokio::runtime::Handle::current().block_on(op));
    std::panic::catch_unwind(blocking).or(Err("block_on cannot be called inside a task; write `await` instead"))?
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
