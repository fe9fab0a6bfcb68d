/* usage: brightness X Y. Prints the mean, round a pixel of the screen, of each pixel's largest channel. */
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 12 };

int main(int argc, char **argv) {
    Display *display = argc == 3 ? XOpenDisplay(NULL) : NULL;
    if (!display) return EXIT_FAILURE;
    const int left = (int)strtol(argv[1], NULL, 10) - SIDE / 2, top = (int)strtol(argv[2], NULL, 10) - SIDE / 2;
    XImage *image = XGetImage(display, DefaultRootWindow(display), left, top, SIDE, SIDE, AllPlanes, ZPixmap);
    unsigned long sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        unsigned long largest = 0;
        for (unsigned long rest = XGetPixel(image, i % SIDE, i / SIDE) & 0xFFFFFF; rest; rest >>= 8)
            if ((rest & 0xFF) > largest) largest = rest & 0xFF;
        sum += largest;
    }
    printf("%lu\n", sum / SIDE / SIDE);
    XDestroyImage(image);
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
