// Support code for C# on the one thread of a user interface.

//: import BlockingCollection
using System.Collections.Concurrent;

//: MessageLoop
// Stands in for the message loop of Windows Forms or WPF.
class MessageLoop : SynchronizationContext {
    readonly BlockingCollection<Action> messages = [];

    public static TaskScheduler Scheduler { get; private set; }

    public override void Post(SendOrPostCallback work, object state) => messages.Add(() => work(state));

    public static Task Run(Func<Task> entry) {
        var loop = new MessageLoop();
        SetSynchronizationContext(loop);
        Scheduler = TaskScheduler.FromCurrentSynchronizationContext();
        Task running = entry();
        while (!running.IsCompleted) loop.messages.Take()();
        return running;
    }
}

//: override CallbackScheduler
static TaskScheduler CallbackScheduler => MessageLoop.Scheduler;
