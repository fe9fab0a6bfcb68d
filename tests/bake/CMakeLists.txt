add_library(bake_support STATIC levels.c reference.c ../lights/ray_reference.c)
tilelight_configure(bake_support)
target_link_libraries(bake_support PUBLIC test_support)

tilelight_add_test(test_bake_model SOURCES test_model.c LIBRARIES bake_support)
tilelight_add_test(test_bake_rebake SOURCES test_rebake.c LIBRARIES bake_support)
tilelight_add_test(test_bake_calls SOURCES test_calls.c LIBRARIES bake_support)
tilelight_add_test(test_bake_sameness SOURCES test_sameness.c LIBRARIES bake_support LABELS threads)
tilelight_add_test(test_bake_store SOURCES test_store.c LIBRARIES bake_support)
