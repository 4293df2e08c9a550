// Which ways of running an async function make a new task?
// prints: direct-same async-let-new
func currentTask() async -> Int {
    withUnsafeCurrentTask { $0!.hashValue }
}

func compare() async {
    let caller = await currentTask()
    print(await currentTask() == caller ? "direct-same" : "direct-new")
    async let child = currentTask()
    print(await child == caller ? "async-let-same" : "async-let-new")
}

await compare()
