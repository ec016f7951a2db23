#ifndef MY_ARRAYS_H
#define MY_ARRAYS_H
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " "
typedef struct { int low, high; } Range;

void reverse(int *values, int count);
bool bounds(const int *values, int count, int *least, int *most);
int count_words(const char *text);
char *repeat(const char *text, int times);
#endif
