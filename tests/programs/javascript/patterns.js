// Regular expressions, and the methods of strings that take them.
console.log(/^\s*[+-]?\d+\s*$/.test(" -12 "), /colou?r/i.test("COLOR"), /^b$/m.test("a\nb"), /a.b/.test("a\nb"), /[^a-c\d]/.exec("ab1z"));
console.log("1e+5".replace(/e([+-])(\d)$/, "e$10$2"), "a-b".replace("-", "[$&$$]"), "1234567".replace(/\B(?=(\d{3})+(?!\d))/g, ","));
console.log("one  two".split(/\s+/), "a1b".split(/(\d)/), "abc".split(/(?:)/), "aXbX".replace(/x/gi, (m, i) => i), "ab".replace(/x*/g, "-"));
console.log("t1 t22".match(/t\d{1,2}/g), "x".match(/y/), "<a><b>".match(/<(.+?)>|(z)/), "hello".search(/l+/), /((a)|b)*/.exec("ab").slice());
const each = new RegExp("\\w", "g");
console.log(each.exec("ab")[0], each.lastIndex, each.test("ab"), each.test("ab"), each, `${each}`, each.source);
