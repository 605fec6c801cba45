#include "analysis/cards.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.h"

namespace ki {
namespace {

/// Whether a name says no more than a row's does, except for a size or a kind of memory that the row leaves
/// unsaid.
bool addsOnlyMemory(const GpuName& name, const Gpu& gpu) {
  const auto rowHas = [&](const auto& fits) {
    return std::ranges::any_of(gpu.spellings,
                               [&](const GpuName& own) { return std::ranges::any_of(own.variant, fits); });
  };
  const auto isSize = [](const std::string& word) { return word.ends_with("gb"); };
  return std::ranges::all_of(name.variant, [&](const std::string& word) {
    return rowHas([&](const std::string& own) { return own == word; }) || word.starts_with("hbm") ||
           (isSize(word) && !rowHas(isSize));
  });
}

}  // namespace

const Card& Cards::keep(const Card& card) {
  return byKey_.try_emplace(card.key, card).first->second;
}

const Card& Cards::identify(std::string_view product, std::string_view formFactor) {
  // A form factor may hold words that name no variant, such as a runner's.
  const bool saysMore = !GpuName("", formFactor).variant.empty() && !contains(product, formFactor);
  std::string stated = saysMore ? fmt::format("{} {}", product, formFactor) : std::string(product);
  const GpuName name(stated);
  const Gpu* gpu = gpus_.named(stated);
  if (gpu == nullptr) gpu = gpus_.meant(stated, "");
  if (const auto near = gpus_.candidates(stated, "");
      gpu == nullptr && near.size() == 1 && addsOnlyMemory(name, *near[0]))
    gpu = near[0];
  if (gpu != nullptr) return keep({gpu->name, gpu->name, gpus_.hasVariants(gpu->name)});
  return keep({fmt::format("? {} {}", name.model, fmt::join(name.variant, " ")), std::move(stated), true});
}

const Card& Cards::of(const Environment& environment) {
  const Card*& card = byEnvironment_[&environment];
  if (card != nullptr) return *card;
  card = &identify(environment.product, environment.formFactor);
  if (const double count = *environment.count; count > 1)
    card = &keep({fmt::format("{} × {}", count, card->key), fmt::format("{} × {}", count, card->name)});
  return *card;
}

const Card& Cards::named(std::string_view device) {
  const auto known = byName_.find(device);
  return *(known != byName_.end() ? known : byName_.emplace(device, &identify(device, "")).first)->second;
}

bool Cards::mayMean(const Environment& environment, const Card& card) {
  return of(environment).isVague &&
         std::ranges::count(gpus_.candidates(environment.product, environment.formFactor), card.key,
                            &Gpu::name) > 0;
}

}  // namespace ki
