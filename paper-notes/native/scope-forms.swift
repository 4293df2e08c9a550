// Three ways to start a task and leave without awaiting it.
// prints: async-let-cancelled left group-finished left left task-finished
func work(_ tag: String) async {
    do {
        try await Task.sleep(for: .milliseconds(500))
        print(tag + "-finished")
    } catch {
        print(tag + "-cancelled")
    }
}

func withAsyncLet() async {
    async let _ = work("async-let")
}

func withGroup() async {
    await withTaskGroup(of: Void.self) { group in
        group.addTask { await work("group") }
    }
}

func withTask() async -> Task<Void, Never> {
    Task { await work("task") }
}

await withAsyncLet()
print("left")
await withGroup()
print("left")
let task = await withTask()
print("left")
await task.value
