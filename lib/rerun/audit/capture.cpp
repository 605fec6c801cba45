#include "rerun/audit/capture.h"

#include <cstring>
#include <thread>

namespace ki {
namespace {

/// Copies of a fixed size become single loads, and this runs for every element of gigabytes.
template <typename Stored>
void decodeAll(ValueBlock& block, const auto& decode) {
  block.values.resize(block.bytes.size() / sizeof(Stored));
  const char* next = block.bytes.data();
  for (double& value : block.values) {
    Stored stored;
    std::memcpy(&stored, next, sizeof stored);
    value = decode(stored);
    next += sizeof stored;
  }
}

/// The value of every bit pattern of a narrow type.
const std::vector<double>& valuesOf(const ElementType& type) {
  static std::map<std::string_view, std::vector<double>> tables;
  std::vector<double>& table = tables[type.name];
  while (table.size() < size_t{1} << (8U * type.bytes)) table.push_back(type.decode(table.size()));
  return table;
}

void decodeBlock(const ElementType& type, ValueBlock& block) {
  const auto decode = [&](uint64_t bits) { return type.decode(bits); };
  if (type.bytes == 8) return decodeAll<uint64_t>(block, decode);
  if (type.bytes == 4 && type.isWhole()) return decodeAll<uint32_t>(block, decode);
  if (type.bytes == 4) return decodeAll<float>(block, [](float value) { return value; });
  const auto lookUp = [table = valuesOf(type).data()](size_t bits) { return table[bits]; };
  type.bytes == 2 ? decodeAll<uint16_t>(block, lookUp) : decodeAll<uint8_t>(block, lookUp);
}

}  // namespace

const ElementType& Capture::type() const {
  const ElementType* known = findElementType(spec.dtype);
  return known != nullptr ? *known : *findElementType("uint8");
}

std::vector<Capture> capture(Session& session, Side side, std::span<const HeldTensor> tensors,
                             const BlockView& view, const std::shared_ptr<const File>& file) {
  std::vector<Capture> captures;
  for (const HeldTensor& held : tensors) {
    Capture one{held, view, 0, file, file ? file->size() : 0};
    const uint64_t size = one.type().bytes;
    view.forEachBlock(one.elements(), [&](uint64_t first, uint64_t count) {
      if (session.failure()) return;
      const std::string block = session.read(side, captures.size(), first * size, count * size);
      one.checksum = 31 * one.checksum + std::hash<std::string>()(block);
      if (file) writeAll(file->descriptor(), block, "an output of the audit in $TMPDIR");
    });
    captures.push_back(std::move(one));
  }
  return captures;
}

void forEachBlockOf(const std::vector<const Capture*>& captures,
                    const std::function<void(uint64_t, std::span<const ValueBlock>)>& visit) {
  std::vector<ValueBlock> blocks(captures.size());
  uint64_t done = 0;
  captures[0]->view.forEachBlock(captures[0]->elements(), [&](uint64_t first, uint64_t count) {
    for (size_t index = 0; index < captures.size(); ++index) {
      const Capture& one = *captures[index];
      std::string& bytes = blocks[index].bytes;
      bytes.resize(count * one.type().bytes);
      one.file->readAt(one.offset + done * one.type().bytes, bytes.data(), bytes.size());
      decodeBlock(one.type(), blocks[index]);
    }
    visit(first, blocks);
    done += count;
  });
}

void lookAgain(Session& session, WatchedCall& call, double settleSeconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  const Holdings settled = session.look(settleSeconds);
  const auto again = [&](Side side, const std::vector<HeldTensor>& held, const std::vector<Capture>& before) {
    const auto same = std::span(held).first(std::min(held.size(), before.size()));
    const bool isSameSize = std::ranges::equal(same, before, {}, &HeldTensor::bytes, &HeldTensor::bytes);
    return capture(session, side, same, !before.empty() && isSameSize ? before[0].view : BlockView());
  };
  const std::vector<Capture> second = again(Side::outputs, settled.outputs, call.outputs);
  const auto late = std::ranges::mismatch(call.outputs, second, areAlike).in1;
  if (late != call.outputs.end()) call.late = late - call.outputs.begin();
  call.changedInputs = namesOfChanged(call.inputs, again(Side::inputs, settled.inputs, call.inputs));
  call.overrun = settled.overrun;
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
