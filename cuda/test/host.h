// Lets g++ compile the kernels as plain functions, for the stand-in driver to call once for each thread.
#pragma once

#include <math.h>

#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(threads, blocks)

struct Index {
  unsigned x;
};

extern thread_local Index blockIdx, blockDim, threadIdx;
