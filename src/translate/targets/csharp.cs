// Support code for C#, as members of the program's class. ../support.h describes the sections.

//: import List
using System.Collections.Generic;
using System.Linq;

//: import IAsyncEnumerable without List
using System.Collections.Generic;

//: import CancellationTokenSource or CancellationToken or SemaphoreSlim or SynchronizationContext
using System.Threading;

//: import Channel
using System.Threading.Channels;

//: Thrown
class Thrown(object value) : Exception(value?.ToString()) {
    public object Value => value;
}

//: Failure
class Failure(string message, string kind) : Exception(message) {
    public string Kind => kind;
}

//: TimedOut
class TimedOut(string message, string kind = "Timeout") : Failure(message, kind);

//: ErrorOf
static Exception ErrorOf(object value) => value as Exception ?? new Thrown(value);

//: Plain
// An error stands for its message.
static object Plain(object value) => value is OperationCanceledException ? "cancelled" : (value as Exception)?.Message ?? value;

//: Caught
static object Caught(Exception error) => error switch {
    Thrown thrown => thrown.Value,
    OperationCanceledException => error,
    OverflowException => "integer overflow",
//: Caught with Failure
    Failure => error,
//: Caught with SemaphoreSlim
    SemaphoreFullException => "semaphore full",
//: Caught with Channel
    ChannelClosedException => "the channel is closed",
//: Caught
    _ => error.Message,
};

//: ResultOf
static object ResultOf(Task finished) {
    finished.GetAwaiter().GetResult();
    return finished switch {
        Task<object> task => task.Result,
        Task<string> task => task.Result,
        Task<long> task => task.Result,
        Task<double> task => task.Result,
        Task<bool> task => task.Result,
        _ => null,
    };
}

//: Awaited
// Awaits a task whose type of result is known only at run time.
readonly struct Awaited(Task task) : System.Runtime.CompilerServices.INotifyCompletion {
    public Awaited GetAwaiter() => this;
    public bool IsCompleted => task.IsCompleted;
    public void OnCompleted(Action resume) => task.GetAwaiter().OnCompleted(resume);
    public object GetResult() => ResultOf(task);
}

//: Valued
static Task<object> Valued(Task task) {
    async Task<object> Convert() => await new Awaited(task);
    return task as Task<object> ?? Convert();
}

//: Started
static Task Started(object op) =>
    (op is Function ? Call(op, []) : op) as Task ?? throw new Thrown("expected something to await");

//: WithTimeout
static async Task<object> WithTimeout(TimeSpan limit, Task op, object fallback = null) =>
    await Task.WhenAny(op, Task.Delay(limit)) == op ? ResultOf(op) : fallback;

//: Join
static async Task<object> Join(params Task[] ops) => new List<object>(await Task.WhenAll(ops.Select(Valued)));

//: Function
class Function(int? arity, bool isAsync, Func<object, object[], object> body) {
    public static Function Plain(int? arity, Func<object, object[], object> body) => new(arity, false, body);
    public static Function Async(int arity, Func<object, object[], Task<object>> body) => new(arity, true, body);

    public bool IsAsync => isAsync;

    public object Invoke(object[] args) =>
        args.Length == (arity ?? args.Length) ? body(this, args) : throw new Thrown("wrong number of arguments");
}

//: Call
static object Call(object callee, object[] args) =>
    (callee as Function ?? throw new Thrown("expected a function")).Invoke(args);

//: Table
// A map, or the fields of a record, in order of insertion.
class Table(bool isRecord = false) {
    readonly System.Collections.Specialized.OrderedDictionary pairs = [];

    public bool IsRecord => isRecord;

    public object this[object key] {
        get {
            lock (pairs) return pairs.Contains(key) ? pairs[key] : throw new Thrown($"the map has no key {Quoted(key)}");
        }
        set {
            lock (pairs) pairs[key] = value;
        }
    }

    public object Get(object key, object fallback) {
        lock (pairs) return pairs.Contains(key) ? pairs[key] : fallback;
    }

    public object Remove(object key, object fallback) {
        lock (pairs) {
            object value = Get(key, fallback);
            pairs.Remove(key);
            return value;
        }
    }

    public List<object> Select(Func<System.Collections.DictionaryEntry, object> part) {
        lock (pairs) return [.. pairs.Cast<System.Collections.DictionaryEntry>().Select(part)];
    }

    public bool IsIn(Table other) => Items(this).All(key => Equal(this[key], other.Get(key, this)));

    public override string ToString() =>
        "{" + string.Join(", ", Select(pair => (isRecord ? pair.Key + " = " : Quoted(pair.Key) + ": ") + Quoted(pair.Value))) + "}";
}

//: AsTable
static Table AsTable(object value) => value as Table ?? throw new Thrown("expected a map or a record");

//: Field
// A field of a record, or of an error.
static object Field(object value, string name) => value switch {
    Table record => record[name],
    _ when name == "message" => Plain(value),
    OperationCanceledException => "Cancelled",
    _ => (value as Failure)?.Kind ?? "Error",
};

//: Choose
static object Choose(object[] values) {
    if (values is [List<object> list]) values = [.. list];
    return values[Random.Shared.Next(values.Length)];
}

//: Padded
static string Padded(object value, int width, string align, string fill) {
    int missing = Math.Max(width - Items(Show(value)).Count, 0);
    int before = align == "^" ? missing / 2 : align == ">" || (align == "" && value is long or double) ? missing : 0;
    return string.Concat(Enumerable.Repeat(fill, before).Append(Show(value)).Concat(Enumerable.Repeat(fill, missing - before)));
}

//: Quoted
static string Quoted(object value) => Plain(value) is string text ? $"\"{text}\"" : Show(value);

