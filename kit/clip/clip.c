#include "kit/clip/clip.h"

#include "core/error.h"
#include "core/files/program.h"
#include "core/memory.h"
#include "core/settings.h"
#include "core/thread.h"
#include "fb/image/gif.h"
#include "kit/clip/history.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { USUAL_SECONDS = 10, MOST_SECONDS = 120, WRITER_NICENESS = 5 };
enum { MOST_FPS = 50 }; /* browsers slow down a GIF that is faster */

int fbk_clip_read_setting(struct fbk_clip *clip, bool locked)
{
    int64_t seconds = -1;
    if (fbk_setting_number("FBKIT_GIF", 0, MOST_SECONDS, &seconds) < 0) return fbk_failure();
    clip->seconds = locked ? 0 : seconds < 0 ? USUAL_SECONDS : (int)seconds;
    if (seconds > 0) fbk_clip_start(clip);
    return 0;
}

void fbk_clip_start(struct fbk_clip *clip)
{
    clip->keeping = CONFIG_GIF && clip->seconds;
}

void fbk_clip_keep(struct fbk_clip *clip, const fbk_kit *kit, const fbk_pixels *pixels, int pixel_bytes)
{
    if (!clip->keeping || clip->writing) return;
    const bool is_new = !clip->history || !fbk_history_suits(clip->history, pixels->width, pixels->height, pixel_bytes);
    if (is_new) {
        clip->step = FBK_MAX((kit->fps + MOST_FPS - 1) / MOST_FPS, 1);
        clip->fps = kit->exact_fps / clip->step;
        fbk_history_free(clip->history);
        clip->history = fbk_history_new(pixels->width, pixels->height, pixel_bytes,
                                        FBK_MAX((int)(clip->seconds * clip->fps + 0.5), 1));
        clip->keeping = clip->history;
    }
    if (clip->history && (is_new || kit->ticks % (uint64_t)clip->step == 0))
        fbk_history_add(clip->history, fbk_rows_of(pixels), kit->palette, kit->raster);
}

static int write_pictures(const struct fbk_clip *clip)
{
    if (!CONFIG_GIF) return -ENOTSUP;
    const fbk_point size = fbk_history_size(clip->history);
    uint32_t *rgb = fbk_alloc((size_t)size.x * (size_t)size.y, sizeof *rgb);
    struct fbk_gif_writer *gif = rgb ? fbk_gif_start(clip->fd, clip->name, size.x, size.y) : NULL;
    int result = gif ? 0 : fbk_failure();
    for (int i = 0, count = fbk_history_rewind(clip->history); i < count; i++) {
        fbk_history_take(clip->history, result == 0 ? rgb : NULL);
        const int hundredths = (int)((i + 1) * 100 / clip->fps) - (int)(i * 100 / clip->fps);
        if (result == 0) result = fbk_gif_add(gif, rgb, hundredths);
    }
    free(rgb);
    return gif ? fbk_gif_finish(gif) : result;
}

static int create_file(struct fbk_clip *clip)
{
    int number = 0;
    do {
        snprintf(clip->name, sizeof clip->name, "%.100s-%d.gif", fbk_program_name(), ++number);
        clip->fd = open(clip->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (clip->fd < 0 && errno == EEXIST);
    return clip->fd < 0 ? FBK_FAIL(errno, "cannot write %s: %s", clip->name, strerror(errno)) : 0;
}

static void *write_file(void *argument)
{
    struct fbk_clip *clip = argument;
    (void)!nice(WRITER_NICENESS); /* on Linux, of this thread alone */
    int result = create_file(clip);
    if (result == 0) {
        result = write_pictures(clip);
        close(clip->fd);
        if (result < 0) unlink(clip->name);
    }
    snprintf(clip->outcome, sizeof clip->outcome, result == 0 ? "Saved %s" : "%.190s",
             result == 0 ? clip->name : fbk_error());
    clip->written = true;
    return NULL;
}

static void await_writer(struct fbk_clip *clip)
{
    if (clip->writing) pthread_join(clip->writer, NULL);
    clip->writing = false;
    clip->written = false;
}

/* Returns what to say. */
static const char *press(struct fbk_clip *clip)
{
    if (!CONFIG_GIF) return FBK_FAIL_DROPPED("saving a GIF", GIF), fbk_error();
    if (!clip->history) {
        fbk_clip_start(clip);
        return "Keeping pictures from now on. Ctrl+F10 saves them";
    }
    if (!clip->writing) clip->writing = fbk_thread_start(&clip->writer, "fbkit-gif", write_file, clip) == 0;
    return clip->writing ? "Saving a GIF" : fbk_error();
}

bool fbk_clip_serve(struct fbk_clip *clip, bool key_pressed, char message[FBK_MESSAGE_SIZE])
{
    const char *news = clip->written ? clip->outcome : NULL;
    if (news) await_writer(clip);
    if (key_pressed && clip->seconds) news = press(clip);
    if (news) snprintf(message, FBK_MESSAGE_SIZE, "%.*s", FBK_MESSAGE_SIZE - 1, news);
    return news;
}

void fbk_clip_close(struct fbk_clip *clip)
{
    await_writer(clip);
    fbk_history_free(clip->history);
}
