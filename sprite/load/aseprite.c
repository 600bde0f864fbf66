/* The JSON that Aseprite exports beside a sheet, with its frames as a hash or as an array. */
#include "core/error.h"
#include "core/memory.h"
#include "core/text/tree.h"
#include "sprite/load/files.h"
#include "sprite/sheet.h"

/* The path is often as it was on the artist's machine, or missing. */
static int open_image(const char *path, const char *name, struct fbk_asset *file)
{
    const char *const guesses[] = { fbk_last_name(name), name };
    for (int i = 0; *name && i < FBK_COUNT(guesses); i++) {
        const int result = fbk_asset_open_beside(path, guesses[i], file);
        if (result != -ENOENT && result != -EACCES) return result;
    }
    const char *own = fbk_last_name(path), *dot = strrchr(own, '.');
    char *twin = fbk_format("%.*s.png", (int)(dot ? (size_t)(dot - own) : strlen(own)), own);
    int result = twin ? fbk_asset_open_beside(path, twin, file) : fbk_failure();
    if (result == -ENOENT)
        result =
            FBK_FAIL(ENOENT, "cannot find the image of %s: put %s beside it", path, *name ? fbk_last_name(name) : twin);
    free(twin);
    return result;
}

static fbk_rect rect_of(fbk_node node, fbk_rect otherwise)
{
    return (fbk_rect){ fbk_node_int(node, "x", otherwise.x), fbk_node_int(node, "y", otherwise.y),
                       fbk_node_int(node, "w", otherwise.w), fbk_node_int(node, "h", otherwise.h) };
}

static int add_frame(fbk_node frame, const char *name, struct fbk_loading *loading, const fbk_surface *image,
                     fbk_sheet *sheet)
{
    const char *path = frame.tree->file.path;
    if (fbk_node_int(frame, "rotated", 0))
        return FBK_FAIL(ENOTSUP, "%s has rotated frames; export it without rotation", path);
    const fbk_rect part = rect_of(fbk_node_child(frame, "frame"), (fbk_rect){ 0 });
    const fbk_rect trim = rect_of(fbk_node_child(frame, "spriteSourceSize"), (fbk_rect){ 0, 0, part.w, part.h });
    fbk_rect place = rect_of(fbk_node_child(frame, "sourceSize"), trim);
    /* Inner padding makes a frame larger than what it shows, by as much on each side. */
    place.x = trim.x - FBK_MAX(part.w - trim.w, 0) / 2;
    place.y = trim.y - FBK_MAX(part.h - trim.h, 0) / 2;
    const int number = fbk_loading_cut(loading, path, sheet, name, image, part, place);
    if (number >= 0) fbk_sheet_state(sheet)->entries[number].milliseconds = fbk_node_int(frame, "duration", 0);
    return number;
}

static int add_frames(fbk_node root, struct fbk_loading *loading, const fbk_surface *image, fbk_sheet *sheet)
{
    FBK_EACH_CHILD (item, root, "frames") {
        if (fbk_node_child(fbk_node_child(item, "frame"), "w").at) {
            if (add_frame(item, fbk_node_text(item, "filename"), loading, image, sheet) < 0) return fbk_failure();
            continue;
        }
        FBK_EACH_CHILD (frame, item, NULL)
            if (add_frame(frame, fbk_node_name(frame), loading, image, sheet) < 0) return fbk_failure();
    }
    return 0;
}

static int add_tags(fbk_node meta, const char *path, fbk_sheet *sheet)
{
    if (!fbk_sheet_animate(sheet, "all", NULL)) return FBK_FAIL(-fbk_failure(), "%s: %s", path, fbk_error());
    int64_t frames = 0;
    FBK_EACH_CHILD (tag, meta, "frameTags") {
        const char *name = fbk_node_text(tag, "name"), *direction = fbk_node_text(tag, "direction");
        const int first = fbk_node_int(tag, "from", 0), last = fbk_node_int(tag, "to", 0);
        if (first < 0 || last < first || last >= sheet->count)
            return FBK_FAIL(EINVAL, "%s: the tag \"%s\" runs from frame %d to %d, but there are %d, numbered from 0",
                            path, name, first, last, sheet->count);
        const fbk_animation_options options = { .first = first,
                                                .count = last - first + 1,
                                                .reverse = strstr(direction, "reverse"),
                                                .ping_pong = strstr(direction, "pingpong"),
                                                .plays = fbk_node_int(tag, "repeat", 0) };
        frames += options.count;
        if (frames > FBK_SHEET_MAX_SPRITES)
            return FBK_FAIL(EFBIG, "%s is past the limit of %d frames in all its tags", path, FBK_SHEET_MAX_SPRITES);
        if (!fbk_sheet_animate(sheet, name, &options)) return fbk_failure();
    }
    return 0;
}

int fbk_aseprite_read(struct fbk_tree *tree, struct fbk_loading *loading, fbk_sheet *sheet)
{
    const fbk_node root = fbk_tree_root(tree), meta = fbk_node_child(root, "meta");
    const char *path = tree->file.path;
    if (!fbk_node_child(root, "frames").at)
        return FBK_FAIL(EINVAL, "%s is no sheet from Aseprite: it has no frames", path);
    struct fbk_asset file;
    if (open_image(path, fbk_node_text(meta, "image"), &file) < 0) return fbk_failure();
    fbk_surface *image = fbk_loading_image(loading, &file, 0);
    const bool failed = !image || add_frames(root, loading, image, sheet) < 0 || add_tags(meta, path, sheet) < 0;
    fbk_surface_free(image);
    return fbk_tree_check(tree) < 0 || failed ? fbk_failure() : 0;
}
