#pragma once

#include <cuda.h>

#include <stdexcept>
#include <string>

#include "timer/shared_library.h"

namespace ki::timer {

/// Throws a std::runtime_error that names the call, unless `result` is success.
void checkDriverResult(CUresult result, const char* call);

/// A function of the driver, whose result cannot go unchecked.
template <typename Signature>
class DriverCall;

template <typename... Parameters>
class DriverCall<CUresult(Parameters...)> {
 public:
  /// `symbols` are versions of one function with one signature, newest first.
  DriverCall(const SharedLibrary& library, std::initializer_list<const char*> symbols)
      : function_(library.find<decltype(function_)>(symbols)), name_(*symbols.begin()) {
    if (!library) throw std::runtime_error("no NVIDIA driver: " + library.failure());
    if (function_ == nullptr) {
      throw std::runtime_error(std::string("the NVIDIA driver is too old: it lacks ") + name_);
    }
  }

  void operator()(Parameters... arguments) const { checkDriverResult(function_(arguments...), name_); }

  /// For destructors, which cannot throw, and for what a device need not support.
  bool attempt(Parameters... arguments) const noexcept { return function_(arguments...) == CUDA_SUCCESS; }

 private:
  CUresult (*function_)(Parameters...);
  const char* name_;
};

/// libcuda.so.1. cuda.h gives the signatures. The symbols are spelt out, because its macros rename calls
/// to versions that only the newest drivers have.
struct Driver {
  SharedLibrary library{"libcuda.so.1"};

  DriverCall<decltype(cuInit)> init{library, {"cuInit"}};
  DriverCall<decltype(cuGetErrorName)> errorName{library, {"cuGetErrorName"}};
  DriverCall<decltype(cuGetErrorString)> errorString{library, {"cuGetErrorString"}};

  DriverCall<decltype(cuDeviceGetCount)> deviceCount{library, {"cuDeviceGetCount"}};
  DriverCall<decltype(cuDeviceGet)> deviceGet{library, {"cuDeviceGet"}};
  DriverCall<decltype(cuDeviceGetName)> deviceName{library, {"cuDeviceGetName"}};
  DriverCall<decltype(cuDeviceGetUuid)> deviceUuid{library, {"cuDeviceGetUuid_v2", "cuDeviceGetUuid"}};
  DriverCall<decltype(cuDeviceGetAttribute)> deviceAttribute{library, {"cuDeviceGetAttribute"}};
  DriverCall<decltype(cuDeviceTotalMem)> deviceMemory{library, {"cuDeviceTotalMem_v2"}};

  DriverCall<decltype(cuDevicePrimaryCtxRetain)> contextRetain{library, {"cuDevicePrimaryCtxRetain"}};
  DriverCall<decltype(cuCtxSetCurrent)> contextSet{library, {"cuCtxSetCurrent"}};
  DriverCall<CUresult()> synchronize{library, {"cuCtxSynchronize"}};
  DriverCall<CUresult()> resetPersistingLines{library, {"cuCtxResetPersistingL2Cache"}};

  DriverCall<decltype(cuCtxGetLimit)> limitGet{library, {"cuCtxGetLimit"}};
  DriverCall<decltype(cuCtxSetLimit)> limitSet{library, {"cuCtxSetLimit"}};
  DriverCall<decltype(cuEventCreate)> eventCreate{library, {"cuEventCreate"}};
  DriverCall<decltype(cuEventDestroy)> eventDestroy{library, {"cuEventDestroy_v2"}};
  DriverCall<decltype(cuEventRecord)> eventRecord{library, {"cuEventRecord"}};
  DriverCall<decltype(cuEventSynchronize)> eventSynchronize{library, {"cuEventSynchronize"}};
  DriverCall<decltype(cuEventElapsedTime)> eventElapsed{library,
                                                        {"cuEventElapsedTime_v2", "cuEventElapsedTime"}};

  DriverCall<decltype(cuStreamCreate)> streamCreate{library, {"cuStreamCreate"}};
  DriverCall<decltype(cuStreamDestroy)> streamDestroy{library, {"cuStreamDestroy_v2"}};

  DriverCall<decltype(cuMemAlloc)> allocate{library, {"cuMemAlloc_v2"}};
  DriverCall<decltype(cuMemFree)> release{library, {"cuMemFree_v2"}};
  DriverCall<decltype(cuMemsetD8)> fillBytes{library, {"cuMemsetD8_v2"}};
  DriverCall<decltype(cuMemcpyDtoH)> download{library, {"cuMemcpyDtoH_v2"}};
  DriverCall<decltype(cuMemsetD32Async)> fillWords{library, {"cuMemsetD32Async"}};

  DriverCall<decltype(cuModuleLoadData)> moduleLoad{library, {"cuModuleLoadData"}};
  DriverCall<decltype(cuModuleGetFunction)> moduleFunction{library, {"cuModuleGetFunction"}};
  DriverCall<decltype(cuLaunchKernel)> launch{library, {"cuLaunchKernel"}};
};

/// The driver, opened on first use. Throws where there is none.
const Driver& driver();

/// Initialises the driver, and finds a device by its number among those that CUDA shows.
CUdevice openDevice(int ordinal);
/// In the 8-4-4-4-12 form that follows NVML's "GPU-" or "MIG-".
std::string uuidOf(CUdevice device);

}  // namespace ki::timer
