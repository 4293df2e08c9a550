// The run ends once the ticks and the promise jobs have run.
new Promise((resolve, reject) => reject(new Error("nobody listens")));
Promise.resolve().then(() => process.nextTick(() => console.log("tick")));
setTimeout(() => console.log("never"));
