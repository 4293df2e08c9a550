// The program runs to its end, and then fails.
process.exitCode = 2;
process.on("exit", (code) => console.log("exit", code, process.exitCode));
setTimeout(() => console.log("timer", performance.now() - performance.now() < 0));
