#include "core/error.h"
#include "core/files/asset.h"
#include "core/memory.h"
#include "core/text/utf8.h"

#include <fbkit/data.h>

fbk_data *fbk_data_load(const char *name)
{
    struct fbk_asset file;
    if (!fbk_asset_next(&(struct fbk_asset_search){ .name = name, .may_be_empty = true }, &file)) return NULL;
    fbk_data *data = fbk_alloc_aligned(1, FBK_CACHE_LINE + file.size + 1);
    if (data) {
        const uint8_t *bytes = memcpy((uint8_t *)data + FBK_CACHE_LINE, file.data, file.size);
        *data = (fbk_data){ bytes, file.size, fbk_utf8_skip_mark((const char *)bytes, file.size) };
    }
    fbk_asset_close(&file);
    return data;
}

void fbk_data_free(fbk_data *data)
{
    free(data);
}
