#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/recording/format.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEPT_CRASHES = 9 };

struct fbk_recorder {
    int fd, failure;
    char *path;
    char *marker; /* the path of an empty file that exists until the recording is closed, or NULL */
    struct fbk_recording_memory memory;
    uint64_t frames; /* begun, and not yet in the buffer */
    uint8_t buffer[4096];
    size_t length;
    off_t written;

    uint8_t *early; /* what came before the file was opened */
    size_t early_size, early_capacity;
};

static void write_bytes(struct fbk_recorder *recorder, const uint8_t *bytes, size_t size)
{
    if (recorder->failure || !size) return;
    if (recorder->fd >= 0) {
        recorder->failure = -fbk_write_all(recorder->fd, bytes, size);
        recorder->written += (off_t)size;
        return;
    }
    uint8_t *longer = fbk_grow(recorder->early, &recorder->early_capacity, recorder->early_size + size, 1);
    if (!longer) {
        recorder->failure = ENOMEM;
        return;
    }
    memcpy(longer + recorder->early_size, bytes, size);
    recorder->early = longer;
    recorder->early_size += size;
}

static void write_buffer(struct fbk_recorder *recorder)
{
    write_bytes(recorder, recorder->buffer, recorder->length);
    recorder->length = 0;
}

static void put_byte(struct fbk_recorder *recorder, unsigned byte)
{
    if (recorder->length == sizeof recorder->buffer) write_buffer(recorder);
    recorder->buffer[recorder->length++] = (uint8_t)byte;
}

static void put_number(struct fbk_recorder *recorder, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) put_byte(recorder, (number & 0x7f) | 0x80);
    put_byte(recorder, (unsigned)number);
}

static void put_difference(struct fbk_recorder *recorder, int64_t difference)
{
    put_number(recorder, difference < 0 ? ~((uint64_t)difference << 1) : (uint64_t)difference << 1);
}

static void put_frames(struct fbk_recorder *recorder)
{
    if (!recorder->frames) return;
    put_byte(recorder, FBK_TAG_FRAMES);
    put_number(recorder, recorder->frames);
}

static void put_tag(struct fbk_recorder *recorder, unsigned tag)
{
    put_frames(recorder);
    recorder->frames = 0;
    put_byte(recorder, tag);
}

static int failure_of(const struct fbk_recorder *recorder)
{
    const int code = recorder->failure;
    return code ? FBK_FAIL(code, "cannot write the recording %s: %s", recorder->path ? recorder->path : "",
                           strerror(code))
                : 0;
}

struct fbk_recorder *fbk_recorder_new(void)
{
    struct fbk_recorder *recorder = fbk_alloc(1, sizeof *recorder);
    if (recorder) recorder->fd = -1;
    return recorder;
}

/* The earliest crashes stay, as the later ones are often their result. The last number gets the latest. */
static int keep_crash(const char *path)
{
    char *kept = fbk_format("%s.crash1", path);
    if (!kept) return -ENOMEM;
    for (char *digit = kept + strlen(kept) - 1; *digit < '0' + KEPT_CRASHES && access(kept, F_OK) == 0;) ++*digit;
    const int result = rename(path, kept) < 0 ? -errno : 0;
    free(kept);
    return result;
}

/* A marker that is already there means that the last run never closed its recording. Returns a descriptor or an errno.
 */
static int open_file(struct fbk_recorder *recorder)
{
    struct stat status;
    char *file = realpath(recorder->path, NULL);
    char *marker =
        file && stat(file, &status) == 0 && S_ISREG(status.st_mode) ? fbk_format("%s.unfinished", file) : NULL;
    const int kept = marker && status.st_size && access(marker, F_OK) == 0 ? keep_crash(file) : 0;
    free(marker);
    free(file);
    const int fd = kept < 0 ? kept : fbk_open_private(recorder->path);
    if (fd < 0 || fstat(fd, &status) < 0 || !S_ISREG(status.st_mode)) return fd;

    file = realpath(recorder->path, NULL); /* the game may change its folder */
    recorder->marker = file ? fbk_format("%s.unfinished", file) : NULL;
    if (recorder->marker) mknod(recorder->marker, S_IFREG | 0600, 0);
    free(file);
    return fd;
}

