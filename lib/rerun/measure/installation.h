#pragma once

#include <string>
#include <string_view>

namespace ki {

/// The path of a file that comes with kiverify, such as "torch_worker.py". They lie in ../libexec/kitools
/// from the running program, in a build and in an installation. A missing one is an Error.
std::string installedPart(std::string_view name);

/// nvcc from $CUDACXX, the PATH, $CUDA_HOME or /usr/local/cuda, in that order, else its bare name.
std::string defaultNvcc();

/// That of the Python environment which kiverify is installed in, or else the one on the PATH.
std::string defaultPython();

}  // namespace ki
