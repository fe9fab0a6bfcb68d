#include "support/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/scenes.h"

double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int ascending(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median_of(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

void print_heading(const char *title, const char *baseline) {
    printf("\n%-48s %14s us %12s us %8s\n", title, baseline, "tilelight", "ratio");
}

void print_comparison(const char *name, double *baseline, double *ours, int rounds) {
    double *ratios = must_allocate((size_t)rounds, sizeof *ratios);
    for (int i = 0; i < rounds; i++) ratios[i] = baseline[i] / ours[i];
    printf("%-48s %17.3f %15.3f %7.2fx\n", name, median_of(baseline, rounds) * 1e6, median_of(ours, rounds) * 1e6,
           median_of(ratios, rounds));
    (void)fflush(stdout);
    free(ratios);
}

void print_figure(const char *name, double value, const char *unit) {
    printf("%-48s %33.3f %s\n", name, value, unit);
    (void)fflush(stdout);
}
