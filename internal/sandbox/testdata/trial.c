// Tries one thing, named by its first argument, and prints "ok" or "refused".
// Whatever it uses up is bounded, in case the sandbox does not stop it.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

#define IS(name) (strcmp(verb, name) == 0)
enum { MIB = 1 << 20 };

static int rest(void) { sleep(20); _exit(0); }

static int send_to(int kind, int port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    int s = socket(AF_INET, kind, 0);
    return connect(s, (struct sockaddr *)&to, sizeof to) == 0 && write(s, "x", 1) == 1;
}

static int local(const char *path, int listening) {
    struct sockaddr_un at = {AF_UNIX, {0}};
    strncpy(at.sun_path, path, sizeof at.sun_path - 1);
    int s = socket(AF_UNIX, SOCK_STREAM, 0);
    if (!listening) return connect(s, (struct sockaddr *)&at, sizeof at) == 0;
    return bind(s, (struct sockaddr *)&at, sizeof at) == 0 && listen(s, 1) == 0;
}

static int abstract(const char *name) {
    struct sockaddr_un at = {AF_UNIX, {0}};
    strncpy(at.sun_path + 1, name, sizeof at.sun_path - 2);
    int s = socket(AF_UNIX, SOCK_STREAM, 0);
    return connect(s, (struct sockaddr *)&at, sizeof at.sun_family + 1 + strlen(name)) == 0 ? s : -1;
}

// Returns a connection that the box's X server has accepted, or -1.
static int display(int with_cookie) {
    static unsigned char hello[48] = "l\0\13\0\0\0\22\0\20\0\0\0MIT-MAGIC-COOKIE-1", reply[1 << 18];
    char name[64];
    snprintf(name, sizeof name, "/tmp/.X11-unix/X%s", getenv("DISPLAY") + 1);
    int s = abstract(name);
    if (with_cookie && pread(open(".Xauthority", O_RDONLY), hello + 32, 16, 28) != 16) abort();
    if (!with_cookie) hello[6] = hello[8] = 0;
    if (write(s, hello, with_cookie ? 48 : 12) < 0 || recv(s, reply, 8, MSG_WAITALL) != 8 || reply[0] != 1) return -1;
    return recv(s, reply, 4 * (reply[6] + 256 * reply[7]), MSG_WAITALL) > 0 ? s : -1;
}

// Has the X server read a folder of fonts: SetFontPath, and GetInputFocus to get an answer.
static int fonts(const char *folder) {
    unsigned char request[300] = {51, 0, 0, 0, 1, 0, 0, 0, strlen(folder)}, answer = 0;
    int s = display(1), words = (9 + strlen(folder) + 3) / 4;
    request[2] = words, memcpy(request + 9, folder, strlen(folder)), memcpy(request + 4 * words, "\53\0\1\0", 4);
    if (write(s, request, 4 * words + 4) < 0 || read(s, &answer, 1) != 1) abort();
    return answer == 1;
}

static void fill(int files, int mib, int deleted) {
    static char block[MIB], name[16];
    for (int i = 0; i < files; i++) {
        sprintf(name, "f%d", i);
        int fd = creat(name, 0600);
        if (deleted) unlink(name);
        for (int j = 0; j < mib && write(fd, block, MIB) > 0; j++) {}
        if (!deleted) close(fd);
    }
}

static int attempt(const char *verb, const char *arg) {
    if (IS("read")) return open(arg, O_RDONLY) >= 0;
    if (IS("list")) return opendir(arg) != NULL;
    if (IS("access")) return access(arg, R_OK) == 0;
    if (IS("write")) return open(arg, O_WRONLY | O_CREAT | O_APPEND, 0600) >= 0;
    if (IS("empty")) return (open(arg, O_RDONLY | O_TRUNC) >= 0) | (truncate(arg, 0) == 0);
    if (IS("remove")) return unlink(arg) == 0;
    if (IS("link")) return link(arg, "linked") == 0;
    if (IS("chmod")) return (chmod(arg, 0) == 0) | (fchmod(open(arg, O_RDONLY), 0) == 0);
    if (IS("touch")) return utime(arg, NULL) == 0;
    if (IS("tcp")) return send_to(SOCK_STREAM, atoi(arg));
    if (IS("udp")) return send_to(SOCK_DGRAM, atoi(arg));
    if (IS("connect")) return local(arg, 0);
    if (IS("pair")) return socketpair(AF_UNIX, *arg == 'd' ? SOCK_DGRAM : SOCK_SEQPACKET, 0, (int[2]){0}) == 0;
    if (IS("abstract")) return abstract(arg) >= 0;
    if (IS("display")) return display(strcmp(arg, "cookie") == 0) >= 0;
    if (IS("fonts")) return fonts(arg);
    if (IS("listen")) return local(arg, 1);
    if (IS("kill")) return (kill(atoi(arg), SIGKILL) == 0) | (syscall(SYS_tkill, atoi(arg), SIGKILL) == 0);
    if (IS("limit")) return prlimit(atoi(arg), RLIMIT_NOFILE, &(struct rlimit){9, 9}, NULL) == 0;
    if (IS("child")) { int child = fork(); return child == 0 ? rest() : kill(child, SIGKILL) == 0; }
    if (IS("crowd")) {
        for (int i = atoi(arg), child; i > 0; i--) if ((child = fork()) <= 0) return child == 0 ? rest() : 0;
        return 1;
    }
    if (IS("move")) return rename(getenv("HOME"), arg) == 0;
    if (IS("abort")) abort();
    if (IS("orphan")) { // it runs from every group, stream and variable that could betray it
        int gone[2];
        if (pipe(gone) != 0) return 0;
        if (fork() == 0) {
            setsid(), setpgid(0, 0), close(0), close(1), close(2);
            if (fork() == 0) close(gone[1]), rest();
            _exit(0);
        }
        close(gone[1]);
        return read(gone[0], gone, 1) == 0;
    }
    if (IS("burn")) { for (struct rusage u = {0}; u.ru_utime.tv_usec + u.ru_stime.tv_usec < 100000; getrusage(RUSAGE_SELF, &u)) {} return 1; }
    if (IS("spin")) for (alarm(60);;) {}
    if (IS("flood")) for (int i = 0; i < MIB; i++) puts("flood");
    if (IS("memory")) memset(mmap(NULL, 64 * MIB, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 64 * MIB);
    if (IS("forks")) for (int i = 0; i < 30; i++) if (fork() == 0) rest();
    if (IS("file")) { fill(1, 16, 0); return 1; }
    if (IS("files")) fill(16, 1, 0);
    if (IS("deleted")) fill(16, 1, 1);
    return rest();
}

int main(int argc, char **argv) {
    char verb[32], arg[256];
    if (argc == 3) return puts(attempt(argv[1], argv[2]) ? "ok" : "refused") < 0;
    // Without arguments it is a server, of one attempt a line.
    FILE *in = fopen("/proc/self/fd/3", "r"), *out = fopen("/proc/self/fd/4", "w");
    fputs("serving\n", stderr);
    while (fscanf(in, "%31s %255s", verb, arg) == 2) {
        fputs(attempt(verb, arg) ? "ok\n" : "refused\n", out);
        fflush(out);
    }
}
