// What a Swift program reports to `verify`. ../../verify/record.h describes it.

//: record
nonisolated(unsafe) var began = ContinuousClock.now

func record(_ kind: String, _ text: String) {
    let micros = Int((ContinuousClock.now - began) / .microseconds(1))
    let line = "\(kind) \(micros) \(text.utf8.count) \(text)\n"
    write(1, line, line.utf8.count)
}

//: currentInstant
let instants = Shared([0.0])

func currentInstant() -> Double {
    let reached = ((ContinuousClock.now - began) / .seconds(1) + 0.01) / Double(CommandLine.arguments[1])!
    return instants.value.filter { $0 <= reached }.max()!
}

//: scaled
func scaled(_ seconds: Double) -> Double {
//: scaled with currentInstant
    let deadline = ((currentInstant() + seconds) * 1e9).rounded() / 1e9
    instants.update { $0.append(deadline) }
//: scaled
    let real = seconds * Double(CommandLine.arguments[1])!
    record("T", "\(real)")
    return real
}

//: serve
func serve(_ programs: [() async throws -> Void]) async {
    _ = show(List([0.5]))  // The first dynamic cast takes long enough to make a run late.
    began = ContinuousClock.now
    record("B", "")
    do {
        try await programs[Int(CommandLine.arguments[2])!]()
        record("O", "")
    } catch {
        record("E", show(caught(error)))
    }
    exit(0)
}
