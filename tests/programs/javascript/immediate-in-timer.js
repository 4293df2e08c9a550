// Inside a timer's callback, an immediate always beats a new timer; inside an immediate, it may not.
setTimeout(() => {
  setTimeout(() => console.log("a"));
  setImmediate(() => console.log("b"));
}, 20);
setTimeout(() => setImmediate(() => {
  setTimeout(() => console.log("c"));
  setImmediate(() => console.log("d"));
}), 50);

// expect: b a d c | b a c d
