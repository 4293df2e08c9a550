// Byte streams for JavaScript, on Node's sockets.

//: import net
const net = require("node:net");

//: socketFailure
function socketFailure(action, error) {
    const causes = {
        EADDRINUSE: "the port is in use",
        ECONNREFUSED: "the connection was refused",
        ECONNRESET: "the connection was reset",
        EPIPE: "the other end is closed",
    };
    return `cannot ${action}: ${causes[error.code] ?? error.message}`;
}

//: Endpoint
// A socket or server, or the promise of one. It keeps Node running only while it is waited for.
class Endpoint {
    #opened;
    #isClosed = false;
    #interrupts = new Set();

    constructor(opened) {
        this.#opened = Promise.resolve(opened).then((handle) => handle.on("error", () => {}).unref());
    }

    async perform(action, operation) {
        const handle = await this.#opened;
        let interrupt;
        try {
            return await new Promise((resolve, reject) => {
                this.#interrupts.add((interrupt = () => reject(new Error("it is closed"))));
                if (this.#isClosed) interrupt();
                else operation(handle.ref()).then(resolve, reject);
            });
        } catch (error) {
            throw socketFailure(action, error);
        } finally {
            this.#interrupts.delete(interrupt);
            if (this.#interrupts.size === 0) handle.unref();
        }
    }

    close() {
        this.#isClosed = true;
        for (const interrupt of this.#interrupts) interrupt();
        this.#opened.then((handle) => (handle instanceof net.Server ? handle.close() : handle.destroy()));
    }
}

//: ByteStream
class ByteStream extends Endpoint {
    #chunks;
    #unread = Buffer.alloc(0);
    #lastRead = Promise.resolve();

    // Reads take turns.
    #readUntil(hasEnough, take) {
        const fill = async (socket) => {
            this.#chunks ??= socket.iterator({ destroyOnReturn: false });
            for (let chunk; !hasEnough() && (chunk = (await this.#chunks.next()).value); ) {
                this.#unread = Buffer.concat([this.#unread, chunk]);
            }
            return this.#unread.length > 0 ? take() : undefined;
        };
        const start = () => this.perform("read", fill);
        return (this.#lastRead = this.#lastRead.then(start, start));
    }

    #take(size) {
        const text = this.#unread.toString("utf8", 0, size);
        this.#unread = this.#unread.subarray(size);
        return text;
    }

    read(size) {
        return this.#readUntil(() => this.#unread.length > 0, () => this.#take(Math.min(Number(size), 32768)));
    }

    readLine() {
        const length = () => this.#unread.indexOf("\n") + 1;
        return this.#readUntil(length, () => this.#take(length() || this.#unread.length).replace(/\r?\n$/, ""));
    }

    write(text) {
        const send = (socket, resolve, reject) => socket.write(text, (error) => (error ? reject(error) : resolve()));
        return this.perform("write", (socket) => new Promise((...settle) => send(socket, ...settle)));
    }
}

//: openPipe
// Node has no socket pair, so the two ends meet at a private address of Linux's.
function openPipe() {
    const path = `\0pipe-${require("node:crypto").randomUUID()}`;
    const server = net.createServer({ allowHalfOpen: true }).listen(path);
    const accepted = new Promise((resolve) => server.once("connection", resolve).once("connection", () => server.close()));
    return [new ByteStream(net.connect({ path, allowHalfOpen: true })), new ByteStream(accepted)];
}

//: Listener
class Listener extends Endpoint {
    #connections;

    constructor(address) {
        const server = net.createServer({ allowHalfOpen: true }, (socket) => socket.on("error", () => {}).unref());
        super(server.listen(address));
        this.server = server;
        this.#connections = require("node:events").on(server, "connection");
    }

    accept() {
        return this.perform("accept", async () => new ByteStream((await this.#connections.next()).value[0]));
    }
}

//: listenOn
function listenOn(port, host = "127.0.0.1") {
    try {
        const listener = new Listener(new net.BoundSocket({ host: host.replace(/^localhost$/, "127.0.0.1"), port: Number(port) }));
        listener.port = BigInt(listener.server.address().port);
        return listener;
    } catch (error) {
        throw socketFailure("listen", error);
    }
}

//: connectTo
async function connectTo(host, port) {
    const socket = net.connect({ host, port: Number(port), allowHalfOpen: true });
    const stream = new ByteStream(socket);
    await stream.perform("connect", () => require("node:events").once(socket, "connect"));
    return stream;
}
