#include "analysis/boards.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/cards.h"
#include "analysis/code.h"
#include "analysis/cohorts.h"
#include "analysis/measured_time.h"
#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"
#include "identity/sha256.h"

namespace ki {
namespace {

using SignedCopies = std::vector<const SignedCopy*>;

/// Of two verifications of one instant, the one that is worse for the code is the newer.
bool isNewerRerun(const VerificationRecord* a, const VerificationRecord* b) {
  if (a->observedAt != b->observedAt) return a->observedAt > b->observedAt;
  return std::tuple(condemnsCode(*b), b->measuredNs.orElse(0), b->digest) <
         std::tuple(condemnsCode(*a), a->measuredNs.orElse(0), a->digest);
}

const Signer& requireSigner(const Signers& signers, std::string_view name) {
  std::vector<std::string> names;
  for (const Signer& line : signers.lines()) {
    if (line.principals == name || std::ranges::count(split(line.principals, ','), name) > 0) return line;
    if (std::ranges::count(names, line.principals) == 0) names.push_back(line.principals);
  }
  throw Error("there is no signer {}; the signers file lists {}", quote(name),
              names.empty() ? "none" : listOf(names));
}

std::string nameOfReference(const Reference& reference) {
  return reference.target != nullptr ? std::string(reference.target->name.view()) : reference.digest.brief();
}

bool isRetracted(const Run& run) {
  return run.withdrawn != nullptr && std::string_view(run.withdrawn).starts_with("retracted");
}

double claimOrLast(const Run* run) {
  return run->primaryNs().orElse(HUGE_VAL);
}

/// A board whose rows have their runs, and nothing else yet.
struct BoardDraft {
  const Card* card = nullptr;
  std::vector<BoardRow> rows;
};

class BoardMaker {
 public:
  BoardMaker(const Catalog& catalog, const Reruns& reruns, const GpuTable& gpus, const Signer* signer)
      : reruns_(reruns), cards_(gpus), projects_(catalog), asked_(signer) {}

  std::vector<Board> make(std::span<const Run* const> runs) {
    std::vector<Board> boards;
    for (BoardDraft& draft : draftsOf(runs)) {
      if (std::ranges::any_of(
              draft.rows, [](const BoardRow& row) { return std::ranges::any_of(row.runs, &Run::linted); }))
        boards.push_back(finish(draft));
    }
    return boards;
  }

 private:
  /// An environment may leave open which variant its card is. A trusted rerun then settles that.
  const Card& cardOf(const Run& run) {
    const Card& stated = cards_.of(*run.environment());
    if (!stated.isVague) return stated;
    for (const SignedCopy* copy : reruns_.of(run.digest)) {
      const Card& used = cards_.named(copy->verification->device);
      if (copy->signer != nullptr && cards_.mayMean(*run.environment(), used)) return used;
    }
    return stated;
  }

  std::vector<BoardDraft> draftsOf(std::span<const Run* const> runs) {
    std::vector<BoardDraft> drafts;
    std::map<std::tuple<Digest, Digest, std::string_view>, size_t> boardIndexes;
    std::map<std::pair<size_t, Digest>, size_t> rowIndexes;
    for (const Run* run : runs) {
      if (isRetracted(*run) || run->environment() == nullptr || (run->primary() && !run->primaryNs()))
        continue;
      const Card& card = cardOf(*run);
      const auto [board, isNewBoard] = boardIndexes.try_emplace(
          {run->references[Run::kWorkload].digest, run->references[Run::kProtocol].digest, card.key},
          drafts.size());
      if (isNewBoard) drafts.push_back({&card});
      std::vector<BoardRow>& rows = drafts[board->second].rows;
      const Digest code = codeOf(*run);
      const auto [row, isNewRow] = rowIndexes.try_emplace({board->second, code}, rows.size());
      if (isNewRow) rows.push_back({.code = code, .isReference = runsReference(*run)});
      rows[row->second].runs.push_back(run);
    }
    return drafts;
  }

  /// Newest first.
  SignedCopies copiesOf(const BoardRow& row) const {
    SignedCopies copies;
    for (const Run* run : row.runs) {
      if (eligibility(*run, Hindsight::errors))
        std::ranges::copy(reruns_.of(run->digest), std::back_inserter(copies));
    }
    std::ranges::stable_sort(copies, isNewerRerun, &SignedCopy::verification);
    return copies;
  }

  /// The end of "its rerun …".
  OrObstacle<> checkCounts(const VerificationRecord& verification, const Card& card) {
    if (cards_.named(verification.device).key != card.key)
      return obstacle("was on another card, {}", verification.device);
    return checkMeasuredTime(verification);
  }

