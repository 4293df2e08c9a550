#include "render/words.h"

#include <inttypes.h>
#include <string.h>

#include "base/wrap.h"
#include "explore/notation.h"

enum { TEXT_WIDTH = 60, ERROR_WIDTH = 200 };

void words_add_brief(Text *out, const char *bytes, size_t length, size_t width) {
    size_t kept = wrap_fit(bytes, length, width);
    if (kept < length)
        kept = wrap_fit(bytes, length, width - 1);
    size_t start = 0;
    for (size_t i = 0; i < kept; i++) {
        if (bytes[i] != '\n' && bytes[i] != '\t')
            continue;
        text_append_printable(out, bytes + start, i - start);
        text_add(out, bytes[i] == '\n' ? "\\n" : "\\t");
        start = i + 1;
    }
    text_append_printable(out, bytes + start, kept - start);
    text_add(out, kept < length ? "…" : "");
}

void words_add_source(Text *out, const Source *source, uint32_t line, size_t width) {
    size_t length;
    const char *bytes = source_line(source, line, &length);
    for (; length > 0 && (*bytes == ' ' || *bytes == '\t'); length--)
        bytes++;
    words_add_brief(out, bytes, length, width);
}

bool words_are_single(const Outcome *outcome, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        if (length == 0 || memchr(line, ' ', length))
            return false;
    }
    return true;
}

void words_add_output(Text *out, const Outcome *outcome, size_t count, size_t width) {
    size_t first = count;
    size_t length;
    for (size_t used = 0; first > 0; first--) {
        const char *line = outcome_line(outcome, first - 1, &length);
        used += text_display_width(line, length) + 1;
        if (used > width && first < count)
            break;
    }
    text_add(out, count == 0 ? NOTATION_NO_OUTPUT : first > 0 ? "… " : "");
    const char *separator = words_are_single(outcome, first, count) ? " " : " | ";
    for (size_t i = first; i < count; i++) {
        const char *line = outcome_line(outcome, i, &length);
        text_add(out, i > first ? separator : "");
        words_add_brief(out, line, length, width);
    }
}

void words_add_party(Text *out, Party party) {
    text_add(out, party.name ? party.name : "the runtime");
    if (party.id != NO_STRAND && party.id != 0)
        text_printf(out, "#%" PRIu32, party.id);
}

Party words_lead(const Event *event) {
    return event->actor.name ? event->actor : event->subject;
}

/* In a phrase, @ is the subject and $ is the text. */
static const char *phrase_of_decision(Decision decision) {
    switch (decision) {
    case CALL_MAKES_COROUTINE: return "make coroutine @";
    case AWAITED_CALL_INLINE:
    case AWAITED_CALL_IS_TASK: return "await @()";
    case FINISHED_GOES_ON: return "go straight on";
    case UNCONTENDED_SUSPENDS:
    case FINISHED_GIVES_WAY: return "give way";
    case OWNER_IS_PROGRAM: return "program owns @";
    case OWNER_IS_SCOPE: return "scope owns @";
    case LOSS_WAITS: return "leave @ to run";
    case LOSS_CANCELS: return "destroy @";
    case SCOPE_WAITS:
    case EXIT_WAITS: return "wait for @";
    case SCOPE_CANCELS:
    case EXIT_SWEEPS:
    case EXIT_CANCELS: return "destroy @";
    case SCOPE_TERMINATES:
    case LOSS_TERMINATES:
    case EXIT_TERMINATES:
    case EXIT_ABANDONS: return "terminate @";
    case GROUP_KEEPS_ERROR:
    case ERROR_STAYS: return "keep the error";
    case ERROR_FAILS_SCOPE: return "fail the scope";
    case ERROR_IS_FATAL: return "leave a fatal error";
    case CANCEL_THROWS: return "throw cancelled";
    case CANCEL_DROPS: return "be dropped";
    case CANCEL_PASSES_DOWN:
    case CANCEL_STARTS_AT_TOP:
    case CANCEL_HITS_ALL: return "spread from @";
    case CANCEL_STAYS: return "stay cancelled";
    case CANCEL_IS_SPENT: return "forget the cancel";
    case UNSTARTED_IS_SKIPPED: return "never start";
    case UNSTARTED_STARTS: return "start, cancelled";
    case REACHES_AWAITED:
    case REACHES_TREE:
    case REACHES_INLINE: return "look below @";
    case NOTICES_NEXT_TURN:
    case AWAIT_IGNORES:
    case NOTICES_NOTHING: return "notice nothing yet";
    case WAITERS_WAIT:
    case WAITERS_WAKE: return "finish the cancel";
    case EXPIRY_AWAITS_RESULT:
    case EXPIRY_DISCARDS:
    case EXPIRY_ABANDONS:
    case EXPIRY_LEAVES:
    case EXPIRY_DROPS: return "time out @";
    case JOIN_RETHROWS:
    case JOIN_KEEPS_WAITING:
    case JOIN_CANCELS:
    case JOIN_DROPS: return "@ fails the join";
    case READ_KEEPS_BYTES:
    case READ_LOSES_BYTES: return "cancel the read of @";
    case UNCONTENDED_GOES_ON: return "need not wait";
    case CHANNEL_HANDS_OVER:
    case LOCK_HANDS_OVER: return "hand over to @";
    case CHANNEL_RETRIES:
    case CHANNEL_RESERVES:
    case LOCK_RETRIES: return "let @ try again";
    case GROUP_WAITS: return "wait for the group";
    case GROUP_ABORTS: return "abort the group";
    case GROUP_FAILS: return "fail the group";
    case GENERATOR_CLOSES:
    case GENERATOR_CLOSES_LATER: return "close the generator";
    case GENERATOR_DROPS: return "drop the generator";
    case WRITE_TRIES:
    case WRITE_MAY_WAIT: return "write to a new stream";
    case LOSERS_GO_ON:
    case LOSERS_CANCELLED:
    case LOSER_IS_LEFT:
    case LOSERS_DROPPED: return "@ wins the race";
    case OPERAND_IS_MOVED: return "take @";
    case OPERAND_IS_BORROWED: return "borrow @";
    case VALUE_IS_REFUSED:
    case VALUE_PASSES: return "await a plain value";
    case RESULT_IS_HANDLE: return "give a handle";
    case RESULT_IS_ADOPTED: return "adopt the result";
    case WAITER_IS_QUEUED: return "leave @ in the queue";
    case WAITER_RUNS_INLINE: return "run @ inline";
    case PROMISE_IS_LEFT:
    case RECEIVE_IS_ABANDONED: return "end the wait of @";
    case PROMISE_IS_CANCELLED: return "cancel the promise";
    case PROMISE_HOLDS_WAITER:
    case BLOCKING_IS_OUTWAITED: return "leave @ waiting";
    case RECEIVE_CLOSES_CHANNEL: return "close the channel";
    default: return NULL;
    }
}

