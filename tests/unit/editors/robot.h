/* Works an editor as a user would. The calls make a script, one step a frame, and robot_run plays it. */
#ifndef TESTS_UNIT_EDITORS_ROBOT_H
#define TESTS_UNIT_EDITORS_ROBOT_H

#include "tests/support/check.h"
#include "tools/commands.h"
#include "tools/editors/common/ui/ui.h"

/* A KEY_ code, with UI_CTRL and UI_SHIFT. */
void tap(int key);
void taps(int key, int times);
void hold(int key, bool down);
void type_text(const char *text);
void point_at(int x, int y);
void turn_wheel(int up);
void click(int x, int y);
void drag(int from_x, int from_y, int to_x, int to_y);
void touch(int x, int y, bool down);
void idle(int frames);
void then(void (*call)(fbk_kit *kit));

/* Types into a dialog, and presses Enter. */
void answer(const char *text);

/* Presses a dialog's button that many to the right of the one that has the focus. */
void choose_button(int to_the_right);

/* Counts from 0, by keyboard. */
void choose_in_menu(int menu, int item);

/*
 * Runs the command in the current folder, with arguments split at spaces, and requires success. Returns true if the
 * editor ended by itself; otherwise it gets SIGTERM when the script is over. It can list and write only in SCRATCH.
 */
bool robot_run(const struct command *command, const char *arguments);

/* A cmocka setup: makes a new folder in SCRATCH the current one, and the home. */
int enter_new_home(void **state);

/* Valid until the next call. */
const char *contents_of(const char *path);
void write_text(const char *path, const char *text);
int count_recovery_files(void);

#endif
