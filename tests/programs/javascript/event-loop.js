// Ticks, promise jobs, timers and immediates.
const say = (text) => () => console.log(text);
process.nextTick(() => { console.log("tick"); process.nextTick(say("inner tick")); queueMicrotask(say("job of a tick")); });
Promise.resolve().then(() => { console.log("job"); process.nextTick(console.log, "tick of a job", 1); }).then(say("second job"));
setTimeout(() => {
  setTimeout(say("timer of a timer"), 20);
  setImmediate(() => { console.log("immediate"); setImmediate(say("next turn")); process.nextTick(say("between")); });
  clearImmediate(setImmediate(say("cleared")));
  setImmediate(say("second immediate"));
  Promise.resolve().then(say("job of a timer"));
  process.nextTick(say("tick of a timer"));
}, 20);
clearTimeout(setTimeout(say("cleared"), 1));
let turns = 0;
const interval = setInterval((name) => { console.log(name, ++turns); if (turns === 3) clearInterval(interval); }, 100, "interval");
setTimeout(() => {
  setTimeout(say("overdue"), 1);
  const start = Date.now();
  while (Date.now() - start < 20);
  setImmediate(say("before the overdue timer"));
}, 500);
setTimeout(say("not waited for"), 5000).unref();
const late = Promise.reject("handled in time");
process.nextTick(() => late.catch(console.log));
let spins = 0;
while (spins <= 1e6) spins++;
for (var i = 0; i < spins; i += 1) {}
console.log(spins, i);
console.log("end of script");
