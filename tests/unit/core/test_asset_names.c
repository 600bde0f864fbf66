#include "core/files/asset.h"
#include "core/files/file.h"
#include "tests/support/check.h"

#include <sys/stat.h>
#include <unistd.h>

/* The file's first byte, or a negative errno. */
static int first_byte(const char *beside, const char *name)
{
    struct fbk_asset asset;
    int result = beside ? fbk_asset_open_beside(beside, name, &asset) : fbk_asset_open(name, &asset);
    if (result == 0) result = asset.data[0];
    fbk_asset_close(&asset);
    return result;
}

static void dos_names_find_their_files(void **state)
{
    (void)state;
    require(chdir(scratch_path("")) == 0 && mkdir("Art", 0700) == 0);
    scratch_file("Art/Ship.spf", "s", 1);
    scratch_file("Art/twin.spf", "a", 1);
    scratch_file("Art/TWIN.spf", "b", 1);
    scratch_file("odd\\name", "o", 1);
    require(first_byte(NULL, "ART\\SHIP.SPF") == 's' && first_byte(NULL, ".\\art\\..\\art/ship.spf") == 's');
    require(first_byte(NULL, "odd\\name") == 'o' && first_byte(NULL, "art/TWIN.spf") == 'b');
    require(first_byte(NULL, "Art/Twin.spf") == -EINVAL);
    assert_error_mentions("letter case");
    require(first_byte(NULL, "art/none/ship.spf") == -ENOENT);

    require(first_byte("Art/list.dat", "SHIP.SPF") == 's' && first_byte("list.dat", "art\\ship.spf") == 's');
    require(first_byte("elsewhere/list.dat", scratch_path("Art/Ship.spf")) == 's');
    require(first_byte("Art/list.dat", "GONE.SPF") == -ENOENT);
    assert_error_mentions("Art/list.dat needs another file: cannot open Art/GONE.SPF");
}

static void a_folder_that_changes_is_read_again(void **state)
{
    (void)state;
    require(chdir(scratch_path("")) == 0 && mkdir("New", 0700) == 0);
    for (int i = 0; i < 40; i++) {
        char name[16], shouted[16];
        snprintf(name, sizeof name, "New/f%d", i);
        snprintf(shouted, sizeof shouted, "NEW/F%d", i);
        if (i % 8 == 0) fbk_sleep(30); /* so that the listing is kept */
        require(first_byte(NULL, shouted) == -ENOENT);
        scratch_file(name, &(char){ (char)i }, 1);
        require(first_byte(NULL, shouted) == i);
    }
    require(rename("New/f1", "New/F1") == 0 && first_byte(NULL, "new/f1") == 1);
}

static void overwriting_a_file_or_a_pack_harms_nothing_that_was_opened(void **state)
{
    (void)state;
    static uint8_t large[100000] = { [sizeof large - 1] = 7 };
    struct fbk_asset asset;
    require(fbk_asset_open(scratch_file("large", large, sizeof large), &asset) == 0);
    require(truncate(scratch_path("large"), 0) == 0 && asset.data[sizeof large - 1] == 7);
    fbk_asset_close(&asset);

    struct fbk_bytes bytes;
    require(fbk_file_read("tests/unit/load/version-1.pack", 1 << 20, &bytes) == 0);
    fbk_pack *pack = fbk_pack_open(scratch_file("a.pack", bytes.data, bytes.size));
    free(bytes.data);
    require(pack && first_byte(NULL, "beep.wav") >= 0 && truncate(scratch_path("a.pack"), 0) == 0);
    require(first_byte(NULL, "beep.wav") < 0);
    assert_error_mentions("has changed since it was opened");
    fbk_pack_close(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overwriting_a_file_or_a_pack_harms_nothing_that_was_opened),
        cmocka_unit_test(dos_names_find_their_files),
        cmocka_unit_test(a_folder_that_changes_is_read_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
