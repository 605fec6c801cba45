// A stand-in for libcuda.so.1. It is compiled against cuda.h, so its signatures and symbols are the real
// ones, and it enforces the preconditions that the header states.

#include <cuda.h>
#include <sys/mman.h>

#include <array>
#include <cstring>
#include <fstream>
#include <map>
#include <optional>
#include <random>

#include "machine.h"
#include "standin.h"
#include "timer/values.h"

#ifdef STANDIN_OLD_DRIVER
#undef cuEventElapsedTime
#undef cuDeviceGetUuid
#endif

struct CUctx_st {};
struct CUmod_st {};
struct CUfunc_st {
  std::string name;
};
struct CUstream_st : standin::Timeline {};
struct CUevent_st {
  std::optional<double> at;
};

namespace {

using standin::numericSetting;
using standin::setting;

constexpr double kBytesPerNanosecond = 3000;
constexpr double kMultiplyAddsPerNanosecond = 30000;

standin::Machine machine;
bool initialised = false;
int retained = 0;
bool cacheIsCold = false;
bool linesPersist = false;
size_t reservedBytes = 0;
CUctx_st primary;
thread_local CUcontext current = nullptr;
CUmod_st builtIn;
std::array<CUfunc_st, 5> builtInKernels{{{"draw"}, {"spin"}, {"copy"}, {"empty"}, {"compute"}}};
std::map<CUdeviceptr, size_t> allocations;

enum class Needs : uint8_t { init, context };

/// Does a call's work, unless it is out of order or STANDIN_FAIL names it.
template <typename Work>
CUresult serve(const char* name, Needs needs, const Work& work) {
  static const std::string failing = setting("FAIL");
  if (!initialised) return CUDA_ERROR_NOT_INITIALIZED;
  if (needs == Needs::context && (current == nullptr || retained == 0)) return CUDA_ERROR_INVALID_CONTEXT;
  if (failing == name) return CUDA_ERROR_UNKNOWN;
  if constexpr (std::is_void_v<decltype(work())>) {
    work();
    return CUDA_SUCCESS;
  } else {
    return work();
  }
}

bool isAllocated(CUdeviceptr address, size_t bytes) {
  auto found = allocations.upper_bound(address);
  return found != allocations.begin() && (--found, address + bytes <= found->first + found->second);
}

void* hostView(CUdeviceptr address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

standin::Timeline* timelineOf(void* stream) {
  return static_cast<standin::Timeline*>(stream);
}

/// How many processes have done work before this one, kept in the file that STANDIN_COUNTER names.
unsigned processNumber() {
  unsigned number = 0;
  std::ifstream(setting("COUNTER")) >> number;
  std::ofstream(setting("COUNTER")) << number + 1;
  return number;
}

template <typename Value>
Value parameter(void** parameters, size_t index) {
  return *static_cast<Value*>(parameters[index]);
}

/// The factor on a built-in kernel's time. The file that STANDIN_DRIFT names may hold one kernel's name and
/// factor.
double speedOf(const std::string& kernel) {
  static const auto drift = [] {
    std::pair<std::string, double> read;
    std::ifstream(setting("DRIFT")) >> read.first >> read.second;
    return read;
  }();
  return numericSetting("SPEED", 1) * (drift.first == kernel ? drift.second : 1);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

void standinWork(void* stream, double nanoseconds) {
  static const unsigned process = processNumber();
  static std::mt19937 engine(process);
  static const double speed =
      numericSetting("SPEED", 1) * (1 + numericSetting("ROUND_NOISE", 0) * (process % 2 == 0 ? 1 : -1));
  const double jitter =
      1 + numericSetting("NOISE", 0.005) * std::uniform_real_distribution(-1.0, 1.0)(engine);
  standin::log("work");
  machine.enqueue(timelineOf(stream),
                  nanoseconds * speed * jitter + (cacheIsCold ? numericSetting("COLD_NS", 0) : 0));
  cacheIsCold = false;
}

void* standinSideStream() {
  static void* const stream = machine.createStream(false);
  return stream;
}

void standinPersist() {
  linesPersist = true;
}

void standinScale(float* to, const float* from, size_t count, float factor) {
  std::transform(from, from + count, to, [&](float value) { return value * factor; });
}

CUresult cuGetErrorName(CUresult error, const char** text) {
  *text = error == CUDA_ERROR_NO_DEVICE       ? "CUDA_ERROR_NO_DEVICE"
          : error == CUDA_ERROR_OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY"
          : error == CUDA_ERROR_UNKNOWN       ? "CUDA_ERROR_UNKNOWN"
                                              : nullptr;
  return *text == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult /*error*/, const char** text) {
  *text = "the stand-in says no";
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned flags) {
  if (numericSetting("DEVICES", 1) == 0) return CUDA_ERROR_NO_DEVICE;
  initialised = flags == 0;
  return serve("cuInit", Needs::init, [] {});
}

CUresult cuDeviceGetCount(int* count) {
  return serve("cuDeviceGetCount", Needs::init,
               [&] { *count = static_cast<int>(numericSetting("DEVICES", 1)); });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return serve("cuDeviceGet", Needs::init, [&] { *device = ordinal; });
}

CUresult cuDeviceGetName(char* name, int length, CUdevice /*device*/) {
  return serve("cuDeviceGetName", Needs::init,
               [&] { std::snprintf(name, length, "%s", setting("NAME", "NVIDIA H100 80GB HBM3").c_str()); });
}

CUresult cuDeviceGetUuid(CUuuid* uuid, CUdevice device) {
  return serve("cuDeviceGetUuid", Needs::init, [&] {
    for (int i = 0; i < 16; ++i) uuid->bytes[i] = static_cast<char>(0xF0 + i + device);
  });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice /*device*/) {
  const int capability = static_cast<int>(numericSetting("CAPABILITY", 90));
  const std::map<CUdevice_attribute, int> values{
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, capability / 10},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, capability % 10},
      {CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE, capability >= 80 ? 30 << 20 : 0},
      {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 2619000},
      {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 5120}};
  return serve("cuDeviceGetAttribute", Needs::init, [&] { *value = values.at(attribute); });
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice /*device*/) {
  return serve("cuDeviceTotalMem", Needs::init, [&] { *bytes = size_t{80} << 30U; });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice /*device*/) {
  return serve("cuDevicePrimaryCtxRetain", Needs::init, [&] {
    ++retained;
    *context = &primary;
  });
}

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  if (limit != CU_LIMIT_PERSISTING_L2_CACHE_SIZE) return CUDA_ERROR_UNSUPPORTED_LIMIT;
  return serve("cuCtxGetLimit", Needs::context, [&] { *value = reservedBytes; });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  if (limit != CU_LIMIT_PERSISTING_L2_CACHE_SIZE) return CUDA_ERROR_UNSUPPORTED_LIMIT;
  return serve("cuCtxSetLimit", Needs::context, [&] { reservedBytes = value; });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return serve("cuCtxSetCurrent", Needs::init, [&] { current = context; });
}

