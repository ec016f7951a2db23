#pragma once
void exchange(int *v, int a, int b);
int compare(const void *a, const void *b);
