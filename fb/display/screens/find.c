#include "fb/display/screens/find.h"

#include "core/console/console.h"
#include "core/error.h"
#include "fb/display/screens/fbdev.h"

#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <linux/major.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

enum { DRM_DEVICE_MAJOR = 226 };

#define DISPLAY_NAMES \
    "auto, /dev/fbN, /dev/dri/cardN, a connector's name, terminal, window[:WxH[xBPP]] or memory[:WxH[xBPP]]"

#if !CONFIG_DRM
struct fbk_screen *fbk_kms_open(const char *path, const char *connector)
{
    FBK_FAIL_DROPPED(connector ? connector : path, DRM);
    return NULL;
}

struct fbk_screen *fbk_kms_open_beside(const struct fbk_screen *first, const char *connector)
{
    return fbk_kms_open(first->device, connector);
}
#endif

bool fbk_names_auto(const char *name)
{
    return strcasecmp(name, "auto") == 0;
}

/* Lists the framebuffers, then the cards. The caller must call globfree. */
static glob_t list_devices(void)
{
    glob_t found = { 0 };
    glob("/dev/fb[0-9]*", 0, NULL, &found);
    glob("/dev/dri/card[0-9]*", GLOB_APPEND, NULL, &found);
    return found;
}

int fbk_screen_each_device(void (*visit)(const char *path))
{
    glob_t devices = list_devices();
    const int count = (int)devices.gl_pathc;
    for (int i = 0; visit && i < count; i++) visit(devices.gl_pathv[i]);
    globfree(&devices);
    return count;
}

/* The path itself, or the card behind a framebuffer that DRM only emulates. */
static const char *hardware_of(const char *path, char card[FBK_NAME_SIZE])
{
    return !strstr(path, "/dri/") && fbk_fbdev_card(path, card) ? card : path;
}

static bool drives(const char *path, const struct fbk_screen *screen)
{
    char one[FBK_NAME_SIZE], other[FBK_NAME_SIZE];
    return strcmp(hardware_of(path, one), hardware_of(screen->device, other)) == 0;
}

/* `first` is the screen that a mirror must leave alone, or NULL. */
static struct fbk_screen *open_device(const char *path, bool is_card, const char *connector,
                                      const struct fbk_screen *first)
{
    if (!first || !drives(path, first)) return is_card ? fbk_kms_open(path, connector) : fbk_fbdev_open(path);
    if (is_card && first->kind == FBK_DISPLAY_KMS) return fbk_kms_open_beside(first, connector);
    return FBK_FAIL_NULL(ENXIO, "%s has the first screen", path);
}

/* A framebuffer that DRM only emulates stands for its card, which can flip pages. */
static struct fbk_screen *open_candidate(const char *path, bool avoid_kms, const struct fbk_screen *first)
{
    char card[FBK_NAME_SIZE];
    if (strstr(path, "/dri/"))
        return avoid_kms ? FBK_FAIL_NULL(ENXIO, "%s cannot show the picture", path)
                         : open_device(path, true, NULL, first);
    if (CONFIG_DRM && !avoid_kms && fbk_fbdev_card(path, card)) {
        struct fbk_screen *screen = open_device(card, true, NULL, first);
        const int code = -fbk_last_code();
        if (screen || code == EBUSY || code == ENXIO || code == EINVAL) return screen;
    }
    return open_device(path, false, NULL, first);
}

static struct fbk_screen *open_any(bool avoid_kms, const struct fbk_screen *first)
{
    char reason[FBK_ERROR_SIZE] = "there is no /dev/fb0 or /dev/dri/card0";
    int code = ENXIO;
    struct fbk_screen *screen = NULL;
    glob_t devices = list_devices();
    /* Reports the first failure that is not just a missing screen. The search stops if a desktop owns a device. */
    for (size_t i = 0; i < devices.gl_pathc && code != EBUSY; i++) {
        if ((screen = open_candidate(devices.gl_pathv[i], avoid_kms, first))) break;
        if (i > 0 && fbk_last_code() != -EBUSY && (code != ENXIO || fbk_last_code() == -ENXIO)) continue;
        code = -fbk_last_code();
        snprintf(reason, sizeof reason, "%s", fbk_error());
    }
    globfree(&devices);
    return screen ? screen : FBK_FAIL_NULL(code, "%s", reason);
}

struct named_device {
    char path[PATH_MAX];
    const char *connector;
    bool is_card;
};

static int resolve_connector(const char *name, struct named_device *device)
{
    char known[FBK_NOTE_SIZE] = "";
    glob_t found = { 0 };
    glob("/sys/class/drm/card*-*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !device->connector; i++) {
        const char *card = strrchr(found.gl_pathv[i], '/'), *dash = strchr(card, '-');
        fbk_add_note(known, "%s%s", *known ? "" : " The connectors here: ", dash + 1);
        if (strcasecmp(dash + 1, name) != 0) continue;
        snprintf(device->path, sizeof device->path, "/dev/dri%.*s", (int)(dash - card), card);
        device->connector = name;
        device->is_card = true;
    }
    globfree(&found);
    if (device->connector) return 0;
    /* A kiosk waits for a connector that may yet appear, but not for what cannot be one. */
    const int code = fnmatch("*-[0-9]*", name, 0) == 0 ? ENODEV : EINVAL;
    return FBK_FAIL(code, "there is no display '%s': use " DISPLAY_NAMES ".%s", name, known);
}

