#include "fb/display/paint/stretch.h"

#include "core/error.h"

/* `sources` names the narrow byte for each wide one. Nothing shrinks, so one load holds a vector's sources. */
static bool make_shuffles(struct fbk_shuffles *shuffles, const int32_t *sources, int size, int piece)
{
    shuffles->origins = fbk_alloc((size_t)(size / piece), sizeof *shuffles->origins);
    shuffles->picks = fbk_alloc_aligned(1, (size_t)size);
    if (!shuffles->origins || !shuffles->picks) return false;
    for (int first = 0; first < size; first += piece) {
        int32_t origin = sources[first];
        for (int at = first; at < first + piece; at++) origin = FBK_MIN(origin, sources[at]);
        shuffles->origins[first / piece] = origin;
        for (int at = first; at < first + piece; at++) shuffles->picks[at] = (uint8_t)(sources[at] - origin);
    }
    return true;
}

int fbk_row_stretch_init(struct fbk_row_stretch *stretch, int width, struct fbk_range covered, int pixel_bytes)
{
    const int stretched = covered.end - covered.first, blocks = (covered.end * pixel_bytes - 1) / FBK_BLOCK_BYTES + 1;
    const int size = blocks * FBK_BLOCK_BYTES;
    int32_t *starts = fbk_alloc((size_t)width + 1, sizeof *starts), *sources = fbk_alloc((size_t)size, sizeof *sources);
    *stretch = (struct fbk_row_stretch){
        .plan = { .pixel_bytes = pixel_bytes, .factor = stretched % width ? 0 : stretched / width, .starts = starts },
        .bytes = { covered.first * pixel_bytes, covered.end * pixel_bytes },
        .block_sources = fbk_alloc((size_t)blocks, sizeof *stretch->block_sources),
    };
    bool complete = starts && sources && stretch->block_sources;
    if (complete) {
        for (int x = 0; x <= width; x++)
            starts[x] = (covered.first + fbk_stretch_start(x, width, stretched)) * pixel_bytes;
        for (int x = 0; x < width; x++)
            for (int at = starts[x]; at < starts[x + 1]; at++) sources[at] = x * pixel_bytes + at % pixel_bytes;
        for (int at = starts[width]; at < size; at++) sources[at] = sources[at - 1];
        for (int block = 0; block < blocks; block++) {
            const int32_t *own = sources + block * FBK_BLOCK_BYTES;
            stretch->block_sources[block] =
                (struct fbk_range){ own[0] / pixel_bytes, own[FBK_BLOCK_BYTES - 1] / pixel_bytes + 1 };
        }
        complete = make_shuffles(&stretch->plan.lanes, sources, size, FBK_LANE_BYTES) &&
                   make_shuffles(&stretch->plan.blocks, sources, size, FBK_BLOCK_BYTES);
    }
    free(sources);
    return complete ? 0 : fbk_failure();
}

void fbk_row_stretch_release(struct fbk_row_stretch *stretch)
{
    free(stretch->plan.starts);
    free(stretch->plan.lanes.origins);
    free(stretch->plan.lanes.picks);
    free(stretch->plan.blocks.origins);
    free(stretch->plan.blocks.picks);
    free(stretch->block_sources);
}
