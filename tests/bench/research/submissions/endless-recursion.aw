async fn f(n): return await f(n + 1)
async fn main(): print(await f(0))
