/* Loading and saving sets of paths. */
#include "core/error.h"
#include "core/files/asset.h"
#include "sprite/path/path.h"

#include <stdlib.h>

fbk_paths *fbk_paths_decode(const uint8_t *data, size_t size)
{
    fbk_paths *paths = fbk_paths_new(0);
    if (!paths) return NULL;
    if ((fbk_definer_recognise(data, size) ? fbk_definer_read : fbk_path_text_read)(data, size, paths) == 0)
        return paths;
    fbk_paths_free(paths);
    return NULL;
}

fbk_paths *fbk_paths_load(const char *name)
{
    struct fbk_asset asset;
    if (fbk_asset_open_plain(name, &asset) < 0) return NULL;
    fbk_paths *paths = fbk_paths_decode(asset.data, asset.size);
    if (!paths) fbk_set_error(-fbk_failure(), "%s: %s", asset.path, fbk_error());
    fbk_asset_close(&asset);
    return paths;
}

int fbk_paths_encode(const fbk_paths *paths, fbk_path_format format, struct fbk_bytes *bytes)
{
    char *data = NULL;
    FILE *out = open_memstream(&data, &bytes->size);
    if (!out) return FBK_FAIL(ENOMEM, "out of memory");
    int result = 0;
    if (format == FBK_PATH_DEFINER)
        result = fbk_definer_write(paths, out);
    else
        fbk_path_text_write(paths, out);
    const bool failed = ferror(out);
    if (fclose(out) != 0 || failed) result = FBK_FAIL(ENOMEM, "out of memory");
    if (result < 0) free(data);
    bytes->data = result < 0 ? NULL : (uint8_t *)data;
    return result;
}

int fbk_paths_save(const char *file, const fbk_paths *paths, fbk_path_format format)
{
    if (!paths) return fbk_failure();
    if (!file) return FBK_FAIL(EINVAL, "cannot save paths without a file name");
    struct fbk_bytes bytes = { 0 };
    if (fbk_paths_encode(paths, format, &bytes) < 0)
        return FBK_FAIL(-fbk_failure(), "cannot write %s: %s", file, fbk_error());
    const int result = fbk_file_replace(file, bytes.data, bytes.size, 0666);
    free(bytes.data);
    return result;
}
