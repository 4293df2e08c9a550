// How `verify` runs Smol.

//: run_to_shutdown
fn run_to_shutdown<T>(entry: impl Future<Output = T>) -> T {
    smol::block_on(entry)
}
