/* Each runs its tests in the current context and gives the number that failed. */
#ifndef GL_SUITES_H
#define GL_SUITES_H

int run_style_tests(void);
int run_camera_tests(void);
int run_target_tests(void);
int run_upload_tests(void);
int run_state_tests(void);
int run_failure_tests(void);

#endif
