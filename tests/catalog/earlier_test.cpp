#include <gmock/gmock.h>

#include "catalog/catalog.h"
#include "support/sample.h"

namespace ki::test {
namespace {

using testing::ElementsAre;

/// What `git hash-object` says of the text "{broken".
constexpr std::string_view kBrokenBlob = "d7a98f7cc5635a6039ac63eb9fc2aae38642128a";

Input committed(std::string name, std::string_view blob) {
  return {.name = std::move(name), .named = true, .blob = std::make_shared<const std::string>(blob)};
}

Input committedText(std::string name, std::string text) {
  Input input = committed(std::move(name), kBrokenBlob);
  input.bytes = std::make_shared<const std::string>(std::move(text));
  return input;
}

TEST(EarlierInputs, OnlyFilesThatDifferAreAskedFor) {
  std::vector<std::string> asked;
  const auto read = [&](std::span<Input* const> inputs) {
    for (Input* input : inputs) {
      asked.push_back(input->name);
      input->bytes = std::make_shared<const std::string>(sample());
    }
  };
  Catalog before;
  Catalog now;
  now.load(
      {Input::fromText("edited", "{broke"), Input::fromText("same", "{broken")}, true, {},
      {before,
       {committed("deleted", kBrokenBlob), committed("edited", kBrokenBlob), committed("same", kBrokenBlob)},
       read});
  EXPECT_THAT(asked, ElementsAre("deleted", "edited"));
  EXPECT_EQ(now.contents().problems.size(), 2);
  ASSERT_EQ(before.contents().problems.size(), 1);
  EXPECT_EQ(before.contents().problems[0].place.file, 2);
  EXPECT_EQ(before.all<ki::Run>().size(), 1);
}

TEST(EarlierInputs, TheCopiesOfRecordsStandByThemselves) {
  const std::string text = sample();
  Catalog before;
  {
    Catalog now;
    now.load({Input::fromText("added", text), Input::fromText("same", text)}, true, {},
             {before, {committedText("same", text)}, [](std::span<Input* const> /*inputs*/) {}});
    now.withdraw(now.all<ki::Run>().at(0)->digest, "retracted");
  }
  before.link();
  const ki::Run& run = *before.all<ki::Run>().at(0);
  EXPECT_EQ(run.withdrawn, nullptr);
  EXPECT_EQ(run.origin.file, 0);
  EXPECT_EQ(run.name, "tiled-run");
  ASSERT_NE(run.environment(), nullptr);
  EXPECT_EQ(run.environment()->product, "NVIDIA H100");
}

}  // namespace
}  // namespace ki::test
