/* The container of Aseprite's own files: a header, then frames that are made of chunks. */
#ifndef FB_IMAGE_FORMATS_ASEPRITE_CHUNKS_H
#define FB_IMAGE_FORMATS_ASEPRITE_CHUNKS_H

#include "fb/source.h"

enum { FBK_ASE_HEADER_SIZE = 128, FBK_ASE_FILE_MAGIC = 0xa5e0, FBK_ASE_FRAME_MAGIC = 0xf1fa };

enum fbk_ase_chunk_type {
    FBK_ASE_OLD_PALETTE = 0x0004,
    FBK_ASE_SIX_BIT_PALETTE = 0x0011,
    FBK_ASE_LAYER = 0x2004,
    FBK_ASE_CEL = 0x2005,
    FBK_ASE_TAGS = 0x2018,
    FBK_ASE_PALETTE = 0x2019,
    FBK_ASE_SLICE = 0x2022,
    FBK_ASE_TILESET = 0x2023
};

/* Bytes that are read from the front. Reading past their end gives zeros, and sets `overrun`. */
struct fbk_ase_bytes {
    const uint8_t *data;
    size_t size;
    bool overrun;
};

struct fbk_ase_bytes fbk_ase_take(struct fbk_ase_bytes *bytes, uint64_t size);

/* An unsigned number of 1, 2 or 4 bytes. */
uint32_t fbk_ase_number(struct fbk_ase_bytes *bytes, size_t size);

/* A text with its length in front. No zero byte ends it. */
struct fbk_ase_bytes fbk_ase_string(struct fbk_ase_bytes *bytes);

struct fbk_ase_reader {
    struct fbk_source source;
    int frame_count;
    struct fbk_ase_bytes frames, chunks; /* what is left of the file, and of the current frame */
    int milliseconds;                    /* of the current frame */
    enum fbk_ase_chunk_type type;        /* of the current chunk */
    struct fbk_ase_bytes chunk;
};

bool fbk_is_aseprite(struct fbk_source source);

/* Checks that all the frames and chunks fit in the file, so that the next two calls cannot fail. */
int fbk_ase_open(struct fbk_ase_reader *reader, struct fbk_source source);
void fbk_ase_next_frame(struct fbk_ase_reader *reader);

/* False at the end of the frame. */
bool fbk_ase_next_chunk(struct fbk_ase_reader *reader);

#endif
