#pragma once

#include <string_view>

#include "catalog/intake.h"

namespace ki {

/// Checks the fields of one object that repeat a manifest. A field that is not there claims nothing.
class Claims {
 public:
  Claims(Intake& intake, std::string_view pointer, const Record& subject)
      : intake_(intake), pointer_(pointer), object_(intake.root().at(pointer)), subject_(subject) {}

  void digest(std::string_view key, const Digest& actual);
  void key(std::string_view key, KeyClaim::Key which);

  /// An absent value must be claimed as null.
  void value(std::string_view key, Node actual);
  void number(std::string_view key, Figure actual);
  void text(std::string_view key, std::optional<std::string_view> actual);
  void flag(std::string_view key, bool actual) { value(key, Json(actual)); }
  /// Two spellings of one time agree.
  void instant(std::string_view key, Node actual);

 private:
  void settle(std::string_view key, bool isDigest, bool agrees, Node actual);

  Intake& intake_;
  std::string_view pointer_;
  Node object_;
  const Record& subject_;
};

}  // namespace ki
