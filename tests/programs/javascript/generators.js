// Generators and the protocol of iteration.
function* talk() {
  try {
    const answer = yield "question";
    console.log("heard", answer, yield* inner());
    yield "more";
  } catch (e) {
    yield `caught ${e}`;
  } finally {
    console.log("cleanup");
  }
  return "end";
}
function* inner() { yield 1; yield* [2]; return "inner result"; }
let g = talk();
console.log(g.next(), g.next("yes"), g.next(), g.next(), g.throw("oops"), g.next(), g.next());
g = talk();
console.log(g.next(), g.return("early"), g.next(), [...talk()]);
for (const item of talk()) break;
const [first] = talk();
const range = {
  [Symbol.iterator]() {
    let i = 0;
    return { next: () => ({ value: i, done: i++ > 2 }), return() { console.log("closed"); return {}; } };
  },
};
console.log(first, Array.from(range), Math.max(...range));
try { for (const i of range) throw "body"; } catch (e) { console.log(e); }
class Tree { *[Symbol.iterator]() { yield this.constructor.name; } }
console.log([...new Tree()], [1][Symbol.iterator]().next());
