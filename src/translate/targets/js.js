// Support code for JavaScript. ../support.h describes the sections.

//: milliseconds
function milliseconds(seconds) {
    return Math.round(seconds * 1000);
}

//: sleep
function sleep(seconds, value) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds(seconds), value));
}

//: timeout
function timeout(seconds, op, fallback) {
    return Promise.race([op, sleep(seconds, fallback)]);
}

//: started
function started(op) {
    return typeof op === "function" ? op() : op;
}

//: TimedOut
class TimedOut extends Error {
    kind = "Timeout";
}

//: plain
// An error stands for its message.
function plain(value) {
    return value instanceof DOMException ? "cancelled" : value instanceof Error ? value.message : value;
}

//: Record
class Record {
    constructor(fields) {
        Object.assign(this, Object.fromEntries(fields));
    }

    toString() {
        return `{${Object.entries(this).map(([name, value]) => `${name} = ${show(value, true)}`).join(", ")}}`;
    }
}

//: field
// A field of a record, or of an error.
function field(value, name) {
    if (value instanceof Record) return value[name];
    if (name === "message") return plain(value);
    return value instanceof DOMException ? "Cancelled" : (value.kind ?? "Error");
}

//: lookup
function lookup(map, key, fallback) {
    return map.has(key) ? map.get(key) : fallback;
}

//: take_out
function take_out(map, key, fallback) {
    const value = lookup(map, key, fallback);
    map.delete(key);
    return value;
}

//: entry
function entry(map, key) {
    if (!map.has(key)) throw `the map has no key ${show(key, true)}`;
    return map.get(key);
}

//: choose
function choose(...values) {
    if (values.length === 1 && Array.isArray(values[0])) values = values[0];
    return values[Math.floor(Math.random() * values.length)];
}

//: padded
function padded(value, width, align, fill) {
    const missing = Math.max(width - [...show(value)].length, 0);
    const before = { "<": 0, "^": missing >> 1, ">": missing }[align || (isNumber(value) ? ">" : "<")];
    return fill.repeat(before) + show(value) + fill.repeat(missing - before);
}

//: floatText
function floatText(value) {
    if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
    const size = Math.abs(value);
    if (size >= 1e16 || (size > 0 && size < 1e-4)) {
        return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
    }
    return Object.is(value, -0) ? "-0.0" : Number.isInteger(value) ? `${value}.0` : `${value}`;
}

//: show
function show(value, quoted = false) {
    value = plain(value);
    if (value === undefined) return "none";
    if (typeof value === "number") return floatText(value);
    if (Array.isArray(value)) return `[${value.map((member) => show(member, true)).join(", ")}]`;
//: show with Map
    if (value instanceof Map) return `{${[...value].map((pair) => show(pair[0], true) + ": " + show(pair[1], true)).join(", ")}}`;
//: show
    return quoted && typeof value === "string" ? `"${value}"` : String(value);
}

//: truthy
function truthy(value) {
//: truthy with Map
    if (value instanceof Map) return value.size > 0;
//: truthy
    return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

//: isNumber
function isNumber(value) {
    return typeof value === "number" || typeof value === "bigint";
}

//: number
function number(value) {
    if (!isNumber(value)) throw "expected a number";
    return Number(value);
}

//: integer
function integer(value) {
    if (typeof value !== "bigint") throw "expected an integer";
    return value;
}

//: to_int
function to_int(value) {
    if (typeof value === "number") return BigInt(Math.trunc(value));
    if (typeof value === "string" && !/^\s*[+-]?\d+\s*$/.test(value)) {
        throw `cannot read "${value}" as an integer`;
    }
    return BigInt(value);
}

//: negate
function negate(value) {
    return typeof value === "bigint" ? -value : -number(value);
}

//: add
function add(a, b) {
    [a, b] = [plain(a), plain(b)];
    if (typeof a === "string" || typeof b === "string") return show(a) + show(b);
    return Array.isArray(a) && Array.isArray(b) ? [...a, ...b] : calculate(a, "+", b);
}

//: calculate
function calculate(a, operator, b) {
    if (typeof a !== "bigint" || typeof b !== "bigint") [a, b] = [number(a), number(b)];
    if (operator === "+") return a + b;
    if (operator === "-") return a - b;
    if (operator === "*") return a * b;
    if (Number(b) === 0) throw "division by zero";
    return operator === "/" ? a / b : a % b;
}

//: equal
function equal(a, b) {
    if (Array.isArray(a) && Array.isArray(b)) {
        return a.length === b.length && a.every((member, index) => equal(member, b[index]));
    }
//: equal with Record
    if (a instanceof Record && b instanceof Record) return equal(new Map(Object.entries(a)), new Map(Object.entries(b)));
//: equal with Map
    if (a instanceof Map && b instanceof Map) {
        return a.size === b.size && [...a].every(([key, value]) => b.has(key) && equal(value, b.get(key)));
    }
//: equal
    return isNumber(a) && isNumber(b) ? compare(a, b) === 0 : plain(a) === plain(b);
}

//: compare
function compare(a, b) {
    if (typeof a === "string" && typeof b === "string") {
        return Buffer.compare(Buffer.from(a), Buffer.from(b));
    }
    if (!isNumber(a) || !isNumber(b)) throw "expected a number";
    return (a > b) - (a < b);
}

//: items
function items(sequence) {
    if (typeof plain(sequence) === "string") return [...plain(sequence)];
//: items with Map
    if (sequence instanceof Map) return [...sequence.keys()];
//: items
    if (!Array.isArray(sequence)) throw "expected a list or a string";
    return sequence;
}

//: contains
function contains(sequence, value) {
    if (typeof plain(sequence) === "string") return plain(sequence).includes(plain(value));
    return items(sequence).some((member) => equal(member, value));
}

//: length
function length(sequence) {
    return BigInt(items(sequence).length);
}

//: position
function position(sequence, index) {
    const count = length(sequence);
    if (integer(index) < -count || index >= count) {
        const noun = typeof sequence === "string" ? "a string" : "a list";
        throw `index ${index} is out of range for ${noun} of length ${count}`;
    }
    return Number(index < 0 ? index + count : index);
}

//: item
function item(sequence, index) {
//: item with Map
    if (sequence instanceof Map) return entry(sequence, index);
//: item
    return items(sequence)[position(sequence, index)];
}

//: set_item
function set_item(sequence, index, value) {
//: set_item with Map
    if (sequence instanceof Map) return void sequence.set(index, value);
//: set_item
    sequence[position(sequence, index)] = value;
}

//: append
function append(sequence, value) {
    items(sequence).push(value);
}

//: pop
function pop(sequence, index) {
//: pop with Map
    if (sequence instanceof Map) return take_out(sequence, index, entry(sequence, index));
//: pop
    if (items(sequence).length === 0) throw "cannot pop from an empty list";
    return sequence.splice(position(sequence, index), 1)[0];
}

//: unpack
function unpack(sequence, count) {
    if (items(sequence).length !== count) throw "wrong number of values to unpack";
    return [...sequence];
}

//: numbers
function numbers(...bounds) {
    const [first, end, step = 1n] = (bounds.length === 1 ? [0n, ...bounds] : bounds).map(integer);
    if (step === 0n) throw "the step of a range cannot be zero";
    const list = [];
    for (let next = first; step > 0n ? next < end : next > end; next += step) list.push(next);
    return list;
}
