/* The fbkit command: finds the subcommand, and gives help. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/commands.h"
#include "tools/launcher/launcher.h"

#include <stdio.h>

static const struct command *const commands[] = {
    &backoff_command, &bench_command,   &convert_command, &doctor_command, &edit_command,  &keys_command,
    &latency_command, &lock_command,    &new_command,     &pack_command,   &paths_command, &reset_command,
    &run_command,     &service_command, &view_command,    &watch_command,
};

static int list_commands(FILE *out)
{
    fputs("Usage: fbkit [COMMAND [ARGUMENT]...]\n\n", out);
    for (int i = 0; i < FBK_COUNT(commands); i++) fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nWith no command, fbkit shows the launcher. `fbkit COMMAND --help` says more.\n", out);
    return out == stdout ? 0 : EXIT_USAGE;
}

int usage_error(const struct command *command, const char *complaint)
{
    if (complaint) fprintf(stderr, "fbkit %s: %s\n", command->name, complaint);
    fprintf(stderr, "%.*s\n`fbkit %s --help` says more.\n", (int)strcspn(command->help, "\n"), command->help,
            command->name);
    return EXIT_USAGE;
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int run(const struct command *command, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) return fputs(command->help, stdout) < 0;
        if ((command == &run_command || command == &watch_command) && *argv[i] != '-')
            break; /* the rest is the program's */
        /* getopt prints a wrong option as it stands, with any terminal escapes in it. */
        if (*argv[i] == '-' && fbk_make_printable(argv[i]))
            return usage_error(command, "an option holds a control character");
    }
    static char name[32];
    snprintf(name, sizeof name, "fbkit %s", command->name);
    argv[0] = name;
    const int status = command->run(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "%s: cannot write the output: %s\n", name, strerror(errno));
    return status ? status : 1;
}

int main(int argc, char **argv)
{
    if (argc < 2) return run_launcher();
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) return list_commands(stdout);
    if (strcmp(argv[1], "--version") == 0) return puts("fbkit " FBK_VERSION_TEXT) < 0;
    for (int i = 0; i < FBK_COUNT(commands); i++)
        if (strcmp(argv[1], commands[i]->name) == 0) return run(commands[i], argc - 1, argv + 1);
    fbk_make_printable(argv[1]);
    fprintf(stderr, "fbkit: there is no command '%s'\n", argv[1]);
    return list_commands(stderr);
}
