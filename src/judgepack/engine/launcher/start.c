/* What a new child does between fork and exec. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Spelled out, since the kernel's headers may be missing or older than the kernel. */
enum { LANDLOCK_ADD_RULE = 445, LANDLOCK_RESTRICT_SELF = 446, READ_FILES_AND_FOLDERS = 12 };
enum { CAP_DAC_OVERRIDE = 1, CAPABILITY_VERSION = 0x20080522, NO_SETUID_FIXUP = 4, FILTER_MODE = 2 };
enum { SET_FILTER = 1, NEW_LISTENER = 8, ONLY_KILL_INTERRUPTS = 32 };
enum { OWN_PID = 0x7FFFFFF1, SPARE_TASKS = 1024 };
struct instruction {
    uint16_t code;
    uint8_t yes, no;
    uint32_t constant;
};

static int limit(int resource, rlim_t soft, int may_raise) {
    struct rlimit now;
    if (getrlimit(resource, &now)) return -1;
    now.rlim_cur = soft < now.rlim_max ? soft : now.rlim_max;
    if (!may_raise) now.rlim_max = now.rlim_cur;
    return setrlimit(resource, &now);
}

/* The watch enforces the limits; these hold if it falls behind. The kernel counts time in ticks, which can run well
 * ahead on a busy machine. */
static int set_limits(const struct request *request) {
    return limit(RLIMIT_STACK, request->memory, 1) || limit(RLIMIT_CORE, 0, 0) || limit(RLIMIT_NOFILE, 1024, 0) ||
           limit(RLIMIT_CPU, request->cpu / 500000 + 2, 0) || limit(RLIMIT_FSIZE, request->file_size, 0) ||
           limit(RLIMIT_NPROC, tasks_on_machine() + SPARE_TASKS, 0);
}

/* Root's stand-in keeps one capability, to reach a toolchain in root's home. Landlock still decides what it opens. */
static int drop_privileges(uid_t user) {
    uint32_t kept = user ? 1 << CAP_DAC_OVERRIDE : 0;
    uint32_t header[2] = {CAPABILITY_VERSION, 0}, sets[6] = {kept, kept, kept};
    if (user && (prctl(PR_SET_SECUREBITS, NO_SETUID_FIXUP, 0, 0, 0) || setgid(user) || setuid(user))) return -1;
    return syscall(SYS_capset, header, sets) ||
           (user && prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0));
}

int install_filter(char *code, size_t size, int with_listener) {
    struct {
        unsigned short length;
        struct instruction *code;
    } filter = {size / sizeof(struct instruction), (struct instruction *)code};
    for (int at = 0; at < filter.length; at++)
        if (filter.code[at].constant == OWN_PID) filter.code[at].constant = getpid();
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return -1;
    if (!with_listener) return prctl(PR_SET_SECCOMP, FILTER_MODE, &filter, 0, 0);
    int listener = syscall(SYS_seccomp, SET_FILTER, NEW_LISTENER | ONLY_KILL_INTERRUPTS, &filter);
    /* The second flag came with Linux 5.19. */
    return listener < 0 && errno == EINVAL ? syscall(SYS_seccomp, SET_FILTER, NEW_LISTENER, &filter) : listener;
}

static int meet_broker(const struct job *job, int broker, int listener) {
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof listener)];
    } control = {.header = {.cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), &listener, sizeof listener);
    struct iovec view = {job->body + job->request.filter_size, job->request.view_size};
    struct msghdr message = {
        .msg_iov = &view, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    /* Leaving root closed this process's memory to the broker, which must read the path given to execve. */
    return prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) || sendmsg(broker, &message, MSG_NOSIGNAL) < 0;
}

/* `broker` is -1 unless the program is a stranger's. */
static int confine(const struct job *job, int broker) {
    /* The descriptor stays open in the program, or the kernel could drop the folder and its rule with it. */
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t folder;
    } own_proc = {READ_FILES_AND_FOLDERS, open("/proc/self", O_PATH)};
    if (syscall(LANDLOCK_ADD_RULE, job->fds[RULESET], 1, &own_proc, 0) || drop_privileges(job->request.user)) return -1;
    int listener = install_filter(job->body, job->request.filter_size, broker >= 0);
    if (listener < 0 || syscall(LANDLOCK_RESTRICT_SELF, job->fds[RULESET], 0)) return -1;
    return broker >= 0 && meet_broker(job, broker, listener);
}

/* argv and the environment in one array, each ending in NULL. */
static char **split_words(const struct job *job) {
    char *word = job->body + job->request.filter_size + job->request.view_size, *end = word + job->request.words_size;
    char **words = calloc(job->request.words_size + 2, sizeof *words);
    for (int count = 0; words && word < end; word += strlen(word) + 1, count++)
        words[count + (count >= job->request.argc)] = word;
    return words;
}

void become_program(const struct job *job) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    umask(022);
    char **words = split_words(job);
    if (!words || setsid() < 0 || fchdir(job->fds[SCRATCH]) || set_limits(&job->request)) return;
    int broker = job->request.view_size ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, ERR + 1) : -1;
    for (int fd = IN; fd <= ERR; fd++)
        if (dup2(job->fds[fd], fd) < 0) return;
    if (job->fds[RULESET] >= 0 && confine(job, broker)) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    /* A program just written stays busy while another thread's fork holds its descriptor. */
    for (int tries = 0; tries < 500; tries++) {
        execve(words[0], words, words + job->request.argc + 1);
        if (errno != ETXTBSY) return;
        usleep(2000);
    }
}
