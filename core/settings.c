#include "core/settings.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/text/lines.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 65536, MAX_NAME = 32, MAX_VALUE = 256 };
#define PREFIX "FBKIT_"

/* Every setting, without its prefix. docs/environment.md describes them. */
/* clang-format off */
static const char *const known[] = {
    /* display */
    "DISPLAY", "ROTATE", "SCALE", "MODE", "SCHEDULE", "TERMINAL", "PLANE", "DEPTH",
    "MIRROR", "MIRROR_ROTATE", "MIRROR_SCALE",
    /* sound */
    "AUDIO", "AUDIO_LATENCY", "VOLUME",
    /* input */
    "PANEL",
    /* testing */
    "FRAMES", "SHOT", "RECORD", "RECORD_MINUTES", "REPLAY", "DATE", "CPU", "OVERLAY", "LATENCY", "GIF",
    /* kiosk */
    "LOCKED", "LAUNCHED", "STAFF_EXIT", "STAFF_PIN", "DIM", "BLANK"
};

/* clang-format on */

/* The files' values, in the order of `known`. The machine's file is read first, so the user's lines replace its own. */
static char values[FBK_COUNT(known)][MAX_VALUE];
static char first_fault[FBK_ERROR_SIZE];
static pthread_once_t files_once = PTHREAD_ONCE_INIT;

static char *user_path(const char *variable, const char *usual, const char *file)
{
    const char *folder = secure_getenv(variable), *home = secure_getenv("HOME");
    if (folder && *folder == '/') return fbk_format("%s/fbkit/%s", folder, file);
    if (home && *home) return fbk_format("%s/%s/fbkit/%s", home, usual, file);
    return FBK_FAIL_NULL(ENOENT, "there is no folder for %s: set HOME or %s", file, variable);
}

char *fbk_user_data_path(const char *file)
{
    return user_path("XDG_DATA_HOME", ".local/share", file);
}

char *fbk_user_config_path(const char *file)
{
    return user_path("XDG_CONFIG_HOME", ".config", file);
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text)) text++;
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1])) *--end = 0;
    return text;
}

static bool has_prefix(const char *name)
{
    return strncasecmp(name, PREFIX, strlen(PREFIX)) == 0;
}

/* The index in `known`, or -1. */
static int find_known(const char *name)
{
    for (int i = 0; has_prefix(name) && i < FBK_COUNT(known); i++)
        if (strcasecmp(name + strlen(PREFIX), known[i]) == 0) return i;
    return -1;
}

