// Classes, prototypes and errors.
class Account {
  static #opened = 0;
  static kind = `${this.name}!`;
  static { Account.ready = true; }
  #balance = 0;
  history = [];
  constructor(owner) { this.owner = owner; Account.#opened++; console.log(new.target.name); }
  get balance() { return this.#balance; }
  set balance(value) { this.#note("set"); this.#balance = value; }
  #note(what) { this.history.push(what); }
  static opened() { return Account.#opened; }
  static has(thing) { return #balance in thing; }
  toString() { return `${this.owner}: ${this.#balance}`; }
}
class Savings extends Account {
  rate = 2;
  report = () => `${this} at ${this.rate}`;
  constructor(...parts) {
    try { this.early = 1; } catch (e) { console.log(e.name); }
    super(...parts);
  }
  toString() { return `savings of ${super.toString()}`; }
}
const savings = new Savings("Ada");
savings.balance += 10;
const { report } = savings;
console.log(savings, report(), Savings.opened(), Savings.kind, Account.has(savings), Account.has({}), Account.ready);
console.log(savings instanceof Account, Object.getPrototypeOf(Savings) === Account, Object.keys(savings));
try { Account(); } catch (e) { console.log(e.message); }

function Animal(name) { this.name = name; }
Animal.prototype.speak = function () { return `${this.name} speaks`; };
function Dog(name) { Animal.call(this, name); }
Dog.prototype = Object.create(Animal.prototype);
Dog.prototype.constructor = Dog;
const dog = new Dog("Rex");
console.log(dog, dog.speak(), dog instanceof Animal, dog.hasOwnProperty("speak"));
for (const key in dog) console.log(key);

class HttpError extends Error {
  constructor(status, options) { super(`status ${status}`, options); this.name = "HttpError"; this.status = status; }
}
try {
  throw new HttpError(404, { cause: new TypeError("inner") });
} catch (e) {
  console.log(`${e}`, e.status, e instanceof Error, e.cause.message, String(e.cause), Object.keys(e), typeof e.stack);
}
console.log(Error("plain").message, new RangeError() + "", JSON.stringify(new HttpError(1)));
const frozen = Object.freeze({ a: 1 });
frozen.a = 2;
(function () {
  "use strict";
  try { frozen.a = 3; } catch (e) { console.log(e.message); }
  try { frozen.b = 3; } catch (e) { console.log(e.message); }
})();
console.log(Object.defineProperty({ shown: 1 }, "hidden", { value: 2 }), Object.isFrozen(frozen));
