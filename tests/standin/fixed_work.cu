// What the stand-in for nvcc builds in place of real CUDA code.

#include <kiverify_cuda.h>
#include <standin.h>

int kiverify_launch(const kiverify_arguments* arguments) {
  standinWork(arguments->stream, 2e6);
  return 0;
}
