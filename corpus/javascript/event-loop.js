// Node runs ticks, then promise jobs, then timers. A 0 ms timer and an immediate may come in either order.
setTimeout(() => console.log("timer"), 0);
setImmediate(() => console.log("immediate"));
Promise.resolve().then(() => console.log("job"));
process.nextTick(() => console.log("tick"));
console.log("script");

// expect: script tick job timer immediate | script tick job immediate timer
