setTimeout(() => console.log("never"), 50);
setTimeout(() => { try { process.exit(); } finally { console.log("never"); } }, 1);
console.log("start");
