#include "schema/validator.h"

// The adapter warns if this is defined, and then defines its own, which nothing below depends on.
#undef RAPIDJSON_ASSERT
#include <cmath>
#include <regex>
#include <valijson/adapters/rapidjson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/unicode.h"
#include "document/json.h"
#include "document/pointer.h"
#include "schema/patterns.h"
#include "schema/source.h"
#include "schema/violation.h"

template <>
struct valijson::adapters::AdapterTraits<valijson::adapters::GenericRapidJsonAdapter<ki::Json>> {
  using DocumentType = ki::JsonDocument;
  static std::string adapterName() { return "kitools"; }
};

namespace ki {
namespace {

namespace vj = valijson::constraints;
using Adapter = valijson::adapters::GenericRapidJsonAdapter<Json>;

/// valijson's own patterns use std::regex, which is slow, overflows the stack and is not thread-safe. They
/// are never reached, and from valijson 1.0.3 on need not even be compiled.
struct NoRegex {
  explicit NoRegex(const std::string& /*pattern*/) {}
  static bool search(const std::string& /*text*/, const NoRegex& /*regex*/) { return true; }
};

template <template <typename...> typename Stock>
constexpr bool kTakesRegexEngine = requires {
  typename Stock<Adapter, NoRegex>;
};

using Regexes = std::unordered_map<
    std::string, std::conditional_t<kTakesRegexEngine<valijson::ValidationVisitor>, NoRegex, std::regex>>;

template <template <typename...> typename Stock>
auto stockType() {
  if constexpr (kTakesRegexEngine<Stock>) {
    return std::type_identity<Stock<Adapter, NoRegex>>();
  } else {
    return std::type_identity<Stock<Adapter>>();
  }
}

/// valijson's visitor with strict types. Its template and its constructor are all that releases differ in for
/// us.
template <typename Stock>
class StrictVisitor : public Stock {
  static constexpr bool kTakesDateMode = requires(Adapter value, Regexes regexes) {
    Stock(value, {}, true, true, nullptr, regexes);
  };

 public:
  StrictVisitor(Node value, Regexes& regexes) requires kTakesDateMode
      : Stock(Adapter(value.json()), {}, true, true, nullptr, regexes) {}
  StrictVisitor(Node value, Regexes& regexes) requires(!kTakesDateMode)
      : Stock(Adapter(value.json()), {}, true, nullptr, regexes) {}
};

using StockVisitor = StrictVisitor<decltype(stockType<valijson::ValidationVisitor>())::type>;

/// What the visitors of one validation share.
struct Validation {
  std::vector<Violation> violations;
  FaultBudget budget;
  Regexes unusedRegexes;
  std::string pattern;

  void add(Violation violation) {
    budget.charge(violation.pointer);
    violations.push_back(std::move(violation));
  }
};

/// valijson's visitor for one value. It records each failure as data instead of building context strings,
/// and corrects what valijson 1.0 gets wrong: string lengths, and all but the first unknown property.
class Visitor final : public StockVisitor {
  using Keyword = Violation::Keyword;

 public:
  Visitor(Node value, const Trail& trail, Validation& shared, bool inKey = false)
      : StockVisitor(value, shared.unusedRegexes),
        value_(value),
        trail_(trail),
        shared_(shared),
        inKey_(inKey) {}

  void check(const valijson::Subschema& schema) {
    if (shared_.budget.exhausted()) return;
    valijson::Subschema::ApplyFunction apply = [this](const vj::Constraint& constraint) {
      return constraint.accept(*this);
    };
    schema.apply(apply);
  }

  using StockVisitor::visit;
  bool visit(const vj::ConstConstraint& rule) override {
    return expect(StockVisitor::visit(rule), Keyword::choice);
  }
  bool visit(const vj::EnumConstraint& rule) override {
    return expect(StockVisitor::visit(rule), Keyword::choice);
  }
  bool visit(const vj::MinimumConstraint& rule) override {
    return !value_.isNumber() || expect(StockVisitor::visit(rule), Keyword::range);
  }
  bool visit(const vj::MaximumConstraint& rule) override {
    return !value_.isNumber() || expect(StockVisitor::visit(rule), Keyword::range);
  }
  bool visit(const vj::MinItemsConstraint& rule) override {
    return expect(StockVisitor::visit(rule), Keyword::count);
  }
  bool visit(const vj::MaxItemsConstraint& rule) override {
    return expect(StockVisitor::visit(rule), Keyword::count);
  }

