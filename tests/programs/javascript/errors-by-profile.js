// A browser reports an uncaught error, and goes on.
process.nextTick(() => { throw "from a tick"; });
process.nextTick(() => console.log("tick"));
setTimeout(() => console.log("timer"));
Promise.reject("unheard");
console.log("script");

// expect node: script [error: from a tick]
// expect js: script tick timer