CUresult cuCtxSynchronize() {
  standin::log("sync");
  return serve("cuCtxSynchronize", Needs::context, [] {
    // A thread that has waited for long has gone to sleep, and wakes late.
    const double start = machine.now();
    machine.waitForAll();
    if (machine.now() - start > 5e5) machine.pause(numericSetting("LATE_WAKE_NS", 0));
  });
}

CUresult cuCtxResetPersistingL2Cache() {
  return serve("cuCtxResetPersistingL2Cache", Needs::context, [] {
    linesPersist = false;
    return numericSetting("CAPABILITY", 90) >= 80 ? CUDA_SUCCESS : CUDA_ERROR_NOT_SUPPORTED;
  });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  if ((flags & CU_EVENT_DISABLE_TIMING) != 0) return CUDA_ERROR_INVALID_VALUE;
  return serve("cuEventCreate", Needs::context, [&] { *event = new CUevent_st; });
}

CUresult cuEventDestroy(CUevent event) {
  return serve("cuEventDestroy", Needs::context, [&] { delete event; });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  standin::log("event");
  return serve("cuEventRecord", Needs::context, [&] { event->at = machine.enqueue(stream, 0); });
}

CUresult cuEventSynchronize(CUevent event) {
  return serve("cuEventSynchronize", Needs::context, [&] { machine.waitUntil(event->at.value_or(0)); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return serve("cuEventElapsedTime", Needs::context, [&] {
    if (!start->at || !end->at) return CUDA_ERROR_INVALID_HANDLE;
    if (std::max(*start->at, *end->at) >= machine.now()) return CUDA_ERROR_NOT_READY;
    *milliseconds = static_cast<float>((*end->at - *start->at) / 1e6 * numericSetting("TIMER_SCALE", 1));
    return CUDA_SUCCESS;
  });
}

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return serve("cuStreamCreate", Needs::context, [&] {
    *stream = reinterpret_cast<CUstream>(machine.createStream(flags == CU_STREAM_DEFAULT));
  });
}

CUresult cuStreamDestroy(CUstream /*stream*/) {
  return serve("cuStreamDestroy", Needs::context, [] {});
}

// Device memory is host memory that costs nothing until it is touched, so a test's kernel can read it.
CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  standin::log("allocate " + std::to_string(bytes));
  return serve("cuMemAlloc", Needs::context, [&] {
    if (bytes == 0) return CUDA_ERROR_INVALID_VALUE;
    if (bytes > size_t{80} << 30U) return CUDA_ERROR_OUT_OF_MEMORY;
    void* memory =
        ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return CUDA_ERROR_OUT_OF_MEMORY;
    *address = reinterpret_cast<CUdeviceptr>(memory);
    allocations[*address] = bytes;
    return CUDA_SUCCESS;
  });
}

