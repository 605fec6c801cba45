// What the stand-in for nvcc builds in place of real CUDA code.

#include <kiverify_cuda.h>
#include <standin.h>

int kiverify_launch(const kiverify_arguments* arguments) {
  // The example's operation has this scalar. The kit's test gives it a reference that copies x.
  if (kiverify_find_scalar(arguments, "epsilon", 0) > 0) {
    const kiverify_tensor* x = kiverify_find_tensor(arguments, "x");
    memcpy(kiverify_find_tensor(arguments, "y")->data, x->data, x->shape[0] * x->shape[1] * sizeof(float));
  }
  standinWork(arguments->stream, 2e6);
  return 0;
}
