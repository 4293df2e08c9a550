// A program of the size that teaching code has. It never sleeps, so both sides mostly start up.
async function* produce(count) {
  for (let number = 0; number < count; number++) {
    console.log(`made ${number}`);
    yield number;
  }
}

async function consume(name, numbers) {
  const taken = [];
  for await (const number of numbers) taken.push(number);
  return { name, taken };
}

const numbers = produce(5);
Promise.all(["a", "b"].map((name) => consume(name, numbers))).then(console.log);
