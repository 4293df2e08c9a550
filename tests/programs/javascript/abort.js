// AbortController, alone and with the timers of node:timers/promises.
const { setTimeout: sleep } = require("node:timers/promises");
async function count() { for (let i = 0; i < 9; i++) { await null; console.log("job", i); } }
async function main() {
  const controller = new AbortController();
  const { signal } = controller;
  const either = AbortSignal.any([signal, new AbortController().signal]);
  signal.addEventListener("abort", (event) => console.log(event.type, signal.reason.name, either.aborted), { once: true });
  either.onabort = () => console.log("either");
  setTimeout(() => { controller.abort(); controller.abort(); count(); }, 10);
  try { await sleep(1000, "late", { signal }); } catch (e) { console.log(e.name, e.code, e.message, e.cause.message); }
  try { signal.throwIfAborted(); } catch (e) { console.log(`${e}`, e instanceof DOMException, e.code); }
  await sleep(1000, "late", { signal: AbortSignal.timeout(10) }).catch((e) => console.log(e.cause.name));
  console.log(AbortSignal.abort("why").reason, await sleep(5, "in time", { signal: new AbortController().signal }));
}
main();