  /// One party's verifications that count for a row, or why none does.
  OrObstacle<std::vector<const VerificationRecord*>> measurementsOf(const SignedCopies& copies,
                                                                    const Signer& signer, const Card& card) {
    std::vector<const VerificationRecord*> counting;
    std::string fault;
    bool isCleared = false;
    for (const SignedCopy* copy : copies) {
      if (copy->signer == nullptr || copy->signer->party != signer.party) continue;
      const VerificationRecord& one = *copy->verification;
      const OrObstacle<> counts = checkCounts(one, card);
      if (counts) {
        counting.push_back(&one);
        isCleared = isCleared || one.audit == "passed";
      } else if (condemnsCode(one) && !isCleared && cards_.named(one.device).key == card.key) {
        // An older time is no longer that of sound code.
        return obstacle("its rerun {}", counts.error());
      } else if (fault.empty()) {
        fault = "its rerun " + counts.error();
      }
    }
    if (counting.empty()) return tl::unexpected(fault);
    return counting;
  }

  /// Of two who have measured as many rows, the first in the signers file.
  const Signer* busiestSigner(const std::vector<SignedCopies>& rows, const Card& card) {
    std::map<size_t, std::pair<size_t, const Signer*>> tallies;
    for (const SignedCopies& copies : rows) {
      std::set<size_t> seen;
      for (const SignedCopy* copy : copies) {
        if (copy->signer == nullptr || !seen.insert(copy->signer->party).second) continue;
        auto& [count, line] = tallies.try_emplace(copy->signer->party, 0, copy->signer).first->second;
        count += measurementsOf(copies, *copy->signer, card) ? 1 : 0;
        if (copy->signer->line < line->line) line = copy->signer;
      }
    }
    const auto best = std::ranges::max_element(tallies, std::less(), [](const auto& tally) {
      return std::pair(tally.second.first, SIZE_MAX - tally.second.second->line);
    });
    return best == tallies.end() ? nullptr : best->second.second;
  }

  void explainAbsence(BoardRow& row, const SignedCopies& copies, const Signer* signer) const {
    row.run = *std::ranges::min_element(row.runs, std::less(), [](const Run* run) {
      return std::tuple(!eligibility(*run, Hindsight::errors), !eligibility(*run), claimOrLast(run));
    });
    if (!row.reason.empty()) return;
    if (const auto eligible = eligibility(*row.run, Hindsight::errors); !eligible) {
      row.reason = "it " + eligible.error();
    } else if (copies.empty()) {
      row.reason = "it has not been rerun";
    } else if (signer == nullptr || std::ranges::none_of(copies, [](auto* one) { return one->signer; })) {
      row.reason = "its rerun is not signed by a trusted key";
    } else {
      row.reason = fmt::format("it was rerun by others, but not by {}", signer->principals);
    }
  }

  /// The row stays with the project that was measured first, and with a run of it that is not refuted. So a
  /// copy of its code neither takes the credit nor marks it with a false claim.
  void chooseMeasuredRun(BoardRow& row) const {
    const std::string project = projects_.of(*row.measurements.back()->run());
    row.run =
        (*std::ranges::min_element(row.measurements, std::less(), [&](const VerificationRecord* one) {
          return std::pair(projects_.of(*one->run()) != project, one->run()->standing == Standing::refuted);
        }))->run();
  }

  Board finish(BoardDraft& draft) {
    const Run& first = *draft.rows.front().runs.front();
    const Reference& workload = first.references[Run::kWorkload];
    const Reference& protocol = first.references[Run::kProtocol];
    Board board{sha256(workload.digest.text() + protocol.digest.text() + draft.card->key),
                workload.digest,
                protocol.digest,
                nameOfReference(workload),
                nameOfReference(protocol),
                draft.card->name};
    std::vector<SignedCopies> copies;
    copies.reserve(draft.rows.size());
    for (const BoardRow& row : draft.rows) copies.push_back(copiesOf(row));
    const Signer* signer = asked_ != nullptr ? asked_ : busiestSigner(copies, *draft.card);
    if (signer != nullptr) board.signer = signer->principals;
    for (size_t index = 0; index < draft.rows.size(); ++index) {
      BoardRow& row = draft.rows[index];
      if (signer != nullptr) {
        auto found = measurementsOf(copies[index], *signer, *draft.card);
        if (found) row.measurements = std::move(*found);
        if (!found) row.reason = std::move(found.error());
      }
      row.measurements.empty() ? explainAbsence(row, copies[index], signer) : chooseMeasuredRun(row);
      row.project = projects_.of(*row.run);
      (row.measurements.empty() ? board.unranked : board.ranking).push_back(std::move(row));
    }
    return board;
  }

