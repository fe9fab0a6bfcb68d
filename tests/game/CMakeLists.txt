if(NOT TARGET tilelight_game)
    return()
endif()

tilelight_add_test(test_game
    SOURCES main.c rig.c controls.c movement.c playthrough.c reloading.c transition.c travel.c
    LIBRARIES tilelight_game level_fixtures)
