#include "schema/validator.h"

// The adapter warns if this is defined, and then defines its own, which nothing below depends on.
#undef RAPIDJSON_ASSERT
#include <cmath>
#include <map>
#include <regex>
#include <valijson/adapters/rapidjson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/unicode.h"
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

/// The sorts of value that `type` can tell apart: RapidJSON's seven, and a number that is not whole.
constexpr size_t kFraction = rapidjson::kNumberType + 1;
size_t sortOf(const Json& value) {
  return value.IsDouble() ? kFraction : static_cast<size_t>(value.GetType());
}

}  // namespace

/// One of valijson's subschemas, with what is the same for every value looked up beforehand.
struct SchemaOutline {
  struct Property {
    std::string_view name;
    const SchemaOutline* outline;
  };

  std::vector<const vj::Constraint*> constraints;
  /// Whether valijson's check of `type` passes each sort of value.
  std::array<bool, kFraction + 1> takes{};
  const Pattern* pattern = nullptr;
  std::vector<Property> properties;
  const SchemaOutline* otherProperties = nullptr;
  const SchemaOutline* keys = nullptr;
  const SchemaOutline* items = nullptr;
};

class SchemaOutlines {
 public:
  const SchemaOutline* of(const valijson::Subschema* schema) {
    if (schema == nullptr) return nullptr;
    const auto [entry, isNew] = outlines_.try_emplace(schema);
    SchemaOutline& outline = entry->second;
    valijson::Subschema::ApplyFunction apply = [&](const vj::Constraint& constraint) {
      add(constraint, outline);
      return true;
    };
    if (isNew) schema->apply(apply);
    return &outline;
  }

 private:
  void add(const vj::Constraint& constraint, SchemaOutline& outline) {
    outline.constraints.push_back(&constraint);
    if (const auto* type = as<vj::TypeConstraint>(constraint)) {
      Regexes unused;
      for (const Json& sample : {Json(), Json(false), Json(true), Json(rapidjson::kObjectType),
                                 Json(rapidjson::kArrayType), Json(""), Json(1), Json(0.5)})
        outline.takes.at(sortOf(sample)) = StockVisitor(sample, unused).visit(*type);
    } else if (const auto* pattern = as<vj::PatternConstraint>(constraint)) {
      std::string source;
      pattern->getPattern(source);
      outline.pattern = &patternFor(source);
    } else if (const auto* properties = as<vj::PropertiesConstraint>(constraint)) {
      properties->applyToProperties([&](const auto& name, const valijson::Subschema* schema) {
        outline.properties.push_back({{name.data(), name.size()}, of(schema)});
        return true;
      });
      outline.otherProperties = of(properties->getAdditionalPropertiesSubschema());
    } else if (const auto* keys = as<vj::PropertyNamesConstraint>(constraint)) {
      outline.keys = of(keys->getSubschema());
    } else if (const auto* items = as<vj::SingularItemsConstraint>(constraint)) {
      outline.items = of(items->getItemsSubschema());
    }
  }

  template <typename Kind>
  static const Kind* as(const vj::Constraint& constraint) {
    return typeid(constraint) == typeid(Kind) ? static_cast<const Kind*>(&constraint) : nullptr;
  }

  std::map<const valijson::Subschema*, SchemaOutline> outlines_;
};

namespace {

/// What the visitors of one validation share.
struct Validation {
  std::vector<Violation> violations;
  FaultBudget budget;
  Regexes unusedRegexes;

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

  void check(const SchemaOutline& outline) {
    if (shared_.budget.exhausted()) return;
    outline_ = &outline;
    for (const vj::Constraint* constraint : outline.constraints) constraint->accept(*this);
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

  bool visit(const vj::TypeConstraint& /*rule*/) override {
    const size_t sort = sortOf(value_.json());
    if (outline_->takes[sort] && (sort != kFraction || std::isfinite(*value_.figure()))) return true;
    if (failed_)
      shared_.violations.pop_back();  // The type is the cause; a range that failed before it is not.
    failed_ = false;
    return expect(false, Keyword::type);
  }

  bool visit(const vj::PatternConstraint& /*rule*/) override {
    return expect(!value_.isString() || outline_->pattern->matches(value_.text()), Keyword::pattern);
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

  bool visit(const vj::SingularItemsConstraint& /*rule*/) override {
    size_t index = 0;
    for (const Node item : value_.items())
      Visitor(item, {&trail_, {}, index++}, shared_).check(*outline_->items);
    return true;
  }

  bool visit(const vj::PropertyNamesConstraint& /*rule*/) override {
    for (const Json::Member& member : value_.fields()) {
      Visitor(member.name, {&trail_, textOf(member.name)}, shared_, true).check(*outline_->keys);
    }
    return true;
  }

  bool visit(const vj::PropertiesConstraint& /*rule*/) override {
    for (const Field field : value_.fields()) {
      if (shared_.budget.exhausted()) break;
      const auto known = std::ranges::find_if(outline_->properties, [&](const SchemaOutline::Property& one) {
        return sameKey(field.key, one.name);
      });
      const SchemaOutline* schema =
          known == outline_->properties.end() ? outline_->otherProperties : known->outline;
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
  const SchemaOutline* outline_ = nullptr;
  bool inKey_;
  bool failed_ = false;
};

}  // namespace

struct Validator::Compiled {
  Tree tree;
  Node source;
  valijson::Schema schema;
  SchemaOutlines outlines;
  const SchemaOutline* root = nullptr;
};

Validator::Validator(std::string_view name) : compiled_(std::make_unique<Compiled>()) {
  compiled_->source = bundleSchema(name, compiled_->tree);
  valijson::SchemaParser().populateSchema(Adapter(compiled_->source.json()), compiled_->schema);
  compiled_->root = compiled_->outlines.of(&compiled_->schema);
}

Validator::~Validator() = default;

Problems Validator::validate(Node value) const {
  Validation validation;
  Visitor(value, {}, validation).check(*compiled_->root);
  Problems problems;
  for (const Violation& violation : validation.violations)
    problems.push_back(explainViolation(violation, compiled_->source));
  return problems;
}

}  // namespace ki
