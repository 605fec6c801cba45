#pragma once

#include <deque>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/intake.h"
#include "document/reader.h"

namespace ki {

/// Reads files in parallel, and long JSON Lines streams in parallel chunks. The result is in path order,
/// whatever the number of jobs. Its symbols live in the loader's pools.
class Loader {
 public:
  /// `first` is the index of the first of the files in their catalog.
  Loader(std::span<LoadedFile> files, size_t first, const LoadOptions& options, Contents& out);

  /// Reads the files, and notes in each what it turned out to be.
  void read();
  /// Also does the reading of `earlier`, whose files are these as a commit has them. Those that differ are
  /// given their bytes by `readCommitted`.
  void readWith(Loader& earlier, const ReadCommitted& readCommitted);

  const std::vector<std::shared_ptr<SymbolPool>>& pools() const { return pools_; }

 private:
  /// What a file, or a chunk of one, gave.
  struct Batch {
    Contents contents;
    bool ours = false;
    /// The parts that show no sign of being records.
    std::vector<uint32_t> foreign;
    FaultBudget budget;

    void report(uint32_t file, Problem problem);
    /// Reports text that could not be read, and notes the kinds of manifest that it may have held.
    void reject(uint32_t file, Problem problem, std::string_view text = "");
    /// Takes in the next chunk of the same file.
    void append(Batch next);
  };
  struct Job {
    LoadedFile& file;
    uint32_t index;
    Workbench& bench;
  };

  /// Is shown each file, by its place among these, when it has been opened. Several threads call it.
  using Watcher = std::function<void(size_t item, const Reader& reader)>;

  void readFiles(const Watcher& watch);
  static void readWhole(const Job& job, Reader& reader, Batch& batch);
  static void readChunk(const Job& job, const Chunk& chunk, Batch& batch);
  static void readParsed(const Job& job, std::string_view text, Parsed parsed, uint32_t firstPart,
                         Batch& batch);
  Batch readStream(LoadedFile& file, uint32_t index);
  /// Appends the batches before `end` to the result, and frees them.
  void finishUpTo(size_t end);
  static void finishFile(LoadedFile& file, uint32_t index, Batch& batch);
  uint32_t indexOf(size_t item) const { return static_cast<uint32_t>(first_ + item); }

  std::span<LoadedFile> files_;
  size_t first_;
  std::deque<Workbench> benches_;
  std::vector<std::shared_ptr<SymbolPool>> pools_;
  std::vector<std::unique_ptr<Batch>> batches_;
  /// The files that another loader reads for this one.
  std::vector<bool> shared_;
  Contents& out_;
  size_t finished_ = 0;
};

}  // namespace ki
