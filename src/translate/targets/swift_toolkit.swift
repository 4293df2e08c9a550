// The toolkit for Swift. It has no channel, lock or event, so these are queues of continuations.

//: import DispatchSemaphore or DispatchQueue
import class Dispatch.DispatchQueue
import class Dispatch.DispatchSemaphore

//: Group
/// The handles of a task group, and their order of ending.
final class Group: AnyHandle, @unchecked Sendable {
    private let handles = Shared<[AnyHandle]>([])
    private let finished = Shared<[Result<Any, Error>]>([])

    func spawn<T>(in group: inout TaskGroup<Void>, _ op: @escaping () async throws -> T) -> Handle<T> {
        let handle = Handle(in: &group) {
            let result: Result<T, Error>
            do { result = .success(try await op()) } catch { result = .failure(error) }
            self.finished.update { $0.append(result.map { $0 }) }
            return try result.get()
        }
        handles.update { $0.append(handle) }
        return handle
    }

    func next(in group: inout TaskGroup<Void>) async throws -> Any? {
        guard await group.next() != nil else { return nil }
        return .some(try finished.update { $0.removeFirst() }.get())
    }

    func cancel() {
        for handle in handles.value { handle.cancel() }
    }

    func anyValue() async throws -> Any { throw Thrown("a group cannot be awaited") }
}

//: joinIfAsync
func joinIfAsync(_ result: Any, _ members: Group, in group: inout TaskGroup<Void>) -> Any {
    guard let coroutine = result as? Coroutine else { return result }
    return members.spawn(in: &group, coroutine.body)
}

//: block
func block(_ duration: Duration) {
    let (seconds, attoseconds) = duration.components
    var time = timespec(tv_sec: Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
    nanosleep(&time, nil)
}

//: resource
func resource<T>(_ value: Any, _ type: T.Type) throws -> T {
    guard let found = value as? T else { throw Thrown("a value of the wrong type") }
    return found
}

//: Waiter
/// One wait, which ends with the first result that it is given, or with its task's cancellation.
final class Waiter: @unchecked Sendable {
    private let state = Shared<(result: Result<Any, Error>?, paused: CheckedContinuation<Any, Error>?)>((nil, nil))

    /// False if the wait was over already.
    @discardableResult func settle(_ result: Result<Any, Error>) -> Bool {
        let before = state.update { state in
            defer { state = (state.result ?? result, nil) }
            return state
        }
        before.paused?.resume(with: result)
        return before.result == nil
    }

    /// Has `begin` settle the wait or put it in a queue.
    static func until(_ begin: (Waiter) -> Void) async throws -> Any {
        try Task.checkCancellation()
        let waiter = Waiter()
        begin(waiter)
        if let result = waiter.state.value.result { return try result.get() }
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { paused in
                waiter.state.update {
                    if let result = $0.result { paused.resume(with: result) } else { $0.paused = paused }
                }
            }
        } onCancel: {
            waiter.settle(.failure(CancellationError()))
        }
    }
}

//: serveFirst
/// Gives the value to the first waiter that still waits, if there is one.
func serveFirst(_ waiters: inout [Waiter], _ value: Any) -> Bool {
    while !waiters.isEmpty {
        if waiters.removeFirst().settle(.success(value)) { return true }
    }
    return false
}

//: Signal
/// A value that is given once: an event, a token or a promise.
final class Signal: AnyHandle, @unchecked Sendable {
    private let state = Shared<(given: Any?, waiters: [Waiter])>((nil, []))

    func set(_ value: Any = ()) {
        state.update {
            if $0.given == nil { $0.given = .some(value) }
            while serveFirst(&$0.waiters, value) {}
        }
    }

    func cancel() { set() }

    func check() throws {
        if state.value.given != nil { throw Thrown("cancelled") }
    }

    @discardableResult func anyValue() async throws -> Any {
        try await Waiter.until { waiter in
            state.update {
                if let given = $0.given { waiter.settle(.success(given)) } else { $0.waiters.append(waiter) }
            }
        }
    }
}

//: sleepUnless
func sleepUnless(_ delay: Duration, _ token: Signal) async throws {
    try Task.checkCancellation()
    try token.check()
    _ = try await timeout(delay) {
        try await token.anyValue()
        return try token.check()
    }
}

//: newPromise
func newPromise() -> Any {
    let signal = Signal()
    return List([Function(nil) { _, args in signal.set(args.first ?? ()) }, signal])
}

