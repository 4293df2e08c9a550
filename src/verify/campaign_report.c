#include "verify/campaign_report.h"

#include <inttypes.h>

#include "base/memory.h"
#include "render/json.h"
#include "results/output.h"

void campaign_report_begin(CampaignReport *report) {
    static const char *const headings[] = {"PROFILE",    "RUNTIME",   "PROGRAMS", "RUNS",
                                           "MISMATCHES", "UNDECIDED", "SEEN"};
    report->table =
        (Table){.columns = COUNT_OF(headings), .has_heading = true, .colour = output_has_colour()};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_add(&report->table, headings[i]);
    report->json = json_object();
}

void campaign_report_add(CampaignReport *report, const char *profile, const Campaign *campaign) {
    const Totals *totals = &campaign->totals;
    const Text *version = &campaign->journal->version;
    double seen = totals->counted ? totals->share_seen / (double)totals->counted : 0;
    const uint64_t counts[] = {totals->programs, totals->runs, totals->mismatches,
                               totals->undecided};
    table_add(&report->table, profile);
    table_add(&report->table, text_string(version));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        text_printf(table_cell(&report->table), "%" PRIu64, counts[i]);
    text_printf(table_cell(&report->table), "%.0f%%", 100 * seen);
    json_object_set_new(report->json, profile,
                        json_pack("{so sI sI sI sI sI sI sf}", "runtime", json_of_text(version),
                                  "programs", (json_int_t)totals->programs, "runs",
                                  (json_int_t)totals->runs, "late", (json_int_t)totals->late_runs,
                                  "mismatches", (json_int_t)totals->mismatches, "undecided",
                                  (json_int_t)totals->undecided, "counted",
                                  (json_int_t)totals->counted, "seen", seen));
}

void campaign_report_write(CampaignReport *report, TableFormat format, bool as_json) {
    Text out = {0};
    if (as_json)
        output_add_json(&out, json_pack("{sO}", "profiles", report->json));
    else
        table_write(&report->table, format, &out);
    output_text(&out);
}

void campaign_report_free(CampaignReport *report) {
    table_free(&report->table);
    json_decref(report->json);
}
