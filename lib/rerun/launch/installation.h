#pragma once

#include <string>
#include <string_view>

namespace ki {

/// The path of a file that comes with kiverify, such as "libkitimer.so". They lie in ../libexec/kitools
/// from the running program, in a build and in an installation. A missing one is an Error.
std::string installedPart(std::string_view name);
/// Fails now, and not in a worker, if a part that workers load for themselves is missing.
void requireWorkerParts();

/// nvcc from $CUDACXX, the PATH, $CUDA_HOME or /usr/local/cuda, in that order, else its bare name.
std::string defaultNvcc();

/// That of the Python environment which kiverify is installed in, or else the one on the PATH.
std::string defaultPython();

}  // namespace ki
