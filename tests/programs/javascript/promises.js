// Each section runs beside a count of the promise jobs that it takes.
const log = (name) => (value) => console.log(name, value);
const thenable = (value) => ({ then(resolve) { console.log("then called"); resolve(value); } });
const sections = [
  () => new Promise((resolve) => resolve(Promise.resolve(1))).then(log("resolved with a promise")),
  () => Promise.resolve().then(() => Promise.reject(2)).catch(log("returned a rejection")),
  () => (async () => Promise.resolve(3))().then(log("async return")),
  () => (async () => thenable(4))().then(log("async thenable")),
  () => Promise.resolve().then(() => ({ then: (r) => queueMicrotask(() => r(5)) })).then(log("late thenable")),
  async () => console.log(await thenable(thenable(6))),
  () => Promise.resolve(7).finally(() => 0).then(log("finally")),
  () => Promise.reject(8).then(log("skipped")).finally(() => Promise.resolve()).catch(log("finally rejected")),
  () => Promise.all([9, Promise.resolve(10), (async () => await 11)()]).then(log("all")),
  () => Promise.all([Promise.resolve(), Promise.reject(12)]).catch(log("all rejected")),
  () => Promise.all(new Set([thenable(13)])).then(log("all of a set")),
  () => Promise.all([]).then(log("all of none")),
  () => Promise.race([new Promise(() => {}), 14]).then(log("race")),
  () => Promise.allSettled([15, Promise.reject(16)]).then(log("allSettled")),
  () => Promise.any([Promise.reject(17), 18]).then(log("any")),
  () => Promise.any([Promise.reject(19)]).catch((e) => console.log(e.name, e.message, e.errors)),
  () => Promise.try((x) => { throw x; }, 20).catch(log("try")),
  () => { const { promise, resolve } = Promise.withResolvers(); promise.then(log("withResolvers")); resolve(21); resolve(0); },
  () => new Promise(() => { throw 22; }).then(null, log("executor threw")),
  () => { const p = Promise.resolve().then(() => p); p.catch((e) => console.log(e.message)); },
];
for (const section of sections) setTimeout(async () => {
  section();
  for (let i = 1; i <= 6; i++) { await null; process.stdout.write(`${i} `); }
  console.log();
});
setTimeout(async () => {
  console.log(await (async () => 23)() + 1, await [24, 25].at(-1));
  await Promise.resolve(26).then(Promise.resolve).catch((e) => console.log(e.name));
});