int fbk_recorder_open(struct fbk_recorder *recorder, const char *path, const struct fbk_recording_header *header)
{
    recorder->path = fbk_format("%s", path);
    recorder->fd = recorder->path ? open_file(recorder) : -ENOMEM;
    if (recorder->fd < 0) recorder->failure = -recorder->fd;
    for (const char *magic = FBK_RECORDING_MAGIC; *magic; magic++) put_byte(recorder, (unsigned)*magic);
    const uint64_t numbers[] = { FBK_RECORDING_VERSION, header->seed, (uint64_t)header->fps, (uint64_t)header->width,
                                 (uint64_t)header->height };
    for (int i = 0; i < FBK_COUNT(numbers); i++) put_number(recorder, numbers[i]);
    write_buffer(recorder);
    write_bytes(recorder, recorder->early, recorder->early_size);
    return failure_of(recorder);
}

void fbk_recorder_frame(struct fbk_recorder *recorder)
{
    recorder->frames++;
    recorder->memory.unchanged = 0;
}

void fbk_recorder_event(struct fbk_recorder *recorder, const fbk_event *event)
{
    const int32_t fields[FBK_EVENT_FIELDS] = { event->code, event->value, event->x,      event->y,
                                               event->dx,   event->dy,    event->device, event->player };
    int32_t *last = recorder->memory.fields[event->type];
    unsigned changed = event->time != 0;
    for (int i = 0; i < FBK_EVENT_FIELDS; i++) changed |= (unsigned)(fields[i] != last[i]) << (i + 1);
    put_tag(recorder, event->type);
    put_number(recorder, changed);
    if (event->time) {
        put_difference(recorder, event->time / 1000 - (int64_t)recorder->memory.microseconds);
        recorder->memory.microseconds = (uint64_t)(event->time / 1000);
    }
    for (int i = 0; i < FBK_EVENT_FIELDS; i++) {
        if (fields[i] != last[i]) put_difference(recorder, (int64_t)fields[i] - last[i]);
        last[i] = fields[i];
    }
}

void fbk_recorder_observe(struct fbk_recorder *recorder, int kind, const uint8_t *value, size_t size)
{
    struct fbk_remembered *last = &recorder->memory.observed[kind % FBK_OBSERVED_KINDS];
    const bool is_small = size <= sizeof last->bytes;
    size_t first = 0, end = size;
    while (is_small && first < end && value[first] == last->bytes[first]) first++;
    while (is_small && first < end && value[end - 1] == last->bytes[end - 1]) end--;
    if (is_small && first == end && size == last->size) {
        recorder->memory.unchanged++;
        return;
    }
    put_tag(recorder, FBK_TAG_OBSERVED + (unsigned)kind);
    const uint64_t numbers[] = { recorder->memory.unchanged, size, first, end - first };
    for (int i = 0; i < FBK_COUNT(numbers); i++) put_number(recorder, numbers[i]);
    for (size_t i = first; i < end; i++) put_byte(recorder, value[i]);
    recorder->memory.unchanged = 0;
    last->size = size;
    if (is_small && size) memcpy(last->bytes, value, size);
    write_buffer(recorder);
}

void fbk_recorder_flush(struct fbk_recorder *recorder)
{
    write_buffer(recorder);
    /* The count of idle frames only grows, so what comes next covers this draft of it. A pipe does without. */
    put_frames(recorder);
    if (recorder->length && !recorder->failure)
        (void)!pwrite(recorder->fd, recorder->buffer, recorder->length, recorder->written);
    recorder->length = 0;
}

uint64_t fbk_recorder_size(const struct fbk_recorder *recorder)
{
    return (uint64_t)recorder->written;
}

int fbk_recorder_close(struct fbk_recorder *recorder)
{
    if (!recorder) return 0;
    put_frames(recorder);
    write_buffer(recorder);
    if (recorder->fd >= 0 && close(recorder->fd) < 0 && !recorder->failure) recorder->failure = errno;
    if (recorder->marker) unlink(recorder->marker);
    const int result = failure_of(recorder);
    free(recorder->early);
    free(recorder->marker);
    free(recorder->path);
    free(recorder);
    return result;
}
