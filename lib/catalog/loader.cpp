#include "catalog/loader.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <map>
#include <mutex>
#include <new>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "catalog/forms/forms.h"
#include "identity/sha256.h"

namespace ki {
namespace {

/// The kinds that text which does not parse may have held. Text that is gone may have held any.
KindSet kindsNamedIn(std::string_view text) {
  if (!contains(text, "\n") && text.size() < 20) return trim(text).empty() ? KindSet::all() : KindSet();
  if (isLfsPointer(text) || contains(text.substr(0, 4), std::string_view("\0", 1))) return KindSet::all();
  KindSet kinds;
  for (const std::string_view name : kindNames()) {
    if (contains(text, name)) kinds.add({parseKind(name).value_or(Kind::run)});
  }
  return kinds;
}

/// Runs `read`, and names the file if memory runs out meanwhile.
template <typename Read>
void blamingFile(const LoadedFile& file, const Read& read) {
  try {
    read();
  } catch (const std::bad_alloc&) {
    throw systemError("read", file.input.name, ENOMEM);
  }
}

/// For each of the files, the first of the others that would be read in the same way, or null.
std::vector<LoadedFile*> namesakes(std::span<const LoadedFile> files, std::span<LoadedFile> others) {
  std::vector<LoadedFile*> found(files.size());
  auto other = others.begin();
  for (size_t item = 0; item < files.size();
       ++item) {  // Both are in path order. Any that are not are only left unshared.
    const Input& input = files[item].input;
    while (other != others.end() && other->input.name < input.name) ++other;
    if (other != others.end() && other->input.name == input.name && other->input.named == input.named)
      found[item] = &*other++;
  }
  return found;
}

/// Whether an earlier input holds what its namesake does, which `reader` has just opened.
bool holdsSame(const Input& earlier, const Input& input, const Reader& reader) {
  if (!earlier.blob) return true;  // No commit has it, so it is the very file.
  const std::string reread = reader.stored() ? "" : rawBytes(input);
  const std::string_view stored = reader.stored().value_or(reread);
  return earlier.bytes ? *earlier.bytes == stored : !isLfsPointer(stored) && isGitBlob(stored, *earlier.blob);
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

Loader::Loader(std::span<LoadedFile> files, size_t first, const LoadOptions& options, Contents& out)
    : files_(files),
      first_(first),
      benches_(std::max<size_t>(options.jobs, 1)),
      batches_(files.size()),
      shared_(files.size()),
      out_(out) {
  for (Workbench& bench : benches_) {
    bench.keep = options.keep;
    pools_.push_back(bench.pool);
  }
}

void Loader::readFiles(const Watcher& watch) {
  parallelFor(files_.size(), benches_.size(), [&](size_t item, size_t worker) {
    if (shared_[item]) return;
    const Job job{files_[item], indexOf(item), benches_[worker]};
    Reader reader(job.file.input);
    if (watch) blamingFile(job.file, [&] { watch(item, reader); });
    job.file.compressed = reader.compressed();
    if (reader.isJsonLines()) job.file.syntax = Syntax::jsonLines;
    if (reader.isJsonLines() && !reader.buffered()) return;  // A long stream waits for all of the threads.
    batches_[item] = std::make_unique<Batch>();
    Batch& batch = *batches_[item];
    blamingFile(job.file, [&] {
      if (!reader.isJsonLines()) return readWhole(job, reader, batch);
      for (Chunk chunk; !batch.budget.exhausted() && reader.nextChunk(chunk);) readChunk(job, chunk, batch);
    });
  });
  for (size_t item = 0; item < files_.size(); ++item) {
    if (batches_[item] || shared_[item]) continue;
    blamingFile(files_[item],
                [&] { batches_[item] = std::make_unique<Batch>(readStream(files_[item], indexOf(item))); });
  }
}

void Loader::read() {
  readFiles(nullptr);
  finishUpTo(files_.size());
}

void Loader::readWith(Loader& earlier, const ReadCommitted& readCommitted) {
  std::vector<LoadedFile*> before = namesakes(files_, earlier.files_);
  readFiles([&](size_t item, const Reader& reader) {
    if (before[item] != nullptr && !holdsSame(before[item]->input, files_[item].input, reader))
      before[item] = nullptr;
  });
  for (size_t item = 0; item < files_.size(); ++item) {
    if (before[item] == nullptr) continue;
    earlier.shared_[before[item] - earlier.files_.data()] = true;
    before[item]->syntax = files_[item].syntax;
    before[item]->compressed = files_[item].compressed;
    before[item]->input.spool = files_[item].input.spool;
    if (files_[item].input.bytes) before[item]->input.bytes = files_[item].input.bytes;
  }
  std::vector<Input*> differing;
  for (size_t item = 0; item < earlier.files_.size(); ++item) {
    Input& input = earlier.files_[item].input;
    if (!earlier.shared_[item] && input.blob && !input.bytes) differing.push_back(&input);
  }
  readCommitted(differing);
  earlier.readFiles(nullptr);
  earlier.pools_.insert(earlier.pools_.begin(), pools_.begin(), pools_.end());

  // The two finish in step, so that the copies take the memory of the batches that are freed.
  SharedRecords copies;
  for (size_t item = 0; item < files_.size(); ++item) {
    if (before[item] != nullptr) {
      const auto twin = static_cast<size_t>(before[item] - earlier.files_.data());
      const Batch& batch = *batches_[item];
      earlier.batches_[twin] = std::make_unique<Batch>(Batch{
          batch.contents.copyAs(earlier.indexOf(twin), copies), batch.ours, batch.foreign, batch.budget});
      earlier.finishUpTo(twin + 1);
    }
    finishUpTo(item + 1);
  }
  earlier.finishUpTo(earlier.files_.size());
}

void Loader::finishUpTo(size_t end) {
  for (; finished_ < end; ++finished_) {
    const std::unique_ptr<Batch> batch = std::move(batches_[finished_]);
    finishFile(files_[finished_], indexOf(finished_), *batch);
    out_.append(std::move(batch->contents));
  }
}

Loader::Batch Loader::readStream(LoadedFile& file, uint32_t index) {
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

void Loader::finishFile(LoadedFile& file, uint32_t index, Batch& batch) {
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

}  // namespace ki
