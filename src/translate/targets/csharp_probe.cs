// What a C# program reports to `verify`. ../../verify/record.h describes it.

//: Record
static readonly System.Diagnostics.Stopwatch clock = new();
static System.IO.Stream records = System.IO.Stream.Null;

static void Record(string kind, string text) {
    var utf8 = System.Text.Encoding.UTF8;
    long micros = (long)clock.Elapsed.TotalMicroseconds;
    lock (clock) records.Write(utf8.GetBytes($"{kind} {micros} {utf8.GetByteCount(text)} {text}\n"));
}

//: Scaled
static double scale;

static double Scaled(double seconds) {
//: Scaled with CurrentInstant
    lock (instants) instants.Add(Math.Round(CurrentInstant() + seconds, 9));
//: Scaled
    Record("T", (seconds * scale).ToString("R"));
    return Math.Round(seconds * scale, 3);
}

//: CurrentInstant
static readonly List<double> instants = [0];

static double CurrentInstant() {
    double reached = (clock.Elapsed.TotalSeconds + 0.01) / scale;
    lock (instants) return instants.Where(instant => instant <= reached).Max();
}

//: TimeoutOf
// The timer is reported when it is set, which is after the op has started and perhaps blocked.
static Task<object> TimeoutOf(Task op, TimeSpan limit, object fallback) => WithTimeout(limit, op, fallback);

//: FailAfterOf
static Task<object> FailAfterOf(Task op, TimeSpan limit) => FailAfter(limit, op);

//: IsListening
static readonly Dictionary<long, Listener> privatePorts = [];

static bool IsListening(long port) => privatePorts.GetValueOrDefault(port)?.IsClosed == false;

//: ListenPrivately
static object ListenPrivately(object wanted) {
    long port = Integer(wanted);
    lock (privatePorts) {
        if (port == 0) for (port = 49152; IsListening(port);) port++;
        if (IsListening(port)) throw new Thrown("cannot listen: the port is in use");
        Listener listener = privatePorts[port] = ListenOn(0L);
        listener.Port = port;
        return listener;
    }
}

//: ConnectPrivately
static Task<object> ConnectPrivately(object port) {
    lock (privatePorts) {
        if (!IsListening(Integer(port))) throw new Thrown("cannot connect: the connection was refused");
        return ConnectTo("127.0.0.1", (long)((IPEndPoint)privatePorts[Integer(port)].Socket.LocalEndPoint).Port);
    }
}

//: Serve
// The first timer, pool thread, socket and exception each take long enough to make a run late.
static async Task WarmUp() {
    await Task.WhenAny(Task.Delay(TimeSpan.FromSeconds(Scaled(0) + 0.001)), new TaskCompletionSource().Task);
    await Task.Yield();
//: Serve with ByteStream
    Listener listener = ListenOn(0L);
    Task<object> accepted = listener.Accept();
    await ((ByteStream)await ConnectTo("127.0.0.1", listener.Port)).Write("\n");
    await ((ByteStream)await accepted).ReadLine();
//: Serve
    throw new Thrown("");
}

static void Finish(Func<Task> program) {
    try {
        program().GetAwaiter().GetResult();
        Record("O", "");
    } catch (Exception error) {
        Record("E", Show(Caught(error)));
    }
}

static void Serve(string[] args, Func<Task>[] programs) {
    scale = double.Parse(args[0]);
    Finish(WarmUp);
    records = Console.OpenStandardOutput();
    clock.Start();
    Record("B", "");
    Finish(programs[int.Parse(args[1])]);
}
