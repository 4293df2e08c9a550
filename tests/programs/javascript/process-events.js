// Listeners for unhandled rejections, uncaught errors and the exit.
process.on("unhandledRejection", (reason, promise) => console.log("unhandled", reason, promise));
process.on("uncaughtException", (error, origin) => console.log("uncaught", error.message, origin));
process.once("beforeExit", () => setTimeout(() => console.log("one more"), 1));
process.on("exit", (code) => console.log("exit", code));
Promise.reject("first");
(async () => { await null; throw "second"; })();
process.nextTick(() => console.log("tick"));
setTimeout(() => { throw new Error("in a timer"); }, 10);
setTimeout(() => console.log("still running"), 50);
