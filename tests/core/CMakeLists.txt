add_library(test_model STATIC brute_force.c model.c play.c)
tilelight_configure(test_model)
target_link_libraries(test_model PUBLIC test_support)

tilelight_add_test(test_exact SOURCES test_exact.c LIBRARIES test_model)
