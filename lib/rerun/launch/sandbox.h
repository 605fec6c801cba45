#pragma once

#include "base/file.h"
#include "rerun/launch/launcher.h"
#include "rerun/launch/readable.h"

namespace ki {

/// What a new process gives to confine() of confine.h.
struct Sandbox {
  File ruleset;
  std::string filter;
};

/// A sandbox in which a process can read `readable` and its workplace, write its scratch folder, and use the
/// GPU. `no-sandbox` where the kernel cannot give one.
Expected<Sandbox> makeSandbox(const ReadablePlaces& readable, const Workplace& workplace,
                              Confinement confinement);

}  // namespace ki
