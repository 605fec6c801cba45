#include "identity/parties.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/strings.h"
#include "identity/ssh_patterns.h"

namespace ki {
namespace {

bool namesOneOf(const Signer& one, const Signer& other) {
  return std::ranges::any_of(split(one.principals, ','), [&](std::string_view principal) {
    return !principal.starts_with('!') && matchesSshList(other.principals, principal);
  });
}

/// The definition, which holds each line against every other.
void numberPartiesPairwise(std::deque<Signer>& lines) {
  for (Signer& signer : lines) signer.party = signer.line;
  for (size_t round = 0; round < lines.size(); ++round) {
    for (Signer& one : lines) {
      for (const Signer& other : lines) {
        if (one.unsupported.empty() && other.unsupported.empty() &&
            (one.key == other.key || namesOneOf(one, other) || namesOneOf(other, one)))
          one.party = std::max(one.party, other.party);
      }
    }
  }
}

TEST(Parties, AreThoseOfTheDefinition) {
  const std::vector<std::string_view> words =
      split("a b ab ba abc c@x d@x e f g a* *@x ?b *b* [a] !a !ab !*@x !a* !c@x", ' ');
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::deque<Signer> lines(5);
    for (size_t line = 0; Signer & signer : lines) {
      signer.line = line += 2;
      signer.key.blob = std::to_string(random() % 40);
      signer.unsupported = random() % 10 == 0 ? "an option" : "";
      signer.principals = random() % 50 == 0 ? "*" : words[random() % words.size()];
      while (random() % 3 == 0) signer.principals.append(",").append(words[random() % words.size()]);
    }
    std::deque<Signer> expected = lines;
    numberPartiesPairwise(expected);
    numberParties(lines);
    for (size_t index = 0; index < lines.size(); ++index)
      ASSERT_EQ(lines[index].party, expected[index].party) << trial;
  }
}

}  // namespace
}  // namespace ki
