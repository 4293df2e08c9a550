// On each runtime, the catch sees the error itself.
async function fail() { throw new Error("failed"); }
try { await Promise.all([fail()]); } catch (e) { console.log(e.message); }

// expect node, asyncio, trio, csharp, swift, tokio, smol: failed