//: Channel
final class Channel: @unchecked Sendable {
    private struct End {}
    private struct State {
        var queued: [Any] = []
        var senders: [(waiter: Waiter, value: Any)] = []
        var receivers: [Waiter] = []
        var isClosed = false
    }

    private let room: Int
    private let state = Shared(State())

    init(_ room: Int) { self.room = room }

    func send(_ value: Any) async throws {
        _ = try await Waiter.until { waiter in
            state.update {
                if $0.isClosed {
                    waiter.settle(.failure(Thrown("the channel is closed")))
                } else if serveFirst(&$0.receivers, value) {
                    waiter.settle(.success(()))
                } else if $0.queued.count < room {
                    $0.queued.append(value)
                    waiter.settle(.success(()))
                } else {
                    $0.senders.append((waiter, value))
                }
            }
        }
    }

    func next() async throws -> Any? {
        let value = try await Waiter.until { waiter in
            state.update {
                while !$0.senders.isEmpty {
                    let sender = $0.senders.removeFirst()
                    guard sender.waiter.settle(.success(())) else { continue }
                    $0.queued.append(sender.value)
                    break
                }
                if !$0.queued.isEmpty {
                    waiter.settle(.success($0.queued.removeFirst()))
                } else if $0.isClosed {
                    waiter.settle(.success(End()))
                } else {
                    $0.receivers.append(waiter)
                }
            }
        }
        return value is End ? nil : .some(value)
    }

    func close() {
        state.update {
            $0.isClosed = true
            while serveFirst(&$0.receivers, End()) {}
            for sender in $0.senders { sender.waiter.settle(.failure(Thrown("the channel is closed"))) }
        }
    }
}

//: newChannel
func newChannel(_ room: Any) throws -> Any {
    let channel = Channel(try integer(room))
    return List([channel, channel])
}

//: AsyncMutex
final class AsyncMutex: @unchecked Sendable {
    private let state = Shared<(isHeld: Bool, waiters: [Waiter])>((false, []))

    func acquired() async throws -> AsyncMutex {
        _ = try await Waiter.until { waiter in
            state.update {
                if $0.isHeld { $0.waiters.append(waiter) } else { $0.isHeld = waiter.settle(.success(())) }
            }
        }
        return self
    }

    func release() {
        state.update { $0.isHeld = serveFirst(&$0.waiters, ()) }
    }
}

//: SyncMutex
/// A semaphore, since the task may be on another thread when it lets go.
final class SyncMutex: @unchecked Sendable {
    private let semaphore = DispatchSemaphore(value: 1)

    func acquired() -> SyncMutex {
        semaphore.wait()
        return self
    }

    func release() { semaphore.signal() }
}

//: runBlocking
func runBlocking(_ work: Any) -> Any {
    let outcome = Signal()
    // The global queue would add threads only slowly.
    DispatchQueue(label: "blocking").async { outcome.set(Result { try call(work, []) }) }
    let waiting = Task { try await outcome.anyValue() }
    return Handle(detached: { try (await waiting.value as! Result<Any, Error>).get() })
}

//: callBack
func callBack(_ callback: Any, _ args: [Any]) async throws -> Any {
    let result = try call(callback, args)
    return result is Coroutine ? try await wait(result) : result
}

//: callAfter
func callAfter(_ delay: Duration, _ callback: Any) -> Any {
    let deadline = ContinuousClock.now + delay
    return Handle(detached: {
        try await Task.sleep(until: deadline)
        return try await callBack(callback, [])
    })
}

//: callThen
func callThen(_ source: Any, _ callback: Any) -> Any {
    Handle(detached: { try await callBack(callback, [wait(source)]) })
}

//: Ready
struct Ready {
    let value: Any
}

//: Pending
final class Pending: Sendable {
    static let poll = Pending()
}

//: Waker
final class Waker: Sendable {
    let woken = Shared(Signal())
}

//: pollUntilReady
func pollUntilReady(_ poll: Any) async throws -> Any {
    let waker = Waker()
    while true {
        let result = try call(poll, [waker])
        if let ready = result as? Ready { return ready.value }
        guard result is Pending else { throw Thrown("a poll function must return ready(value) or pending") }
        try await waker.woken.value.anyValue()
        waker.woken.value = Signal()
    }
}

//: programStart
let programStart = ContinuousClock.now

//: threadNumber
let threadsSeen = Shared<[pthread_t]>([])

func threadNumber() -> Int {
    threadsSeen.update {
        if !$0.contains(pthread_self()) { $0.append(pthread_self()) }
        return $0.firstIndex(of: pthread_self())!
    }
}
