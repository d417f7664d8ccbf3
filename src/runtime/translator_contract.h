/* What the library and yoke-translate both know of that program. */
#ifndef YOKE_RUNTIME_TRANSLATOR_CONTRACT_H
#define YOKE_RUNTIME_TRANSLATOR_CONTRACT_H

/* From the folder above the program's. */
#define YK_TRANSLATOR_DATA "share/yoke/translate"

/* A source that does not compile gives EXIT_FAILURE. */
enum {
    EXIT_USAGE = 2,
    EXIT_NO_CLANG = 3
};

#endif
