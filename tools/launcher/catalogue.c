#include "core/error.h"
#include "core/files/program.h"
#include "core/memory.h"
#include "core/settings.h"
#include "tools/launcher/launcher.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define GAME_PREFIX "fbkit-"

struct known {
    const char *name, *title, *blurb;
};

static const struct known games[] = {
    { "fbkit-shooter", "Nova Lance", "A shoot-'em-up: waves, power-ups and a boss" },
    { "fbkit-scroller", "Foxfire", "A platformer in three levels" },
    { "fbkit-quest", "Moonwell", "An island adventure, by day and night" },
    { "fbkit-brawl", "Iron Alley", "A street fight, for one or two" },
    { "fbkit-pong", "Pong", "First to eleven, for one or two" },
    { "fbkit-clock", "Clock", "Gongs, chimes and ten alarms" },
};

static const struct known tools[] = {
    { "edit", "Sprite editor", "Draw sprites, frames and palettes" },
    { "paths", "Path editor", "Lay out the paths that actors fly" },
    { "keys", "Keys", "See every device, set up a pad, calibrate touch" },
    { "latency", "Latency lab", "Measure input from the kernel to the screen" },
};

/* Takes over both. */
static char *first_readable(char *path, char *otherwise)
{
    const bool readable = path && access(path, R_OK) == 0;
    free(readable ? otherwise : path);
    return readable ? path : otherwise ? first_readable(otherwise, NULL) : NULL;
}

/* Where the game's own assets are. */
static char *find_picture(const char *program)
{
    const char *name = strrchr(program, '/') + 1;
    const int folder = (int)(name - program);
    return first_readable(fbk_format("%.*s../share/%s/launcher.png", folder, program, name),
                          fbk_format("%.*slauncher.png", folder, program));
}

static bool is_listed(const struct catalogue *catalogue, const char *program)
{
    for (int i = 0; i < catalogue->count; i++)
        if (strcmp(catalogue->entries[i].program, program) == 0) return true;
    return false;
}

static void add_game(struct catalogue *catalogue, const char *folder, const struct known *game)
{
    char *path = fbk_format("%s/%s", folder, game->name), *program = path ? realpath(path, NULL) : NULL;
    struct stat file;
    free(path);
    if (!program || stat(program, &file) < 0 || !S_ISREG(file.st_mode) || access(program, X_OK) < 0 ||
        catalogue->count == MAX_ENTRIES - FBK_COUNT(tools) || is_listed(catalogue, program)) {
        free(program);
        return;
    }
    struct entry *entry = &catalogue->entries[catalogue->count++];
    *entry = (struct entry){ .blurb = game->blurb, .program = program, .picture = find_picture(program) };
    snprintf(entry->title, sizeof entry->title, "%s", game->title);
    fbk_make_printable(entry->title);
    *entry->title = (char)toupper((unsigned char)*entry->title);
}

/* Those that are listed first, and the one that is no game. */
static bool is_own_program(const char *name)
{
    if (strcmp(name, "fbkit-deb") == 0) return true;
    for (int i = 0; i < FBK_COUNT(games); i++)
        if (strcmp(name, games[i].name) == 0) return true;
    return false;
}

static void add_folder(struct catalogue *catalogue, const char *folder, bool needs_prefix)
{
    struct dirent **names = NULL;
    const int count = folder ? scandir(folder, &names, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        const char *name = names[i]->d_name;
        const bool has_prefix = strncmp(name, GAME_PREFIX, strlen(GAME_PREFIX)) == 0;
        if (*name != '.' && (needs_prefix ? has_prefix && !is_own_program(name) : true))
            add_game(catalogue, folder, &(struct known){ name, name + (has_prefix ? strlen(GAME_PREFIX) : 0), "" });
        free(names[i]);
    }
    free(names);
}

static void add_users_games(struct catalogue *catalogue)
{
    char *own = fbk_user_data_path("games");
    char *search = fbk_format("%s", getenv("PATH") ? getenv("PATH") : "");
    char *packaged = fbk_format("%s/../share/fbkit/games", fbk_program_folder());
    add_folder(catalogue, own, false);
    add_folder(catalogue, packaged, false);
    add_folder(catalogue, FBK_SYSTEM_FOLDER "/games", false);
    add_folder(catalogue, fbk_program_folder(), true);
    for (char *rest = search, *folder; (folder = strsep(&rest, ":"));)
        if (*folder == '/') add_folder(catalogue, folder, true);
    free(search);
    free(packaged);
    free(own);
}

void catalogue_fill(struct catalogue *catalogue, bool with_tools)
{
    const char *folder = fbk_program_folder();
    for (int i = 0; i < FBK_COUNT(games); i++) add_game(catalogue, folder, &games[i]);
    add_users_games(catalogue);
    for (int i = 0; with_tools && i < FBK_COUNT(tools); i++) {
        struct entry *entry = &catalogue->entries[catalogue->count];
        *entry = (struct entry){ .blurb = tools[i].blurb, .command = tools[i].name };
        if (!(entry->program = fbk_format("%s/%s", folder, fbk_program_name()))) return;
        entry->picture = first_readable(fbk_format("%s/../share/fbkit/launcher/%s.png", folder, tools[i].name), NULL);
        snprintf(entry->title, sizeof entry->title, "%s", tools[i].title);
        catalogue->count++;
    }
}

void catalogue_clear(struct catalogue *catalogue)
{
    for (int i = 0; i < catalogue->count; i++) {
        free(catalogue->entries[i].program);
        free(catalogue->entries[i].picture);
    }
    catalogue->count = 0;
}
