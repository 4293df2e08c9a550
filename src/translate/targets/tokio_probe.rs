// How `verify` runs Tokio.

//: run_to_shutdown
fn run_to_shutdown<T>(entry: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(4).enable_all().build().unwrap().block_on(entry)
}
