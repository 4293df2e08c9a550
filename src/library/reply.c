/* Turns what a command wrote into the JSON that a call returns. */
#include "library/call.h"
#include "render/json.h"
#include "results/output.h"

/* `check` and `test` answer for a bad program too, and report no error of their own. A command that
 * has nothing to show, as when `find` finds nothing, can say so in JSON only by an error. */
static bool has_failed(const Pass *pass, Status status) {
    return pass->error && (status == STATUS_BAD_INPUT ||
                           (pass->answer.length == 0 && !pass->request.wants_transcript));
}

static json_t *json_of_transcript(const Pass *pass, Status status) {
    json_t *object = has_failed(pass, status) ? pass->error : json_object();
    json_object_update_new(object, json_pack("{si so so}", "status", (int)status, "stdout",
                                             json_of_text(&pass->answer), "stderr",
                                             json_of_text(&pass->messages)));
    return object;
}

char *reply_to(Call *call, Status status) {
    Pass *pass = &call->pass;
    bool was_stopped = call->host.has_stopped;
    if (was_stopped && status != STATUS_BAD_INPUT)
        status = STATUS_INCOMPLETE;
    bool is_transcript = pass->request.wants_transcript || has_failed(pass, status);
    if (!is_transcript && !was_stopped)
        return text_take(&pass->answer);

    json_t *object = is_transcript ? json_of_transcript(pass, status)
                                   : json_loads(text_string(&pass->answer), JSON_ALLOW_NUL, NULL);
    if (was_stopped)
        json_object_update_new(object, json_pack("{sb sb}", "complete", false, "stopped", true));
    Text reply = {0};
    output_add_json(&reply, object);
    return text_take(&reply);
}
