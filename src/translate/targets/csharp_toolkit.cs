// The toolkit for C#.

//: NewChannel
static object NewChannel(object room) {
    if (Integer(room) < 1) throw new NotSupportedException("a bounded channel cannot be without room");
    var channel = Channel.CreateBounded<object>((int)Integer(room));
    return new List<object> { channel, channel };
}

//: Send
static Task Send(object channel, object value, CancellationToken token = default) =>
    ((Channel<object>)channel).Writer.WriteAsync(value, token).AsTask();

//: Receive
static async Task<object> Receive(object channel, CancellationToken token = default) {
    try {
        return await ((Channel<object>)channel).Reader.ReadAsync(token);
    } catch (ChannelClosedException) {
        return null;
    }
}

//: Enumerate
static IAsyncEnumerator<object> Enumerate(object stream) {
    async IAsyncEnumerable<object> ReadEach(ChannelReader<object> reader) {
        while (true) {
            object value;
            try {
                value = await reader.ReadAsync();
            } catch (ChannelClosedException) {
                yield break;
            }
            yield return value;
        }
    }
    return stream is Channel<object> channel ? ReadEach(channel.Reader).GetAsyncEnumerator() : (IAsyncEnumerator<object>)stream;
}

//: Next
static async Task<object> Next(object stream) {
    var enumerator = Enumerate(stream);
    return await enumerator.MoveNextAsync() ? enumerator.Current : null;
}

//: TokenOf
static CancellationToken TokenOf(object source) => ((CancellationTokenSource)source).Token;

//: Signalled
static Task Signalled(object source) {
    if (source is TaskCompletionSource signal) return signal.Task;
    var cancelled = new TaskCompletionSource();
    TokenOf(source).Register(cancelled.SetResult);
    return cancelled.Task;
}

//: RunBlocking
static object RunBlocking(object work) => Task.Factory.StartNew(() => Call(work, []), TaskCreationOptions.LongRunning);

//: Close
static void Close(object end) {
    if (end is IDisposable stream) stream.Dispose();
//: Close with Channel
    if (end is Channel<object> channel) channel.Writer.TryComplete();
//: Close
}

//: Group
// The tasks of a scope. It gives their results in the order of their ending.
class Group : IAsyncEnumerator<object> {
    readonly List<Task> running = [];
    readonly Queue<Task> ended = new();

    public object Current { get; private set; }

    public T Add<T>(T task) where T : Task {
        lock (ended) running.Add(task);
        task.ContinueWith(Report, TaskContinuationOptions.ExecuteSynchronously);
        return task;
    }

    void Report(Task task) {
        lock (ended) {
            if (running.Remove(task)) ended.Enqueue(task);
        }
    }

    Task[] Running() {
        lock (ended) return [.. running];
    }

    public async ValueTask<bool> MoveNextAsync() {
        while (true) {
            Task[] waiting = Running();
            Task first;
            lock (ended) ended.TryDequeue(out first);
            if (first != null) Current = ResultOf(first);
            if (first != null || waiting.Length == 0) return first != null;
            Report(await Task.WhenAny(waiting));
        }
    }

    public async Task Finished() {
        for (Task[] waiting; (waiting = Running()).Length > 0;) Report(await Task.WhenAny(waiting));
    }

    public ValueTask DisposeAsync() => default;
}

//: CallbackScheduler
static TaskScheduler CallbackScheduler => TaskScheduler.Default;

//: CallBack
static async Task<object> CallBack(object callback, Func<object[]> args) {
    object result = Call(callback, args());
    return ((Function)callback).IsAsync ? await (Task<object>)result : result;
}

//: CallAfter
static readonly System.Runtime.CompilerServices.ConditionalWeakTable<Task, CancellationTokenSource> Timers = [];

static Task<object> CallAfter(TimeSpan delay, object callback) {
    var source = new CancellationTokenSource();
    Task<object> result = Task.Delay(delay, source.Token)
        .ContinueWith(_ => CallBack(callback, () => []), source.Token, TaskContinuationOptions.None, CallbackScheduler)
        .Unwrap();
    Timers.Add(result, source);
    return result;
}

//: Cancel
static void Cancel(object target) {
//: Cancel with CallAfter
    if (target is Task task && Timers.TryGetValue(task, out var source)) target = source;
//: Cancel
    ((CancellationTokenSource)target).Cancel();
}

//: CallThen
static Task<object> CallThen(object source, object callback) =>
    ((Task)source).ContinueWith(done => CallBack(callback, () => [ResultOf(done)]), CallbackScheduler).Unwrap();

//: NewPromise
static object NewPromise() {
    var source = new TaskCompletionSource<object>();
    var resolve = Function.Plain(null, (self, args) => {
        source.TrySetResult(args.FirstOrDefault());
        return null;
    });
    return new List<object> { resolve, source.Task };
}

//: Ready
record Ready(object Value);

//: Pending
static readonly object Pending = new();

//: Waker
class Waker {
    volatile TaskCompletionSource woken;

    public Task Renew() => (woken = new()).Task;
    public void Wake() => woken.TrySetResult();
}

//: PollUntilReady
static async Task<object> PollUntilReady(object poll) {
    var waker = new Waker();
    while (true) {
        Task woken = waker.Renew();
        object result = Call(poll, [waker]);
        if (result is Ready ready) return ready.Value;
        if (result != Pending) throw new Thrown("a poll function must return ready(value) or pending");
        if (woken.IsCompleted) await Task.Yield();
        await woken;
    }
}

//: ProgramClock
static readonly System.Diagnostics.Stopwatch ProgramClock = System.Diagnostics.Stopwatch.StartNew();

//: ThreadNumber
static readonly List<int> threadsSeen = [1];

// The entry's thread has the identifier 1.
static long ThreadNumber() {
    int thread = Environment.CurrentManagedThreadId;
    lock (threadsSeen) {
        if (!threadsSeen.Contains(thread)) threadsSeen.Add(thread);
        return threadsSeen.IndexOf(thread);
    }
}

//: FailAfter
static async Task<object> FailAfter(TimeSpan limit, Task op) {
    try {
        await op.WaitAsync(limit);
    } catch (TimeoutException) {
        throw new TimedOut("timed out");
    }
    return ResultOf(op);
}

//: WaitFirst
static async Task<object> WaitFirst(params Task[] tasks) {
    await Task.WhenAny(tasks);
    var ended = tasks.ToLookup(task => task.IsCompleted);
    return new List<object> { new List<object>(ended[true]), new List<object>(ended[false]) };
}

//: Ending
static object Ending(Task finished) {
    try {
        return new Table(isRecord: true) { ["ok"] = true, ["value"] = ResultOf(finished), ["error"] = null };
    } catch (Exception error) {
        return new Table(isRecord: true) { ["ok"] = false, ["value"] = null, ["error"] = Caught(error) };
    }
}

//: WaitAll
static async Task<object> WaitAll(params Task[] tasks) {
    try {
        await Task.WhenAll(tasks);
    } catch (Exception) {
        // Each task keeps its own error.
    }
    return new List<object>(tasks.Select(Ending));
}

//: OnDone
static void OnDone(Task task, object callback) => task.ContinueWith(done => Call(callback, [Ending(done)]), CallbackScheduler);
