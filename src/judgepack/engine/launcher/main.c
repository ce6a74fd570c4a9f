/* Takes requests from the socket on standard input, watches each program against its limits, and reports. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ENGINE = 0, TICK = 10000, TICKS_PER_DISK_CHECK = 4, TICKS_TO_SETTLE = 5, STARVATION = 30 };

struct session {
    struct job jobs[2];
    int count;
    int64_t began, excused; /* `excused` is the part of the elapsed time spent waiting for a core. */
    int signals;
    int *start_errors; /* Shared with the children. */
};

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000) + time.tv_nsec / 1000;
}

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

static void release(struct job *job, enum descriptor which) {
    if (job->fds[which] >= 0) close(job->fds[which]);
    job->fds[which] = -1;
}

/* False when the engine has gone. */
static int receive(struct job *job) {
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof job->fds)];
    } control;
    struct iovec part = {&job->request, sizeof job->request};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    memset(job, 0, sizeof *job);
    memset(job->fds, -1, sizeof job->fds);
    if (recvmsg(ENGINE, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof job->request) return 0;
    if (!job->request.argc) return 1;
    if (!CMSG_FIRSTHDR(&message) || message.msg_flags & MSG_CTRUNC) return 0;
    memcpy(job->fds, CMSG_DATA(&control.header), control.header.cmsg_len - CMSG_LEN(0));
    ssize_t size = job->request.filter_size + job->request.view_size + job->request.words_size;
    return (job->body = malloc(size)) && recv(ENGINE, job->body, size, MSG_WAITALL) == size;
}

static void start(struct session *session, int index) {
    struct job *job = &session->jobs[index];
    job->report.job = index;
    session->start_errors[index] = 0;
    job->delay = measure_broker(job).delay;
    job->pid = fork();
    if (job->pid < 0) exit(1);
    if (job->pid) return;
    become_program(job);
    session->start_errors[index] = errno;
    _exit(127);
}

static void stop(struct job *job) {
    if (!job->pid) return;
    kill(job->pid, SIGKILL); /* It may not have made its group yet. */
    kill(-job->pid, SIGKILL);
}

static struct job *running_partner(struct session *session, const struct job *job) {
    struct job *other = &session->jobs[job == session->jobs];
    return session->count == 2 && other->pid ? other : NULL;
}

/* The launcher holds the solution's output open, so the interactor sees its end only here. */
static void show_end(struct job *solution, struct job *interactor) {
    release(solution, OUT);
    interactor->report.saw_end = 1;
}

static pid_t reap(struct job *job, pid_t which, int options) {
    int status;
    struct rusage used;
    pid_t pid = wait4(which, &status, options, &used);
    if (pid <= 0) return pid;
    job->reaped_cpu += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * INT64_C(1000000) + used.ru_utime.tv_usec +
                       used.ru_stime.tv_usec;
    job->report.memory = larger(job->report.memory, used.ru_maxrss * INT64_C(1024));
    if (pid == job->pid) job->report.status = status;
    return pid;
}

static void finish(struct session *session, struct job *job) {
    struct job *partner = running_partner(session, job);
    struct report *report = &job->report;
    report->wall = now() - session->began;
    stop(job);
    while (reap(job, -job->pid, 0) > 0) continue;
    reap(job, job->pid, 0);
    /* Unconfined, a descendant can leave the group; it comes back here as an orphan. */
    for (pid_t pid; !partner && (pid = reap(job, -1, WNOHANG)) >= 0;)
        if (!pid) kill_children(), reap(job, -1, 0);
    job->pid = 0;
    /* The samples are coarser, but they include children that no parent waited for. */
    report->cpu = larger(job->reaped_cpu, report->cpu - 4 * TICK);
    report->start_error = session->start_errors[report->job];
    int failed = report->status || report->exceeded || report->cpu > job->request.cpu ||
                 report->memory > job->request.memory;
    if (!partner) release(job, OUT);
    else if (failed) partner->asleep_ticks = 0;
    else show_end(job, partner);
    send(ENGINE, report, sizeof *report, MSG_NOSIGNAL);
}

static void collect(struct session *session) {
    for (;;) {
        siginfo_t child = {0};
        if (waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) || !child.si_pid) return;
        struct job *job = &session->jobs[session->count == 2 && (child.si_pid == session->jobs[1].pid ||
                                                                 getpgid(child.si_pid) == session->jobs[1].pid)];
        if (child.si_pid == job->pid) finish(session, job);
        else reap(job, child.si_pid, 0);
    }
}

static enum exceeded passed_limit(const struct job *job, const struct usage *usage, int64_t elapsed, int64_t excused) {
    struct stat output;
    if (usage->tasks > job->request.tasks) return PROCESSES;
    if (usage->memory > job->request.memory) return MEMORY;
    if (job->report.cpu > job->request.cpu) return CPU;
    if (!fstat(job->fds[OUT], &output) && output.st_size > job->request.output) return OUTPUT;
    if (usage->disk > job->request.disk) return DISK;
    if (elapsed - excused > job->request.wall) return WALL;
    return elapsed > STARVATION * (job->request.wall + 1000000) ? STARVED : WITHIN;
}

