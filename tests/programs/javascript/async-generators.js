// Async generators, beside a count of the promise jobs that they take.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function count(n) { for (let i = 0; i < n; i++) { console.log("job", i); await null; } }
async function* inner() { yield Promise.resolve("a"); return "inner"; }
async function* outer() {
  try { console.log(yield* inner()); yield* ["b"]; yield "c"; } finally { await null; console.log("cleanup"); }
}
async function main() {
  const g = outer();
  for (const request of [g.next(), g.next(), g.return("stop"), g.next(), g.throw("late")])
    request.then((r) => console.log(r), (e) => console.log("rejected", e));
  count(22);
  await sleep(1);
  count(24);
  for await (const item of outer()) { console.log(item); if (item === "b") break; }
  for await (const item of [1, Promise.resolve(2)]) console.log(item);
  const ticker = { i: 0, [Symbol.asyncIterator]() { return this; }, async next() { await sleep(5); return { value: this.i, done: this.i++ > 1 }; } };
  for await (const item of ticker) console.log("ticker", item);
  count(12);
  console.log(await Array.fromAsync(inner()), await Array.fromAsync([1]));
  console.log(await outer().return(Promise.resolve("unstarted")));
}
main();
