#include "document/byte_stream.h"

#include <zstd.h>

#include <algorithm>

namespace ki {
namespace {

/// A zstd frame, or the skippable frame that some compressors start with.
bool startsZstd(std::string_view bytes) {
  return bytes.starts_with("\x28\xB5\x2F\xFD") ||
         (bytes.size() >= 4 && (static_cast<unsigned char>(bytes[0]) & 0xF0U) == 0x50U &&
          bytes.substr(1, 3) == "\x2A\x4D\x18");
}

}  // namespace

ByteStream::ByteStream(const Input& input) : file_(input.spool), bytes_(input.bytes) {
  if (!file_ && !bytes_) file_ = std::make_shared<File>(File::open(input.name));
  size_ = bytes_ ? bytes_->size() : file_->size();
}

void ByteStream::read(std::string& out, size_t count) {
  if (ended_) return;
  if (zstd_) return decompress(out, count);

  const size_t start = out.size();
  const bool first = offset_ == 0;
  readRaw(out, count);
  if (!first || !startsZstd(std::string_view(out).substr(start))) {
    ended_ = offset_ >= size_;
    return;
  }
  zstd_.reset(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!zstd_) throw std::bad_alloc();
  packed_ = out.substr(start);
  out.resize(start);
  decompress(out, count);
}

void ByteStream::readRaw(std::string& out, size_t count) {
  count = std::min<uint64_t>(count, size_ - offset_);
  if (bytes_) {
    out.append(*bytes_, offset_, count);
    offset_ += count;
    return;
  }
  const size_t start = out.size();
  out.resize(start + count);
  const size_t got = file_->readAt(offset_, out.data() + start, count);
  out.resize(start + got);
  offset_ += got;
  if (got < count) size_ = offset_;  // The file shrank.
}

void ByteStream::decompress(std::string& out, size_t count) {
  const size_t start = out.size();
  out.resize(start + count);
  ZSTD_outBuffer target{out.data() + start, count, 0};
  while (!ended_ && target.pos < count) {
    if (packedUsed_ == packed_.size()) {
      packed_.clear();
      packedUsed_ = 0;
      readRaw(packed_, ZSTD_DStreamInSize());
    }
    ZSTD_inBuffer source{packed_.data(), packed_.size(), packedUsed_};
    const size_t before = target.pos;
    const size_t result = ZSTD_decompressStream(zstd_.get(), &target, &source);
    if (ZSTD_isError(result) != 0) {
      whole_ = obstacle("{}", ZSTD_getErrorName(result));
      ended_ = true;
    } else if (packed_.empty() && target.pos == before) {
      if (insideFrame_) whole_ = obstacle("it is truncated");
      ended_ = true;
    }
    packedUsed_ = source.pos;
    insideFrame_ = result != 0;
  }
  out.resize(start + target.pos);
}

}  // namespace ki
