#include "core/files/asset.h"

#include "core/error.h"
#include "core/files/pack.h"
#include "core/memory.h"

void (*fbk_asset_observer)(const char *path);

/* Set while a load call makes its second attempt, which must take the files that it names from the pack too. */
static _Thread_local bool pack_only;

static int read_start(struct fbk_asset *asset, size_t size)
{
    uint8_t *bytes = fbk_alloc_unzeroed(size, 1);
    free(asset->owned);
    asset->data = asset->owned = bytes;
    asset->size = size;
    if (!bytes || fbk_loose_read(&asset->large, 0, bytes, size) < 0) return fbk_failure();
    if (size == asset->large.size) fbk_loose_close(&asset->large);
    return 0;
}

int fbk_asset_read_rest(struct fbk_asset *asset)
{
    return asset->large.path ? read_start(asset, asset->large.size) : 0;
}

bool fbk_asset_read(struct fbk_asset *asset, size_t offset, void *to, size_t size)
{
    if (offset + size <= asset->size)
        memcpy(to, asset->data + offset, size);
    else if (fbk_loose_has_changed(&asset->large, asset->data, asset->size) ||
             fbk_loose_read(&asset->large, offset, to, size) < 0)
        asset->lost = true;
    return !asset->lost;
}

static int refuse_empty(struct fbk_asset *asset)
{
    if (asset->size) return 0;
    const int result = FBK_FAIL(EINVAL, "%s is empty", asset->path);
    fbk_asset_close(asset);
    return result;
}

/* Follows an attempt to open asset->large, whose result is `opened`. */
static int read_loose(int opened, struct fbk_asset *asset, size_t most_bytes)
{
    if (opened < 0) return opened;
    asset->path = fbk_format("%s", asset->large.path);
    if (asset->path && read_start(asset, FBK_MIN(asset->large.size, most_bytes ? most_bytes : SIZE_MAX)) == 0) return 0;
    fbk_asset_close(asset);
    return fbk_failure();
}

/* Places 2 and 3 of asset.h. Like the searches of packs, gives -ENOENT with no message. */
static int open_own(const char *name, struct fbk_asset *asset, size_t most_bytes)
{
    const int result = pack_only ? -ENOENT : read_loose(fbk_loose_open_own(name, &asset->large), asset, most_bytes);
    return result == -ENOENT ? fbk_own_pack_find(name, asset, most_bytes) : result;
}

static int open_first(const char *name, struct fbk_asset *asset, size_t most_bytes)
{
    if (!name || !*name) return FBK_FAIL(EINVAL, "no file name was given");
    const bool searched = !fbk_is_explicit_path(name);
    int result = searched ? -ENOENT : read_loose(fbk_loose_open(name, &asset->large), asset, most_bytes);
    if (result == -ENOENT) result = fbk_packs_find(name, asset, most_bytes);
    if (result == -ENOENT)
        result = searched ? open_own(name, asset, most_bytes) : fbk_own_pack_find(name, asset, most_bytes);
    if (result == -ENOENT && searched) result = read_loose(fbk_loose_open_last(name, &asset->large), asset, most_bytes);
    return result;
}

bool fbk_asset_next(struct fbk_asset_search *search, struct fbk_asset *asset)
{
    *asset = (struct fbk_asset){ 0 };
    pack_only = search->attempts++ > 0;
    if (pack_only && (search->attempts > 2 || fbk_last_code() != -ENOTSUP)) return false;
    if ((pack_only ? fbk_own_pack_find : open_first)(search->name, asset, search->most_bytes) < 0) return false;
    if (!search->may_be_empty && refuse_empty(asset) < 0) return false;
    if (asset->kind == FBK_BLOB_FILE || asset->kind == search->kind || search->any_kind) return true;
    fbk_set_error(EINVAL, "%s is another kind of file than this call loads", asset->path);
    fbk_asset_close(asset);
    return false;
}

int fbk_asset_open(const char *name, struct fbk_asset *asset)
{
    return fbk_asset_next(&(struct fbk_asset_search){ .name = name, .any_kind = true }, asset) ? 0 : fbk_failure();
}

int fbk_asset_open_plain(const char *name, struct fbk_asset *asset)
{
    return fbk_asset_next(&(struct fbk_asset_search){ .name = name }, asset) ? 0 : fbk_failure();
}

/* `name` as seen from the folder of the file `path`. The caller frees it. */
static char *join(const char *path, const char *name)
{
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    return fbk_format("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

/* The program's loose files and its pack are one set, so a file in either may name a file in the other. */
static int open_beside(const char *path, const char *name, struct fbk_asset *asset)
{
    bool in_own_pack;
    const char *packed_name = fbk_packs_name_of(path, &in_own_pack);
    const char *own_name = packed_name ? NULL : fbk_loose_own_name(path);
    char *joined = join(packed_name ? packed_name : path, name);
    if (!joined) return fbk_failure();
    int result;
    if (!packed_name)
        result = read_loose(fbk_loose_open_in("", joined, &asset->large), asset, 0);
    else if (in_own_pack && *name != '/')
        result = open_own(joined, asset, 0);
    else
        result = fbk_packs_find_with(path, joined, asset);
    if (result == -ENOENT && own_name && *name != '/') result = fbk_own_pack_find(joined + (own_name - path), asset, 0);
    free(joined);
    return result == -ENOENT && packed_name ? FBK_FAIL(ENOENT, "the pack has no %s", name) : result;
}

int fbk_asset_open_beside(const char *path, const char *name, struct fbk_asset *asset)
{
    *asset = (struct fbk_asset){ 0 };
    if (!*name) return FBK_FAIL(EINVAL, "%s gives an empty file name", path);
    int result = open_beside(path, name, asset);
    if (result >= 0) result = refuse_empty(asset);
    if (result < 0) return FBK_FAIL(-result, "%s needs another file: %s", path, fbk_error());
    if (fbk_asset_observer) fbk_asset_observer(asset->path);
    return 0;
}
