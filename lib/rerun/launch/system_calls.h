#pragma once

#include <string>

namespace ki {

/// seccomp's instructions for what Landlock leaves open: sockets, other processes, and the attributes of
/// files. Unless Landlock `scopesSignals`, no signal may be sent at all.
std::string systemCallFilter(bool scopesSignals);

}  // namespace ki
