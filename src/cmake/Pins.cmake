# The release that stands in for each dependency that is not installed: its address and its SHA-256.
set(pin_simde https://github.com/simd-everywhere/simde/archive/refs/tags/v0.8.2.tar.gz
    ed2a3268658f2f2a9b5367628a85ccd4cf9516460ed8604eed369653d49b25fb)
set(pin_cglm https://github.com/recp/cglm/archive/refs/tags/v0.8.9.tar.gz
    9561c998eb2a86dca5f8596b5cd290d76f56b7735c8a2486c585c43c196ceedd)
set(pin_glad https://github.com/Dav1dde/glad/archive/refs/tags/v2.0.8.tar.gz
    44f06f9195427c7017f5028d0894f57eb216b0a8f7c4eda7ce883732aeb2d0fc)
set(pin_glfw https://github.com/glfw/glfw/archive/refs/tags/3.4.tar.gz
    c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01)
set(pin_cjson https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.18.tar.gz
    3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5)
set(pin_stb https://github.com/nothings/stb/archive/013ac3beddff3dbffafd5177e7972067cd2b5083.zip
    b7f476902bbef1b30f8ecc2d9d95c459c32302c8b559d09b589b5955463b7af8)
set(pin_cmocka https://cmocka.org/files/1.1/cmocka-1.1.5.tar.xz
    f0ccd8242d55e2fd74b16ba518359151f6f8383ff8aef4976e48393f77bba8b6)
