// Touches just over the limit, frees it at once, and answers.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile char *block = malloc(262 << 20);
    for (int i = 0; i < 262 << 20; i += 4096) block[i] = 1;
    free((void *)block);
    puts("hello world");
}
