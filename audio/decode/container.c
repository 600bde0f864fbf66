#include "audio/decode/container.h"

#include "core/memory.h"
#include "core/text/number.h"

#include <strings.h>

enum {
    CHUNK_HEADER = 8,
    OGG_PAGE_HEADER = 27,
    OGG_HEADER_PAGES = 3,
    FLAC_COMMENTS = 4,
    UNKNOWN_SIZE = 0x7f000000, /* a writer to a pipe claims this much or more */
    LONGEST_TAG = 64
};

static bool has_at(struct fbk_file_head head, size_t at, const char *text)
{
    return at <= head.size && strlen(text) <= head.size - at && memcmp(head.data + at, text, strlen(text)) == 0;
}

/* 0 if it lies past the end. */
static uint64_t number_at(struct fbk_file_head head, size_t at, size_t bytes, bool big_endian)
{
    uint64_t number = 0;
    for (size_t i = 0; at <= head.size && bytes <= head.size - at && i < bytes; i++)
        number = number << 8 | head.data[at + (big_endian ? i : bytes - 1 - i)];
    return number;
}

static bool overruns(struct fbk_file_head head, uint64_t at, uint64_t size)
{
    return size < UNKNOWN_SIZE && at + size > head.file_size;
}

/* WAV and AIFF. Only the size of the samples counts: writers often get the whole file's wrong. */
static struct fbk_container inspect_chunks(struct fbk_file_head head, bool big_endian)
{
    uint64_t at = 12, size = 0;
    for (; at + CHUNK_HEADER <= head.size; at += CHUNK_HEADER + size + size % 2) {
        size = number_at(head, (size_t)at + 4, 4, big_endian);
        if (has_at(head, (size_t)at, "data") || has_at(head, (size_t)at, "SSND")) break;
    }
    if (at + CHUNK_HEADER > head.size) return (struct fbk_container){ 0 }; /* libsndfile will judge it */
    if (has_at(head, 0, "RF64")) size = number_at(head, 28, 8, false);
    const uint64_t start = at + CHUNK_HEADER, whole = number_at(head, 4, 4, big_endian);
    const bool unfilled = size == 0 && has_at(head, 8, "WAVE") && (whole <= start || whole >= UNKNOWN_SIZE);
    return (struct fbk_container){ overruns(head, start, size), unfilled ? (size_t)at + 4 : 0 };
}

struct ogg_page {
    size_t body, end;
};

/* Its end may lie past the head's. */
static struct ogg_page ogg_page_at(struct fbk_file_head head, size_t at)
{
    const size_t table = at + OGG_PAGE_HEADER, body = table + (size_t)number_at(head, table - 1, 1, false);
    size_t end = body;
    for (size_t i = table; i < body && i < head.size; i++) end += head.data[i];
    return (struct ogg_page){ body, end };
}

struct fbk_container fbk_container_inspect(struct fbk_file_head head)
{
    if (has_at(head, 0, "RIFF") || has_at(head, 0, "RF64")) return inspect_chunks(head, false);
    if (has_at(head, 0, "RIFX") || has_at(head, 0, "FORM")) return inspect_chunks(head, true);
    bool cut_short = false;
    if (has_at(head, 0, ".snd")) cut_short = overruns(head, number_at(head, 4, 4, true), number_at(head, 8, 4, true));
    if (has_at(head, 0, "riff")) cut_short = overruns(head, 0, number_at(head, 16, 8, false)); /* Wave64 */
    /* libsndfile 1.2.0 leaks memory when an OGG file's headers are cut short. */
    for (size_t page = 0, at = 0; has_at(head, 0, "OggS") && page < OGG_HEADER_PAGES; page++) {
        at = ogg_page_at(head, at).end;
        cut_short = at > head.file_size;
    }
    return (struct fbk_container){ .cut_short = cut_short };
}

/* A count of frames, or a time such as 1:02.5. -1 if it is neither. */
static int64_t tag_frames(const char *text, int rate)
{
    const bool is_time = strpbrk(text, ":.");
    double value = 0;
    for (const char *before = NULL; text != before; text += *text == ':') {
        before = text;
        value = value * 60 + fbk_read_number(&text);
        if (!*text && text != before) {
            const double frames = is_time ? value * rate + 0.5 : value;
            return frames >= 0 && frames <= INT32_MAX ? (int64_t)frames : -1;
        }
    }
    return -1;
}

/* A Vorbis comment block: a vendor's name, a count, and that many NAME=value texts, each after its length. */
static struct fbk_loop read_comments(struct fbk_file_head block, size_t at, int rate)
{
    int64_t start = 0, end = 0, length = 0;
    uint64_t next = at + 4 + number_at(block, at, 4, false);
    uint64_t count = next < block.size ? number_at(block, (size_t)next, 4, false) : 0;
    for (next += 4; count-- && next + 4 <= block.size;) {
        const uint64_t size = number_at(block, (size_t)next, 4, false);
        const uint8_t *bytes = block.data + next + 4;
        next += 4 + size;
        char tag[LONGEST_TAG] = "";
        if (size >= sizeof tag || next > block.size) continue;
        memcpy(tag, bytes, (size_t)size);
        if (strncasecmp(tag, "LOOP", 4) != 0) continue;
        const char *name = tag + 4 + (tag[4] == '_' || tag[4] == '-');
        if (strncasecmp(name, "START=", 6) == 0) start = tag_frames(name + 6, rate);
        if (strncasecmp(name, "END=", 4) == 0) end = tag_frames(name + 4, rate), length = 0;
        if (strncasecmp(name, "LENGTH=", 7) == 0) length = tag_frames(name + 7, rate), end = 0;
    }
    if (start < 0 || end < 0 || length < 0) return (struct fbk_loop){ 0 };
    return (struct fbk_loop){ start, length ? start + length : end };
}

/* The comments start the second page, and with a picture among them they run over several. */
static struct fbk_loop read_ogg_comments(struct fbk_file_head head, int rate)
{
    enum { FLAGS = 5, CONTINUES = 1 };
    uint8_t *joined = fbk_alloc_unzeroed(head.size, 1);
    struct fbk_file_head block = { .data = joined };
    size_t at = ogg_page_at(head, 0).end;
    while (joined && has_at(head, at, "OggS") && (!block.size || number_at(head, at + FLAGS, 1, false) & CONTINUES)) {
        const struct ogg_page page = ogg_page_at(head, at);
        if (page.end > head.size) break;
        memcpy(joined + block.size, head.data + page.body, page.end - page.body);
        block.size += page.end - page.body;
        at = page.end;
    }
    const size_t start = has_at(block, 0, "\3vorbis") ? 7 : has_at(block, 0, "OpusTags") ? 8 : 0;
    const struct fbk_loop loop = start ? read_comments(block, start, rate) : (struct fbk_loop){ 0 };
    free(joined);
    return loop;
}

struct fbk_loop fbk_container_loop_tags(struct fbk_file_head head, int rate)
{
    enum { LAST_BLOCK = 0x80 };
    if (has_at(head, 0, "OggS")) return read_ogg_comments(head, rate);
    for (size_t at = 4; has_at(head, 0, "fLaC") && at < head.size; at += 4 + (size_t)number_at(head, at + 1, 3, true)) {
        if ((head.data[at] & ~LAST_BLOCK) == FLAC_COMMENTS) return read_comments(head, at + 4, rate);
        if (head.data[at] & LAST_BLOCK) break;
    }
    return (struct fbk_loop){ 0 };
}
