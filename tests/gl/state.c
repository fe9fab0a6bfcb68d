/* Whatever state the game leaves, the picture is the same and the state is still there afterwards. */
#include "gl/picture.h"
#include "gl/snapshot.h"
#include "gl/suites.h"
#include "scene/headless.h"

static tl_world *world, *other_world;
static tl_frame frame;
static picture expected;
static canvas target;
static GLuint depth, buffer, sampler, textures[2], vertices, program;

/* Sets one piece of state, or puts it back. Gives false if the context lacks it. */
typedef bool (*setter)(GLenum name, bool on);

static bool no_error(void) { return gl.GetError() == GL_NO_ERROR; }

static bool set_switch(GLenum name, bool on) { return (on ? gl.Enable : gl.Disable)(name), no_error(); }

/* ES has no such state, though some drivers accept its name there. */
static bool set_desktop_switch(GLenum name, bool on) { return !is_es && set_switch(name, on); }

static bool set_unpack(GLenum name, bool on) {
    gl.PixelStorei(name, name == GL_UNPACK_ALIGNMENT ? (on ? 8 : 4) : 3 * on);
    return no_error();
}

static bool set_buffer(GLenum name, bool on) { return gl.BindBuffer(name, on ? buffer : 0), true; }

static bool set_texture(GLenum name, bool on) {
    return gl.BindTexture(name, on ? textures[name == GL_TEXTURE_2D] : 0), true;
}

static bool set_core_state(GLenum name, bool on) {
    switch (name) {
    case GL_ACTIVE_TEXTURE: gl.ActiveTexture(on ? GL_TEXTURE5 : GL_TEXTURE0); break;
    case GL_SAMPLER_BINDING: gl.BindSampler(0, on ? sampler : 0); break;
    case GL_CURRENT_PROGRAM: gl.UseProgram(on ? program : 0); break;
    case GL_VERTEX_ARRAY_BINDING: gl.BindVertexArray(on ? vertices : 0); break;
    case GL_READ_FRAMEBUFFER: gl.BindFramebuffer(name, on ? screen.framebuffer : target.framebuffer); break;
    case GL_COLOR_WRITEMASK: gl.ColorMask(!on, GL_TRUE, !on, !on); break;
    case GL_BLEND_SRC_RGB: gl.BlendFuncSeparate(on ? GL_SRC_ALPHA : GL_ONE, on, !on, on); break;
    case GL_BLEND_EQUATION_RGB: gl.BlendEquationSeparate(on ? GL_MAX : GL_FUNC_ADD, on ? GL_MIN : GL_FUNC_ADD); break;
    default: fail();
    }
    return true;
}

enum { NEGATIVE_ONE_TO_ONE = 0x935E, ZERO_TO_ONE, MULTIPLY_KHR = 0x9294 };

static bool set_optional_state(GLenum name, bool on) {
    typedef void(GLAD_API_PTR * two_enums)(GLenum, GLenum);
    typedef void(GLAD_API_PTR * indexed_factors)(GLuint, GLenum, GLenum);
    typedef void(GLAD_API_PTR * indexed_viewport)(GLuint, GLfloat, GLfloat, GLfloat, GLfloat);
    if (is_es) return false;
    switch (name) {
    case GL_POLYGON_MODE: gl.PolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL); return true;
    case GL_BACK: gl.PolygonMode(GL_BACK, on ? GL_POINT : GL_FILL); return no_error();
    case GL_BLEND: (on ? gl.Enablei : gl.Disablei)(GL_BLEND, 1); return true;
    case GL_COLOR_WRITEMASK: gl.ColorMaski(1, GL_TRUE, !on, GL_TRUE, GL_TRUE); return true;
    case MULTIPLY_KHR: gl.BlendEquation(on ? name : GL_FUNC_ADD); return no_error();
    case GL_BLEND_SRC_RGB:
        if (!has_version(40, 0)) return false;
        ((indexed_factors)headless_load("glBlendFunci"))(1, on ? GL_DST_ALPHA : GL_ONE, GL_ZERO);
        return true;
    case GL_VIEWPORT:
        if (!has_extension("GL_ARB_viewport_array")) return false;
        ((indexed_viewport)headless_load("glViewportIndexedf"))(1, on, on, WIDTH, HEIGHT);
        (on ? gl.Enablei : gl.Disablei)(GL_SCISSOR_TEST, 1);
        return true;
    case CLIP_ORIGIN:
        if (!has_extension("GL_ARB_clip_control")) return false;
        ((two_enums)headless_load("glClipControl"))(on ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                                                    on ? ZERO_TO_ONE : NEGATIVE_ONE_TO_ONE);
        return true;
    default: fail(); return false;
    }
}

