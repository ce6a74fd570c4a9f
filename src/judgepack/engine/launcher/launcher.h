/* The launcher starts programs for judgepack, one or a connected pair at a time. It is small, so that a child's peak
 * memory is the child's own, and separate, so that it still cleans up when judgepack is killed. */
#define _GNU_SOURCE
#include <stdint.h>
#include <sys/types.h>

/* wire.py explains these. */
enum exceeded { WITHIN, CPU, WALL, MEMORY, OUTPUT, DISK, PROCESSES, STARVED };
enum descriptor { IN, OUT, ERR, SCRATCH, RULESET, DESCRIPTORS };
struct request {
    int64_t paired, cpu, wall, memory, output, file_size, disk, tasks, user, argc, filter_size, view_size, words_size;
};
struct report {
    int64_t job, status, cpu, wall, memory, exceeded, start_error, saw_end;
};

struct job {
    struct request request;
    struct report report;
    int fds[DESCRIPTORS];
    char *body;
    pid_t pid; /* Also its process group. 0 once it has ended. */
    int64_t reaped_cpu, delay;
    int asleep_ticks;
};

/* One look at a process group. */
struct usage {
    int64_t cpu, memory, tasks, disk;
    int64_t delay; /* Time spent waiting for a core. */
    int awake; /* It will go on without any input. */
};

/* start.c */
int install_filter(char *code, size_t size, int with_listener); /* The listener, or 0; -1 on failure. */
void become_program(const struct job *job); /* Returns only on failure, with errno set. */

/* measure.c */
struct usage measure(const struct job *job, int with_disk);
struct usage measure_broker(const struct job *job);
int64_t tasks_on_machine(void);
void kill_children(void);
