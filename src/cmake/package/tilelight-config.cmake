# Gives tilelight::core, and tilelight::gl if it was built. The components are core and gl.
include("${CMAKE_CURRENT_LIST_DIR}/tilelight-targets.cmake")

foreach(_tilelight_part IN LISTS tilelight_FIND_COMPONENTS)
    if(TARGET tilelight::${_tilelight_part})
        set(tilelight_${_tilelight_part}_FOUND TRUE)
    elseif(tilelight_FIND_REQUIRED_${_tilelight_part})
        set(tilelight_FOUND FALSE)
        set(tilelight_NOT_FOUND_MESSAGE "This installation of tilelight has no component \"${_tilelight_part}\".")
    endif()
endforeach()
unset(_tilelight_part)
