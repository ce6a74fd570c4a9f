// Runs a program as QDUOJ runs a checker: any system call outside this list kills it, and so does opening a file to write.
#include <fcntl.h>
#include <seccomp.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    char allowed[] =
        "read readv pread64 write writev lseek close access faccessat fstat newfstatat readlink "
        "brk mmap mprotect munmap futex getrandom clock_gettime "
        "arch_prctl prlimit64 rseq set_robust_list set_tid_address execve exit_group";
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_KILL);
    for (char *name = strtok(allowed, " "); name; name = strtok(NULL, " "))
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(name), 0);
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(open), 1, SCMP_A1(SCMP_CMP_MASKED_EQ, O_ACCMODE, O_RDONLY));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(openat), 1, SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE, O_RDONLY));
    if (argc > 1 && seccomp_load(filter) == 0) execv(argv[1], argv + 1);
    return 99;
}
