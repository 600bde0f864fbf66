#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "input/frame/recording.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_buffer(struct fbk_recorder *recorder)
{
    if (!recorder->failure) recorder->failure = -fbk_write_all(recorder->fd, recorder->buffer, recorder->length);
    recorder->written += (off_t)recorder->length;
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

int fbk_open_private(const char *path)
{
    struct stat status;
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0600);
    if (fd < 0) return -errno;
    if (fstat(fd, &status) == 0 && (!S_ISREG(status.st_mode) || (fchmod(fd, 0600) == 0 && ftruncate(fd, 0) == 0)))
        return fd;
    const int code = errno;
    close(fd);
    return -code;
}

struct fbk_recorder *fbk_recorder_open(const char *path, const struct fbk_recording_header *header)
{
    struct fbk_recorder *recorder = fbk_alloc(1, sizeof *recorder);
    if (!recorder) return NULL;
    recorder->path = fbk_format("%s", path);
    recorder->fd = recorder->path ? fbk_open_private(path) : -ENOMEM;
    recorder->failure = recorder->fd < 0 ? -recorder->fd : 0;
    for (const char *magic = FBK_RECORDING_MAGIC; *magic; magic++) put_byte(recorder, (unsigned)*magic);
    const uint64_t numbers[] = { FBK_RECORDING_VERSION, header->seed, (uint64_t)header->fps, (uint64_t)header->width,
                                 (uint64_t)header->height };
    for (int i = 0; i < FBK_COUNT(numbers); i++) put_number(recorder, numbers[i]);
    write_buffer(recorder);
    if (!recorder->failure) return recorder;
    fbk_recorder_close(recorder);
    return NULL;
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

int fbk_recorder_close(struct fbk_recorder *recorder)
{
    if (!recorder) return 0;
    put_frames(recorder);
    write_buffer(recorder);
    if (recorder->fd >= 0 && close(recorder->fd) < 0 && !recorder->failure) recorder->failure = errno;
    const int code = recorder->failure;
    const int result =
        code ? FBK_FAIL(code, "cannot write the recording %s: %s", recorder->path ? recorder->path : "", strerror(code))
             : 0;
    free(recorder->path);
    free(recorder);
    return result;
}
