// How `verify` runs Smol.

//: run_to_shutdown
fn run_to_shutdown<T>(entry: impl Future<Output = T>) -> T {
    smol::block_on(entry)
}

//: timeout_of
/// As `timeout`. The timer is reported when it is set, which is after the op may have blocked.
async fn timeout_of<T>(op: impl Op<T>, limit: impl FnOnce() -> Duration, fallback: T) -> Result<T, Error> {
    smol::future::or(op, async { timeout(limit(), std::future::pending::<Result<(), Error>>(), ()).await.map(|()| fallback) }).await
}