static int resolve(const char *name, struct named_device *device)
{
    *device = (struct named_device){ 0 };
    if (*name != '/' && CONFIG_DRM) return resolve_connector(name, device);
    if (*name != '/')
        return FBK_FAIL(EINVAL, "there is no display '%s': use " DISPLAY_NAMES ". A connector needs CONFIG_DRM=y",
                        name);
    struct stat node;
    if (!realpath(name, device->path) || stat(device->path, &node) < 0)
        return FBK_FAIL(strncmp(name, "/dev/", strlen("/dev/")) == 0 ? ENODEV : EINVAL,
                        "there is no display %s (%s): use " DISPLAY_NAMES, name, strerror(errno));
    device->is_card = major(node.st_rdev) == DRM_DEVICE_MAJOR;
    if (S_ISCHR(node.st_mode) && (device->is_card || major(node.st_rdev) == FB_MAJOR)) return 0;
    return FBK_FAIL(EINVAL, "%s is not a display: use " DISPLAY_NAMES, name);
}

struct fbk_screen *fbk_screen_find_device(const char *name, bool avoid_kms)
{
    struct named_device device;
    if (fbk_names_auto(name)) return open_any(avoid_kms, NULL);
    if (resolve(name, &device) < 0) return NULL;
    return open_device(device.path, device.is_card, device.connector, NULL);
}

struct fbk_screen *fbk_screen_find_second(const char *name, bool avoid_kms, const struct fbk_screen *first)
{
    struct named_device device;
    if (!first) return FBK_FAIL_NULL(ENXIO, "the first screen is missing");
    if (fbk_names_auto(name)) return open_any(avoid_kms, first);
    if (resolve(name, &device) < 0) return NULL;
    /* The game takes the mirror's screen while its own is off. When that comes back, it is to show the game too. */
    const bool is_taken = device.connector ? strcasecmp(name, first->connector) == 0 : drives(device.path, first);
    return is_taken ? open_any(avoid_kms, first) : open_device(device.path, device.is_card, device.connector, first);
}

bool fbk_screen_may_exist(const char *name)
{
    struct named_device device;
    return fbk_names_auto(name) || resolve(name, &device) != -EINVAL;
}

static bool has_value(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

/* This comes first, so that no VT is opened on a machine without a screen. */
static int check_devices_exist(const char *name)
{
    struct named_device device;
    if (!fbk_names_auto(name)) return resolve(name, &device);
    return fbk_screen_each_device(NULL) ? 0 : FBK_FAIL(ENXIO, "there is no /dev/fb0 or /dev/dri/card0");
}

static bool names_a_desktop(void)
{
    return has_value("DISPLAY") || has_value("WAYLAND_DISPLAY");
}

static bool starts_with(const char *name, const char *kind)
{
    return strncasecmp(name, kind, strlen(kind)) == 0;
}

bool fbk_screen_name_is_valid(const char *name)
{
    if (strcasecmp(name, "terminal") == 0 || strcasecmp(name, "window:full") == 0) return true;
    const char *kind = starts_with(name, "memory") ? "memory" : starts_with(name, "window") ? "window" : NULL;
    return kind ? fbk_screen_read_size(&(struct fbk_screen){ 0 }, kind, name) == 0 : fbk_screen_may_exist(name);
}

bool fbk_screen_choose_without_console(const char *name, bool locked, struct fbk_screen **screen)
{
    if (starts_with(name, "memory") || starts_with(name, "window")) {
        *screen = starts_with(name, "memory") ? fbk_memory_screen_open(name) : fbk_window_screen_open(name);
        return true;
    }
    /* A window that SSH forwards would be too slow to play in. */
    const bool wants_window = fbk_names_auto(name) && !locked && names_a_desktop() && !has_value("SSH_CONNECTION");
    *screen = wants_window ? fbk_window_screen_open("window") : NULL;
    return *screen;
}

struct fbk_screen *fbk_screen_choose(const char *name, bool locked)
{
    if (strcasecmp(name, "terminal") == 0) return fbk_terminal_screen_open();
    const bool may_use_terminal = fbk_names_auto(name) && !locked;
    struct fbk_screen *screen = NULL;
    if (may_use_terminal && names_a_desktop())
        fbk_set_error(EBUSY, "a desktop owns the screen");
    else if (check_devices_exist(name) == 0 && fbk_console_choose_vt() == 0)
        screen = fbk_screen_find_device(name, false);
    const int code = -fbk_last_code();
    if (screen || !may_use_terminal || code == EINVAL || code == ENOMEM) return screen;
    if (code != EBUSY && code != ENXIO)
        return FBK_FAIL_NULL(code, "%s. To play in this terminal instead, set FBKIT_DISPLAY=terminal", fbk_error());

    char reason[FBK_ERROR_SIZE];
    snprintf(reason, sizeof reason, "%s", fbk_error());
    screen = fbk_terminal_screen_open();
    if (screen || fbk_last_code() != -ENODEV) return screen;
    return FBK_FAIL_NULL(ENODEV,
                         "there is nowhere to show the game: %s, and %s. Run it on a console or in a terminal, or "
                         "without a picture with FBKIT_DISPLAY=memory",
                         reason, fbk_error());
}
