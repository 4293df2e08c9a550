// console.log, as util.inspect lays values out.
console.log("top", ["nested", "it's", "both ' and \"", "line\nbreak"], -0, [undefined, null, -0]);
console.log({ a: { b: { c: { d: 1 }, e: [[]], f: [1] } } }, [[[[1]]]], {}, []);
console.log({ "a-b": 1, 3: 2, valid_1: 3, $: 4, [Symbol("s")]: 5 });
console.log({ first: "a string of some length", second: "another string, longer", third: 12345678 });
console.log({ first: "a string of some length", second: "another string, longer", third: 1 });
console.log(Array.from({ length: 30 }, (_, i) => i * i));
console.log("abcdefghijklmnopqrstuvwxyz".split(""));
console.log(Array.from({ length: 120 }, (_, i) => i));
console.log(["apple", "banana", "cherry", "dragon fruit", "elderberry", "fig", "grape", "honeydew"]);
console.log([1, , , 4], new Array(3), Object.assign([1], { extra: true }));
console.log([{ status: "fulfilled", value: "First" }, { status: "rejected", reason: "Second" }]);
class Point { constructor() { this.x = 1; } }
class Empty extends Point { static count = 2; }
console.log(new Point(), Point, Empty, [class {}], { deep: { er: { est: new Point() } } });
console.log(function named() {}, () => {}, async function go() {}, function* gen() {}, { method() {} });
console.log(new Map([["k", { v: 1 }], [2, 3]]), new Set([1, "1"]), new Map(), new WeakMap(), Object.create(null));
console.log({ get a() { return 1; }, set a(v) {}, get b() { return 1; } }, (function* () {})(), (async function* () {})());
const loop = { name: "loop" };
loop.self = [loop];
console.log(loop, (function () { return arguments; })(1, "a"));
const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve({ a: 1 }), new Promise(() => {}), rejected, (async () => {})());
console.log("%s is %d, %i and %f%%", "pi", "3.5", 3.9, "2.5x", "extra", [1]);
console.log("%o %O %c|%s %s", 1, { a: 1 }, "css", { a: { b: 1 } });
console.log("100%", "%");
console.group("group");
console.log("two\nlines");
console.count();
console.count();
console.groupEnd();
console.dir({ a: { b: { c: { d: {} } } } }, { depth: null });
console.error("not an outcome", new Error("unseen"));
process.stdout.write("no newline, ");
console.log();
console.log(["a long first line, of more than sixteen characters\nand a second that takes it past the limit"]);
console.table([{ name: "first", ms: 10 }, { name: "second", late: true }, 3]);
console.log("%j", { a: [1] });
