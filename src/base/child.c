#include "base/child.h"

#include "base/memory.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FOLDER = 3 /* as in YK_CHILD_FOLDER */
};

/* A preloaded driver, such as Oclgrind, would bring a second LLVM into a compiler. */
static char **copy_environment(void)
{
    static const char preload[] = "LD_PRELOAD=";
    size_t count = 0, kept = 0;
    while (environ && environ[count])
        count++;
    char **copy = (char **)yk_allocate(count + 1, sizeof *copy);
    for (size_t i = 0; copy && i < count; i++)
        if (strncmp(environ[i], preload, strlen(preload)) != 0)
            copy[kept++] = environ[i];
    return copy;
}

static bool lower_limit(__rlimit_resource_t resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_max = limit.rlim_cur = limit.rlim_cur < most ? limit.rlim_cur : most;
    return setrlimit(resource, &limit) == 0;
}

static bool redirect(int stream, const char *path, int flags)
{
    int descriptor = openat(FOLDER, path, flags, 0600);
    return descriptor >= 0 && dup2(descriptor, stream) >= 0;
}

/* Runs in the parent's memory, so it makes system calls and nothing else. Returns on failure. */
YK_APART static void become(const yk_child *child, char **environment)
{
    for (int number = 1; number < NSIG; number++)
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigset_t none;
    sigemptyset(&none);
    umask(077);
    /* The limit on processor time ends what outlives a parent that was killed. */
    if (setpgid(0, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 ||
        !lower_limit(RLIMIT_CPU, (rlim_t)child->seconds + 1) || !lower_limit(RLIMIT_CORE, 0) ||
        !lower_limit(RLIMIT_FSIZE, child->file_bytes) ||
        (child->memory_bytes && !lower_limit(RLIMIT_DATA, child->memory_bytes)) ||
        dup2(child->folder, FOLDER) < 0 || fcntl(FOLDER, F_SETFD, 0) != 0 ||
        !redirect(STDIN_FILENO, "/dev/null", O_RDONLY) ||
        !redirect(STDOUT_FILENO, child->output, O_WRONLY | O_CREAT | O_EXCL) ||
        !redirect(STDERR_FILENO, child->errors, O_WRONLY | O_CREAT | O_EXCL))
        return;
    close_range(FOLDER + 1, ~0U, 0);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(child->arguments[0], (char *const *)child->arguments, environment);
}

/* posix_spawn cannot set limits, and fork would copy the process and run its drivers' handlers. */
YK_APART static pid_t start(const yk_child *child, char **environment, volatile int *reason)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    /* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
    pid_t id = vfork();
    if (id == 0) {
        become(child, environment);
        *reason = errno;
        _exit(127);
    }
    /* NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork) */
    if (id < 0)
        *reason = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return id;
}

/* Short at first, since a small translation takes only a few milliseconds. */
static uint64_t pause_after(uint64_t waited)
{
    return waited < 50 * YK_MILLISECOND ? 100 * YK_MICROSECOND : YK_MILLISECOND;
}

static yk_child_end await(pid_t id, unsigned seconds)
{
    uint64_t started = yk_now();
    bool is_late = false;
    int status;
    pid_t ended;
    while ((ended = waitpid(id, &status, WNOHANG)) == 0) {
        uint64_t waited = yk_now() - started;
        if (!is_late && waited > seconds * YK_SECOND) {
            kill(-id, SIGKILL);
            is_late = true;
        }
        yk_sleep(pause_after(waited));
    }
    if (is_late)
        return (yk_child_end){YK_CHILD_TIMED_OUT, 0};
    if (ended < 0)
        return (yk_child_end){YK_CHILD_UNSEEN, 0};
    return WIFEXITED(status) ? (yk_child_end){YK_CHILD_EXITED, WEXITSTATUS(status)}
                             : (yk_child_end){YK_CHILD_KILLED, WTERMSIG(status)};
}

yk_status yk_child_run(const yk_child *child, yk_child_end *end)
{
    char **environment = copy_environment();
    if (!environment)
        return YK_ERROR_MEMORY;
    volatile int reason = 0;
    pid_t id = start(child, environment, &reason);
    free((void *)environment);
    if (id > 0)
        *end = await(id, child->seconds);
    if (id < 0 || reason)
        return yk_fail(YK_ERROR_FILE, "cannot start %s: %s", child->arguments[0], strerror(reason));
    return YK_OK;
}
