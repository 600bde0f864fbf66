/* The pieces of the report's web page. */
#ifndef TOOLS_LATENCY_OUTPUT_HTML_H
#define TOOLS_LATENCY_OUTPUT_HTML_H

#include "core/text/tree.h"

#include <stdio.h>

/* In milliseconds. Plots that stand side by side share one. */
struct axis {
    double low, high;
};

/* All that comes before the page's own content. */
void html_head(FILE *out);

/* Writes any bytes as text. */
void html_text(FILE *out, const char *text);

/* A delay's histogram as SVG, and its figures. `delay` is its object in the JSON. */
void html_delay(FILE *out, fbk_node delay, struct axis axis);

#endif
