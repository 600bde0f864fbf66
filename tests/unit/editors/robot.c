#include "tests/unit/editors/robot.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"

#include <dirent.h>
#include <getopt.h>
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

struct step {
    enum { WAIT, TAP, HOLD, TEXT, POINT, WHEEL, TOUCH, CALL } kind;
    int x, y;
    bool down;
    const char *text;
    void (*call)(fbk_kit *kit);
};

static struct step script[20000];
static int length, played;

static void add(struct step step)
{
    require(length < FBK_COUNT(script));
    script[length++] = step;
}

void tap(int key)
{
    add((struct step){ TAP, .x = key });
}

void taps(int key, int times)
{
    while (times-- > 0) tap(key);
}

void hold(int key, bool down)
{
    add((struct step){ HOLD, .x = key, .down = down });
}

void type_text(const char *text)
{
    add((struct step){ TEXT, .text = text });
}

void point_at(int x, int y)
{
    add((struct step){ POINT, .x = x, .y = y });
}

void turn_wheel(int up)
{
    add((struct step){ WHEEL, .y = up });
}

void touch(int x, int y, bool down)
{
    add((struct step){ TOUCH, .x = x, .y = y, .down = down });
}

void then(void (*call)(fbk_kit *kit))
{
    add((struct step){ CALL, .call = call });
}

void idle(int frames)
{
    while (frames-- > 0) add((struct step){ .kind = WAIT });
}

void click(int x, int y)
{
    point_at(x, y);
    tap(BTN_LEFT);
}

void drag(int from_x, int from_y, int to_x, int to_y)
{
    point_at(from_x, from_y);
    hold(BTN_LEFT, true);
    point_at((from_x + to_x) / 2, (from_y + to_y) / 2);
    point_at(to_x, to_y);
    hold(BTN_LEFT, false);
}

void answer(const char *text)
{
    type_text(text);
    tap(KEY_ENTER);
}

void choose_button(int to_the_right)
{
    taps(KEY_RIGHT, to_the_right);
    tap(KEY_ENTER);
}

void choose_in_menu(int menu, int item)
{
    tap(KEY_TAB);
    taps(KEY_RIGHT, menu);
    taps(KEY_DOWN, item);
    tap(KEY_ENTER);
}

static void inject_tap(fbk_input *input, int key)
{
    for (int down = 1; down >= 0; down--) {
        if (key & UI_CTRL) fbk_inject_key(input, KEY_LEFTCTRL, down);
        if (key & UI_SHIFT) fbk_inject_key(input, KEY_LEFTSHIFT, down);
        fbk_inject_key(input, key & UI_KEY_MASK, down);
    }
}

static bool in_scratch(const char *path)
{
    const char *scratch = getenv("SCRATCH");
    char real[4096];
    require(scratch && realpath(scratch, real));
    return *path != '/' || strstr(path, real) == path || strstr(path, scratch) == path;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names for --wrap */
bool __real_fbk_frame(fbk_kit *kit), __wrap_fbk_frame(fbk_kit *kit);
DIR *__real_opendir(const char *path), *__wrap_opendir(const char *path);
int __real_fbk_file_replace(const char *path, const void *data, size_t size, mode_t mode);
int __wrap_fbk_file_replace(const char *path, const void *data, size_t size, mode_t mode);

bool __wrap_fbk_frame(fbk_kit *kit)
{
    const struct step step = played < length ? script[played] : (struct step){ .kind = WAIT };
    if (played++ == length) raise(SIGTERM);
    switch (step.kind) {
    case WAIT: break;
    case TAP: inject_tap(kit->input, step.x); break;
    case HOLD: fbk_inject_key(kit->input, step.x, step.down); break;
    case TEXT: fbk_inject_text(kit->input, step.text); break;
    case POINT: fbk_inject_pointer(kit->input, step.x, step.y); break;
    case WHEEL: fbk_inject_wheel(kit->input, 0, step.y); break;
    case TOUCH: fbk_inject_touch(kit->input, 0, step.x, step.y, step.down); break;
    case CALL: step.call(kit); break;
    }
    return __real_fbk_frame(kit);
}

DIR *__wrap_opendir(const char *path)
{
    return in_scratch(path) ? __real_opendir(path) : NULL;
}

int __wrap_fbk_file_replace(const char *path, const void *data, size_t size, mode_t mode)
{
    return in_scratch(path) ? __real_fbk_file_replace(path, data, size, mode) : FBK_FAIL(EACCES, "not in SCRATCH");
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int usage_error(const struct command *command, const char *complaint)
{
    fail_msg("%s: %s", command->name, complaint);
    return EXIT_USAGE;
}

bool robot_run(const struct command *command, const char *arguments)
{
    char line[1024], *argv[12] = { 0 };
    int argc = 0;
    snprintf(line, sizeof line, "%s %s", command->name, arguments);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) argv[argc++] = word;
    optind = played = 0;
    const int status = command->run(argc, argv);
    const bool ended_itself = played <= length;
    length = 0;
    assert_int_equal(status, 0);
    return ended_itself;
}

int enter_new_home(void **state)
{
    (void)state;
    char home[4096];
    snprintf(home, sizeof home, "%s", scratch_path("XXXXXX"));
    length = 0;
    return !mkdtemp(home) || chdir(home) < 0 || setenv("HOME", home, true) < 0;
}

const char *contents_of(const char *path)
{
    static struct fbk_bytes file;
    free(file.data);
    file.data = NULL;
    require(fbk_file_read(path, 1 << 24, &file) == 0);
    return (const char *)file.data;
}

void write_text(const char *path, const char *text)
{
    require(fbk_file_replace(path, text, strlen(text), 0644) == 0);
}

int count_recovery_files(void)
{
    glob_t found = { 0 };
    glob(".local/state/fbkit/recovery/*/*", 0, NULL, &found);
    const int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}
