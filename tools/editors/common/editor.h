/* What the two editors share: the main loop, menus, help, undo, opening, saving and recovery. */
#ifndef TOOLS_EDITORS_COMMON_EDITOR_H
#define TOOLS_EDITORS_COMMON_EDITOR_H

#include "tools/editors/common/history.h"
#include "tools/editors/common/ui/dialog.h"
#include "tools/editors/common/view.h"

#include <sys/stat.h>

enum { BAR_HEIGHT = 22, STATUS_TOP = UI_HEIGHT - 15, NOTE_SIZE = 768 };

struct editor;

/* One line of a table gives a command its menu item, key, button and line of help. What it changes is one undo step. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that the tables read best */
struct action {
    const char *menu, *label; /* a label that ends with … asks something. NULL ends a table */
    int key;
    void (*run)(struct editor *editor, int argument);
    int argument;
    bool (*lit)(const struct editor *editor, int argument);
    fbk_rect button;  /* Default: no button. */
    const char *face; /* The button's text. Default: the label. */
    enum ui_icon icon;
};

enum saved { NOT_SAVED, SAVED_WHOLE, SAVED_IN_PART, SAVE_ELSEWHERE };

/* Calls that return an int give 0 or a negative errno, and leave the document as it was if they fail. */
struct editor_kind {
    const char *name;          /* of the subcommand */
    const char *untitled;      /* the name to suggest, with the extension of its own format */
    const char *opens, *saves; /* extensions, as struct chooser takes them */
    const char *guide;         /* the top of the help screen */
    const struct action *actions;
    bool copies; /* Ctrl+C is one of its keys */

    int (*start_new)(struct editor *editor, const char *path, bool ask); /* -ECANCELED if the user cancels */
    int (*load)(struct editor *editor, const char *path);
    int (*write)(struct editor *editor, const char *path); /* all of it, in its own format, with no questions */
    enum saved (*save)(struct editor *editor, const char *path);

    int (*snapshot)(const struct editor *editor, struct fbk_bytes *bytes);
    int (*restore)(struct editor *editor, struct fbk_bytes bytes);

    /* Sees each event first, and returns true to consume it. */
    bool (*handle)(struct editor *editor);
    void (*stroke)(struct editor *editor, enum stroke stroke);
    void (*fit)(struct editor *editor);
    void (*draw)(struct editor *editor);
};

struct recovery {
    char stem[PATH_MAX]; /* of this run's files; empty while it has none */
    int lock;
    int result;   /* of the last write */
    uint64_t due; /* the tick at which changes are written, or 0 */
};

/* The first member of each editor's own struct. */
struct editor {
    const struct editor_kind *kind;
    struct ui ui;
    struct view view;
    struct history history;
    struct recovery recovery;
    int place; /* the frame or path that is being edited */

    char path[PATH_MAX];    /* absolute. It ends with a slash until the document has a name */
    struct stat on_disk;    /* the file as it was opened or saved */
    char losses[NOTE_SIZE]; /* what the file has and the document lacks, a line each */

    char message[NOTE_SIZE]; /* in the status line, for a while */
    uint64_t message_until;
    bool finished;
};

/* Opens the file, which may be NULL or not exist yet, before any screen is taken. */
int editor_start(struct editor *editor, const char *file);

/* Runs until the user leaves, and returns the exit status. The caller releases the history. */
int editor_run(struct editor *editor, const char *program);

/* state.c */

const char *document_name(const struct editor *editor);

/* A file in the document's folder. */
void editor_path_beside(const struct editor *editor, const char *name, char path[PATH_MAX]);

/* Makes an undo step of what has changed. */
void editor_commit(struct editor *editor);
void editor_say(struct editor *editor, const char *format, ...) FBK_PRINTF(2);

/* Shows fbk_error() if the result is negative. Returns whether all went well. */
bool editor_check(struct editor *editor, int result);
void editor_note_loss(struct editor *editor, const char *format, ...) FBK_PRINTF(2);

/* Shows the cursor and the zoom, and between them the document's size. */
void editor_draw_status(struct editor *editor, const char *format, ...) FBK_PRINTF(2);

/* Actions for the editors' own tables. A step of 0 fits the document to the window. */
void editor_zoom(struct editor *editor, int steps);

/* document.c */

void document_new(struct editor *editor, int unused);
void document_open(struct editor *editor, int unused);
void document_save(struct editor *editor, int rename);
void document_quit(struct editor *editor, int unused);

/* Replaces the document with the file's, or with a new one if there is no such file. */
int document_load(struct editor *editor, const char *path);
void document_report_losses(struct editor *editor);

/* The chooser for a file to write. It asks before one is replaced. */
bool document_choose_target(struct editor *editor, const char *title, const char *extensions, char path[PATH_MAX]);

/* actions.c */

/* The shared actions, then the editor's own, then NULL. */
const struct action *action_at(const struct editor *editor, int number);
const char *action_key_name(const struct action *action, char name[32]);

/* menus.c */

/* The action that this event asks for, by key, button or menu. It may run a menu to find out. */
const struct action *menus_handle(struct editor *editor);
void menus_draw(const struct editor *editor);

/* recovery.c */

typedef int document_loader(struct editor *editor, const char *path);

/* Offers the unsaved work that an earlier run left for this file, or for any file if the document has no name. */
void recovery_offer(struct editor *editor, document_loader *load);
int recovery_write(struct editor *editor);
void recovery_drop(struct editor *editor);

/* At the end of a run with unsaved work: keeps it, and says where. */
int recovery_leave(struct editor *editor, const char *program);

#endif
