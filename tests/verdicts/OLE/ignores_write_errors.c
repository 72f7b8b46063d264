// Goes on printing for up to 15 s, although the writes fail.
#include <signal.h>
#include <stdio.h>
#include <time.h>

int main(void) {
    signal(SIGXFSZ, SIG_IGN);
    for (time_t deadline = time(NULL) + 15; time(NULL) < deadline;) puts("hello world");
}
