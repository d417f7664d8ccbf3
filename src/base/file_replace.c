#include "base/file.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MARK_BYTES = 32, /* what a partial file adds to a name, at most */
    MAX_LINKS = 40   /* as in Linux */
};

/* Closes the descriptor. On failure, errno has the reason. */
static bool write_and_close(int descriptor, const char *data, size_t bytes)
{
    while (bytes > 0) {
        ssize_t written = write(descriptor, data, bytes);
        if (written < 0 && errno != EINTR)
            break;
        if (written > 0) {
            data += written;
            bytes -= (size_t)written;
        }
    }
    return close(descriptor) == 0 && bytes == 0;
}

bool yk_file_replace_at(int folder, const char *name, const void *data, size_t bytes, unsigned mode)
{
    char partial[PATH_MAX + MARK_BYTES];
    int most = (int)(basename(name) - name) + NAME_MAX - MARK_BYTES;
    snprintf(partial, sizeof partial, "%.*s" YK_PARTIAL_MARK "%x-%" PRIx64, most, name,
             (unsigned)gettid(), yk_now());
    int descriptor =
        openat(folder, partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode ? mode : 0666);
    if (descriptor < 0)
        return false;
    /* Some file systems have no modes to set. */
    if (mode)
        (void)fchmod(descriptor, mode);
    if (write_and_close(descriptor, data, bytes) && renameat(folder, partial, folder, name) == 0)
        return true;
    int reason = errno;
    unlinkat(folder, partial, 0);
    errno = reason;
    return false;
}

/* A link in /proc stands for an open file, whose holder would never see a replacement. */
static bool is_descriptor(const struct stat *link)
{
    struct stat own;
    return lstat("/proc/self", &own) == 0 && own.st_dev == link->st_dev;
}

/* Unlike realpath, this also finds the place of a file that does not exist yet. False for a path
 * that has no place to rename to, of which opening it tells any reason. */
static bool find_place(const char *path, char place[PATH_MAX], unsigned *mode)
{
    char target[PATH_MAX];
    struct stat status;
    *mode = 0;
    if (snprintf(place, PATH_MAX, "%s", path) >= PATH_MAX)
        return false;
    for (int links = 0; lstat(place, &status) == 0; links++) {
        if (!S_ISLNK(status.st_mode)) {
            *mode = status.st_mode & 0777;
            return S_ISREG(status.st_mode);
        }
        ssize_t length = readlink(place, target, sizeof target - 1);
        if (length <= 0 || links == MAX_LINKS || is_descriptor(&status))
            return false;
        target[length] = '\0';
        char *name = *target == '/' ? place : basename(place);
        if (name - place + length >= PATH_MAX)
            return false;
        stpcpy(name, target);
    }
    return true;
}

bool yk_file_is_stream(const char *path)
{
    char place[PATH_MAX];
    unsigned mode;
    yk_file_info info;
    return yk_file_describe(path, &info) && !info.is_folder && !find_place(path, place, &mode);
}

/* Opened anew, a standard stream would lose its contents if it is a file, and fail if a socket. */
static int open_stream(const char *path)
{
    struct stat wanted, standard;
    if (stat(path, &wanted) == 0 && (S_ISREG(wanted.st_mode) || S_ISSOCK(wanted.st_mode)))
        for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
            if (fstat(descriptor, &standard) == 0 && standard.st_dev == wanted.st_dev &&
                standard.st_ino == wanted.st_ino)
                return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return open(path, O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC);
}

static bool replace(const char *path, const void *data, size_t bytes)
{
    char place[PATH_MAX];
    unsigned mode;
    /* Renaming alone would pass over a file's write protection. */
    if (find_place(path, place, &mode))
        return (faccessat(AT_FDCWD, place, W_OK, AT_EACCESS) == 0 || errno == ENOENT) &&
               yk_file_replace_at(AT_FDCWD, place, data, bytes, mode);
    int descriptor = open_stream(path);
    return descriptor >= 0 && write_and_close(descriptor, data, bytes);
}

yk_status yk_file_replace(const char *path, const void *data, size_t bytes)
{
    return replace(path, data, bytes) ? YK_OK : yk_file_fail("write", path);
}
