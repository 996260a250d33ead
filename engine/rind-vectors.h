/* Lets one build use wide vector instructions where the processor has them. */
#pragma once

/* Compiles a function for AVX2 as well as for the base instruction set; the choice is made when the program starts. */
#ifdef __x86_64__
#define RIND_VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define RIND_VECTORISED
#endif
