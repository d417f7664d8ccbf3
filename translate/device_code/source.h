/* A whole CUDA file with its headers, and what has been decided about each piece of it.
 *
 * Code is chosen by name: all the declarations of a name stay or go together, so an overload or a
 * specialization never takes another's place, and what is wrongly left out is an error in NVRTC. */
#ifndef YOKE_TRANSLATE_DEVICE_CODE_SOURCE_H
#define YOKE_TRANSLATE_DEVICE_CODE_SOURCE_H

#include "host_code/copies.h"
#include "host_code/libraries.h"

#define IMPLIED_HEADER "yoke_implied.h"
#define DEVICE_WORDS "__global__", "__device__", "__constant__", "__shared__", "__managed__"

typedef struct user_file {
    const tokens *source;
    const char *name;    /* for an #include */
    bool *is_left_out;   /* for each byte */
    bool *is_local_name; /* for each byte: the name that starts there is of no part */
    bool is_from_disk;   /* rather than the library's copy, which has its #line */
    bool is_fragment;    /* it is included in the middle of a declaration */
} user_file;

/* One that the preprocessor obeyed, in a user's file. */
typedef struct include {
    user_file *file;
    span bytes;
    const char *name;
    CXFile header; /* NULL if it is missing */
    user_file *own_header;
    library_set library;
    yk_text *definitions; /* what device code needs of a system header */
} include;

/* A declaration that only namespaces enclose. */
typedef struct part {
    user_file *file;
    const token *first, *last; /* of its code */
    list declarations;
    list names; /* by which device code could need it */
    bool is_kept, has_assertion;
} part;

typedef struct macro {
    const char *name;
    list words;      /* the names in all its definitions */
    CXCursor system; /* the last definition by the system or the compiler, if `is_systems` */
    bool is_systems, is_users, is_read;
} macro;

/* Starts zeroed. */
typedef struct name_set {
    void *tree;
    list all;
} name_set;

typedef struct whole_source {
    CXTranslationUnit unit;
    declarations declared;
    list files; /* the source is the first */
    list includes, parts;
    map origins; /* from a system header to the include that first led to it */
    void *macros;
    name_set needed;     /* the names in the code that is kept */
    name_set of_library; /* those of them that are the C++ library's */
    map referenced;      /* the declarations that clang finds it to mean */
    list copies;         /* of the files, as NVRTC gets them */
    list made_headers;   /* a name, a text, a name and so on */
} whole_source;

static inline span bytes_of(const part *one)
{
    return (span){one->first->bytes.begin, one->last->bytes.end};
}

/* files.c: also reads the includes. */
void read_files(whole_source *whole);
user_file *user_file_for(const whole_source *whole, CXFile file); /* or NULL */
bool is_ours(CXFile file); /* one of the translator's headers */
void mark_left_out(const user_file *file, span bytes, bool is_left_out);

/* macros.c */
void read_macros(whole_source *whole);

/* names.c: a macro's name brings those in its definitions. */
macro *macro_named(whole_source *whole, const char *name);
const char *macro_definition(const whole_source *whole, const macro *one);
const char *word_of(const tokens *source, const token *one); /* NULL unless it is a name */
bool has_name(const name_set *names, const char *name);
bool has_any_name(const name_set *names, const char *const *wanted);
void add_name(whole_source *whole, name_set *names, const char *name);
void add_names_in(whole_source *whole, name_set *names, const char *code);
name_set names_at(whole_source *whole, const tokens *source, span bytes);

/* parts.c */
void split_into_parts(whole_source *whole); /* marks all of them as left out */
bool names_a_part(const whole_source *whole, const char *name);
void visit_part(whole_source *whole, const part *in, CXCursorVisitor visitor);

/* locals.c: parameters, local variables, fields and labels. */
bool is_local(CXCursor declared);
void mark_local_names(whole_source *whole, const part *in);

/* instances.c: as C++ expressions. */
list launched_instances(const whole_source *whole);

/* choice.c */
void keep_device_code(whole_source *whole);

/* sides.c */
typedef enum side {
    HOST_SIDE,
    DEVICE_SIDE,
    EITHER_SIDE /* constexpr, with no __device__ */
} side;

side side_of(whole_source *whole, const user_file *file, const declaration *one);
void leave_out_member(const user_file *file, const declaration *one);
void move_to_device(whole_source *whole, const user_file *file, const declaration *function);
void fold_constant(whole_source *whole, const user_file *file, const declaration *variable);
void keep_signature(whole_source *whole, const user_file *file, const declaration *function);

/* headers.c */
void replace_host_headers(whole_source *whole);

#endif
