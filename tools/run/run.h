/* What `fbkit run` and its adapters agree on. */
#ifndef TOOLS_RUN_RUN_H
#define TOOLS_RUN_RUN_H

/* Holds the number of a socket. An adapter sends a byte there when the program reaches it. */
#define RUN_REPORT_VARIABLE "FBKIT_RUN_REPORT"

#endif
