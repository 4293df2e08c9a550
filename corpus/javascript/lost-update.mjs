// One thread can still lose an update, if it awaits between the read and the write.
import { setTimeout as sleep } from "node:timers/promises";

let balance = 100;

async function withdraw(amount) {
  const seen = balance;
  if (Math.random() < 0.5) await sleep(10);
  balance = seen - amount;
}

await Promise.all([withdraw(10), withdraw(20)]);
console.log(balance);

// expect: 70 | 80 | 90
