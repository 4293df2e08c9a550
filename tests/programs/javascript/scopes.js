// Hoisting, the temporal dead zone, closures and the variables of loops.
console.log(typeof hoisted, early, hoisted());
var early = 1;
function hoisted() { return "hoisted"; }
function readLate() { return late; }
try { readLate(); } catch (e) { console.log(e.name, e.message); }
let late = "late";
console.log(readLate());
try { missing; } catch (e) { console.log(e instanceof ReferenceError, e.message); }
console.log(typeof missing);
const fixed = 1;
try { fixed = 2; } catch (e) { console.log(e.message); }
leaked = 5;
console.log(leaked, globalThis.leaked);

const byLet = [], byVar = [], byOf = [];
for (let i = 0; i < 4; i++) { if (i === 1) continue; byLet.push(() => i); }
for (var j = 0; j < 3; j++) byVar.push(() => j);
for (const k of "ab") { let twice = k + k; byOf.push(() => twice); }
console.log([byLet, byVar, byOf].map((fs) => fs.map((f) => f())));

function counter(start = 0, step = start + 1) {
  let count = start;
  return { next: () => (count += step), get value() { return count; } };
}
const c = counter(2);
c.next();
console.log(c.value, c);
const factorial = function self(n) { return n ? n * self(n - 1) : 1; };
console.log(factorial(20), factorial(25), factorial.name, factorial.length, typeof self);
{ function inBlock() { return "annex"; } }
console.log(inBlock());
function all(first, ...rest) { return [first, rest, arguments.length, [...arguments]]; }
console.log(all(), all(1, 2, 3), all(...[4, 5], 6));
function who() { return this === globalThis ? "global" : this.name; }
function strictWho() { "use strict"; return this; }
const named = { name: "named", who, arrow: () => this };
console.log(who(), strictWho(), named.who(), named.arrow(), who.call({ name: "called" }));
console.log(who.bind({ name: "bound" })(), all.apply(null, [1, 2])[1], who.bind(null));