static const char *phrase_of_rule(const Event *event) {
    switch (event->rule) {
    case RULE_PRINT: return "print \"$\"";
    case RULE_WARNING: return "warning";
    case RULE_BLOCK_WAIT: return "start the entry";
    case RULE_BLOCK_DONE: return "exit";
    case RULE_ASYNC_APP:
    case RULE_APP: return "call @";
    case RULE_SPAWN: return "spawn @";
    case RULE_AWAIT:
    case RULE_AWAIT_TASK: return "await @";
    case RULE_SLEEP: return "sleep $ s";
    case RULE_YIELD: return "yield";
    case RULE_HOP: return "$ the actor";
    case RULE_CHOOSE: return "choose $";
    case RULE_SUSPEND: return event->inserted ? "wait for its scope" : "wait for $";
    case RULE_OS_IO: return "time passes";
    case RULE_SIGNAL: return event->text_length > 0 ? "$" : "timer fires";
    case RULE_WAKE: return event->subject.id == words_lead(event).id ? "ready" : "wake @";
    case RULE_SCHEDULE: return "run";
    case RULE_TASK_DONE: return "end: $";
    case RULE_SCOPE_EXIT: return "leave the scope";
    case RULE_DROP_HANDLE: return "drop handle of @";
    case RULE_CANCEL: return "cancel @";
    case RULE_CANCEL_NOTICE: return "notice the cancel";
    case RULE_CATCH_EXN: return "catch $";
    case RULE_THROW: return "throw $";
    case RULE_BLOCK: return "block the worker";
    case RULE_UNBLOCK: return "unblock @";
    case RULE_CLEANUP: return "clean up";
    case RULE_RETURN: return "return";
    default: return event->text_length > 0 ? "$" : rule_info(event->rule)->meaning;
    }
}

void words_add_phrase(Text *out, const Event *event) {
    const char *phrase = phrase_of_decision(event->decision);
    for (phrase = phrase ? phrase : phrase_of_rule(event); *phrase; phrase++) {
        if (*phrase == '@')
            words_add_party(out, event->subject);
        else if (*phrase == '$')
            words_add_brief(out, event->text, event->text_length, TEXT_WIDTH);
        else
            text_append(out, phrase, 1);
    }
}

void words_add_value(Text *out, Setting setting, uint32_t value) {
    const SettingValue *values = setting_info(setting)->values;
    if (values)
        text_add(out, values[value].spelling);
    else
        text_printf(out, "%" PRIu32, value);
}

void words_add_setting(Text *out, Setting setting, uint32_t value) {
    text_printf(out, "%s = ", setting_info(setting)->key);
    words_add_value(out, setting, value);
}

Decision words_next_alternative(Decision decision, Decision after, const Settings *settings) {
    const char *question = decision_info(decision)->question;
    for (Decision other = after == NO_DECISION ? 0 : after + 1; other < DECISION_COUNT; other++) {
        const DecisionInfo *info = decision_info(other);
        if (other != decision && strcmp(info->question, question) == 0 &&
            settings_get(settings, info->setting) != info->value)
            return other;
    }
    return NO_DECISION;
}

void words_add_explanation(Text *out, const Event *event, const Settings *settings) {
    Setting setting = decision_info(event->decision)->setting;
    words_add_setting(out, setting, settings_get(settings, setting));
    text_add(out, ": ");
    event_add_sentence(out, event, event->decision);

    Decision other = words_next_alternative(event->decision, NO_DECISION, settings);
    if (other != NO_DECISION) {
        const DecisionInfo *info = decision_info(other);
        text_add(out, "; under ");
        if (info->setting == setting)
            words_add_value(out, info->setting, info->value);
        else
            words_add_setting(out, info->setting, info->value);
        text_add(out, ", ");
        event_add_sentence(out, event, other);
    }
    text_add(out, ".");
}

void words_add_ending(Text *out, const Outcome *outcome) {
    if (outcome->ending != ENDING_LIMIT) {
        text_add(out, ending_name(outcome->ending));
        text_add(out, outcome->error.length > 0 ? ": " : "");
        words_add_brief(out, text_string(&outcome->error), outcome->error.length, ERROR_WIDTH);
    } else if (outcome->limit == LIMIT_SINK) {
        text_add(out, "not shown: the run goes on");
    } else {
        text_add(out, "stopped by ");
        notation_add_limit(out, outcome->limit);
    }
}
