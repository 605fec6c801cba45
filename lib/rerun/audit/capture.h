#pragma once

#include "base/file.h"
#include "rerun/audit/blocks.h"
#include "rerun/measure/session.h"

namespace ki {

/// A tensor as the supervisor read it from a worker: the blocks of one view.
struct Capture : HeldTensor {
  size_t checksum = 0;
  /// The blocks, if they were kept. They lie one after another from `offset`, in a file that has no name.
  std::shared_ptr<const File> file;
  uint64_t offset = 0;
};

/// Reads one side of what a worker's last look gave. With a file, the blocks are added to it.
std::vector<Capture> capture(Session& session, Side side, const Holdings& holdings, const BlockView& view,
                             const std::shared_ptr<const File>& file = nullptr);
std::shared_ptr<const File> newCaptureFile();

/// Whether they have the same shapes, dtypes and checksums.
bool areAlike(const Capture& left, const Capture& right);
/// The names of the tensors that are not alike.
std::vector<std::string> namesOfChanged(const std::vector<Capture>& before,
                                        const std::vector<Capture>& after);

/// What the supervisor saw of one call.
struct WatchedCall {
  std::vector<Capture> inputs;
  std::vector<Capture> outputs;
  /// The index of an output that had other bytes at a second look.
  std::optional<size_t> late;
  std::vector<std::string> changedInputs;
  std::string overrun;
  /// What a reference gave for the same inputs the second time, if that was anything else.
  std::optional<std::vector<Capture>> again;
};

}  // namespace ki
