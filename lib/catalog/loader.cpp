#include "catalog/loader.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "base/parallel.h"
#include "base/strings.h"
#include "catalog/forms/forms.h"

namespace ki {
namespace {

/// After this many faults, a stream is taken for something that was never meant to be read.
constexpr size_t kMaxStreamProblems = 200000;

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

void rejectText(uint32_t file, Problem problem, std::string_view text, Contents& out) {
  problem.place.file = file;
  out.rejections.push_back({file, problem.rule, kindsNamedIn(text)});
  out.problems.push_back(std::move(problem));
}

}  // namespace

Loader::Loader(const LoadOptions& options) : benches_(std::max<size_t>(options.jobs, 1)) {
  for (Workbench& bench : benches_) bench.keepCanonical = options.keepCanonical;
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
    if (!reader.isJsonLines()) return readWhole(job, reader, *batches[item]);
    for (Chunk chunk; reader.nextChunk(chunk);) readChunk(job, chunk, *batches[item]);
  });
  for (size_t item = 0; item < batches.size(); ++item) {
    const auto index = static_cast<uint32_t>(first + item);
    if (!batches[item]) batches[item] = std::make_unique<Batch>(readStream(files[index], index));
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
      Batch& part = next->second;
      if (abandoned) {  // Other chunks may share its records.
        std::move(part.contents.owned.begin(), part.contents.owned.end(),
                  std::back_inserter(whole.contents.owned));
        continue;
      }
      whole.contents.append(std::move(part.contents));
      whole.ours = whole.ours || part.ours;
      if (whole.foreign.size() < kMaxStreamProblems)
        whole.foreign.insert(whole.foreign.end(), part.foreign.begin(), part.foreign.end());
      if (whole.contents.problems.size() <= kMaxStreamProblems) continue;
      abandoned = true;
      rejectText(index,
                 {InputRule::limitExceeded,
                  {.part = whole.contents.problems.back().place.part},
                  "over 200,000 faults, so the rest of the file was not read",
                  "mend these first"},
                 "", whole.contents);
    }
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

Contents Loader::readPart(SourceFile file, uint32_t part) {
  const Job job{file, 0, benches_.front()};
  Reader reader(file.input);
  Batch batch;
  if (!reader.isJsonLines()) readWhole(job, reader, batch);
  for (Chunk chunk; reader.isJsonLines() && reader.nextChunk(chunk) && chunk.firstLine <= part;) {
    std::string_view rest = chunk.text;
    for (uint32_t line = chunk.firstLine; line < part && !rest.empty(); ++line) takeLine(rest);
    if (!rest.empty()) readChunk(job, {part, std::string(takeLine(rest))}, batch);
  }
  return std::move(batch.contents);
}

void Loader::readWhole(const Job& job, Reader& reader, Batch& batch) {
  std::string text;
  if (auto problem = reader.readAll(text))
    return rejectText(job.index, std::move(*problem), "", batch.contents);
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
  for (uint32_t number = chunk.firstLine; !rest.empty(); ++number) {
    const std::string_view line = takeLine(rest);
    if (!trim(line).empty()) readParsed(job, line, parseLine(line, number, job.bench.tree), number, batch);
  }
  if (chunk.problem) rejectText(job.index, *chunk.problem, "", batch.contents);
}

void Loader::readParsed(const Job& job, std::string_view text, Parsed parsed, uint32_t firstPart,
                        Batch& batch) {
  bool ours = false;
  uint32_t part = firstPart;
  for (const Json& root : job.bench.tree.documents()) {
    const Document document{job.index, part++, job.file.linted, root, text, &parsed};
    Intake intake(document, job.bench, batch.contents);
    const Recognition recognition = readDocument(intake);
    if (recognition == Recognition::foreign) batch.foreign.push_back(document.part);
    if (recognition == Recognition::read && job.file.linted) ++batch.contents.documents;
    ours = ours || recognition != Recognition::foreign;
  }
  batch.ours = batch.ours || ours;
  if (parsed.failure) rejectText(job.index, std::move(*parsed.failure), text, batch.contents);
  if (!ours) return;
  for (Problem& problem : parsed.problems) {
    problem.place.file = job.index;
    batch.contents.problems.push_back(std::move(problem));
  }
}

void Loader::finish(SourceFile& file, uint32_t index, Batch& batch) {
  if (!batch.ours && !file.input.named) {
    file.skipped = batch.contents.problems.empty();
    return;
  }
  if (!batch.ours) batch.foreign.resize(std::min<size_t>(batch.foreign.size(), 1));
  for (const uint32_t part : batch.foreign)
    batch.contents.problems.push_back(unrecognizedDocument({index, part}));
}

std::vector<std::unique_ptr<SymbolPool>> Loader::takePools() {
  std::vector<std::unique_ptr<SymbolPool>> pools;
  for (Workbench& bench : benches_) pools.push_back(std::move(bench.pool));
  return pools;
}

}  // namespace ki
