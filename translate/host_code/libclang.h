/* libclang, opened at run time: most sources never need it, and it slows a program's start. */
#ifndef YOKE_TRANSLATE_HOST_CODE_LIBCLANG_H
#define YOKE_TRANSLATE_HOST_CODE_LIBCLANG_H

#include <clang-c/Index.h>
#include <yoke/error.h>

#define LIBCLANG_FUNCTIONS(X)        \
    X(createIndex)                   \
    X(Cursor_getMangling)            \
    X(Cursor_isMacroFunctionLike)    \
    X(Cursor_isNull)                 \
    X(CXXMethod_isVirtual)           \
    X(disposeSourceRangeList)        \
    X(disposeString)                 \
    X(disposeTokens)                 \
    X(disposeTranslationUnit)        \
    X(equalCursors)                  \
    X(File_isEqual)                  \
    X(getArrayElementType)           \
    X(getCanonicalCursor)            \
    X(getCanonicalType)              \
    X(getChildDiagnostics)           \
    X(getCString)                    \
    X(getCursorExtent)               \
    X(getCursorLexicalParent)        \
    X(getCursorLocation)             \
    X(getCursorReferenced)           \
    X(getCursorSemanticParent)       \
    X(getCursorSpelling)             \
    X(getCursorType)                 \
    X(getDiagnosticInSet)            \
    X(getDiagnosticLocation)         \
    X(getDiagnosticSetFromTU)        \
    X(getDiagnosticSeverity)         \
    X(getDiagnosticSpelling)         \
    X(getExpansionLocation)          \
    X(getFileContents)               \
    X(getFileLocation)               \
    X(getFileName)                   \
    X(getIncludedFile)               \
    X(getInclusions)                 \
    X(getLocationForOffset)          \
    X(getNumDiagnosticsInSet)        \
    X(getPresumedLocation)           \
    X(getRange)                      \
    X(getRangeEnd)                   \
    X(getRangeStart)                 \
    X(getSkippedRanges)              \
    X(getSpecializedCursorTemplate)  \
    X(getTokenExtent)                \
    X(getTokenKind)                  \
    X(getTokenSpelling)              \
    X(getTranslationUnitCursor)      \
    X(getTypeSpelling)               \
    X(isConstQualifiedType)          \
    X(isDeclaration)                 \
    X(isInvalidDeclaration)          \
    X(Location_isInSystemHeader)     \
    X(parseTranslationUnit2FullArgv) \
    X(tokenize)                      \
    X(visitChildren)

#define LIBCLANG_FIELD(name) __typeof__(clang_##name) *name;
typedef struct libclang_functions {
    LIBCLANG_FUNCTIONS(LIBCLANG_FIELD)
} libclang_functions;

extern libclang_functions libclang;

yk_status open_libclang(void);

#endif