/* Levenshtein's: how many letters must be added, dropped or changed. `right` is shorter than MAX_NAME. */
static int edit_distance(const char *typed, size_t typed_length, const char *right)
{
    const int length = (int)strlen(right);
    int row[MAX_NAME];
    for (int j = 0; j <= length; j++) row[j] = j;
    for (size_t i = 0; i < typed_length; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            const int changed = diagonal + (toupper((unsigned char)typed[i]) != right[j - 1]);
            diagonal = row[j];
            row[j] = FBK_MIN(changed, FBK_MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

/* The setting that a name was probably meant for, or NULL. Three letters are too few to tell. */
static const char *probably_meant(const char *name, size_t length)
{
    if (has_prefix(name)) name += strlen(PREFIX), length -= strlen(PREFIX);
    const char *best = NULL;
    for (int i = 0, least = MAX_NAME; i < FBK_COUNT(known); i++) {
        const int distance = edit_distance(name, length, known[i]), letters = (int)strlen(known[i]);
        if (distance < least && 3 * distance <= letters && (letters > 3 || !distance))
            least = distance, best = known[i];
    }
    return best;
}

/* NAME=value, as a shell or a systemd EnvironmentFile has it. */
static int store_line(char *line)
{
    if (strncmp(line, "export", 6) == 0 && isblank((unsigned char)line[6])) line += 6;
    char *value = strchr(line, '=');
    if (!value) return FBK_FAIL(EINVAL, "expected FBKIT_NAME=value");
    *value = 0;
    const char *name = trim(line);
    value = trim(value + 1);
    const bool quoted = *value == '"' || *value == '\'';
    char *end = quoted ? strchr(value + 1, *value) : value;
    if (!end) return FBK_FAIL(EINVAL, "the value's quotation mark is not closed");
    while (!quoted && *end && !(*end == '#' && (end == value || isblank((unsigned char)end[-1])))) end++;
    const char *after = quoted ? trim(end + 1) : "";
    if (*after && *after != '#' && *after != ';') return FBK_FAIL(EINVAL, "'%.40s' follows the quoted value", after);
    *end = 0;
    value = trim(value + quoted);

    const int index = find_known(name);
    const char *meant = index < 0 ? probably_meant(name, strlen(name)) : NULL;
    if (meant) return FBK_FAIL(EINVAL, "there is no setting %.40s: did you mean " PREFIX "%s?", name, meant);
    if (index < 0) return FBK_FAIL(EINVAL, "there is no setting %.40s: `man 7 fbkit` lists them", name);
    if (strlen(value) >= MAX_VALUE) return FBK_FAIL(EINVAL, "a value has at most %d bytes", MAX_VALUE - 1);
    memcpy(values[index], value, strlen(value) + 1);
    return 0;
}

static void note_fault(void)
{
    if (!*first_fault) snprintf(first_fault, sizeof first_fault, "%s", fbk_error());
}

void fbk_settings_read_text(char *text, size_t size, const char *path)
{
    struct fbk_lines lines;
    if (fbk_lines_start(&lines, path, text, size) < 0) {
        note_fault();
        return;
    }
    while (fbk_lines_next_uncommented(&lines)) {
        if (*lines.text == ';' || store_line(fbk_lines_cut(&lines, text)) == 0) continue;
        fbk_set_error(EINVAL, "%s, line %d: %s", path, lines.number, fbk_error());
        note_fault();
    }
}

static void read_file(const char *path)
{
    struct fbk_bytes bytes;
    if (fbk_file_read(path, MAX_FILE_BYTES, &bytes) < 0)
        note_fault();
    else
        fbk_settings_read_text((char *)bytes.data, bytes.size, path);
    free(bytes.data);
}

static void read_files(void)
{
    /* The machine's file may hold the lock, so one that is out of reach is a fault. A home may well be out of reach. */
    const char *machine = FBK_SYSTEM_FOLDER "/fbkit.conf";
    if (access(machine, F_OK) == 0 || errno == EACCES) read_file(machine);
    /* The user's file comes last, as it has the volume that staff chose in a kiosk's service menu. */
    const char *named = secure_getenv("FBKIT_CONFIG");
    if (named && *named) read_file(named);
    char *path = secure_getenv("HOME") || secure_getenv("XDG_CONFIG_HOME") ? fbk_user_config_path("fbkit.conf") : NULL;
    if (path && access(path, F_OK) == 0) read_file(path);
    free(path);
}

/* Scripts may have FBKIT_ variables of their own, so only a name that is close to a setting's is refused. */
static int check_environment(void)
{
    for (char **entry = environ; entry && *entry; entry++) {
        const size_t length = strcspn(*entry, "=");
        const char *meant = has_prefix(*entry) ? probably_meant(*entry, length) : NULL;
        if (!meant || (strncmp(*entry, PREFIX, strlen(PREFIX)) == 0 && length == strlen(PREFIX) + strlen(meant) &&
                       strncmp(*entry + strlen(PREFIX), meant, strlen(meant)) == 0))
            continue;
        return FBK_FAIL(EINVAL, "the environment has %.*s, which is no setting: did you mean " PREFIX "%s?",
                        (int)length, *entry, meant);
    }
    return 0;
}

int fbk_settings_check(void)
{
    pthread_once(&files_once, read_files);
    return *first_fault ? FBK_FAIL(EINVAL, "%s", first_fault) : check_environment();
}

const char *fbk_setting(const char *name)
{
    const char *value = secure_getenv(name);
    if (value && *value) return value;
    pthread_once(&files_once, read_files);
    const int index = find_known(name);
    return index >= 0 && *values[index] ? values[index] : NULL;
}

int fbk_setting_choice(const char *name, const char *const *choices, int unset)
{
    const char *value = fbk_setting(name);
    if (!value) return unset;
    char list[256] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(value, choices[i]) == 0) return i;
        const char *separator = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", separator, choices[i]);
    }
    return FBK_FAIL(EINVAL, "%s is '%s': use %s", name, value, list);
}

int fbk_setting_number(const char *name, int64_t low, int64_t high, int64_t *number)
{
    const char *value = fbk_setting(name);
    if (!value) return 0;
    char *end;
    errno = 0;
    const long long parsed = strtoll(value, &end, 10);
    if (errno || end == value || *end || parsed < low || parsed > high)
        return FBK_FAIL(EINVAL, "%s is '%s': use a whole number from %lld to %lld", name, value, (long long)low,
                        (long long)high);
    *number = parsed;
    return 0;
}

int fbk_setting_locked(void)
{
    return fbk_setting_choice("FBKIT_LOCKED", (const char *const[]){ "0", "1", NULL }, 0);
}

bool fbk_setting_launched(void)
{
    return secure_getenv("FBKIT_LAUNCHED");
}
