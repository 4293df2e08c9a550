// A module: promise jobs come before ticks, and it may await at its top level.
import { setTimeout as sleep, setImmediate as immediate } from "node:timers/promises";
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
