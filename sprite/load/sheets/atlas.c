/* Atlases, which list the sprites in an image: JSON as Aseprite exports it, and the XML of Starling and TexturePacker.
 */
#include "core/memory.h"
#include "sprite/load/sheets/sheets.h"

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

static int check_upright(fbk_node frame)
{
    if (!fbk_node_int(frame, "rotated", 0) && !fbk_node_is(frame, "r", "y")) return 0;
    return FBK_FAIL(ENOTSUP, "%s has rotated frames; export it without rotation", frame.tree->file.path);
}

/* Starling gives the untrimmed frame from the part's corner, and TexturePacker the part from the frame's. */
static int add_xml_frames(fbk_node root, struct fbk_loading *loading, const fbk_surface *image, fbk_sheet *sheet)
{
    const char *path = root.tree->file.path;
    FBK_EACH_CHILD (frame, root, "SubTexture|sprite") {
        const fbk_rect part = { fbk_node_int(frame, "x", 0), fbk_node_int(frame, "y", 0),
                                fbk_node_int(frame, "width|w", 0), fbk_node_int(frame, "height|h", 0) };
        const int width = fbk_node_int(frame, "frameWidth|oW", 0), height = fbk_node_int(frame, "frameHeight|oH", 0);
        const fbk_rect place = { fbk_node_int(frame, "oX", 0) - fbk_node_int(frame, "frameX", 0),
                                 fbk_node_int(frame, "oY", 0) - fbk_node_int(frame, "frameY", 0),
                                 width ? width : part.w, height ? height : part.h };
        if (check_upright(frame) < 0 ||
            fbk_loading_cut(loading, path, sheet, fbk_node_text(frame, "name|n"), image, part, place) < 0)
            return fbk_failure();
    }
    return 0;
}

static int add_frame(fbk_node frame, const char *name, struct fbk_loading *loading, const fbk_surface *image,
                     fbk_sheet *sheet)
{
    const char *path = frame.tree->file.path;
    if (check_upright(frame) < 0) return fbk_failure();
    const fbk_rect part = fbk_json_rect(fbk_node_child(frame, "frame"), (fbk_rect){ 0 });
    const fbk_rect trim = fbk_json_rect(fbk_node_child(frame, "spriteSourceSize"), (fbk_rect){ 0, 0, part.w, part.h });
    fbk_rect place = fbk_json_rect(fbk_node_child(frame, "sourceSize"), trim);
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

int fbk_atlas_read(struct fbk_tree *tree, struct fbk_loading *loading, fbk_sheet *sheet)
{
    const fbk_node root = fbk_tree_root(tree), meta = fbk_node_child(root, "meta");
    const char *path = tree->file.path;
    const bool xml = fbk_node_child(root, "SubTexture|sprite").at;
    if (!xml && !fbk_node_child(root, "frames").at) return FBK_FAIL(EINVAL, "%s is no atlas: it has no frames", path);
    struct fbk_asset file;
    if (open_image(path, xml ? fbk_node_text(root, "imagePath") : fbk_node_text(meta, "image"), &file) < 0)
        return fbk_failure();
    fbk_surface *image = fbk_loading_image(loading, &file, 0);
    const bool failed = !image || (xml ? add_xml_frames : add_frames)(root, loading, image, sheet) < 0 ||
                        (!xml && fbk_json_tags_read(meta, path, sheet) < 0);
    fbk_surface_free(image);
    return fbk_tree_check(tree) < 0 || failed ? fbk_failure() : 0;
}
