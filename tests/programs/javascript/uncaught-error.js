// Nothing runs after an error has left the script.
Promise.resolve().then(() => console.log("never"));
console.log("before");
throw new RangeError("out of range");
