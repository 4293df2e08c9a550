// Promise.race is the plain race, so each runtime decides what becomes of the loser.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function runner(name, ms) { await sleep(ms); console.log(name); }
await Promise.race([runner("fast", 10), runner("slow", 50)]);
await sleep(100);

// expect node, js, asyncio, csharp: fast slow
// expect tokio, smol, trio: fast
