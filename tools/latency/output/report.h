/* A finished run as text and as JSON, and saved results as a web page. */
#ifndef TOOLS_LATENCY_OUTPUT_REPORT_H
#define TOOLS_LATENCY_OUTPUT_REPORT_H

#include "core/text/tree.h"
#include "tools/latency/run.h"

/* report.c */

void report_text(FILE *out, const struct run *run);
void report_json(FILE *out, const struct run *run);

/* page.c */

enum { PAGE_MOST_RESULTS = 32 };

/* Start with all zeros. */
struct page {
    struct fbk_tree results[PAGE_MOST_RESULTS];
    int count;
};

int page_add_file(struct page *page, const char *path);
int page_add_run(struct page *page, const struct run *run);

/* Lays the results' devices side by side. */
int page_write(struct page *page, const char *path);
void page_free(struct page *page);

#endif
