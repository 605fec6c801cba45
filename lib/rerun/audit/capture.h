#pragma once

#include <span>

#include "base/file.h"
#include "rerun/audit/blocks.h"
#include "rerun/job/element_type.h"
#include "rerun/measure/session.h"

namespace ki {

/// A tensor as the supervisor read it from a worker: the blocks of one view.
struct Capture : HeldTensor {
  BlockView view;
  size_t checksum = 0;
  /// The blocks, if they were kept. They lie one after another from `offset`, in a file that has no name.
  std::shared_ptr<const File> file;
  uint64_t offset = 0;

  /// A dtype that kiverify does not know counts as bytes.
  const ElementType& type() const;
  uint64_t elements() const { return bytes / type().bytes; }
};

/// Reads some of the tensors of a worker's last look, from the first on. With a file, the blocks are added to
/// it.
std::vector<Capture> capture(Session& session, Side side, std::span<const HeldTensor> tensors,
                             const BlockView& view, const std::shared_ptr<const File>& file = nullptr);
std::shared_ptr<const File> newCaptureFile();

/// One block of a kept capture.
struct ValueBlock {
  std::string bytes;
  std::vector<double> values;
};

/// Goes through kept captures of one shape and view side by side. `visit` gets the index of the blocks' first
/// element, and a block of each capture.
void forEachBlockOf(const std::vector<const Capture*>& captures,
                    const std::function<void(uint64_t, std::span<const ValueBlock>)>& visit);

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
};

/// Looks again at a call whose inputs and outputs are captured, once its threads have had this long to end.
void lookAgain(Session& session, WatchedCall& call, double settleSeconds);

}  // namespace ki
