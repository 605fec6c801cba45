#include "rerun/audit/capture.h"

namespace ki {

std::vector<Capture> capture(Session& session, Side side, const Holdings& holdings, const BlockView& view,
                             const std::shared_ptr<const File>& file) {
  std::vector<Capture> captures;
  for (const HeldTensor& held : side == Side::inputs ? holdings.inputs : holdings.outputs) {
    Capture one{held, 0, file, file ? file->size() : 0};
    view.forEachBlock(held.bytes, [&](uint64_t start, uint64_t bytes) {
      if (session.failure()) return;
      const std::string block = session.read(side, captures.size(), start, bytes);
      one.checksum = 31 * one.checksum + std::hash<std::string>()(block);
      if (file) writeAll(file->descriptor(), block, "an output of the audit in $TMPDIR");
    });
    captures.push_back(std::move(one));
  }
  return captures;
}

std::shared_ptr<const File> newCaptureFile() {
  return std::make_shared<File>(File::temporary("the outputs of the audit"));
}

bool areAlike(const Capture& left, const Capture& right) {
  return left.checksum == right.checksum && signatureOf(left.spec) == signatureOf(right.spec);
}

std::vector<std::string> namesOfChanged(const std::vector<Capture>& before,
                                        const std::vector<Capture>& after) {
  std::vector<std::string> names;
  for (size_t index = 0; index < before.size(); ++index) {
    if (index >= after.size() || !areAlike(before[index], after[index]))
      names.push_back(before[index].spec.name);
  }
  return names;
}

}  // namespace ki
