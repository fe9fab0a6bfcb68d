# Gives one of our targets the language level and warnings; nothing passes on to its users.
function(tilelight_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
            -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers -ffp-contract=off)
    endif()
endfunction()
