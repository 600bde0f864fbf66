/* Where the running program's file is. */
#ifndef CORE_FILES_PROGRAM_H
#define CORE_FILES_PROGRAM_H

const char *fbk_program_name(void);
const char *fbk_program_folder(void);

#endif
