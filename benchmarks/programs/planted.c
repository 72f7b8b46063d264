/* Prints 1 for the test whose text is WRONG, and 0 for any other. A test has LINES lines. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    static char line[1 << 22], test[1 << 23];
    int tests = atoi(fgets(line, sizeof line, stdin));
    while (tests--) {
        char *end = test;
        for (int done = 0; done < LINES; done++) end = stpcpy(end, fgets(line, sizeof line, stdin));
        printf("%d\n", !strcmp(test, WRONG));
    }
}