enum { IN_EVERY_CONTEXT = 29 }; /* the first so many */
static const struct {
    setter set;
    GLenum name;
} PIECES[] = {{set_unpack, GL_UNPACK_ALIGNMENT},
              {set_unpack, GL_UNPACK_ROW_LENGTH},
              {set_unpack, GL_UNPACK_IMAGE_HEIGHT},
              {set_unpack, GL_UNPACK_SKIP_PIXELS},
              {set_unpack, GL_UNPACK_SKIP_ROWS},
              {set_unpack, GL_UNPACK_SKIP_IMAGES},
              {set_buffer, GL_PIXEL_UNPACK_BUFFER},
              {set_buffer, GL_ARRAY_BUFFER},
              {set_buffer, GL_UNIFORM_BUFFER},
              {set_texture, GL_TEXTURE_2D},
              {set_texture, GL_TEXTURE_2D_ARRAY},
              {set_core_state, GL_SAMPLER_BINDING},
              {set_core_state, GL_ACTIVE_TEXTURE},
              {set_core_state, GL_CURRENT_PROGRAM},
              {set_core_state, GL_VERTEX_ARRAY_BINDING},
              {set_core_state, GL_READ_FRAMEBUFFER},
              {set_core_state, GL_COLOR_WRITEMASK},
              {set_core_state, GL_BLEND_SRC_RGB},
              {set_core_state, GL_BLEND_EQUATION_RGB},
              {set_switch, GL_BLEND},
              {set_switch, GL_SCISSOR_TEST},
              {set_switch, GL_DEPTH_TEST},
              {set_switch, GL_STENCIL_TEST},
              {set_switch, GL_CULL_FACE},
              {set_switch, GL_DITHER},
              {set_switch, GL_RASTERIZER_DISCARD},
              {set_switch, GL_SAMPLE_ALPHA_TO_COVERAGE},
              {set_switch, GL_SAMPLE_COVERAGE},
              {set_switch, GL_POLYGON_OFFSET_FILL},
              {set_unpack, GL_UNPACK_SWAP_BYTES},
              {set_switch, GL_CLIP_DISTANCE0},
              {set_switch, GL_CLIP_DISTANCE7},
              {set_switch, GL_COLOR_LOGIC_OP},
              {set_switch, GL_DEPTH_CLAMP},
              {set_switch, GL_FRAMEBUFFER_SRGB},
              {set_switch, GL_POLYGON_SMOOTH},
              {set_desktop_switch, GL_PRIMITIVE_RESTART},
              {set_switch, GL_SAMPLE_MASK},
              {set_switch, GL_SAMPLE_ALPHA_TO_ONE},
              {set_switch, SAMPLE_SHADING},
              {set_switch, ALPHA_TEST},
              {set_switch, POLYGON_STIPPLE},
              {set_optional_state, GL_POLYGON_MODE},
              {set_optional_state, GL_BACK},
              {set_optional_state, GL_BLEND},
              {set_optional_state, GL_COLOR_WRITEMASK},
              {set_optional_state, MULTIPLY_KHR},
              {set_optional_state, GL_BLEND_SRC_RGB},
              {set_optional_state, GL_VIEWPORT},
              {set_optional_state, CLIP_ORIGIN}};
enum { PIECE_COUNT = sizeof PIECES / sizeof *PIECES };

/* Sets up each test so that, once switched on, it would reject all our pixels. */
static void arm_tests(void) {
    gl.Scissor(1, 1, 2, 2);
    gl.DepthFunc(GL_NEVER);
    gl.StencilFunc(GL_NEVER, 0, 0xFF);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.Disable(GL_DITHER);
    if (is_es) return;
    gl.LogicOp(GL_CLEAR);
    GLint profile;
    gl.GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    if (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) {
        ((void(GLAD_API_PTR *)(GLenum, GLfloat))headless_load("glAlphaFunc"))(GL_NEVER, 0);
        ((void(GLAD_API_PTR *)(const GLubyte *))headless_load("glPolygonStipple"))((const GLubyte[128]){0});
    }
}

