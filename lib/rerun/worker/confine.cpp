// libkiconfine.so, with which a forked Python enters the sandbox.

#include "rerun/launch/confine.h"

#include <cerrno>

/// Returns 0, or the errno.
extern "C" int kiconfine(int ruleset, const char* filter, size_t bytes) {
  return ki::confine(ruleset, {filter, bytes}) ? 0 : errno;
}
