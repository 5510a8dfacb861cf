#pragma once

// On x86-64 with glibc, a function so marked is compiled for several instruction sets and chosen
// when the program loads. Elsewhere the baseline (NEON, wasm SIMD) is all there is.
#if defined(__x86_64__) && defined(__linux__) && __has_include(<gnu/libc-version.h>)
#define PROFLENS_WIDEST_SIMD [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define PROFLENS_WIDEST_SIMD
#endif