static void inspect(struct session *session, struct job *job, int with_disk) {
    struct usage usage = measure(job, with_disk);
    int64_t elapsed = now() - session->began;
    session->excused += larger(0, usage.delay - job->delay);
    if (session->excused > elapsed) session->excused = elapsed;
    job->delay = usage.delay;
    job->asleep_ticks = usage.awake ? 0 : job->asleep_ticks + 1;
    job->report.cpu = larger(job->report.cpu, job->reaped_cpu + usage.cpu);
    job->report.memory = larger(job->report.memory, usage.memory);
    if (!job->report.exceeded) job->report.exceeded = passed_limit(job, &usage, elapsed, session->excused);
    if (job->report.exceeded) stop(job);
}

/* A failed solution's output ends once the interactor waits for more. An interactor that was going to reject what it
 * had read has done so by then, however the two were scheduled. */
static void settle(struct job *solution, struct job *interactor) {
    int waiting = interactor->pid && interactor->asleep_ticks >= TICKS_TO_SETTLE;
    if (!solution->pid && waiting) show_end(solution, interactor);
}

/* False when the engine has gone. */
static int supervise(struct session *session) {
    static char discarded[1 << 16];
    struct job *jobs = session->jobs, *last = &jobs[session->count - 1], request;
    int wanted = 1, ticks = 0;
    for (int64_t next_tick = now() + TICK; jobs->pid || last->pid;) {
        /* What is written to a program that has ended is read here, so the writer neither blocks nor gets SIGPIPE. */
        struct job *ended = !jobs->pid ? jobs : !last->pid ? last : NULL;
        struct pollfd events[] = {
            {session->signals, POLLIN, 0}, {wanted ? ENGINE : -1, POLLIN, 0}, {ended ? ended->fds[IN] : -1, POLLIN, 0}};
        poll(events, 3, larger(0, next_tick - now() + 999) / 1000);
        struct signalfd_siginfo signal = {0};
        if (events[0].revents && read(session->signals, &signal, sizeof signal) > 0) collect(session);
        if (signal.ssi_signo && signal.ssi_signo != SIGCHLD) wanted = 0;
        if (events[1].revents && !receive(&request)) wanted = 0;
        if (events[1].revents || !wanted) stop(jobs), stop(last);
        if (!wanted) shutdown(ENGINE, SHUT_RDWR);
        if (events[2].revents && read(ended->fds[IN], discarded, sizeof discarded) == 0) release(ended, IN);
        if (now() < next_tick) continue;
        ticks++;
        for (struct job *job = jobs; job <= last; job++)
            if (job->pid) inspect(session, job, ticks % TICKS_PER_DISK_CHECK == 0);
        if (session->count == 2) settle(jobs, last);
        next_tick = now() + (ticks < 100 ? TICK : 2 * TICK);
    }
    return wanted;
}

static int watch_signals(void) {
    /* A signal that judgepack's own parent ignored would stay ignored in every program. */
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGCHLD);
    sigaddset(&watched, SIGTERM);
    sigaddset(&watched, SIGHUP);
    sigaddset(&watched, SIGINT);
    sigprocmask(SIG_BLOCK, &watched, NULL);
    return signalfd(-1, &watched, SFD_CLOEXEC);
}

static int install_filter_in_hex(const char *hex) {
    static _Alignas(8) char code[8 * 4096];
    size_t size = 0;
    while (size < sizeof code && sscanf(hex + 2 * size, "%2hhx", (unsigned char *)code + size) == 1) size++;
    return size && install_filter(code, size, 0);
}

int main(int argc, char **argv) {
    if (argc != 2 || install_filter_in_hex(argv[1])) return 1;
    struct session session = {.signals = watch_signals()};
    struct job *jobs = session.jobs;
    session.start_errors = mmap(NULL, 2 * sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (session.signals < 0 || session.start_errors == MAP_FAILED) return 1;
    if (prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)) return 1;
    while (receive(jobs)) {
        if (!jobs->request.argc) continue; /* A request to stop that came after the end. */
        session.count = 1 + jobs->request.paired;
        if (session.count == 2 && !receive(jobs + 1)) break;
        session.began = now();
        session.excused = 0;
        for (int index = 0; index < session.count; index++) start(&session, index);
        if (session.count == 2) release(jobs + 1, OUT);
        if (!supervise(&session)) break;
        for (struct job *job = jobs; job < jobs + session.count; job++) {
            for (int which = 0; which < DESCRIPTORS; which++) release(job, which);
            free(job->body);
        }
    }
    return 0;
}
