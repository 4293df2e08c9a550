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

//: Waits
// Operations that take turns. One that can finish at once does, and the others keep Node running.
class Waits {
    #queue = [];

    // `attempt` gives { value } or throws, or else gives nothing and is repeated after the next event.
    begin(attempt, handle) {
        const result = this.#queue.length === 0 && attempt();
        if (result) return result.value;
        handle?.ref();
        return new Promise((resolve, reject) => this.#queue.push({ attempt, resolve, reject }));
    }

    // Each has a turn of the event loop to itself.
    retry(handle) {
        const first = this.#queue[0];
        if (!first) return void handle?.unref();
        try {
            const result = first.attempt();
            if (!result) return void handle?.ref();
            first.resolve(result.value);
        } catch (error) {
            first.reject(error);
        }
        this.#queue.shift();
        setImmediate(() => this.retry(handle));
    }
}

//: ByteStream
class ByteStream {
    #socket;
    #unread = Buffer.alloc(0);
    #unsent = [];
    #reads = new Waits();
    #hasEnded = false;
    #isClosed = false;
    #failure;

    attach(socket) {
        const then = (note) => (news) => {
            note(news);
            this.#reads.retry(socket);
            if (this.#unread.length > 65536) socket.pause();
        };
        this.#socket = socket
            .on("data", then((chunk) => (this.#unread = Buffer.concat([this.#unread, chunk]))))
            .on("end", then(() => (this.#hasEnded = true)))
            .on("error", then((error) => ((this.#hasEnded = true), (this.#failure = error))));
        for (const send of this.#unsent.splice(0)) send();
        this.#reads.retry(socket);
        return this;
    }

    // `enough` gives how many bytes to take, or 0 while there are too few.
    #take(enough, tidy) {
        return this.#reads.begin(() => {
            if (this.#isClosed) throw "cannot read: it is closed";
            if (!enough() && !this.#hasEnded) return void setImmediate(() => this.#socket?.resume());
            const taken = this.#unread.subarray(0, enough() || this.#unread.length);
            const failure = taken.length === 0 && this.#failure?.syscall === "read" && this.#failure;
            this.#unread = this.#unread.subarray(taken.length);
            if (!failure) return { value: taken.length > 0 ? tidy(taken.toString()) : undefined };
            this.#failure = undefined;
            throw socketFailure("read", failure);
        }, this.#socket);
    }

    read(size) {
        return this.#take(() => Math.min(Number(size), this.#unread.length, 32768), String);
    }

    readLine() {
        return this.#take(() => this.#unread.indexOf("\n") + 1, (line) => line.replace(/\r?\n$/, ""));
    }

    // It waits only if the socket's buffer is full.
    write(text) {
        if (this.#isClosed) throw "cannot write: it is closed";
        let settle;
        const promise = new Promise((resolve, reject) => (settle = (error) => (error ? reject(socketFailure("write", error)) : resolve())));
        const send = () => this.#socket.write(text, settle);
        const hasRoom = this.#socket ? send() : this.#unsent.push(send) && text.length < 65536;
        promise.catch(() => {});
        if (this.#socket?.errored) throw "cannot write: the other end is closed";
        return hasRoom ? undefined : promise;
    }

    close() {
        this.#isClosed = true;
        setImmediate(() => this.#reads.retry(this.#socket));
        if (this.#socket?.connecting) this.#socket.destroySoon();
        else if (this.#socket) this.#socket.destroy();
        else this.#unsent.push(() => this.#socket.destroy());
    }
}

//: openPipe
// Node has no socket pair, so the two ends meet at a private address of Linux's.
function openPipe() {
    const path = `\0pipe-${require("node:crypto").randomUUID()}`;
    const far = new ByteStream();
    const server = net.createServer({ allowHalfOpen: true }, (socket) => far.attach(socket) && server.close());
    server.listen(path);
    return [new ByteStream().attach(net.connect({ path, allowHalfOpen: true })), far];
}

//: Listener
class Listener {
    #connections = [];
    #accepts = new Waits();
    isClosed = false;

    constructor(address) {
        this.server = net.createServer({ allowHalfOpen: true }, (socket) => {
            this.#connections.push(new ByteStream().attach(socket));
            this.#accepts.retry(this.server);
        });
        this.server.listen(address).unref();
    }

    accept() {
        return this.#accepts.begin(() => {
            if (this.isClosed) throw "cannot accept: it is closed";
            return this.#connections.length > 0 && { value: this.#connections.shift() };
        }, this.server);
    }

    close() {
        this.isClosed = true;
        this.server.close();
        setImmediate(() => this.#accepts.retry());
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
function connectTo(host, port) {
    return new Promise((resolve, reject) => {
        const socket = net.connect({ host, port: Number(port), allowHalfOpen: true }, () => resolve(new ByteStream().attach(socket)));
        socket.once("error", (error) => reject(socketFailure("connect", error)));
    });
}
