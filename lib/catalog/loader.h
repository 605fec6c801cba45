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
  explicit Loader(const LoadOptions& options);

  /// Reads the files from `first` on, and notes in each what it turned out to be.
  void read(std::vector<SourceFile>& files, size_t first, Contents& out);

  std::vector<std::unique_ptr<SymbolPool>> takePools();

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
    SourceFile& file;
    uint32_t index;
    Workbench& bench;
  };

  static void readWhole(const Job& job, Reader& reader, Batch& batch);
  static void readChunk(const Job& job, const Chunk& chunk, Batch& batch);
  static void readParsed(const Job& job, std::string_view text, Parsed parsed, uint32_t firstPart,
                         Batch& batch);
  Batch readStream(SourceFile& file, uint32_t index);
  static void finish(SourceFile& file, uint32_t index, Batch& batch);

  std::deque<Workbench> benches_;
};

}  // namespace ki
