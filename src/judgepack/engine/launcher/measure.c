/* What a process group is using, read from /proc. */
#include "launcher.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { BYTES_PER_ENTRY = 4096, DEEPEST_FOLDER = 64 };
#define TOO_MUCH (INT64_C(1) << 48)

/* The text of /proc/PID/NAME, empty if the process is gone. It lasts until the next call. */
static const char *proc_text(pid_t pid, const char *name) {
    static char text[2048];
    char path[96];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    int fd = open(path, O_RDONLY);
    ssize_t size = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
    if (fd >= 0) close(fd);
    text[size > 0 ? size : 0] = 0;
    return text;
}

/* A process chooses its own name, so the fields start after the last bracket. */
static const char *stat_fields(pid_t pid, const char *name) {
    const char *bracket = strrchr(proc_text(pid, name), ')');
    return bracket ? bracket + 1 : "";
}

static DIR *proc_folder(pid_t pid, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return opendir(path);
}

/* The next entry whose name is a number; -1, with the folder closed, after the last. */
static int next_number(DIR *folder) {
    if (!folder) return -1;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] >= '0' && entry->d_name[0] <= '9') return atoi(entry->d_name);
    closedir(folder);
    return -1;
}

/* Closes the descriptor. A folder that cannot be measured counts as too large. */
static int64_t folder_size(int fd, int depth, int64_t enough) {
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder) return 0;
    int64_t size = depth > DEEPEST_FOLDER ? TOO_MUCH : 0;
    struct stat status;
    for (struct dirent *entry; size <= enough && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (!strcmp(name, ".") || !strcmp(name, "..") || fstatat(fd, name, &status, AT_SYMLINK_NOFOLLOW)) continue;
        size += BYTES_PER_ENTRY + status.st_blocks * 512;
        if (!S_ISDIR(status.st_mode)) continue;
        if (!(status.st_mode & S_IRUSR)) size += TOO_MUCH;
        size += folder_size(openat(fd, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW), depth + 1, enough - size);
    }
    closedir(folder);
    return size;
}

static int64_t deleted_files_size(pid_t pid, int scratch) {
    int64_t size = 0;
    struct stat disk, status;
    char name[16];
    fstat(scratch, &disk);
    DIR *descriptors = proc_folder(pid, "fd");
    for (int fd; (fd = next_number(descriptors)) >= 0;) {
        snprintf(name, sizeof name, "%d", fd);
        if (!fstatat(dirfd(descriptors), name, &status, 0) && !status.st_nlink && status.st_dev == disk.st_dev)
            size += status.st_blocks * 512;
    }
    return size;
}

/* Adds the process's threads to `usage`, and returns its resident bytes. Those are asked of each thread, because the
 * first one shows none after it has ended. */
static int64_t add_threads(pid_t pid, struct usage *usage) {
    long long most_pages = 0;
    char name[48];
    DIR *threads = proc_folder(pid, "task");
    for (int thread; (thread = next_number(threads)) >= 0;) {
        long long delay = 0, pages = 0;
        char state = 'Z';
        snprintf(name, sizeof name, "task/%d/schedstat", thread);
        sscanf(proc_text(pid, name), "%*s %lld", &delay);
        snprintf(name, sizeof name, "task/%d/stat", thread);
        sscanf(stat_fields(pid, name), " %c", &state);
        snprintf(name, sizeof name, "task/%d/statm", thread);
        if (!most_pages && sscanf(proc_text(pid, name), "%*s %lld", &pages) == 1) most_pages = pages;
        usage->tasks++;
        usage->delay += delay / 1000;
        usage->awake |= state == 'R' || state == 'D';
    }
    return most_pages * sysconf(_SC_PAGESIZE);
}

static int64_t cpu_with_reaped_children(pid_t pid) {
    long long ticks[4] = {0};
    sscanf(stat_fields(pid, "stat"), "%*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld",
           ticks, ticks + 1, ticks + 2, ticks + 3);
    return (ticks[0] + ticks[1] + ticks[2] + ticks[3]) * 1000000 / sysconf(_SC_CLK_TCK);
}

/* Pages shared since a fork count once. This is slow to read, so it is asked only when it decides something. */
static int64_t proportional_memory(const pid_t *members, int count) {
    int64_t total = 0;
    for (int at = 0; at < count; at++) {
        const char *line = strstr(proc_text(members[at], "smaps_rollup"), "\nPss:");
        total += line ? atoll(line + strlen("\nPss:")) * 1024 : add_threads(members[at], &(struct usage){0});
    }
    return total;
}

/* A stranger's program waits for the broker, this launcher's parent, so the broker's wait for a core is its own. */
struct usage measure_broker(const struct job *job) {
    struct usage broker = {0};
    if (job->request.view_size) add_threads(getppid(), &broker);
    return (struct usage){.delay = broker.delay, .awake = broker.awake};
}

struct usage measure(const struct job *job, int with_disk) {
    enum { MOST = 512 };
    struct usage usage = measure_broker(job);
    pid_t members[MOST];
    int count = 0;
    DIR *processes = opendir("/proc");
    for (pid_t pid; (pid = next_number(processes)) >= 0;) {
        if (usage.tasks > job->request.tasks || count == MOST || getpgid(pid) != job->pid) continue;
        members[count++] = pid;
        usage.memory += add_threads(pid, &usage);
        usage.cpu += cpu_with_reaped_children(pid);
        if (job->report.job) usage.awake |= strstr(proc_text(pid, "wchan"), "nanosleep") != NULL;
        if (with_disk) usage.disk += deleted_files_size(pid, job->fds[SCRATCH]);
    }
    /* A process that ends during one reading leaves its share to the others, which may then be counted twice. */
    for (int reading = 0; reading < 2 && count > 1 && usage.memory > job->request.memory; reading++)
        usage.memory = proportional_memory(members, count);
    if (with_disk) usage.disk += folder_size(openat(job->fds[SCRATCH], ".", O_RDONLY), 0, job->request.disk);
    return usage;
}

int64_t tasks_on_machine(void) {
    struct sysinfo machine;
    return sysinfo(&machine) ? 0 : machine.procs;
}

void kill_children(void) {
    DIR *processes = opendir("/proc");
    for (pid_t pid, parent; (pid = next_number(processes)) >= 0;)
        if (sscanf(stat_fields(pid, "stat"), "%*s %d", &parent) == 1 && parent == getpid()) kill(pid, SIGKILL);
}
