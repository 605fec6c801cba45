#pragma once

#include <dlfcn.h>

#include <initializer_list>
#include <string>

namespace ki::timer {

/// A library opened at run time. It is never closed: NVIDIA's libraries keep threads of their own.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* name) : handle_(::dlopen(name, RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) failure_ = ::dlerror();
  }

  explicit operator bool() const { return handle_ != nullptr; }
  const std::string& failure() const { return failure_; }

  /// The first of these functions that the library has, or null. A null name is passed over.
  template <typename Pointer, typename Names = std::initializer_list<const char*>>
  Pointer find(const Names& names) const {
    for (const char* name : names) {
      void* address = handle_ == nullptr || name == nullptr ? nullptr : ::dlsym(handle_, name);
      if (address != nullptr) return reinterpret_cast<Pointer>(address);
    }
    return nullptr;
  }

 private:
  void* handle_;
  std::string failure_;
};

}  // namespace ki::timer
