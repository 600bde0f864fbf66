/* The subcommands of `fbkit`. Each defines its own struct, and has a line here and in main.c. */
#ifndef TOOLS_COMMANDS_H
#define TOOLS_COMMANDS_H

#include <fbkit/base.h>

enum { EXIT_USAGE = 2 };

struct command {
    const char *name;
    const char *summary; /* one line, for the list of commands */
    const char *help;    /* for --help and the manual page. Its first line is "Usage: fbkit NAME ..." */
    /* argv[0] is "fbkit NAME", for getopt_long's messages and fbk_perror. Returns the exit status. */
    int (*run)(int argc, char **argv);
};

/* Prints the complaint, if there is one, and the command's usage line. Returns EXIT_USAGE. */
int usage_error(const struct command *command, const char *complaint);

extern const struct command backoff_command;
extern const struct command bench_command;
extern const struct command convert_command;
extern const struct command doctor_command;
extern const struct command edit_command;
extern const struct command keys_command;
extern const struct command latency_command;
extern const struct command lock_command;
extern const struct command new_command;
extern const struct command pack_command;
extern const struct command paths_command;
extern const struct command reset_command;
extern const struct command run_command;
extern const struct command service_command;
extern const struct command view_command;
extern const struct command watch_command;

#endif
