#include "render/history.h"

typedef struct {
    History *history;
    size_t most;
    Observer also;
} Recorder;

static bool on_step(void *context, const Event *event) {
    Recorder *recorder = context;
    return history_add(recorder->history, event, recorder->most) &&
           (!recorder->also.step || recorder->also.step(recorder->also.context, event));
}

static void on_settled(void *context) {
    const Recorder *recorder = context;
    recorder->also.settled(recorder->also.context);
}

void history_record(History *history, const Trace *trace, const TracedRun *run,
                    const Settings *settings, size_t most, Observer also) {
    Recorder recorder = {history, most, also};
    trace_follow(trace, run, settings,
                 (Observer){on_step, also.settled ? on_settled : NULL, &recorder},
                 &history->outcome);
}