  const Reruns& reruns_;
  Cards cards_;
  Projects projects_;
  const Signer* asked_;
};

size_t cudaSlotOf(const VerificationRecord& verification) {
  return verification.frameworkVersion.empty() ? 1 : 0;
}

void noteNewestSoftware(Board& board) {
  std::vector<const VerificationRecord*> all;
  all.reserve(board.ranking.size());
  for (const BoardRow& row : board.ranking) all.push_back(&row.newest());
  std::ranges::sort(all, isNewerRerun);
  for (const VerificationRecord* one : all) {
    if (board.driver.empty()) board.driver = one->driver;
    if (board.framework.empty()) board.framework = one->frameworkVersion;
    if (Symbol& cuda = board.cuda.at(cudaSlotOf(*one)); cuda.empty()) cuda = one->cudaVersion;
  }
}

void addCaveats(const Board& board, BoardRow& row) {
  const VerificationRecord& newest = row.newest();
  const std::string older = board.olderSoftwareOf(newest);
  row.isOutdated = !older.empty();
  if (row.isOutdated) row.caveats.push_back(fmt::format("measured under {}, so due again", older));
  if (newest.audit != "passed" && !row.isReference) row.caveats.emplace_back("outputs not checked");
  if (newest.isolation == "none") row.caveats.emplace_back("measured without a sandbox");
  if (newest.reason == "launch-bound") row.caveats.emplace_back("launch-bound");
  constexpr double kTolerance = 1.05;
  if (const double factor = row.measuredNs() / *row.run->primaryNs(); factor > kTolerance)
    row.caveats.push_back(fmt::format("took {} the time that it claims", formatFactor(factor)));
}

void rankRows(Board& board) {
  std::ranges::sort(board.ranking, std::less(),
                    [](const BoardRow& row) { return std::pair(row.measuredNs(), row.code); });
  std::ranges::sort(board.unranked, std::less(),
                    [](const BoardRow& row) { return std::pair(claimOrLast(row.run), row.code); });
  noteNewestSoftware(board);
  const auto reference = std::ranges::find_if(board.ranking, &BoardRow::isReference);
  size_t rank = 0;
  double groupStart = 0;
  for (BoardRow& row : board.ranking) {
    if (row.measuredNs() > kBoardTie * groupStart) {
      ++rank;
      groupStart = row.measuredNs();
    }
    row.rank = rank;
    if (reference != board.ranking.end()) row.speedup = reference->measuredNs() / row.measuredNs();
    addCaveats(board, row);
  }
}

}  // namespace

std::string Board::title() const {
  return fmt::format("{} on {}", workloadName, gpu);
}

std::string Board::olderSoftwareOf(const VerificationRecord& verification) const {
  std::vector<std::string> older;
  const auto compare = [&](std::string_view name, Symbol used, Symbol newest) {
    if (!used.empty() && !newest.empty() && used != newest) older.push_back(fmt::format("{} {}", name, used));
  };
  compare("driver", verification.driver, driver);
  compare("CUDA", verification.cudaVersion, cuda.at(cudaSlotOf(verification)));
  compare("PyTorch", verification.frameworkVersion, framework);
  return older.empty() ? "" : listOf(older);
}

std::vector<Board> boardsOf(std::span<const Run* const> runs, const Catalog& catalog, const Reruns& reruns,
                            const GpuTable& gpus, std::string_view signer) {
  const Signer* asked =
      signer.empty() || !reruns.hasSigners() ? nullptr : &requireSigner(*reruns.signers(), signer);
  std::vector<Board> boards = BoardMaker(catalog, reruns, gpus, asked).make(runs);
  std::ranges::for_each(boards, rankRows);
  return boards;
}

std::vector<const Run*> challengersOf(const Board& board) {
  std::vector<const Run*> challengers;
  const double toBeat = board.ranking.empty() ? HUGE_VAL : board.ranking.front().measuredNs() / kBoardTie;
  for (const BoardRow& row : board.unranked) {
    if (eligibility(*row.run) && *row.run->primaryNs() < toBeat) challengers.push_back(row.run);
  }
  return challengers;
}

std::vector<RecordStep> recordOverTime(const Board& board) {
  std::vector<RecordStep> events;
  for (const BoardRow& row : board.ranking) {
    for (const VerificationRecord* one : row.measurements) events.push_back({one, &row, *one->measuredNs});
  }
  std::ranges::sort(events, [](const auto& a, const auto& b) { return isNewerRerun(b.cause, a.cause); });
  std::unordered_map<const BoardRow*, double> latest;
  std::set<std::pair<double, const BoardRow*>> times;
  std::vector<RecordStep> steps;
  for (const RecordStep& event : events) {
    times.erase({std::exchange(latest[event.holder], event.nanoseconds), event.holder});
    times.emplace(event.nanoseconds, event.holder);
    const auto [best, holder] = *times.begin();
    if (steps.empty() || steps.back().holder != holder || steps.back().nanoseconds != best)
      steps.push_back({event.cause, holder, best});
  }
  return steps;
}

}  // namespace ki