//: FloatText
static string FloatText(double value) {
    if (!double.IsFinite(value)) return double.IsNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
    string shortest = value.ToString("R");
    double size = Math.Abs(value);
    if (size >= 1e15 && size < 1e16) shortest = decimal.Parse(shortest, System.Globalization.NumberStyles.Float).ToString();
    return shortest.Contains('E') ? shortest.ToLower() : shortest.Contains('.') ? shortest : shortest + ".0";
}

//: Show
static string Show(object value) => Plain(value) switch {
    null => "none",
    bool truth => truth ? "true" : "false",
    double real => FloatText(real),
    List<object> list => "[" + string.Join(", ", list.ToArray().Select(Quoted)) + "]",
    var other => other.ToString(),
};

//: Truthy
static bool Truthy(object value) =>
//: Truthy with Table
    value is Table table ? Items(table).Count > 0 :
//: Truthy
    value is not (null or false or 0L or 0.0 or "" or List<object> { Count: 0 });

//: Number
static double Number(object value) =>
    value is long whole ? whole : value as double? ?? throw new Thrown("expected a number");

//: Integer
static long Integer(object value) => value as long? ?? throw new Thrown("expected an integer");

//: ToInt
static long ToInt(object value) => value switch {
    double real => (long)real,
    bool truth => truth ? 1 : 0,
    string text => long.TryParse(text, out long whole) ? whole : throw new Thrown($"cannot read \"{text}\" as an integer"),
    _ => Integer(value),
};

//: Negate
static object Negate(object value) => value is long whole ? (object)-whole : -Number(value);

//: Add
static object Add(object a, object b) {
    if (Plain(a) is string || Plain(b) is string) return Show(a) + Show(b);
    return a is List<object> x && b is List<object> y ? x.Concat(y).ToList() : Calculate(a, "+", b);
}

//: Calculate
static object Calculate(object a, string op, object b) {
    double x = Number(a), y = Number(b);
    if (op is "/" or "%" && y == 0) throw new Thrown("division by zero");
    if (a is long m && b is long n) {
        return op switch { "+" => m + n, "-" => m - n, "*" => m * n, "/" => m / n, _ => m % n };
    }
    return op switch { "+" => x + y, "-" => x - y, "*" => x * y, "/" => x / y, _ => x % y };
}

//: Equal
static bool Equal(object a, object b) => (a, b) switch {
    (List<object> x, List<object> y) => x.Count == y.Count && x.Zip(y, Equal).All(same => same),
    (long or double, long or double) => Compare(a, b) == 0,
//: Equal with Table
    (Table x, Table y) => x.IsRecord == y.IsRecord && x.IsIn(y) && y.IsIn(x),
//: Equal
    _ => Equals(Plain(a), Plain(b)),
};

//: Compare
static int Compare(object a, object b) => (a, b) switch {
    (string x, string y) => string.CompareOrdinal(x, y),
    (long x, long y) => x.CompareTo(y),
    _ => Number(a).CompareTo(Number(b)),
};

//: Items
static List<object> Items(object sequence) => Plain(sequence) switch {
    List<object> list => list,
//: Items with Table
    Table table => table.Select(pair => pair.Key),
//: Items
    string text => [.. text.EnumerateRunes().Select(rune => rune.ToString())],
    _ => throw new Thrown("expected a list or a string"),
};

//: Each
static IEnumerable<object> Each(object sequence) {
    List<object> list = Items(sequence);
    for (int i = 0; i < list.Count; i++) yield return list[i];
}

//: Contains
static bool Contains(object sequence, object value) =>
    Plain(sequence) is string text ? text.Contains((string)Plain(value)) : Each(sequence).Any(member => Equal(member, value));

//: Position
static int Position(object sequence, object index) {
    long count = Items(sequence).Count, at = Integer(index);
    if (at >= -count && at < count) return (int)(at < 0 ? at + count : at);
    string noun = sequence is string ? "a string" : "a list";
    throw new Thrown($"index {at} is out of range for {noun} of length {count}");
}

//: Item
static object Item(object sequence, object index) =>
//: Item with Table
    sequence is Table table ? table[index] :
//: Item
    Items(sequence)[Position(sequence, index)];

//: SetItem
static void SetItem(object sequence, object index, object value) {
//: SetItem with Table
    if (sequence is Table table) table[index] = value;
    else
//: SetItem
    Items(sequence)[Position(sequence, index)] = value;
}

//: Append
static void Append(object sequence, object value) {
    lock (Items(sequence)) Items(sequence).Add(value);
}

//: Pop
static object Pop(object sequence, object index) {
//: Pop with Table
    if (sequence is Table table) return table.Remove(index, table[index]);
//: Pop
    lock (Items(sequence)) {
        if (Items(sequence).Count == 0) throw new Thrown("cannot pop from an empty list");
        object value = Item(sequence, index);
        Items(sequence).RemoveAt(Position(sequence, index));
        return value;
    }
}

//: Unpack
static object[] Unpack(object sequence, int count) =>
    Items(sequence).Count == count ? [.. Items(sequence)] : throw new Thrown("wrong number of values to unpack");

//: Numbers
static object Numbers(params object[] bounds) {
    long next = bounds.Length > 1 ? Integer(bounds[0]) : 0, end = Integer(bounds[bounds.Length > 1 ? 1 : 0]);
    long step = bounds.Length > 2 ? Integer(bounds[2]) : 1;
    if (step == 0) throw new Thrown("the step of a range cannot be zero");
    List<object> list = [];
    for (; step > 0 ? next < end : next > end; next += step) list.Add(next);
    return list;
}
