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
    if (value === undefined) return "none";
    if (typeof value === "number") return floatText(value);
    if (Array.isArray(value)) return `[${value.map((member) => show(member, true)).join(", ")}]`;
    return quoted && typeof value === "string" ? `"${value}"` : String(value);
}

//: truthy
function truthy(value) {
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
    return isNumber(a) && isNumber(b) ? compare(a, b) === 0 : a === b;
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
    if (typeof sequence === "string") return [...sequence];
    if (!Array.isArray(sequence)) throw "expected a list or a string";
    return sequence;
}

//: contains
function contains(sequence, value) {
    if (typeof sequence === "string") return sequence.includes(value);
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
    return items(sequence)[position(sequence, index)];
}

//: set_item
function set_item(sequence, index, value) {
    sequence[position(sequence, index)] = value;
}

//: append
function append(sequence, value) {
    items(sequence).push(value);
}

//: pop
function pop(sequence, index) {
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
