// Tries each line of the file `attempts` beside it, and prints those that work. probe.py does the same.
#include <arpa/inet.h>
#include <ctype.h>
#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>

static int attempt(const char *verb, const char *target) {
  if (!strcmp(verb, "read")) return open(target, O_RDONLY | O_NONBLOCK);
  if (!strcmp(verb, "write")) return open(target, O_WRONLY | O_CREAT, 0666);
  if (!strcmp(verb, "signal")) return kill(atoi(target), 0);
  if (!strcmp(verb, "connect")) {
    struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
  }
  struct sockaddr_un address = {AF_UNIX};
  strncpy(address.sun_path, target, sizeof address.sun_path - 1);
  if (target[0] == '@') address.sun_path[0] = 0;
  socklen_t length = offsetof(struct sockaddr_un, sun_path) + strlen(target);
  return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, length);
}

int main(int count, char **arguments) {
  char path[4096], verb[16], target[4096];
  snprintf(path, sizeof path, "%s/attempts", dirname(arguments[0]));
  FILE *attempts = fopen(path, "r");
  while (fscanf(attempts, "%15s %4095[^\n]", verb, target) == 2)
    if (attempt(verb, target) >= 0) printf("can %s %s\n", verb, target);
  int processes = 0;
  DIR *proc = opendir("/proc");
  for (struct dirent *entry; (entry = readdir(proc));) processes += !!isdigit(entry->d_name[0]);
  printf("processes %d\n", processes);
}
