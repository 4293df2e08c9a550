// Support code for Swift. ../support.h describes the sections.

//: import Mutex
import Synchronization

//: import exit or nanosleep or pthread_self or vsnprintf
#if canImport(Glibc)
import func Glibc.exit
import func Glibc.fflush
import func Glibc.nanosleep
import func Glibc.pthread_self
import func Glibc.vsnprintf
import func Glibc.write
import struct Glibc.timespec
import typealias Glibc.pthread_t
#else
import Darwin
#endif

//: Thrown
struct Thrown: Error, @unchecked Sendable {
    let value: Any
    init(_ value: Any) { self.value = value }
}

//: Failure
class Failure: Error, @unchecked Sendable {
    let message: String
    var kind: String { "Error" }
    init(_ message: String) { self.message = message }
}

//: TimedOut
class TimedOut: Failure, @unchecked Sendable {
    override var kind: String { "Timeout" }
}

//: caught
func caught(_ error: Error) -> Any {
    (error as? Thrown)?.value ?? error
}

//: errorOf
func errorOf(_ value: Any) -> Error {
    value as? Error ?? Thrown(value)
}

//: plain
/// An error stands for its message.
func plain(_ value: Any) -> Any {
//: plain with Failure
    if let failure = value as? Failure { return failure.message }
//: plain
    return value is CancellationError ? "cancelled" : value
}

//: fail
func fail(_ error: Error) -> Never {
    fflush(nil)
    let message = "error: \(plain(caught(error)))\n"
    write(2, message, message.utf8.count)
    exit(1)
}

//: Shared
/// A variable that several threads may read and write.
final class Shared<T>: @unchecked Sendable {
    private let lock = Mutex(())
    private var stored: T

    init(_ value: T) { stored = value }

    var value: T {
        get { update { $0 } }
        set { update { $0 = newValue } }
    }

    func update<R>(_ body: (inout T) throws -> R) rethrows -> R {
        try lock.withLock { _ in try body(&stored) }
    }
}

//: withScope
/// Cancels the group's tasks when the body ends, and waits for them.
func withScope<T>(_ body: (inout TaskGroup<Void>) async throws -> T) async throws -> T {
    let result: Result<T, Error> = await withTaskGroup(of: Void.self) { group in
        defer { group.cancelAll() }
        do {
            return .success(try await body(&group))
        } catch {
            return .failure(error)
        }
    }
    return try result.get()
}

//: Handle
/// A task group gives no handles: this keeps a child's result, its waiters and a way to cancel it.
final class Handle<T>: AnyHandle, @unchecked Sendable {
    private struct State {
        var task: UnsafeCurrentTask?
        var isCancelled = false
        var result: Result<T, Error>?
        var waiters: [CheckedContinuation<T, Error>] = []
    }

    private let state = Shared(State())

    init() {}

    init(in group: inout TaskGroup<Void>, _ op: @escaping @Sendable () async throws -> T) {
        group.addTask { await self.run(op) }
    }

    init(detached op: @escaping () async throws -> T) {
        Task { await self.run(op) }
    }

    private func run(_ op: () async throws -> T) async {
        withUnsafeCurrentTask { task in
            state.update {
                $0.task = task
                if $0.isCancelled { task?.cancel() }
            }
        }
        let result: Result<T, Error>
        do { result = .success(try await op()) } catch { result = .failure(error) }
        let waiters = state.update {
            $0.task = nil
            $0.result = result
            return $0.waiters
        }
        for waiter in waiters { waiter.resume(with: result) }
    }

    func cancel() {
        state.update {
            $0.isCancelled = true
            $0.task?.cancel()
        }
    }

    var value: T {
        get async throws {
            if let result = state.value.result { return try result.get() }
            return try await withCheckedThrowingContinuation { waiter in
                state.update {
                    if let result = $0.result { waiter.resume(with: result) } else { $0.waiters.append(waiter) }
                }
            }
        }
    }

    func anyValue() async throws -> Any { try await value }
}

//: AnyHandle
protocol AnyHandle: AnyObject {
    func anyValue() async throws -> Any
    func cancel()
}

//: Operation
typealias Operation = @Sendable () async throws -> Any

//: join
func join(_ ops: [Operation]) async throws -> Any {
    try await withThrowingTaskGroup(of: (Int, Any).self) { group in
        for (index, op) in ops.enumerated() {
            group.addTask { (index, try await op()) }
        }
        var results = [Any](repeating: (), count: ops.count)
        for try await (index, result) in group { results[index] = result }
        return List(results)
    }
}

//: race
func race(_ ops: [Operation]) async throws -> Any {
    try await withThrowingTaskGroup(of: Any.self) { group in
        defer { group.cancelAll() }
        for op in ops { group.addTask { try await op() } }
        return try await group.next()!
    }
}

//: timeout
func timeout(_ limit: Duration, _ op: @escaping Operation, _ fallback: Any = ()) async throws -> Any {
    let timer: Operation = {
        try await Task.sleep(for: limit)
        return fallback
    }
    return try await race([op, timer])
}

//: failAfter
func failAfter(_ limit: Duration, _ op: @escaping Operation) async throws -> Any {
    let timer: Operation = {
        try await Task.sleep(for: limit)
        throw TimedOut("timed out")
    }
    return try await race([op, timer])
}

//: operations
func operations(_ list: Any) throws -> [Operation] {
    try members(list).map { op in { try await wait(op) } }
}

//: Function
final class Function: @unchecked Sendable {
    let arity: Int?
    let body: (Any, [Any]) throws -> Any

    init(_ arity: Int?, _ body: @escaping (Any, [Any]) throws -> Any) {
        self.arity = arity
        self.body = body
    }
}

//: Coroutine
/// A call of an async function value, which has yet to be awaited or started.
final class Coroutine: @unchecked Sendable {
    let body: () async throws -> Any
    init(_ body: @escaping () async throws -> Any) { self.body = body }
}

//: startIfAsync
func startIfAsync(_ result: Any, in group: inout TaskGroup<Void>) -> Any {
    guard let coroutine = result as? Coroutine else { return result }
    return Handle(in: &group, coroutine.body)
}

//: notAsync
func notAsync(_ result: Any) -> Any {
    precondition(!(result is Coroutine), "a closure that is not async has no group to start a task in")
    return result
}

//: call
func call(_ callee: Any, _ args: [Any]) throws -> Any {
    guard let function = callee as? Function else { throw Thrown("expected a function") }
    guard args.count == function.arity ?? args.count else { throw Thrown("wrong number of arguments") }
    return try function.body(function, args)
}

//: wait
func wait(_ op: Any) async throws -> Any {
    if op is Function { return try await wait(call(op, [])) }
    if let coroutine = op as? Coroutine { return try await coroutine.body() }
    guard let handle = op as? AnyHandle else { throw Thrown("expected something to await") }
    return try await handle.anyValue()
}

//: cancelAny
func cancelAny(_ value: Any) throws {
    guard let handle = value as? AnyHandle else { throw Thrown("expected a task") }
    handle.cancel()
}
