// Usage: node on_node.js NAME. Does the work of ../programs/NAME.aw.
async function sum(tasks) {
  let total = 0;
  for (const task of tasks) total += await task;
  return total;
}

function start(count, work) {
  const tasks = [];
  for (let n = 0; n < count; n++) tasks.push(work(n));
  return tasks;
}

async function next(n) {
  return n + 1;
}

async function spin() {
  for (let turn = 0; turn < 10_000; turn++) await undefined;
  return 1;
}

async function nap() {
  await new Promise((resolve) => setTimeout(resolve, 1));
  return 1;
}

async function link(n) {
  await undefined;
  return n === 0 ? 0 : 1 + (await link(n - 1));
}

const programs = {
  async spawn() {
    let total = 0;
    for (let batch = 0; batch < 400; batch++) total += await sum(start(5000, next));
    return total;
  },
  async calls() {
    let total = 0;
    for (let n = 0; n < 10_000_000; n++) total = await next(total);
    return total;
  },
  yield: () => sum(start(1000, spin)),
  sleepers: () => sum(start(1_000_000, nap)),
  chain: () => link(100_000),
  start: async () => "hello",
};

programs[process.argv[2]]().then((result) => console.log(String(result)));
