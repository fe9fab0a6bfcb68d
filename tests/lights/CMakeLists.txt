add_library(light_stage STATIC stage.c ray_reference.c)
tilelight_configure(light_stage)
target_link_libraries(light_stage PUBLIC test_support)

tilelight_add_test(test_light_looks SOURCES looks.c LIBRARIES light_stage)
tilelight_add_test(test_light_rays SOURCES rays.c LIBRARIES light_stage)
tilelight_add_test(test_light_history SOURCES history.c LIBRARIES light_stage LABELS threads)
tilelight_add_test(test_light_costs SOURCES costs.c LIBRARIES light_stage)
tilelight_add_test(test_light_errors SOURCES errors.c LIBRARIES light_stage)
