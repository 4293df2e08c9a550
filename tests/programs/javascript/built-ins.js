// Methods of arrays, strings, objects, maps, sets and JSON.
const xs = [3, 1, 2];
console.log(xs.push(10), xs.shift(), xs.unshift(0), xs.pop(), xs.splice(1, 1, "a", "b"), xs, xs.at(-1), xs.slice(-2), xs.concat(1, [2]));
console.log([3, 10, 2].sort(), [3, 10, 2].toSorted((a, b) => a - b), [1, 2, 3].reverse(), [1, [2, [3]]].flat(Infinity), [1, 2].flatMap((x) => [x, x]));
[5, 1, 4, 2, 3].sort((a, b) => (console.log("compare", a, b), a - b));
console.log([1, 2, 3].reduce((a, b) => a + b), [1, 2].reduceRight((a, b) => a + b, ""), [1, 2, 3].filter((x) => x % 2), [1, 2].some((x) => x > 1), [].every((x) => x));
console.log([1, 2].find((x) => x > 1), [1, 2].findIndex((x) => x > 5), [NaN].includes(NaN), [NaN].indexOf(NaN), new Array(2).fill(0), [...["a"].entries()], Array.isArray(xs));
xs.length = 1;
xs[2] = "far";
console.log(xs, xs.map((x) => x), xs.join("-"), Array.from("ab", (c, i) => c + i), Array.of(1));
const s = " Hello, World ";
console.log(s.trim().toUpperCase(), s.slice(-6, -1), s.substring(5, 1), s.indexOf("o"), s.lastIndexOf("o"), s.split(", "), s[1], s.charCodeAt(1), s.at(-2));
console.log("5".padStart(3, "0"), "ab".padEnd(5, ".-"), "ab".repeat(2), "a-b-c".replace("-", "+"), "a-b-c".replaceAll("-", (m, i) => i), s.includes("World"), s.startsWith(" H"), s.endsWith("x"), "a".localeCompare("B"), String.fromCharCode(65));
const o = { b: 1, a: [1, { z: null }], u: undefined, f() {} };
console.log(Object.entries({ a: 1 }), Object.values({ a: 1 }), Object.fromEntries([["k", 1]]), Object.assign({}, { a: 1 }, null, { b: 2 }), { ...[7], ..."x" }, Object.groupBy([1, 2, 3], (n) => n % 2));
console.log(JSON.stringify(o), JSON.stringify(o, null, 2), JSON.stringify("\"\n"), JSON.stringify([NaN, undefined]), JSON.stringify({ toJSON: () => 1 }));
console.log(JSON.parse(' {"a": [1, -2.5e1, true, null], "b": "\\u0041\\n"} '), structuredClone(o.a));
try { JSON.parse("{bad"); } catch (e) { console.log(e.name); }
const key = {}, map = new Map([[1, "one"], ["1", "text"], [key, "object"], [NaN, "nan"], [undefined, "u"]]);
console.log(map.get(1), map.get("1"), map.get({}), map.get(key), map.get(NaN), map.size, map.delete(1), map.has(1), [...map.keys()]);
const set = new Set([1, 2, 2]);
for (const item of set) { if (item < 4) set.add(item + 2); set.delete(2); }
set.forEach((value) => console.log(value));
console.log(Object.prototype.toString.call([]), `${map}`, `${Promise.resolve()}`, Symbol("d").description, Symbol.for("k") === Symbol.for("k"));
Array.prototype.last = function () { return this[this.length - 1]; };
console.log([1, 2].last(), [].nothing);
for (const text of ["", "invalid json", "{bad}", "nope", "[1,]", "undefined", "[1"])
  try { JSON.parse(text); } catch (e) { if (text !== "[1") console.log(e.message); }
console.log([1, 2].with(-1, 0), "😀a".indexOf("a"), require.main === module, Date.now() - 0 > 100);
