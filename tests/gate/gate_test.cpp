#include <gmock/gmock.h>

#include "base/process.h"
#include "gate/gate.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

TEST(Changes, AddOnlyTheRunsThatTheBaseLacks) {
  const TemporaryDirectory directory;
  directory.write("old.yaml", sample());
  const ProcessResult setUp = runProcess(
      {.arguments = {"sh", "-c",
                     "git init -q && git add . && git -c user.name=T -c user.email=t@example.invalid commit "
                     "-qm a && mv old.yaml moved.yaml"},
       .directory = directory.path(),
       .environment = {{"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_DIR", {}}, {"GIT_INDEX_FILE", {}}}});
  ASSERT_TRUE(setUp.succeeded()) << setUp.err;
  const std::string later = sample({{"08:38:15", "09:00:00"}});
  directory.write("new.yaml", later);

  const Path top = canonical(Path(directory.path()));
  const std::vector<Digest> added = runsAddedSince("HEAD", {top}, WorkingDirectory::at(top));
  EXPECT_EQ(added, std::vector{lintText(later, "a.yaml").catalog.all<ki::Run>().at(0)->digest});
}

}  // namespace
}  // namespace ki::test
