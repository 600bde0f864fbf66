#include "core/files/asset.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(dos_names_find_their_files) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
