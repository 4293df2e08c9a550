// Labels, switch, finally, destructuring and optional chains.
outer: for (let i = 0; i < 4; i++) {
  for (const j of [0, 1, 2]) {
    switch (i + j) {
      case 1: continue;
      case 2: continue outer;
      case 4: break outer;
      default: console.log("default", i, j);
      case 0: console.log("through", i, j); break;
    }
  }
}
block: { console.log("in"); if (true) break block; console.log("never"); }
let n = 0;
do { if (++n === 2) continue; console.log("do", n); } while (n < 3);
function overridden() { try { throw 1; } catch { return "catch"; } finally { console.log("finally"); } }
function last() { for (;;) { try { return 1; } finally { break; } } return 2; }
console.log(overridden(), last());
for (const key in { b: 1, 2: 1, a: 1, 1: 1 }) console.log(key);
for (const index in ["x", , "z"]) console.log(typeof index, index);

const { a, b: { c = 3, ...inner } = {}, ["d" + 1]: d1, ...others } = { a: 1, b: { e: 5 }, d1: 4, z: 26 };
console.log(a, c, inner, d1, others);
let [x, , y = 9, ...tail] = "ab";
[x, y] = [y, x];
console.log(x, y, tail);
const show = ({ name, tags: [first] = ["none"] }, { loud = false } = {}) => `${name}/${first}/${loud}`;
console.log(show({ name: "n" }), show({ name: "m", tags: ["t"] }, { loud: true }));
const o = { f() { return this.v; }, v: 7, none: null };
console.log(o?.f(), o.g?.(), o.none?.a.b.c, o?.["v"], o.none ?? "fallback", 0 ?? 1, 0 || 1, "" && 1);
o.none ??= 1; o.v ||= 2; o.v &&= 3; o.v **= 2; o.v++;
console.log(o, delete o.f, "f" in o, (1, 2), void 0);
for (const bad of [() => o.nothing.x, () => o.v(), () => null[0], () => { o.u.k = 1; }, () => new o.v(), () => { for (const z of n); }])
  try { bad(); } catch (e) { console.log(e.constructor.name, e.message); }
const tag = (texts, ...values) => texts.raw.join("|") + values;
console.log(tag`a${1}\n${2}`, "\x41\u0042\u{1F600}\ud83d\ude00".length, 'a\
b');
