"""Byte streams for Python, where they are the same in every library."""

# Each library has its own.
from asyncio_streams import Lock, in_turn, socket_accept, socket_connect, socket_receive, socket_send
from python import Error

#: import contextlib
import contextlib

#: import errno
import errno

#: import socket
import socket


#: reporting_failures
SOCKET_FAILURES = {
    errno.EADDRINUSE: "the port is in use",
    errno.ECONNREFUSED: "the connection was refused",
    errno.ECONNRESET: "the connection was reset",
    errno.EPIPE: "the other end is closed",
}


@contextlib.contextmanager
def reporting_failures(action):
    try:
        yield
    except OSError as error:
        cause = SOCKET_FAILURES.get(error.errno or 0, error.strerror)
        raise Error(f"cannot {action}: {cause}") from None


#: Endpoint
class Endpoint:
    """A socket, which also closes with its last reference. Its users take turns."""

    def __init__(self, opened):
        opened.setblocking(False)
        self.socket = opened
        self.reading, self.writing = Lock(), Lock()

    def close(self):
        if self.socket and (self.reading.locked() or self.writing.locked()):
            self.socket.shutdown(socket.SHUT_RDWR)  # ends their waits
        self.socket = None

    async def perform(self, action, operation, *arguments):
        with reporting_failures(action):
            try:
                return await operation(self.socket, *arguments) if self.socket else None
            finally:
                if not self.socket:
                    raise Error(f"cannot {action}: it is closed")


#: ByteStream
class ByteStream(Endpoint):
    unread = b""

    async def read(self, size):
        async with in_turn(self.reading):
            if not (self.unread and self.socket):
                self.unread = await self.perform("read", socket_receive, min(size, 32768))
            data, self.unread = self.unread[:size], self.unread[size:]
        return data.decode(errors="surrogateescape") or None

    async def read_line(self):
        async with in_turn(self.reading):
            while not (b"\n" in self.unread and self.socket):
                data = await self.perform("read", socket_receive, 32768)
                self.unread += data
                if not data:
                    break
            line, newline, self.unread = self.unread.partition(b"\n")
        text = line.decode(errors="surrogateescape")
        return text.removesuffix("\r") if newline else text or None

    async def write(self, text):
        async with in_turn(self.writing):
            await self.perform("write", socket_send, text.encode(errors="surrogateescape"))


#: open_pipe
def open_pipe():
    return [ByteStream(end) for end in socket.socketpair()]


#: listen_on
class Listener(Endpoint):
    def __init__(self, opened):
        super().__init__(opened)
        self.port = opened.getsockname()[1]

    async def accept(self):
        async with in_turn(self.reading):
            return ByteStream(await self.perform("accept", socket_accept))


def listen_on(port, host="127.0.0.1"):
    with reporting_failures("listen"):
        return Listener(socket.create_server((host, port)))


#: connect_to
async def connect_to(host, port):
    stream = ByteStream(socket.socket())
    await stream.perform("connect", socket_connect, (host, port))
    return stream
