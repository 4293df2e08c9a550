// A call starts an async function in JavaScript, but not in Python or Rust, so a port runs these one by one.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function brew(drink, ms) {
  await sleep(ms);
  console.log(drink);
}

async function main() {
  const tea = brew("tea", 200);
  const coffee = brew("coffee", 100);
  await tea;
  await coffee;
}

main();

// expect node, csharp, swift: coffee tea
// expect asyncio, trio, tokio, smol: tea coffee
