/* What the current folder says of how a game is built, and where it then is. */
#ifndef TOOLS_WATCH_PROJECT_H
#define TOOLS_WATCH_PROJECT_H

/* A shell command, to which $1 is the build folder; or NULL if there is nothing to build. */
const char *project_build_command(void);

/* The folder that CMake or Meson builds in: the one that holds `program`, if that is not NULL. The caller frees it. */
char *project_build_folder(const char *program);

/* The only program that has been built here, or else the one with the folder's name. The caller frees it. */
char *project_program(void);

#endif
