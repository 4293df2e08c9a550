// The toolkit for Swift. It has no lock or event, so these are queues of continuations.

//: import DispatchSemaphore or DispatchQueue
import class Dispatch.DispatchQueue
import class Dispatch.DispatchSemaphore

//: Group
/// A task group, and the results of its tasks in their order of ending.
final class Group: AnyHandle, @unchecked Sendable {
    private let open: Shared<TaskGroup<Void>?>
    private let finished = Shared<[Result<Any, Error>]>([])

    init(_ group: TaskGroup<Void>) { open = Shared(group) }

    func spawn<T>(in group: inout TaskGroup<Void>, _ op: @escaping @Sendable () async throws -> T) -> Handle<T> {
        Handle(in: &group) {
            let result: Result<T, Error>
            do { result = .success(try await op()) } catch { result = .failure(error) }
            self.finished.update { $0.append(result.map { $0 }) }
            return try result.get()
        }
    }

    func next(in group: inout TaskGroup<Void>) async throws -> Any? {
        guard await group.next() != nil else { return nil }
        return .some(try finished.update { $0.removeFirst() }.get())
    }

    func cancel() {
        open.update { $0?.cancelAll() }
    }

    /// A task group must not be touched once its block has ended.
    func finish(_ group: inout TaskGroup<Void>) async {
        await group.waitForAll()
        open.value = nil
    }

    func anyValue() async throws -> Any { throw Thrown("a group cannot be awaited") }
}

//: joinIfAsync
func joinIfAsync(_ result: Any, _ members: Group, in group: inout TaskGroup<Void>) -> Any {
    guard let coroutine = result as? Coroutine else { return result }
    return members.spawn(in: &group, coroutine.body)
}

//: Isolation
actor Isolation {}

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
/// Resumes the first waiter that still waits, if there is one.
func serveFirst(_ waiters: inout [Waiter]) -> Bool {
    while !waiters.isEmpty {
        if waiters.removeFirst().settle(.success(())) { return true }
    }
    return false
}

//: Signal
/// An event or a token.
final class Signal: AnyHandle, @unchecked Sendable {
    private let state = Shared<(isSet: Bool, waiters: [Waiter])>((false, []))

    func set() {
        state.update {
            $0.isSet = true
            while serveFirst(&$0.waiters) {}
        }
    }

    func cancel() { set() }

    func check() throws {
        if state.value.isSet { throw CancellationError() }
    }

    @discardableResult func anyValue() async throws -> Any {
        try await Waiter.until { waiter in
            state.update {
                if $0.isSet { waiter.settle(.success(())) } else { $0.waiters.append(waiter) }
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

//: Promise
/// A value that is given once. Each wait is a continuation, which no cancellation resumes.
final class Promise: AnyHandle, @unchecked Sendable {
    private let state = Shared<(given: Any?, waiters: [CheckedContinuation<Any, Never>])>((nil, []))

    func resolve(_ value: Any) {
        state.update {
            guard $0.given == nil else { return }
            $0.given = .some(value)
            for waiter in $0.waiters { waiter.resume(returning: value) }
        }
    }

    func anyValue() async -> Any {
        if let given = state.value.given { return given }
        return await withCheckedContinuation { waiter in
            state.update {
                if let given = $0.given { waiter.resume(returning: given) } else { $0.waiters.append(waiter) }
            }
        }
    }

    func cancel() {}
}

//: newPromise
func newPromise() -> Any {
    let promise = Promise()
    return List([Function(nil) { _, args in promise.resolve(args.first ?? ()) }, promise])
}

//: Channel
final class Channel: @unchecked Sendable {
    private let ends = AsyncStream.makeStream(of: Any.self)

    func send(_ value: Any) { ends.continuation.yield(value) }

    func next() async -> Any? {
        var iterator = ends.stream.makeAsyncIterator()
        return await iterator.next()
    }

    func close() { ends.continuation.finish() }
}

//: newChannel
/// An AsyncStream has no bound, unless it is told to discard values.
func newChannel(_ room: Any) -> Any {
    let channel = Channel()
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
        state.update { $0.isHeld = serveFirst(&$0.waiters) }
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
    let outcome = Promise()
    // The global queue would add threads only slowly.
    DispatchQueue(label: "blocking").async { outcome.resolve(Result { try call(work, []) }) }
    return Handle(detached: { try (await outcome.anyValue() as! Result<Any, Error>).get() })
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
