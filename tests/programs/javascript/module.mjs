// A module: promise jobs come before ticks, and it may await at its top level.
import { setTimeout as sleep, setImmediate as immediate, setInterval, scheduler } from "node:timers/promises";
import assert from "node:assert";
import util, { promisify } from "node:util";
import { EventEmitter, once } from "node:events";

process.nextTick(() => console.log("tick"));
Promise.resolve().then(() => console.log("job"));
console.log(this, await sleep(10, "slept"), await immediate("next"));
export const double = promisify((n, done) => setTimeout(() => (n < 0 ? done("negative") : done(null, 2 * n))));
console.log(await double(2), await double(-1).catch((e) => e), util.format("%d!", 1), util.inspect("s"));
try { undeclared = 1; } catch (e) { console.log(e.message); }

class Job extends EventEmitter {}
const job = new Job();
job.on("step", (n) => console.log("on", n)).once("step", (n) => console.log("once", n));
setTimeout(() => console.log(job.emit("step", 1), job.emit("step", 2), job.emit("other")));
console.log(await once(job, "step"), job.listenerCount("step"));

const start = performance.now();
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
console.log(performance.now() - start >= 29);

let turns = 0;
for await (const item of setInterval(20, "turn")) {
  console.log(item, await scheduler.wait(1));
  if (++turns === 2) break;
}
assert.deepStrictEqual([{ turns }], [{ turns: 2 }]);
try { assert(turns === 3, "not three"); } catch (e) { console.log(e.name, e.code, e.message); }
try { assert.strictEqual(0, -0); } catch (e) { console.log(e instanceof Error); }