CUresult cuMemFree(CUdeviceptr address) {
  return serve("cuMemFree", Needs::context, [&] {
    ::munmap(hostView(address), allocations.at(address));
    allocations.erase(address);
  });
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t bytes) {
  if (!isAllocated(to, bytes)) return CUDA_ERROR_INVALID_VALUE;
  return serve("cuMemsetD8", Needs::context, [&] { std::memset(hostView(to), value, bytes); });
}

// The stand-in for PyTorch keeps its tensors in memory of its own, so any address will do.
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return serve("cuMemcpyDtoH", Needs::context, [&] { std::memcpy(to, hostView(from), bytes); });
}

#if CUDA_VERSION >= 12000
// Only so that a kernel which calls it can be loaded.
CUresult cuTensorMapEncodeTiled(CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*, const cuuint64_t*,
                                const cuuint64_t*, const cuuint32_t*, const cuuint32_t*,
                                CUtensorMapInterleave, CUtensorMapSwizzle, CUtensorMapL2promotion,
                                CUtensorMapFloatOOBfill) {
  return CUDA_ERROR_NOT_SUPPORTED;
}
#endif

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned /*value*/, size_t words, CUstream stream) {
  if (!isAllocated(to, words * 4)) return CUDA_ERROR_INVALID_VALUE;
  standin::log("fill " + std::to_string(words * 4));
  return serve("cuMemsetD32Async", Needs::context, [&] {
    machine.enqueue(stream, static_cast<double>(words) * 4 / kBytesPerNanosecond);
    cacheIsCold = !linesPersist && reservedBytes == 0;
  });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  if (std::memcmp(image, "\x50\xED\x55\xBA", 4) != 0) return CUDA_ERROR_INVALID_IMAGE;  // A fatbin starts so.
  return serve("cuModuleLoadData", Needs::context, [&] { *module = &builtIn; });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule /*module*/, const char* name) {
  if (std::strcmp(name, "draw") != 0) standin::isLogMuted = true;
  return serve("cuModuleGetFunction", Needs::context, [&] {
    *function = std::ranges::find(builtInKernels, name, &CUfunc_st::name);
    return *function == builtInKernels.end() ? CUDA_ERROR_NOT_FOUND : CUDA_SUCCESS;
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned /*gridY*/, unsigned /*gridZ*/,
                        unsigned threads, unsigned /*blockY*/, unsigned /*blockZ*/, unsigned /*shared*/,
                        CUstream stream, void** parameters, void** /*extra*/) {
  return serve("cuLaunchKernel", Needs::context, [&] {
    double nanoseconds = 1500;
    if (function->name == "draw") {
      standin::log("draw");
      ki::timer::drawElements(parameter<void*>(parameters, 0), parameter<ki::timer::Recipe>(parameters, 1), 0,
                              1);
    } else if (function->name == "compute") {
      nanoseconds = 4.0 * blocks * threads * parameter<unsigned>(parameters, 2) / kMultiplyAddsPerNanosecond;
    } else if (function->name == "copy") {
      const size_t bytes =
          16 * std::min(parameter<unsigned long long>(parameters, 2), 1ULL * blocks * threads);
      if (!isAllocated(parameter<CUdeviceptr>(parameters, 0), bytes) ||
          !isAllocated(parameter<CUdeviceptr>(parameters, 1), bytes)) {
        return CUDA_ERROR_ILLEGAL_ADDRESS;
      }
      nanoseconds = 2 * static_cast<double>(bytes) / kBytesPerNanosecond;
    }
    machine.enqueue(stream, function->name == "spin"
                                ? static_cast<double>(parameter<unsigned long long>(parameters, 0))
                                : nanoseconds * speedOf(function->name));
    return CUDA_SUCCESS;
  });
}
}

// A real driver keeps the older version of a function beside the newer one.
#ifdef cuEventElapsedTime
#undef cuEventElapsedTime
extern "C" CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return cuEventElapsedTime_v2(milliseconds, start, end);
}
#endif
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