static int set_up(void **state) {
    (void)state;
    world = preset_caves(TL_PRESET_COLOR, 21, 37);
    other_world = preset_caves(TL_PRESET_RETRO, 5, 3);
    frame = frame_at(0, 12, 8, TL_STYLE_SMOOTH);
    expected = draw(world, &frame);
    target = open_canvas(WIDTH, HEIGHT, GL_RGBA8, 0);
    gl.GenRenderbuffers(1, &depth);
    gl.BindRenderbuffer(GL_RENDERBUFFER, depth);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, WIDTH, HEIGHT);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depth);
    gl.GenBuffers(1, &buffer);
    gl.GenSamplers(1, &sampler); /* its defaults ask for mipmaps */
    gl.GenTextures(2, textures);
    gl.GenVertexArrays(1, &vertices);
    program = link_program("void main() { gl_Position = vec4(0); }", "", "void main() {}");
    arm_tests();
    return !no_error();
}

static int tear_down(void **state) {
    (void)state;
    tl_world_destroy(world);
    tl_world_destroy(other_world);
    gl.BindFramebuffer(GL_FRAMEBUFFER, screen.framebuffer);
    return 0;
}

static void assert_untouched(const snapshot *before, const char *step, GLenum piece) {
    if (!no_error()) fail_msg("%s raised a GL error with state 0x%X set", step, piece);
    const snapshot after = take_snapshot();
    if (first_change(before, &after))
        fail_msg("%s changed state 0x%X with 0x%X set", step, first_change(before, &after), piece);
}

/* The other world comes first, so that the draw makes textures, uploads and runs every pass. */
static void draw_from_scratch(tl_renderer *renderer, const snapshot *before, GLenum piece) {
    assert_ok(tl_prepare(renderer, other_world, &frame, NULL));
    assert_untouched(before, "tl_prepare", piece);
    assert_ok(tl_draw(renderer, world, &frame));
    assert_untouched(before, "tl_draw", piece);
}

static void assert_usual_picture(GLenum piece) {
    const picture drawn = read_picture();
    /* An upside-down clip space may round the other way. */
    if (largest_difference(&drawn, &expected) > (piece == CLIP_ORIGIN))
        fail_msg("state 0x%X changed the picture", piece);
}

TEST(each_piece_of_state_by_itself) {
    for (int i = 0; i < PIECE_COUNT; i++) {
        fill_canvas(1, 1, 1, 1);
        if (!PIECES[i].set(PIECES[i].name, true)) {
            assert_true(i >= IN_EVERY_CONTEXT);
            continue;
        }
        const snapshot before = take_snapshot();
        draw_from_scratch(shared_renderer, &before, PIECES[i].name);
        PIECES[i].set(PIECES[i].name, false);
        assert_usual_picture(PIECES[i].name);
    }
}

TEST(a_whole_life_with_all_of_it_set) {
    fill_canvas(1, 1, 1, 1);
    for (int i = 0; i < PIECE_COUNT; i++) PIECES[i].set(PIECES[i].name, true);
    const snapshot before = take_snapshot();
    tl_renderer *renderer = new_renderer();
    assert_untouched(&before, "tl_renderer_create", 0);
    draw_from_scratch(renderer, &before, 0);
    tl_renderer_destroy(renderer);
    assert_untouched(&before, "tl_renderer_destroy", 0);
    for (int i = PIECE_COUNT - 1; i >= 0; i--) PIECES[i].set(PIECES[i].name, false);
    assert_usual_picture(CLIP_ORIGIN);
}

TEST(a_pending_error_of_the_game_stays) {
    fill_canvas(1, 1, 1, 1);
    gl.Viewport(0, 0, -1, -1);
    tl_renderer *renderer = new_renderer();
    assert_ok(tl_draw(renderer, world, &frame));
    tl_renderer_destroy(renderer);
    assert_int_equal(gl.GetError(), GL_INVALID_VALUE);
    assert_usual_picture(0);
}

int run_state_tests(void) {
    const struct CMUnitTest state[] = {
        cmocka_unit_test(each_piece_of_state_by_itself),
        cmocka_unit_test(a_whole_life_with_all_of_it_set),
        cmocka_unit_test(a_pending_error_of_the_game_stays),
    };
    return cmocka_run_group_tests(state, set_up, tear_down);
}
