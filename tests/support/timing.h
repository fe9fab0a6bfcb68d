/* The benchmarks' clock and table. */
#ifndef SUPPORT_TIMING_H
#define SUPPORT_TIMING_H

double now_seconds(void);

/* Sorts the values. */
double median_of(double *values, int count);

void print_heading(const char *title, const char *baseline);

/* Prints the medians of two sets of seconds, and the median of their ratios round by round. */
void print_comparison(const char *name, double *baseline, double *ours, int rounds);

void print_figure(const char *name, double value, const char *unit);

#endif
