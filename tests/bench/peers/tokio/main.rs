//! Usage: peer NAME. Does the work of ../../programs/NAME.aw on a current-thread runtime.

use std::future::{pending, Future};
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::sync::{mpsc, Notify};
use tokio::task::{yield_now, JoinSet};
use tokio::time::{sleep, timeout};

/// A recursive async function must box its future.
type Boxed<T> = Pin<Box<dyn Future<Output = T> + Send>>;

async fn spawn_and_sum<F>(count: u64, work: impl Fn(u64) -> F) -> u64
where
    F: Future<Output = u64> + Send + 'static,
{
    let tasks: Vec<_> = (0..count).map(|n| tokio::spawn(work(n))).collect();
    let mut total = 0;
    for task in tasks {
        total += task.await.unwrap();
    }
    total
}

async fn batches() -> u64 {
    let mut total = 0;
    for _ in 0..400 {
        total += spawn_and_sum(5000, |n| async move { n + 1 }).await;
    }
    total
}

async fn spin(turns: u64) -> u64 {
    for _ in 0..turns {
        yield_now().await;
    }
    1
}

async fn nap() -> u64 {
    sleep(Duration::from_millis(1)).await;
    1
}

async fn channel() -> u64 {
    let (sender, mut receiver) = mpsc::channel(16);
    tokio::spawn(async move {
        for n in 0..500_000 {
            sender.send(n).await.unwrap();
        }
    });
    let mut total = 0;
    while let Some(item) = receiver.recv().await {
        total += item;
    }
    total
}

async fn timeouts() -> u64 {
    let mut total = 0;
    for _ in 0..300_000 {
        total += timeout(Duration::from_secs(10), spin(1)).await.unwrap();
    }
    total
}

fn link(n: u64) -> Boxed<u64> {
    Box::pin(async move {
        yield_now().await;
        match n {
            0 => 0,
            _ => 1 + tokio::spawn(link(n - 1)).await.unwrap(),
        }
    })
}

const TREE_SIZE: u64 = 111_111;
static STARTED: AtomicU64 = AtomicU64::new(0);
static ENDED: AtomicU64 = AtomicU64::new(0);
static ALL_COUNTED: Notify = Notify::const_new();

fn count(counter: &AtomicU64) {
    if counter.fetch_add(1, Relaxed) + 1 == TREE_SIZE {
        ALL_COUNTED.notify_one();
    }
}

struct Leave;

impl Drop for Leave {
    fn drop(&mut self) {
        count(&ENDED);
    }
}

fn branch(depth: u32) -> Boxed<()> {
    Box::pin(async move {
        let _leave = Leave;
        count(&STARTED);
        if depth == 0 {
            return pending().await;
        }
        let mut group = JoinSet::new();
        for _ in 0..10 {
            group.spawn(branch(depth - 1));
        }
        pending().await
    })
}

async fn tree() -> u64 {
    let root = tokio::spawn(branch(5));
    ALL_COUNTED.notified().await;
    root.abort();
    ALL_COUNTED.notified().await;
    ENDED.load(Relaxed)
}

fn main() {
    let name = std::env::args().nth(1).expect("usage: peer NAME");
    let mut builder = tokio::runtime::Builder::new_current_thread();
    // The timer driver slows every turn of the scheduler, so only those that need it have it.
    if name == "sleepers" || name == "timeouts" {
        builder.enable_time();
    }
    let runtime = builder.build().unwrap();
    let result = match name.as_str() {
        "spawn" => runtime.block_on(batches()),
        "yield" => runtime.block_on(spawn_and_sum(1000, |_| spin(10_000))),
        "sleepers" => runtime.block_on(spawn_and_sum(1_000_000, |_| nap())),
        "channel" => runtime.block_on(channel()),
        "tree" => runtime.block_on(tree()),
        "timeouts" => runtime.block_on(timeouts()),
        "chain" => runtime.block_on(link(100_000)),
        _ => panic!("no program is named {name}"),
    };
    println!("{result}");
}
