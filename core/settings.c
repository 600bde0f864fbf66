#include "core/settings.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 65536, MAX_SETTINGS = 64, MAX_NAME = 32, MAX_VALUE = 256 };

/* The machine's file is read first, so that the user's lines replace its own. */
static struct stored_setting {
    char name[MAX_NAME], value[MAX_VALUE];
} stored[MAX_SETTINGS];
static char complaint[FBK_ERROR_SIZE];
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

/* The setting's entry, or else the first unused one. */
static struct stored_setting *entry_for(const char *name)
{
    for (int i = 0; i < MAX_SETTINGS; i++)
        if (!*stored[i].name || strcasecmp(stored[i].name, name) == 0) return &stored[i];
    return NULL;
}

/* NAME=value, as a shell or a systemd EnvironmentFile has it. */
static bool store_line(char *line)
{
    line = trim(line);
    if (!*line || *line == '#' || *line == ';') return true;
    if (strncmp(line, "export ", 7) == 0) line += 7;
    char *value = strchr(line, '=');
    if (!value) return false;
    *value = 0;
    const char *name = trim(line);
    value = trim(value + 1);
    const bool quoted = *value == '"' || *value == '\'';
    char *end = quoted ? strchr(value + 1, *value) : strstr(value, " #");
    if (end) *end = 0;
    value = trim(value + quoted);

    struct stored_setting *entry = entry_for(name);
    if (!entry || strncasecmp(name, "FBKIT_", 6) != 0 || strlen(name) >= MAX_NAME || strlen(value) >= MAX_VALUE)
        return false;
    memcpy(entry->name, name, strlen(name) + 1);
    memcpy(entry->value, value, strlen(value) + 1);
    return true;
}

void fbk_settings_read_text(char *text, const char *path)
{
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    for (int number = 1; text; number++)
        if (!store_line(strsep(&text, "\n")))
            snprintf(complaint, sizeof complaint, "%s, line %d: expected FBKIT_NAME=value", path, number);
}

static void read_file(const char *path)
{
    struct fbk_bytes bytes;
    if (!path || access(path, F_OK) < 0) return;
    if (fbk_file_read(path, MAX_FILE_BYTES, &bytes) < 0) {
        snprintf(complaint, sizeof complaint, "%s", fbk_error());
        return;
    }
    fbk_settings_read_text((char *)bytes.data, path);
    free(bytes.data);
}

static void read_files(void)
{
    read_file(FBK_SYSTEM_FOLDER "/fbkit.conf");
    if (!secure_getenv("HOME") && !secure_getenv("XDG_CONFIG_HOME")) return;
    char *path = fbk_user_config_path("fbkit.conf");
    read_file(path);
    free(path);
}

int fbk_settings_check(void)
{
    pthread_once(&files_once, read_files);
    return *complaint ? FBK_FAIL(EINVAL, "%s", complaint) : 0;
}

const char *fbk_setting(const char *name)
{
    const char *value = secure_getenv(name);
    if (value && *value) return value;
    pthread_once(&files_once, read_files);
    const struct stored_setting *entry = entry_for(name);
    return entry && *entry->value ? entry->value : NULL;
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
