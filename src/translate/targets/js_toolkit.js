// The toolkit for JavaScript. It has no channel, lock or group, so these are queues of promises.

//: sleepUnlessAborted
function sleepUnlessAborted(seconds, signal) {
    return new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const timer = setTimeout(resolve, milliseconds(seconds));
        signal.addEventListener("abort", () => {
            clearTimeout(timer);
            reject(signal.reason);
        });
    });
}

//: Signal
class Signal {
    constructor() {
        this.promise = new Promise((resolve) => (this.set = () => resolve()));
    }
}

//: signalled
function signalled(source) {
    if (!(source instanceof AbortController)) return source.promise;
    if (source.signal.aborted) return Promise.resolve();
    return new Promise((resolve) => source.signal.addEventListener("abort", () => resolve()));
}

//: newPromise
function newPromise() {
    let resolve;
    const promise = new Promise((settle) => (resolve = settle));
    return [resolve, promise];
}

//: callAfter
// A timer, with a promise of its callback's result.
function callAfter(seconds, callback) {
    let abort;
    const result = new Promise((resolve, reject) => {
        const timer = setTimeout(() => {
            abort = () => {};
            try {
                resolve(callback());
            } catch (error) {
                reject(error);
            }
        }, milliseconds(seconds));
        abort = () => {
            clearTimeout(timer);
            result.catch(() => {});
            reject(AbortSignal.abort().reason);
        };
    });
    return Object.assign(result, { abort: () => abort() });
}

//: itemOf
// The promise from `next()` gives `{ value, done }`, also when it is raced or joined with others.
function itemOf(result) {
    const open = (member) => (member?.constructor !== Object ? member : member.done ? undefined : itemOf(member.value));
    if (Array.isArray(result)) result.forEach((member, index) => (result[index] = open(member)));
    return open(result);
}

//: withItem
function withItem(callback) {
    return (result) => callback(itemOf(result));
}

//: Channel
class Channel {
    #items = [];
    #senders = [];
    #receivers = [];
    #isClosed = false;

    constructor(room) {
        this.room = room;
    }

    send(value) {
        return new Promise((resolve, reject) => {
            if (this.#isClosed) return reject("the channel is closed");
            if (this.#receivers.length > 0) this.#receivers.shift()({ value });
            else if (this.#items.length < this.room) this.#items.push(value);
            else return this.#senders.push({ value, resolve, reject });
            resolve();
        });
    }

    #take(receiver) {
        const sender = this.#senders.shift();
        if (sender) this.#items.push(sender.value);
        sender?.resolve();
        if (this.#items.length > 0) receiver({ value: this.#items.shift() });
        else if (this.#isClosed) receiver({ done: true });
        else this.#receivers.push(receiver);
    }

    next() {
        return new Promise((resolve) => this.#take(resolve));
    }

    receive() {
        return new Promise((resolve) => this.#take((result) => resolve(result.value)));
    }

    close() {
        this.#isClosed = true;
        for (const receiver of this.#receivers.splice(0)) receiver({ done: true });
        for (const sender of this.#senders.splice(0)) sender.reject("the channel is closed");
    }

    [Symbol.asyncIterator]() {
        return this;
    }
}

//: newChannel
function newChannel(room) {
    const channel = new Channel(integer(room));
    return [channel, channel];
}

//: Mutex
class Mutex {
    #isHeld = false;
    #waiters = [];

    acquire() {
        if (this.#isHeld) return new Promise((resolve) => this.#waiters.push(resolve));
        this.#isHeld = true;
    }

    release() {
        this.#isHeld = this.#waiters.length > 0;
        this.#waiters.shift()?.();
    }
}

//: SyncMutex
class SyncMutex {
    #state = new Int32Array(new SharedArrayBuffer(4));

    acquire() {
        while (Atomics.exchange(this.#state, 0, 1) === 1) Atomics.wait(this.#state, 0, 1);
    }

    release() {
        Atomics.store(this.#state, 0, 0);
        Atomics.notify(this.#state, 0);
    }
}

//: Group
class Group {
    running = 0;
    #results = [];
    #collectors = [];
    #onFinished;

    add(task) {
        this.running++;
        task.then(
            (value) => this.#report((resolve) => resolve({ value })),
            (error) => this.#report((resolve, reject) => reject(error)),
        );
        return task;
    }

    #report(result) {
        this.#results.push(result);
        this.running--;
        for (const collector of this.#collectors.splice(0)) this.#collect(...collector);
        if (this.running === 0) this.#onFinished?.();
    }

    #collect(resolve, reject) {
        if (this.#results.length > 0) this.#results.shift()(resolve, reject);
        else if (this.running === 0) resolve({ done: true });
        else this.#collectors.push([resolve, reject]);
    }

    next() {
        return new Promise((resolve, reject) => this.#collect(resolve, reject));
    }

    finished() {
        return new Promise((resolve) => (this.#onFinished = resolve));
    }

    [Symbol.asyncIterator]() {
        return this;
    }
}

//: Ready
class Ready {
    constructor(value) {
        this.value = value;
    }
}

//: PENDING
const PENDING = Symbol("pending");

//: pollUntilReady
async function pollUntilReady(poll) {
    const waker = {};
    for (;;) {
        const woken = new Promise((resolve) => (waker.wake = () => resolve()));
        const result = poll(waker);
        if (result instanceof Ready) return result.value;
        if (result !== PENDING) throw "a poll function must return ready(value) or pending";
        await woken;
    }
}

//: programClock
const PROGRAM_START = performance.now();

function programClock() {
    return (performance.now() - PROGRAM_START) / 1000;
}

//: failAfter
function failAfter(seconds, op) {
    const late = new Promise((_, reject) => setTimeout(reject, milliseconds(seconds), new TimedOut("timed out")));
    return Promise.race([op, late]);
}

//: ending
function ending({ status, value, reason }) {
    return new Record([["ok", status === "fulfilled"], ["value", value], ["error", reason]]);
}

//: onDone
function onDone(task, callback) {
    task.then(
        (value) => callback(ending({ status: "fulfilled", value })),
        (reason) => callback(ending({ status: "rejected", reason })),
    );
}
