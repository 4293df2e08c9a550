/* The result of `fuzz`: the totals of one campaign for each profile. */
#ifndef AWAITLAB_VERIFY_CAMPAIGN_REPORT_H
#define AWAITLAB_VERIFY_CAMPAIGN_REPORT_H

#include <jansson.h>

#include "render/table.h"
#include "verify/campaign.h"

typedef struct {
    Table table;
    json_t *json; /* by profile */
} CampaignReport;

void campaign_report_begin(CampaignReport *report);
void campaign_report_add(CampaignReport *report, const char *profile, const Campaign *campaign);

/* Writes it as the command's answer. */
void campaign_report_write(CampaignReport *report, TableFormat format, bool as_json);
void campaign_report_free(CampaignReport *report);

#endif
