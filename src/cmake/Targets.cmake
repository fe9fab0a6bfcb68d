# Gives one of our targets the language level and warnings; nothing passes on to its users.
function(tilelight_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 $<$<BOOL:${TILELIGHT_WERROR}>:/WX>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
            -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers -ffp-contract=off
            $<$<BOOL:${TILELIGHT_WERROR}>:-Werror>)
    endif()
    if(MINGW) # whose own isfinite sets it off
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    elseif(EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -msimd128)
    endif()
endfunction()
