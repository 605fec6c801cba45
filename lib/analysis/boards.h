#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/standings.h"
#include "model/gpus.h"

namespace ki {

/// Times that are within this factor of each other count as equal.
constexpr double kBoardTie = 1.02;

/// One piece of code on a board.
struct BoardRow {
  /// The verification that gives a ranked row its time.
  const VerificationRecord& newest() const { return *measurements.front(); }
  double measuredNs() const { return *newest().measuredNs; }

  /// As codeOf() gives it.
  Digest code;
  /// In path order.
  std::vector<const Run*> runs;
  /// The one of them whose name and claim the row shows.
  const Run* run = nullptr;
  std::string project;
  bool isReference = false;

  /// The signer's verifications that count, newest first. A row without any is not ranked.
  std::vector<const VerificationRecord*> measurements;
  /// Dense, from 1.
  size_t rank = 0;
  /// Over the reference's row.
  Figure speedup;
  /// It was measured under other software than the board's newest.
  bool isOutdated = false;
  std::vector<std::string> caveats;
  /// Why it is not ranked.
  std::string reason;
};

/// One workload, under one protocol, on one model of card.
struct Board {
  /// "softmax-case on NVIDIA H100 PCIe".
  std::string title() const;
  /// The versions of a verification that are not the board's newest: "driver 570.1". Empty if there are none.
  std::string olderSoftwareOf(const VerificationRecord& verification) const;

  /// Of the workload, the protocol and the card.
  Digest key;
  Digest workload;
  Digest protocol;
  std::string workloadName;
  std::string protocolName;
  std::string gpu;
  /// Whose times it ranks. Empty if nobody has measured a row and no signer was asked for.
  std::string signer;
  /// The newest versions that the signer measured under. A framework brings a CUDA of its own, so the
  /// version for code without one is kept apart.
  Symbol driver;
  Symbol framework;
  std::array<Symbol, 2> cuda;
  /// Fastest first.
  std::vector<BoardRow> ranking;
  /// By their claims.
  std::vector<BoardRow> unranked;
};

/// The boards of some runs of a linked catalog, in the order of their first runs. A board needs a checked
/// run. A run has none if it is retracted, if its value is not a time, or if its environment is not loaded.
/// A `signer` that the signers do not list is an Error.
std::vector<Board> boardsOf(std::span<const Run* const> runs, const Catalog& catalog, const Reruns& reruns,
                            const GpuTable& gpus, std::string_view signer = {});

/// The runs of unranked rows whose claims would take the first place, the best claim first.
std::vector<const Run*> challengersOf(const Board& board);

/// A verification after which a board's best time was another, or another row's.
struct RecordStep {
  const VerificationRecord* cause = nullptr;
  const BoardRow* holder = nullptr;
  double nanoseconds = 0;
};
/// Oldest first, among the rows that are ranked today.
std::vector<RecordStep> recordOverTime(const Board& board);

}  // namespace ki
