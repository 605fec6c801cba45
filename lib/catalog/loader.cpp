#include "catalog/loader.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <map>
#include <mutex>
#include <new>

#include "base/error.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "catalog/forms/forms.h"

namespace ki {
namespace {

/// The kinds that text which does not parse may have held. Text that is gone may have held any.
KindSet kindsNamedIn(std::string_view text) {
  if (!contains(text, "\n") && text.size() < 20) return trim(text).empty() ? KindSet::all() : KindSet();
  if (text.starts_with("version https://git-lfs.") || contains(text.substr(0, 4), std::string_view("\0", 1)))
    return KindSet::all();
  KindSet kinds;
  for (const std::string_view name : kindNames()) {
    if (contains(text, name)) kinds.add({parseKind(name).value_or(Kind::run)});
  }
  return kinds;
}

/// Runs `read`, and names the file if memory runs out meanwhile.
template <typename Read>
void blamingFile(const SourceFile& file, const Read& read) {
  try {
    read();
  } catch (const std::bad_alloc&) {
    throw systemError("read", file.input.name, ENOMEM);
  }
}

}  // namespace

void Loader::Batch::report(uint32_t file, Problem problem) {
  problem.place.file = file;
  budget.charge(problem.place.pointer);
  contents.problems.push_back(std::move(problem));
}

void Loader::Batch::reject(uint32_t file, Problem problem, std::string_view text) {
  contents.rejections.push_back({file, problem.rule, kindsNamedIn(text)});
  report(file, std::move(problem));
}

void Loader::Batch::append(Batch next) {
  if (budget.exhausted()) {  // Only its records are kept, since other chunks may share them.
    std::move(next.contents.owned.begin(), next.contents.owned.end(), std::back_inserter(contents.owned));
    return;
  }
  contents.append(std::move(next.contents));
  ours = ours || next.ours;
  budget.add(next.budget);
  if (foreign.size() <= FaultBudget::kMostFaults)
    foreign.insert(foreign.end(), next.foreign.begin(), next.foreign.end());
}

Loader::Loader(const LoadOptions& options) : benches_(std::max<size_t>(options.jobs, 1)) {
  for (Workbench& bench : benches_) bench.keep = options.keep;
}

void Loader::read(std::vector<SourceFile>& files, size_t first, Contents& out) {
  std::vector<std::unique_ptr<Batch>> batches(files.size() - first);
  parallelFor(batches.size(), benches_.size(), [&](size_t item, size_t worker) {
    const Job job{files[first + item], static_cast<uint32_t>(first + item), benches_[worker]};
    Reader reader(job.file.input);
    job.file.compressed = reader.compressed();
    if (reader.isJsonLines()) job.file.syntax = Syntax::jsonLines;
    if (reader.isJsonLines() && !reader.buffered()) return;  // A long stream waits for all of the threads.
    batches[item] = std::make_unique<Batch>();
    Batch& batch = *batches[item];
    blamingFile(job.file, [&] {
      if (!reader.isJsonLines()) return readWhole(job, reader, batch);
      for (Chunk chunk; !batch.budget.exhausted() && reader.nextChunk(chunk);) readChunk(job, chunk, batch);
    });
  });
  for (size_t item = 0; item < batches.size(); ++item) {
    const auto index = static_cast<uint32_t>(first + item);
    if (!batches[item])
      blamingFile(files[index],
                  [&] { batches[item] = std::make_unique<Batch>(readStream(files[index], index)); });
    finish(files[index], index, *batches[item]);
    out.append(std::move(batches[item]->contents));
    batches[item].reset();
  }
}

Loader::Batch Loader::readStream(SourceFile& file, uint32_t index) {
  Reader reader(file.input);
  std::mutex reading;
  size_t started = 0;
  std::mutex merging;
  size_t merged = 0;
  std::map<size_t, Batch> waiting;
  Batch whole;
  std::atomic<bool> abandoned = false;

  const auto merge = [&](size_t sequence, Batch batch) {
    const std::scoped_lock lock(merging);
    waiting.emplace(sequence, std::move(batch));
    for (auto next = waiting.begin(); next != waiting.end() && next->first == merged;
         next = waiting.erase(next), ++merged) {
      whole.append(std::move(next->second));
    }
    abandoned = whole.budget.exhausted();
  };
  parallelFor(benches_.size(), benches_.size(), [&](size_t /*item*/, size_t worker) {
    for (Chunk chunk; !abandoned;) {
      std::unique_lock lock(reading);
      if (!reader.nextChunk(chunk)) return;
      const size_t sequence = started++;
      lock.unlock();
      Batch batch;
      readChunk({file, index, benches_[worker]}, chunk, batch);
      merge(sequence, std::move(batch));
    }
  });
  return whole;
}

void Loader::readWhole(const Job& job, Reader& reader, Batch& batch) {
  std::string text;
  if (auto problem = reader.readAll(text)) return batch.reject(job.index, std::move(*problem));
  const Extension extension = extensionOf(job.file.input.name);
  if (extension == Extension::text && !job.file.input.named && !contains(text, kPageMarker) &&
      !contains(replaceAll(text, std::string_view("\0", 1), ""), kPageMarker)) {
    return batch.foreign.push_back(0);
  }
  Parsed parsed = parseText(text, extension, job.bench.tree);
  job.file.syntax = parsed.syntax;
  readParsed(job, text, std::move(parsed), 0, batch);
}

void Loader::readChunk(const Job& job, const Chunk& chunk, Batch& batch) {
  std::string_view rest = chunk.text;
  for (uint32_t number = chunk.firstLine; !rest.empty() && !batch.budget.exhausted(); ++number) {
    const std::string_view line = takeLine(rest);
    if (!trim(line).empty()) readParsed(job, line, parseLine(line, number, job.bench.tree), number, batch);
  }
  if (chunk.problem) batch.reject(job.index, *chunk.problem);
}

void Loader::readParsed(const Job& job, std::string_view text, Parsed parsed, uint32_t firstPart,
                        Batch& batch) {
  bool ours = false;
  uint32_t part = firstPart;
  for (const Json& root : job.bench.tree.documents()) {
    if (batch.budget.exhausted()) break;
    const Document document{job.index, part++, job.file.linted, root, text, &parsed};
    Intake intake(document, job.bench, batch.contents, batch.budget);
    const Recognition recognition = readDocument(intake);
    if (recognition == Recognition::foreign) batch.foreign.push_back(document.part);
    if (recognition == Recognition::read && job.file.linted) ++batch.contents.documents;
    ours = ours || recognition != Recognition::foreign;
  }
  batch.ours = batch.ours || ours;
  if (parsed.failure) batch.reject(job.index, std::move(*parsed.failure), text);
  if (!ours) return;
  for (Problem& problem : parsed.problems) {
    if (batch.budget.exhausted()) break;
    batch.report(job.index, std::move(problem));
  }
}

void Loader::finish(SourceFile& file, uint32_t index, Batch& batch) {
  // Of another tool's file, there is one thing to say at most: that it was named in vain.
  if (!batch.ours) batch.foreign.resize(std::min<size_t>(batch.foreign.size(), file.input.named ? 1 : 0));
  for (const uint32_t part : batch.foreign) {
    if (batch.budget.exhausted()) break;
    batch.report(index, unrecognizedDocument({index, part}));
  }
  if (batch.budget.exhausted()) {
    batch.reject(index, {InputRule::limitExceeded,
                         {.part = batch.contents.problems.back().place.part},
                         "too many faults, so the rest of the file was not checked",
                         "mend these first"});
  }
  file.recognized = batch.ours;
  if (!batch.ours && !file.input.named) file.skipped = batch.contents.problems.empty();
}

std::vector<std::unique_ptr<SymbolPool>> Loader::takePools() {
  std::vector<std::unique_ptr<SymbolPool>> pools;
  for (Workbench& bench : benches_) pools.push_back(std::move(bench.pool));
  return pools;
}

}  // namespace ki
