// Support code for Tokio on one thread.

//: override run_to_shutdown
fn run_to_shutdown<T>(entry: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().build().unwrap().block_on(entry)
}
