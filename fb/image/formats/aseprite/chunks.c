#include "fb/image/formats/aseprite/chunks.h"

enum { FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6 };

struct fbk_ase_bytes fbk_ase_take(struct fbk_ase_bytes *bytes, uint64_t size)
{
    if (size > bytes->size) {
        *bytes = (struct fbk_ase_bytes){ bytes->data, 0, true };
        return *bytes;
    }
    const struct fbk_ase_bytes taken = { bytes->data, (size_t)size, false };
    bytes->data += size;
    bytes->size -= (size_t)size;
    return taken;
}

uint32_t fbk_ase_number(struct fbk_ase_bytes *bytes, size_t size)
{
    const struct fbk_ase_bytes taken = fbk_ase_take(bytes, size);
    uint32_t number = 0;
    for (size_t i = 0; i < taken.size; i++) number |= (uint32_t)taken.data[i] << 8 * i;
    return number;
}

struct fbk_ase_bytes fbk_ase_string(struct fbk_ase_bytes *bytes)
{
    return fbk_ase_take(bytes, fbk_ase_number(bytes, 2));
}

bool fbk_is_aseprite(struct fbk_source source)
{
    return source.size >= 6 && fbk_little16(source.data + 4) == FBK_ASE_FILE_MAGIC &&
           (fbk_little32(source.data) == source.size || fbk_has_extension(source.name, ".ase") ||
            fbk_has_extension(source.name, ".aseprite"));
}

void fbk_ase_next_frame(struct fbk_ase_reader *reader)
{
    struct fbk_ase_bytes header = fbk_ase_take(&reader->frames, FRAME_HEADER_SIZE);
    const uint64_t size = fbk_ase_number(&header, 4);
    reader->frames.overrun |= fbk_ase_number(&header, 2) != FBK_ASE_FRAME_MAGIC;
    fbk_ase_take(&header, 2);
    reader->milliseconds = (int)fbk_ase_number(&header, 2);
    reader->chunks = fbk_ase_take(&reader->frames, size - FRAME_HEADER_SIZE);
}

bool fbk_ase_next_chunk(struct fbk_ase_reader *reader)
{
    if (reader->chunks.size == 0) return false;
    const uint64_t size = fbk_ase_number(&reader->chunks, 4);
    reader->type = (enum fbk_ase_chunk_type)fbk_ase_number(&reader->chunks, 2);
    reader->chunk = fbk_ase_take(&reader->chunks, size - CHUNK_HEADER_SIZE);
    return !reader->chunks.overrun;
}

int fbk_ase_open(struct fbk_ase_reader *reader, struct fbk_source source)
{
    if (source.size < FBK_ASE_HEADER_SIZE) return fbk_fail_truncated(source);
    *reader = (struct fbk_ase_reader){
        .source = source,
        .frame_count = fbk_little16(source.data + 6),
        .frames = { source.data + FBK_ASE_HEADER_SIZE, source.size - FBK_ASE_HEADER_SIZE, false },
    };
    struct fbk_ase_reader trial = *reader;
    for (int frame = 0; frame < trial.frame_count; frame++) {
        fbk_ase_next_frame(&trial);
        while (fbk_ase_next_chunk(&trial)) continue;
        if (!trial.frames.overrun && !trial.chunks.overrun) continue;
        return fbk_little32(source.data) > source.size
                   ? fbk_fail_truncated(source)
                   : fbk_fail_corrupt(source, "a frame's parts do not fit together");
    }
    return reader->frame_count ? 0 : fbk_fail_corrupt(source, "it has no frames");
}
