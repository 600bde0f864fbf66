/* Lays a pack out. Nothing in it depends on the time, the machine, or the order of a folder. */
#include "core/error.h"
#include "core/files/checksum.h"
#include "core/files/pack.h"
#include "core/memory.h"
#include "tools/pack/pack.h"

static size_t padding(size_t size)
{
    return -size % FBK_PACK_ALIGNMENT;
}

int write_pack(const struct packer *packer, FILE *out)
{
    static const uint8_t zeros[FBK_PACK_ALIGNMENT];
    size_t name = sizeof(struct fbk_pack_header) + packer->count * sizeof(struct fbk_pack_entry), names_end = name;
    for (size_t i = 0; i < packer->count; i++) names_end += strlen(packer->items[i].name) + 1;
    struct fbk_pack_header *header = fbk_alloc(names_end, 1);
    if (!header) return fbk_failure();
    struct fbk_pack_entry *entries = (struct fbk_pack_entry *)(header + 1);
    size_t size = names_end;
    for (size_t i = 0; i < packer->count; i++) {
        const struct item *item = &packer->items[i];
        size += padding(size);
        entries[i] =
            (struct fbk_pack_entry){ (uint32_t)name, item->blob_kind, (uint32_t)size, (uint32_t)item->blob.size,
                                     fbk_fletcher(item->blob.data, item->blob.size) };
        name = (size_t)(stpcpy((char *)header + name, item->name) + 1 - (char *)header);
        size += item->blob.size;
    }
    *header = (struct fbk_pack_header){ FBK_PACK_SIGNATURE, FBK_PACK_VERSION,        0,
                                        (uint32_t)size,     (uint32_t)packer->count, (uint32_t)names_end };
    const size_t covered = offsetof(struct fbk_pack_header, size);
    header->checksum = fbk_crc32(0, (char *)header + covered, names_end - covered);
    size = fwrite(header, 1, names_end, out);
    for (size_t i = 0; i < packer->count; i++) {
        size += fwrite(zeros, 1, padding(size), out);
        size += fwrite(packer->items[i].blob.data, 1, packer->items[i].blob.size, out);
    }
    free(header);
    return 0;
}
