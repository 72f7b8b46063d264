/* Preloaded into a compiled program, this runs it on many cases for the price of one start.
 *
 * It takes over before the program's own constructors, and forks a copy for each case. The cases
 * come on standard input and the outputs leave on standard output, as batches.py describes. */

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_BYTES (64 << 20)
#define LEFT_STATE 3

static void need(int done) {
    if (!done) _exit(1);
}

/* The heap is left alone, so that each copy finds it as a new process would. */
static char *reserve(void) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    char *start = mmap(0, MAX_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0);
    need(start != MAP_FAILED);
    return start;
}

static uint32_t take(int fd, char *into, size_t room) {
    struct stat facts;
    need(fstat(fd, &facts) == 0 && (size_t)facts.st_size <= room);
    need(pread(fd, into, facts.st_size, 0) == facts.st_size);
    return facts.st_size;
}

static void put(int fd, const char *from, size_t size) {
    need(ftruncate(fd, 0) == 0 && pwrite(fd, from, size, 0) == (ssize_t)size);
    need(lseek(fd, 0, SEEK_SET) == 0);
}

/* All that one case could change for the next, apart from processes. */
struct shared_state {
    long folder_bytes, shm_bytes;
    int stream_flags[3];
    char link_target[16];
};

/* The size of a folder's listing, which grows with any new entry. opendir would use the heap. */
static long listing_bytes(const char *folder) {
    static char entries[1024];
    int fd = open(folder, O_RDONLY | O_DIRECTORY);
    if (fd < 0) return -1;
    long size = syscall(SYS_getdents64, fd, entries, sizeof entries);
    close(fd);
    return size;
}

static void read_state(struct shared_state *state, const char *link, const char *own_shm) {
    memset(state, 0, sizeof *state);
    state->folder_bytes = listing_bytes(".");
    if (*own_shm) state->shm_bytes = listing_bytes(own_shm);
    for (int fd = 0; fd < 3; fd++) state->stream_flags[fd] = fcntl(fd, F_GETFL);
    if (*link && readlink(link, state->link_target, sizeof state->link_target) < 0)
        state->link_target[0] = 0;
}

/* Those that have ended count too: they were still there when their case ended. */
static int has_children(void) {
    return waitpid(-1, 0, WNOHANG | __WALL) != -1;
}

/* The constructor and the destructor of std::ios_base::Init, where the program has libstdc++. */
extern void start_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void flush_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

/* Making cin and cout is a sixth of a small case. They outlive the object that made them. */
static void make_streams(void) {
    char object;
    if (!start_streams || !flush_streams) return;
    start_streams(&object);
    flush_streams(&object);
}

__attribute__((constructor)) static void each_case(int argc, char **argv) {
    unsetenv("LD_PRELOAD");
    make_streams();
    char *cases = reserve(), *end = cases + take(0, cases, MAX_BYTES);
    char *replies = reserve();
    size_t used = 4;
    memcpy(replies, "EACH", 4);
    uint32_t sizes[2], reply[2];
    const char *link = cases + sizeof sizes;
    char *own_shm = cases + sizeof sizes + strlen(link) + 1;
    cases = own_shm + strlen(own_shm) + 1;
    /* What a case leaves running becomes a child of this process. */
    need(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0);
    struct shared_state clean, now;
    read_state(&clean, link, own_shm);
    while (cases < end) {
        memcpy(sizes, cases, sizeof sizes);
        char *word = cases + sizeof sizes;
        cases = word + sizes[0] + sizes[1];
        put(0, word + sizes[0], sizes[1]);
        put(1, replies, 0);
        pid_t pid = fork();
        if (pid == 0) {
            for (int i = 1; i < argc; i++, word += strlen(word) + 1) argv[i] = word;
            return;
        }
        need(pid > 0 && waitpid(pid, (int *)&reply[0], 0) == pid && used + 8 <= MAX_BYTES);
        /* Processes first: once there are none, nothing else can change. */
        if (has_children()) _exit(LEFT_STATE);
        read_state(&now, link, own_shm);
        if (memcmp(&now, &clean, sizeof now) != 0) _exit(LEFT_STATE);
        reply[1] = take(1, replies + used + 8, MAX_BYTES - used - 8);
        memcpy(replies + used, reply, sizeof reply);
        used += sizeof reply + reply[1];
    }
    put(1, replies, used);
    _exit(0);
}
