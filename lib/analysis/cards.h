#pragma once

#include <map>
#include <string>

#include "model/gpus.h"
#include "model/kernel_records.h"

namespace ki {

/// A model of card, however it was spelt.
struct Card {
  /// Equal for all spellings of one model.
  std::string key;
  std::string name;
  /// The name may mean several rows of the table, or none.
  bool isVague = false;
};

/// Tells which card a name means, and works each name out once. One model is always the same Card.
class Cards {
 public:
  explicit Cards(const GpuTable& gpus) : gpus_(gpus) {}

  const Card& of(const Environment& environment);
  /// By the name that a driver or a serving run gives.
  const Card& named(std::string_view device);
  /// Whether an environment that leaves its card's variant open may mean this one.
  bool mayMean(const Environment& environment, const Card& card);

 private:
  const Card& identify(std::string_view product, std::string_view formFactor);
  const Card& keep(const Card& card);

  const GpuTable& gpus_;
  std::map<std::string, Card> byKey_;
  std::map<const Environment*, const Card*> byEnvironment_;
  std::map<std::string, const Card*, std::less<>> byName_;
};

}  // namespace ki
