/* Full and read-only disks and real power cuts are in tests/guest/test_saves.py. */
#include "core/files/checksum.h"
#include "core/files/file.h"
#include "core/recording/recording.h"
#include "tests/support/check.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* Format 1, which must open for ever: "hello" at version 3. The checksum is Python's zlib.crc32. */
static const char released[] = "fbksave\n\1\0\0\0\x98\x3e\x1b\x08\3\0\0\0\5\0\0\0hello";
enum { RELEASED_SIZE = sizeof released - 1 };
#define FOLDER ".local/share/fbkit/game/"

static int count_files(const char *pattern)
{
    glob_t found;
    const int count = glob(scratch_path(pattern), 0, NULL, &found) == 0 ? (int)found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void the_format_is_fixed(void **state)
{
    (void)state;
    require(fbk_crc32(fbk_crc32(0, "The quick b", 11), "rown fox jumps over the lazy dog", 32) == 0x414fa339);
    struct fbk_bytes file;
    require(fbk_save_write("fixed", 3, "hello", 5) == 0);
    require(fbk_file_read(scratch_path(FOLDER "fixed.save"), 100, &file) == 0);
    require(file.size == RELEASED_SIZE && memcmp(file.data, released, file.size) == 0);
    free(file.data);
}

static void records_grow_shrink_and_go(void **state)
{
    (void)state;
    char text[] = "defaults";
    require(fbk_save_read("scores", 1, text, 8) == -ENOENT && fbk_save_remove("scores") == 0);
    require(fbk_save_write("scores", 1, "abc", 3) == 0);
    require(fbk_save_read("scores", 2, text, 8) == -ENOMSG && strcmp(text, "defaults") == 0);
    assert_error_mentions("has version 1, not 2");
    require(fbk_save_read("scores", 1, text, 2) == 3 && strcmp(text, "abfaults") == 0);
    require(fbk_save_read("scores", 1, text, 8) == 3 && strcmp(text, "abcaults") == 0);
    require(fbk_save_write("scores", 2, NULL, 0) == 0 && fbk_save_read("scores", 2, NULL, 0) == 0);
    require(fbk_save_remove("scores") == 0 && count_files(FOLDER "scores*") == 0);

    static uint8_t large[FBK_SAVE_MAX_BYTES + 1];
    large[FBK_SAVE_MAX_BYTES - 1] = 7;
    require(fbk_save_write("large", 1, large, FBK_SAVE_MAX_BYTES) == 0);
    require(fbk_save_write("large", 1, large, sizeof large) == -EFBIG);
    memset(large, 1, sizeof large);
    require(fbk_save_read("large", 1, large, sizeof large) == FBK_SAVE_MAX_BYTES && large[FBK_SAVE_MAX_BYTES - 1] == 7);
    require(fbk_save_write("../up", 1, "", 0) == -EINVAL && fbk_save_set_game("a/b") == -EINVAL);
}

static void the_environment_names_the_folder(void **state)
{
    (void)state;
    char folders[1000];
    snprintf(folders, sizeof folders, "%s:%s", scratch_path("state"), scratch_path("second"));
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    require(fbk_save_write("a", 1, "", 0) == 0 && count_files("data/fbkit/game/a.save") == 1);
    setenv("STATE_DIRECTORY", folders, 1);
    require(fbk_save_write("a", 1, "", 0) == 0 && count_files("state/game/a.save") == 1);
    require(fbk_save_set_game(NULL) == 0 && fbk_save_write("a", 1, "", 0) == 0 && count_files("state/*/a.save") == 2);
    unsetenv("STATE_DIRECTORY");
    unsetenv("XDG_DATA_HOME");
    fbk_save_set_game("game");
}

static void all_damage_is_noticed_and_nothing_strange_is_lost(void **state)
{
    (void)state;
    require(fbk_save_write("old", 1, "", 0) == 0);
    char text[] = "-----";
    for (int i = 0; i < 9 * RELEASED_SIZE; i++) { /* each bit flipped, then each length */
        char bytes[sizeof released];
        memcpy(bytes, released, sizeof bytes);
        if (i < 8 * RELEASED_SIZE) bytes[i / 8] = (char)(bytes[i / 8] ^ 1 << i % 8);
        unlink(scratch_path(FOLDER "old.save"));
        scratch_file(FOLDER "old.save", bytes, i < 8 * RELEASED_SIZE ? RELEASED_SIZE : i % RELEASED_SIZE);
        require(fbk_save_read("old", 3, text, 5) == -EBADMSG && strcmp(text, "-----") == 0);
        assert_error_mentions("old.save");
    }
    require(fbk_save_write("old", 3, "fresh", 5) == 0 && count_files(FOLDER "old.save.*") == 1);
    scratch_file(FOLDER "old.save", released, RELEASED_SIZE);
    require(fbk_save_read("old", 3, text, 5) == 5 && strcmp(text, "hello") == 0);
    require(fbk_save_write("old", 2, "older", 5) == 0 && count_files(FOLDER "old.save.*") == 2);
}

static void a_write_that_fails_halfway_loses_nothing(void **state)
{
    (void)state;
    struct rlimit before;
    char text[100] = "";
    require(fbk_save_write("kept", 1, "first", 6) == 0 && getrlimit(RLIMIT_FSIZE, &before) == 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 50, before.rlim_max });
    const int result = fbk_save_write("kept", 1, text, sizeof text);
    setrlimit(RLIMIT_FSIZE, &before);
    require(result == -EFBIG && count_files(FOLDER ".*.tmp") == 0);
    require(fbk_save_read("kept", 1, text, sizeof text) == 6 && strcmp(text, "first") == 0);
}

static void a_replay_repeats_the_results_and_writes_nothing(void **state)
{
    (void)state;
    for (int replaying = 0; replaying < 2; replaying++) {
        char text[] = "........";
        start_recording(replaying ? "FBKIT_REPLAY" : "FBKIT_RECORD", scratch_path("recording"));
        const bool same = fbk_save_read("best", 1, text, 8) == -ENOENT && fbk_save_write("best", 1, "1200", 4) == 0 &&
                          fbk_save_read("best", 1, text, 8) == 4 && fbk_save_remove("best") == 0;
        require(fbk_recording_stop() == 0);
        require(same && strcmp(text, "1200....") == 0);
        if (!replaying) require(fbk_save_write("best", 1, "99999", 5) == 0);
        require(fbk_save_read("best", 1, text, 8) == 5 && strcmp(text, "99999...") == 0);
    }
}

int main(void)
{
    setenv("HOME", scratch_path(""), 1);
    unsetenv("STATE_DIRECTORY");
    unsetenv("XDG_DATA_HOME");
    fbk_save_set_game("game");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_format_is_fixed),
        cmocka_unit_test(records_grow_shrink_and_go),
        cmocka_unit_test(the_environment_names_the_folder),
        cmocka_unit_test(all_damage_is_noticed_and_nothing_strange_is_lost),
        cmocka_unit_test(a_write_that_fails_halfway_loses_nothing),
        cmocka_unit_test(a_replay_repeats_the_results_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