  bool visit(const vj::TypeConstraint& rule) override {
    const bool finite = !value_.isNumber() || std::isfinite(*value_.figure());
    if (finite && StockVisitor::visit(rule)) return true;
    if (failed_)
      shared_.violations.pop_back();  // The type is the cause; a range that failed before it is not.
    failed_ = false;
    return expect(false, Keyword::type);
  }

  bool visit(const vj::PatternConstraint& rule) override {
    rule.getPattern(shared_.pattern);
    return expect(!value_.isString() || patternFor(shared_.pattern).matches(value_.text()), Keyword::pattern);
  }

  bool visit(const vj::MaxLengthConstraint& rule) override {
    const std::string_view text = value_.text();
    return expect(text.size() <= rule.getMaxLength() || utf16Length(text) <= rule.getMaxLength(),
                  Keyword::length);
  }

  /// In the schemas, each entry of `allOf` is one rule that ties fields together, and is reported as one.
  bool visit(const vj::AllOfConstraint& rule) override {
    if (!value_.isObject()) return true;
    rule.applyToSubschemas([&](unsigned index, const valijson::Subschema* refinement) {
      StockVisitor stock(value_, shared_.unusedRegexes);
      if (!stock.validateSchema(*refinement))
        shared_.add({Keyword::refinement, trail_.pointer(), value_, false, index});
      return true;
    });
    return true;
  }

  bool visit(const vj::SingularItemsConstraint& rule) override {
    size_t index = 0;
    for (const Node item : value_.items())
      Visitor(item, {&trail_, {}, index++}, shared_).check(*rule.getItemsSubschema());
    return true;
  }

  bool visit(const vj::PropertyNamesConstraint& rule) override {
    for (const Json::Member& member : value_.fields()) {
      Visitor(member.name, {&trail_, textOf(member.name)}, shared_, true).check(*rule.getSubschema());
    }
    return true;
  }

  bool visit(const vj::PropertiesConstraint& rule) override {
    for (const Field field : value_.fields()) {
      if (shared_.budget.exhausted()) break;
      const valijson::Subschema* schema = rule.getAdditionalPropertiesSubschema();
      rule.applyToProperties([&](const auto& name, const valijson::Subschema* candidate) {
        const bool same = sameKey(field.key, {name.data(), name.size()});
        if (same) schema = candidate;
        return !same;
      });
      if (schema == nullptr) {
        shared_.add({Keyword::unknown, childPointer(trail_.pointer(), field.key), value_});
      } else {
        Visitor(field.value, {&trail_, field.key}, shared_).check(*schema);
      }
    }
    return true;
  }

  bool visit(const vj::RequiredConstraint& rule) override {
    if (!value_.isObject()) return true;
    rule.applyToRequiredProperties([&](const auto& name) {
      const std::string_view key(name.data(), name.size());
      if (!value_[key]) shared_.add({Keyword::required, childPointer(trail_.pointer(), key), value_});
      return true;
    });
    return true;
  }

 private:
  /// Records a value's first failure only.
  bool expect(bool holds, Keyword keyword) {
    if (holds || failed_) return holds;
    failed_ = true;
    shared_.add({keyword, trail_.pointer(), value_, inKey_});
    return false;
  }

  Node value_;
  const Trail& trail_;
  Validation& shared_;
  bool inKey_;
  bool failed_ = false;
};

}  // namespace

struct Validator::Compiled {
  Tree tree;
  Node source;
  valijson::Schema schema;
};

Validator::Validator(std::string_view name) : compiled_(std::make_unique<Compiled>()) {
  compiled_->source = parseTrustedJson(bundleSchema(name), compiled_->tree);
  valijson::SchemaParser().populateSchema(Adapter(compiled_->source.json()), compiled_->schema);
}

Validator::~Validator() = default;

Problems Validator::validate(Node value) const {
  Validation validation;
  Visitor(value, {}, validation).check(compiled_->schema);
  Problems problems;
  for (const Violation& violation : validation.violations)
    problems.push_back(explainViolation(violation, compiled_->source));
  return problems;
}

}  // namespace ki
