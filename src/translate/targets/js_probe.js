// What a JavaScript program reports to `verify`. ../../verify/record.h describes it.

//: record
let began = 0;

function record(kind, text = "") {
    const micros = Math.round((performance.now() - began) * 1000);
    require("fs").writeSync(1, `${kind} ${micros} ${Buffer.byteLength(text)} ${text}\n`);
}

//: currentInstant
const instants = new Set([0]);

function currentInstant() {
    const reached = (performance.now() - began + 10) / 1000 / Number(process.argv[2]);
    return [...instants].reduce((latest, instant) => (instant <= reached ? Math.max(latest, instant) : latest));
}

//: scaled
function scaled(seconds) {
    if (seconds <= 0.001) seconds = 0; // Node makes both 1 ms, at any scale.
//: scaled with currentInstant
    instants.add(Math.round((currentInstant() + seconds) * 1e9) / 1e9);
//: scaled
    record("T", String(seconds * Number(process.argv[2])));
    return seconds * Number(process.argv[2]);
}

//: timeoutOf
// The timer is reported when it is set, which is after the op has started and perhaps blocked.
function timeoutOf(op, seconds, fallback) {
    return timeout(seconds, op, fallback);
}

//: failAfterOf
function failAfterOf(op, seconds) {
    return failAfter(seconds, op);
}

//: isListening
const privatePorts = new Map();

function isListening(port) {
    return privatePorts.get(port)?.isClosed === false;
}

//: listenPrivately
function listenPrivately(port) {
    if (port === 0n) for (port = 49152n; isListening(port); ) port++;
    if (isListening(port)) throw "cannot listen: the port is in use";
    const listener = new Listener({ host: "127.0.0.1", port: 0 });
    listener.address = new Promise((resolve) => listener.server.on("listening", () => resolve(listener.server.address())));
    listener.port = port;
    privatePorts.set(port, listener);
    return listener;
}

//: connectPrivately
async function connectPrivately(port) {
    if (!isListening(port)) throw "cannot connect: the connection was refused";
    return connectTo("127.0.0.1", (await privatePorts.get(port).address).port);
}

//: serve
function serve(programs) {
    let ending = ["D"];
    process.on("uncaughtException", () => {});
    process.on("exit", () => record(...ending));
    began = performance.now();
    record("B");
    programs[process.argv[3]]().then(
        () => (ending = ["O"]),
        (error) => (ending = ["E", show(error)]),
    );
}
