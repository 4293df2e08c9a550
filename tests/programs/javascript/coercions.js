// Operators, conversions and the text of numbers.
console.log(1 + "2", "3" * "4", [] + {}, [1, [2]] + 1, null + 1, undefined + 1, true + true, +"", +" 0x1f ", +"1e3", +"a", -"0");
console.log(0.1 + 0.2, 1 / 3, 1e21, 1e-7, 123456789012345680000, 0.000001, 5 / 0, -5 % 5, 7 % -3, 2 ** 53 + 1, 2 ** -1, 0 * -1);
console.log(1 == "1", null == undefined, null == 0, NaN == NaN, [] == false, "0" == false, 1 === true, 1 === 1.0, {} == "[object Object]");
console.log("a" < "b", "10" < "9", 10 < "9", null >= 0, undefined < 1, NaN <= NaN, [2] > 1);
console.log(5 & 3, 5 | 3, 5 ^ 3, ~5, 1 << 31, -8 >> 1, -1 >>> 28, 2.9 | 0, 2 ** 32 | 0);
console.log([0, "", null, undefined, NaN, [], {}, "0", 0n, -1].map(Boolean));
console.log([1, "s", true, undefined, null, {}, [], () => 1, Symbol(), 1n].map((v) => typeof v).join());
const money = { valueOf: () => 5, toString: () => "five" };
console.log(money + 1, `${money}`, money > 4, String(money), { [Symbol.toPrimitive]: (hint) => hint } + "");
console.log((1.005).toFixed(2), (2.5).toFixed(0), (-1.45).toFixed(1), (0.5).toFixed(), (255).toString(16), (1234.5).toPrecision(2), (0.00123).toPrecision(2), (15).toExponential(0));
console.log(parseInt("12px"), parseInt("ff", 16), parseInt("x"), parseFloat("3.5e1x"), Number(null), Number([7]), Number.isInteger(2.0), isNaN("a"));
console.log(Math.round(2.5), Math.round(-2.5), Math.round(-0.2), Math.max(), Math.min(1, "0"), Math.max(1, NaN), Math.floor(-1.5), Math.sqrt(2), Math.abs(-3), Math.PI);
console.log(7n / 2n, -7n % 2n, 2n ** 62n, BigInt(3) + 1n, Number(5n), 1n < 2, 1n == 1, 1n === 1n, `${5n}`, [5n]);
try { 1n + 1; } catch (e) { console.log(e.message); }
