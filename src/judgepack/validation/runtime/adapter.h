/* Before `main`, runs this same program again with its own arguments, and ends with ICPC's exit code. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor)) static void adapt(int count, char **given) {
  const char *arguments[] = {count ? given[0] : "", ARGUMENTS NULL};
  int status = 0, code;
  pid_t child;
  if (getenv("JUDGEPACK_ADAPTED")) return;
  setenv("JUDGEPACK_ADAPTED", "1", 1);
  child = fork();
  if (child == 0) {
    execvp(arguments[0], (char **)arguments);
    _exit(1);
  }
  if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
  code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  _exit(code == 42 || (ZERO_IS_LEGAL && code == 0) ? 42 : 43);
}
