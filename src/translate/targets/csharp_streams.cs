// Byte streams for C#.

//: import Socket
using System.Net;
using System.Net.Sockets;
using System.Text;

//: SocketFailure
static Thrown SocketFailure(string action, Exception error) => new($"cannot {action}: " + (error as SocketException)?.SocketErrorCode switch {
    SocketError.AddressAlreadyInUse => "the port is in use",
    SocketError.ConnectionRefused => "the connection was refused",
    SocketError.ConnectionReset => "the connection was reset",
    SocketError.Shutdown => "the other end is closed",
    SocketError.OperationAborted or null => "it is closed",
    _ => error.Message,
});

//: Endpoint
class Endpoint(Socket socket) : IDisposable {
    protected readonly SemaphoreSlim reading = new(1), writing = new(1);

    public Socket Socket => socket;
    public bool IsClosed { get; private set; }

    protected async Task<object> InTurn(SemaphoreSlim turn, string action, Func<Task<object>> operation) {
        await turn.WaitAsync();
        try {
            ObjectDisposedException.ThrowIf(IsClosed, this);
            return await operation();
        } catch (Exception error) when (error is SocketException or ObjectDisposedException) {
            throw SocketFailure(action, error);
        } finally {
            turn.Release();
        }
    }

    public void Dispose() {
        IsClosed = true;
        socket.Dispose();
    }
}

//: ByteStream
class ByteStream(Socket opened) : Endpoint(opened) {
    readonly List<byte> unread = [];

    async Task<bool> Fill() {
        var chunk = new byte[32768];
        int count = await Socket.ReceiveAsync(chunk);
        unread.AddRange(chunk[..count]);
        return count > 0;
    }

    string Take(long size) {
        int count = (int)Math.Min(size, unread.Count);
        string text = Encoding.UTF8.GetString([.. unread[..count]]);
        unread.RemoveRange(0, count);
        return count > 0 ? text : null;
    }

    public Task<object> Read(object size) => InTurn(reading, "read", async () => {
        if (unread.Count == 0) await Fill();
        return Take(Integer(size));
    });

    public Task<object> ReadLine() => InTurn(reading, "read", async () => {
        while (!unread.Contains((byte)'\n')) {
            if (!await Fill()) return Take(unread.Count);
        }
        string line = Take(unread.IndexOf((byte)'\n') + 1);
        return line[..^(line.EndsWith("\r\n") ? 2 : 1)];
    });

    public Task Write(object text) => InTurn(writing, "write", async () => await Socket.SendAsync(Encoding.UTF8.GetBytes((string)text)));

    public Task<object> Connect(object host, object port) => InTurn(writing, "connect", async () => {
        await Socket.ConnectAsync((string)host, (int)Integer(port));
        return this;
    });
}

//: OpenPipe
// .NET has no socket pair, so the two ends meet at a private address of Linux's.
static object OpenPipe() {
    var address = new UnixDomainSocketEndPoint($"\0pipe-{Guid.NewGuid()}");
    using var server = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
    var near = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
    server.Bind(address);
    server.Listen();
    near.Connect(address);
    return new List<object> { new ByteStream(near), new ByteStream(server.Accept()) };
}

//: Listener
class Listener(Socket opened) : Endpoint(opened) {
    public long Port { get; set; } = ((IPEndPoint)opened.LocalEndPoint).Port;

    public Task<object> Accept() => InTurn(reading, "accept", async () => new ByteStream(await Socket.AcceptAsync()));
}

//: ListenOn
static Listener ListenOn(object port, object host = null) {
    try {
        var server = new TcpListener(Dns.GetHostAddresses((string)host ?? "127.0.0.1")[0], (int)Integer(port));
        server.Start();
        return new Listener(server.Server);
    } catch (SocketException error) {
        throw SocketFailure("listen", error);
    }
}

//: ConnectTo
static Task<object> ConnectTo(object host, object port) =>
    new ByteStream(new Socket(SocketType.Stream, ProtocolType.Tcp)).Connect(host, port);
