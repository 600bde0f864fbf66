/* The kitty graphics protocol. Each tile is an image of its own, which a new one of the same number replaces. */
#include "core/error.h"
#include "fb/display/terminal/output.h"

#if CONFIG_PNG
#include <zlib.h>
#endif

enum { CHUNK_BYTES = 3072 }; /* the protocol's limit of 4096, before base64 */

struct fbk_kitty {
    uint8_t *rgb, *packed;
    size_t packed_size;
#if CONFIG_PNG
    z_stream stream;
#endif
};

struct fbk_kitty *fbk_kitty_new(int width, int height)
{
    const size_t size = (size_t)width * (size_t)height * 3, packed_size = size + size / 8 + 1024;
    struct fbk_kitty *kitty = fbk_alloc(1, sizeof *kitty + size + packed_size);
    if (!kitty) return NULL;
    kitty->rgb = (uint8_t *)(kitty + 1);
    kitty->packed = kitty->rgb + size;
    kitty->packed_size = packed_size;
#if CONFIG_PNG
    if (deflateInit(&kitty->stream, Z_BEST_SPEED) != Z_OK) {
        free(kitty);
        return FBK_FAIL_NULL(ENOMEM, "out of memory");
    }
#endif
    return kitty;
}

void fbk_kitty_free(struct fbk_kitty *kitty)
{
#if CONFIG_PNG
    if (kitty) deflateEnd(&kitty->stream);
#endif
    free(kitty);
}

static void output_base64(struct fbk_output *output, const uint8_t *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < size ? data[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            fbk_output_byte(output, at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

/* Returns the size. It writes one byte more than that, which at worst is the first byte of `packed`. */
static size_t pack_rgb(uint8_t *rgb, struct fbk_terminal_tile tile)
{
    size_t size = 0;
    for (int y = 0; y < tile.height; y++) {
        for (int x = 0; x < tile.width; x++, size += 3) {
            const uint32_t red_first = __builtin_bswap32(fbk_terminal_tile_pixel(&tile, x, y) << 8);
            memcpy(rgb + size, &red_first, sizeof red_first);
        }
    }
    return size;
}

void fbk_draw_kitty(struct fbk_output *output, struct fbk_kitty *kitty, const struct fbk_terminal_tile *tile)
{
    const uint8_t *data = CONFIG_PNG ? kitty->packed : kitty->rgb;
    size_t size = pack_rgb(kitty->rgb, *tile);
    FBK_OUTPUT(output, "\033_Ga=T,q=2,C=1,f=24,p=1,i=%,s=%,v=%,", tile->number + 1, tile->width, tile->height);
#if CONFIG_PNG
    deflateReset(&kitty->stream);
    kitty->stream.next_in = kitty->rgb;
    kitty->stream.avail_in = (uInt)size;
    kitty->stream.next_out = kitty->packed;
    kitty->stream.avail_out = (uInt)kitty->packed_size;
    deflate(&kitty->stream, Z_FINISH);
    size = kitty->stream.total_out;
    fbk_output_numbers(output, "o=z,", NULL);
#endif
    for (size_t at = 0; at < size; at += CHUNK_BYTES) {
        FBK_OUTPUT(output, at ? "\033_Gq=2,m=%;" : "m=%;", at + CHUNK_BYTES < size);
        output_base64(output, data + at, FBK_MIN(size - at, (size_t)CHUNK_BYTES));
        fbk_output_numbers(output, "\033\\", NULL);
    }
}
